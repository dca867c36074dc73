"""The values that a run has entered on a page. Each must still be there just before the step that commits them."""

from dataclasses import dataclass

from tapwright.errors import NotEntered
from tapwright.language import Role, Select, Set, SetTo, Step, Type, quote, words
from tapwright.language.values import same_value
from tapwright.runtime.conditions import value_of
from tapwright.runtime.outcome import Outcome
from tapwright.runtime.transition import Transition
from tapwright.runtime.widgets import setting, toggle
from tapwright.runtime.widgets.field_values import shows
from tapwright.screen import Element, Screen
from tapwright.screen.diff import diff

_Edit = Type | Set | Select | SetTo


@dataclass(frozen=True, slots=True)
class _Entry:
    step: _Edit
    control: Element
    value: str
    """What the control showed once the step was done, or else what it was given."""
    is_in_a_dialog: bool

    def departure(self, screen: Screen) -> str | None:
        """Says what the control shows now, if it is in view and that is another value."""
        shown = _read(self.step, self.control, screen)
        if shown is None or same_value(shown, self.value):
            return None
        if isinstance(self.step, Type) and shows(screen, self.control, self.value, len(self.value)):
            return None
        if isinstance(self.step, Type) and not self.value.isdecimal():
            # An app may complete a name, or move it from its field into a chip.
            others = (element.label for element in screen.elements if element.role is not Role.FIELD)
            if any(words.has_words(text, self.value) for text in ([shown] if shown else others)):
                return None
        return shown

    def is_rightly_changed_by(self, step: Step, outcome: Outcome) -> bool:
        """True if a later step changed this value on purpose, as a tap on a suggestion or a rival choice does."""
        is_a_rival = isinstance(step, Set | Select | SetTo) and not isinstance(self.step, Type)
        may_change_it = is_a_rival or not isinstance(step, _Edit)
        return may_change_it and self.departure(outcome.before) is None and self.departure(outcome.after) is not None


class Entries:
    def __init__(self) -> None:
        self._entries: list[_Entry] = []

    def __bool__(self) -> bool:
        return bool(self._entries)

    def note(self, step: Step, outcome: Transition) -> None:
        if step.only_looks:
            return
        before, after = outcome.before, outcome.after
        if outcome.commits and not step.reads_back:  # a dialog's OK does not commit the form behind it
            self._entries = [entry for entry in self._entries if before.is_modal and not entry.is_in_a_dialog]
        elif diff(before, after).is_new_screen and not (before.is_modal or after.is_modal):
            self._entries = []
        self._entries = [entry for entry in self._entries if not entry.is_rightly_changed_by(step, outcome)]
        control = outcome.target
        if isinstance(step, _Edit) and control and not control.password:
            self._entries = [entry for entry in self._entries if not _is_same_control(entry.control, control)]
            is_hidden = after.is_modal and not before.is_modal  # by a popup, which came before it was read back
            if value := (outcome.is_proven and _read(step, control, after)) or (is_hidden and _intended(step)):
                self._entries.append(_Entry(step, control, value, before.is_modal))

    def check(self, screen: Screen, target: Element | None) -> None:
        """Raises `NotEntered` if a value has changed. The commit's own target is about to be given another."""
        for entry in self._entries:
            if target and _is_same_control(entry.control, target):
                continue
            if (shown := entry.departure(screen)) is not None:
                self._entries = []
                change = f"{entry.control.brief()} now shows {quote(shown)}, and not {quote(entry.value)}"
                raise NotEntered(f"{change}, so nothing was committed.")


def _intended(step: _Edit) -> str:
    if isinstance(step, Set):
        return "on" if step.on else "off"
    if isinstance(step, Select):
        return step.option
    if isinstance(step, SetTo):  # which the control may write in another way
        return ""
    return "" if "\n" in step.text else step.text  # Enter has taken it out of its field


def _read(step: _Edit, control: Element, screen: Screen) -> str | None:
    if isinstance(step, Set):
        is_on = toggle.read(screen, step.selector) if step.selector else None
        return {True: "on", False: "off", None: None}[is_on]
    if isinstance(step, SetTo):
        return setting.read(screen, step.selector) if step.selector else None
    if isinstance(step, Select):
        return value_of(screen, step.selector) if step.selector else None
    same = [other for other in screen.elements if other.role is Role.FIELD and _is_same_control(other, control)]
    return same[0].value if len(same) == 1 else None


def _is_same_control(one: Element, other: Element) -> bool:
    return (one.role, one.id, one.label, one.card) == (other.role, other.id, other.label, other.card)
