"""Keeps a model from changing anything while it answers a question. It may search and filter."""

from tapwright.language import Role, Step, words
from tapwright.runtime.guard.labels import is_about_the_view
from tapwright.runtime.transition import ActionClass, entry_of, filled_fields, save_button
from tapwright.screen import Element, Screen


def changes_the_app(question: str, step: Step, action: ActionClass, screen: Screen, control: Element | None) -> bool:
    if action is ActionClass.NAVIGATE or (control and is_about_the_view(words.split(control.label))):
        return False
    is_of_a_record = save_button(screen) is not None or (control is not None and entry_of(screen, control) is not None)
    if action is ActionClass.EDIT:
        is_a_look_up = bool(step.entered) and words.has_words(question, step.entered)
        return not is_a_look_up or (is_of_a_record and not screen.is_modal)
    is_a_notice = screen.is_modal and all(e.role in (Role.TEXT, Role.BUTTON, Role.IMAGE) for e in screen.elements)
    fields = filled_fields(screen)
    submits_a_look_up = bool(fields) and all(words.has_words(question, field.value) for field in fields)
    is_adding = control is not None and words.starts_with(control.label, "add")
    return not is_a_notice and (is_of_a_record or is_adding or not submits_a_look_up)
