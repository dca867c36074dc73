"""Keeps a model from changing anything while it answers a question. It may search and filter."""

from tapwright.language import Role, Step, words
from tapwright.language.spec import TaskSpec
from tapwright.runtime.guard.labels import is_about_the_view
from tapwright.runtime.transition import ActionClass, entry_of, filled_fields, save_button
from tapwright.screen import Element, Screen


def changes_the_app(spec: TaskSpec, step: Step, action: ActionClass, screen: Screen, control: Element | None) -> bool:
    if action is ActionClass.NAVIGATE or (control and is_about_the_view(words.split(control.label))):
        return False
    if control and entry_of(screen, control) and not screen.is_modal:
        return True
    is_an_editor = save_button(screen) is not None and not screen.is_modal
    if action is ActionClass.EDIT and step.entered:
        is_asked = words.has_words(spec.text, step.entered) or any(v.is_in(step.entered) for v in spec.values)
        return is_an_editor or not is_asked
    is_a_look_up = not is_an_editor and _is_a_look_up(spec, screen)
    if action is ActionClass.EDIT:
        return not is_a_look_up or (control is not None and control.role is Role.SWITCH)
    label = control.label if control else ""
    is_a_dismissal = words.equals(label, "acknowledge") and not filled_fields(screen)
    return not is_a_dismissal and (not is_a_look_up or words.starts_with(label, "add"))


def _is_a_look_up(spec: TaskSpec, screen: Screen) -> bool:
    """True for a form that holds something of the question, and has a button to send it with."""
    has_a_query = any(words.has_words(spec.text, field.value) for field in filled_fields(screen))
    return has_a_query and any(element.role is Role.BUTTON for element in screen.elements)
