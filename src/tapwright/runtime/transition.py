"""A step with what came of it, and the one classification of what a step does to an app."""

from dataclasses import dataclass
from enum import StrEnum

from tapwright.language import Danger, DragTo, Hover, Press, Role, Selector, Step, Swipe, Tap, Touching, Type, words
from tapwright.runtime import guard
from tapwright.runtime.guard.labels import Effect, meaning_of
from tapwright.runtime.outcome import Outcome
from tapwright.screen import Element, Screen
from tapwright.screen.collection import Row
from tapwright.screen.diff import diff
from tapwright.screen.resolve import matches
from tapwright.screen.tree import Write


class ActionClass(StrEnum):
    NAVIGATE = "navigate"
    """It looks, searches or moves between pages."""
    EDIT = "edit"
    """It changes what a control holds."""
    COMMIT = "commit"
    """It makes the app keep, send or drop something."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Transition(Outcome):
    step: Step
    """As it may be recorded, with no secret in it."""
    action: ActionClass
    danger: Danger | None = None
    toasts: tuple[str, ...] = ()
    earlier: tuple[Screen, ...] = ()
    """The screens on which its program had acted before it."""

    @property
    def commits(self) -> bool:
        return self.action is ActionClass.COMMIT

    @property
    def edits(self) -> bool:
        return self.action is ActionClass.EDIT or (self.commits and self.step.reads_back)

    @property
    def entered(self) -> str:
        return self.step.entered.strip()

    @property
    def leaves_page(self) -> bool:
        return diff(self.before, self.after).is_new_screen


def classify(step: Step, screen: Screen, target: Element | None, after: Screen | None = None) -> ActionClass:
    """Classifies a step, apart from any danger. Without the screen `after` it, a step that may commit is a commit."""
    if step.only_looks or is_search(step, screen, target) or (target and target.role is Role.TAB):
        return ActionClass.NAVIGATE
    if step.presses_enter:
        has_a_receiver = not screen.elements or any(e.focused or e.role is Role.FIELD for e in screen.elements)
        return ActionClass.COMMIT if has_a_receiver or after is None else ActionClass.NAVIGATE
    is_tap = isinstance(step, Touching) and not isinstance(step, Hover)
    if step.reads_back or (is_tap and target and target.checked is not None):
        return ActionClass.EDIT
    if not (isinstance(step, Tap) and target):
        return ActionClass.NAVIGATE
    commits = may_commit(screen, target) if after is None else _has_committed(screen, target, after)
    return ActionClass.COMMIT if commits else ActionClass.NAVIGATE


def is_search(step: Step, screen: Screen, target: Element | None) -> bool:
    """True for typing into a search box, and for Enter there."""
    field = screen.focused_field if isinstance(step, Press) else target
    return bool(step.reads_back or step.presses_enter) and field is not None and guard.is_about_search(field)


def may_commit(screen: Screen, control: Element) -> bool:
    """True for a form's commit button. On a filled form that shows none, any button may be that one."""
    if is_commit_button(control):
        return True
    has_commit_button = any(is_commit_button(other) and not other.card for other in screen.elements)
    return _may_take_a_form(screen, control) and not has_commit_button


def is_commit_button(control: Element) -> bool:
    """True for a control that the platform declares, or that its label names, as one that commits."""
    if control.role is Role.FIELD or guard.is_about_search(control):
        return False
    return control.submits or is_commit_label(control.label)


def is_commit_label(label: str) -> bool:
    meaning = meaning_of(label)
    is_saving = any(words.starts_with(label, kind) for kind in ("save", "add", "update"))
    return is_saving or bool(meaning.danger) or meaning.effect in (Effect.CONFIRM, Effect.ACKNOWLEDGE)


def danger_of_label(label: str) -> Danger | None:
    return meaning_of(label).danger


def save_button(screen: Screen) -> Element | None:
    """Finds the button that a form still waits for. On a page, "Done" may be a list's name, so there it is none."""
    buttons = (e for e in screen.elements if e.role is Role.BUTTON and e.enabled and not e.card and e.checked is None)
    return next((b for b in buttons if words.equals(b.label, "save" if screen.is_modal else "keep")), None)


def entry_of(screen: Screen, element: Element) -> Row | None:
    """Finds the row that an element is in, if that is surely the app's content, and no menu or list of errors."""
    row = screen.row_of(element)
    return row if row and row.is_entry else None


def contents_of(row: Row) -> list[str]:
    return [text for member in row.elements for text in (member.label, member.value, *member.unseen) if text]


def filled_fields(screen: Screen) -> list[Element]:
    fields = (e for e in screen.elements if e.role is Role.FIELD and not guard.is_about_search(e))
    return [field for field in fields if field.value and field.value != field.label]


def risk_of(step: Step, screen: Screen, target: Element | None) -> guard.Risk | None:
    """Gives the guard's view of a step that did not pass the gate, such as one that a person took on the phone."""
    if step.presses_enter:
        return guard.judge_enter(screen, target if isinstance(step, Type) else None)
    if target is None or step.only_looks or isinstance(step, Hover):
        return None
    if isinstance(step, Swipe):
        return guard.judge_swipe(screen, target.point, target) if step.direction.is_sideways else None
    if isinstance(step, DragTo) and isinstance(step.destination, Selector):
        return next((guard.judge_drop(screen, target, end.point) for end in matches(screen, step.destination)), None)
    return guard.judge_touch(screen, target)


def writes_between(before: Screen, after: Screen) -> list[Write]:
    """Lists the writing requests that the app made to its own site between two screens."""
    last = max((write.number for write in before.writes), default=0)
    return [write for write in after.writes if write.number > last and write.is_same_site]


def _has_committed(before: Screen, control: Element, after: Screen) -> bool:
    """Goes by what came of a tap: a write, a form that it took away, or one that it only opened, as "Add" may."""
    typed = {field.value for field in filled_fields(before)}
    may_only_open = bool(control.link) or words.starts_with(control.label, "add")
    if may_only_open and not typed and _has_opened_a_form(before, after):
        return False
    if control.card and not control.link and writes_between(before, after) and not diff(before, after).is_new_screen:
        return True
    has_taken_the_form = not after.is_modal and typed.isdisjoint(element.value for element in after.elements)
    return is_commit_button(control) or (_may_take_a_form(before, control) and has_taken_the_form)


def _may_take_a_form(screen: Screen, control: Element) -> bool:
    typed = [field.value for field in filled_fields(screen)]
    is_a_suggestion = any(words.has_words(control.label, text) for text in typed)
    leads_away = bool(control.link) or any(words.equals(control.label, kind) for kind in ("way_back", "cancel"))
    is_in_a_search = any(e.role is Role.FIELD and e.value and guard.is_about_search(e) for e in screen.elements)
    return bool(typed) and control.role is Role.BUTTON and not (is_a_suggestion or leads_away or is_in_a_search)


def _has_opened_a_form(before: Screen, after: Screen) -> bool:
    has_fields = any(e.role is Role.FIELD and not guard.is_about_search(e) for e in after.elements)
    return has_fields and diff(before, after).is_new_screen
