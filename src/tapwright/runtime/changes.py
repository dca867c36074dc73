"""What a run has committed, told so that a person can check it or reverse it."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from tapwright.language import Danger, Role, words
from tapwright.runtime.transition import Transition, save_button, writes_between
from tapwright.screen.diff import diff


@dataclass(frozen=True, slots=True)
class Change:
    step: str
    app: str
    change: str
    """What the screen then showed."""
    danger: str | None = None
    values: dict[str, str] = field(default_factory=dict)
    """What had been entered for it, by the controls' labels."""
    replaced: dict[str, str] = field(default_factory=dict)
    """What those controls had held."""

    def __str__(self) -> str:
        values = (
            f"{label}: {value}" + (f" (was {self.replaced[label]})" if label in self.replaced else "")
            for label, value in self.values.items()
        )
        return " · ".join(filter(None, (self.step + (f" ({self.danger})" if self.danger else ""), "; ".join(values))))

    def scrubbed(self, scrub: Callable[[str], str]) -> "Change":
        values, replaced = ({scrub(a): scrub(b) for a, b in own.items()} for own in (self.values, self.replaced))
        return replace(self, step=scrub(self.step), change=scrub(self.change), values=values, replaced=replaced)


class ChangeLog:
    def __init__(self) -> None:
        self.committed: list[Change] = []
        self._edits: list[tuple[Change, bool]] = []
        """Those since the last commit, each with whether its page waits for a button to save it."""

    def note(self, done: Transition) -> None:
        if done.edits and (edit := _edit(done)):
            self._edits.append((edit, save_button(done.after) is not None or _is_in_a_form(done)))
        if done.commits or (not done.edits and _has_written(done)):
            self._commit(done.line, done.before.app, done.report, done.danger)

    def note_cut_short(self, line: str, app: str, danger: Danger | None) -> None:
        self._commit(line, app, "It was sent, and what came of it is not known.", danger)

    def listed(self) -> list[Change]:
        """Adds the last edits that needed no commit, as a setting's switch needs none."""
        return [*self.committed, *(edit for edit, waits in self._edits if not waits)]

    def _commit(self, line: str, app: str, report: str, danger: Danger | None) -> None:
        self.committed += (edit for edit, waits in self._edits if edit.app != app and not waits)
        edits = [edit for edit, _ in self._edits if edit.app == app]
        values = {label: value for edit in edits for label, value in edit.values.items()}
        replaced = {label: old for edit in reversed(edits) for label, old in edit.replaced.items()}
        self.committed.append(Change(line, app, report, danger and str(danger), values, replaced))
        self._edits.clear()


def _edit(done: Transition) -> Change | None:
    """Returns None if the control already held the value."""
    control, selector = done.target, done.step.selector
    if control is None:
        return None
    label = (selector.label if selector else "") or control.caption or control.label
    if selector and selector.within:
        label = f"{label} in {selector.within[0]}"
    if control.checked is not None:
        old = "on" if control.checked else "off"
        new = "on" if getattr(done.step, "on", not control.checked) else "off"
    else:
        old, new = "" if control.password else control.value, done.entered
    if old == new:
        return None
    return Change(done.line, done.before.app, done.report, None, {label: new}, {label: old} if old else {})


def _is_in_a_form(done: Transition) -> bool:
    return done.target is not None and done.target.role is Role.FIELD and done.target.form is not None


def _has_written(done: Transition) -> bool:
    """True for a touch on a button that stayed on its page, and sent a write or changed its row, as a stepper does."""
    button = done.target
    if button is None or button.role is not Role.BUTTON or button.link or done.step.only_looks:
        return False
    if writes_between(done.before, done.after):
        return not diff(done.before, done.after).is_new_screen
    if not (button.card and done.is_proven) or done.after.is_modal:
        return False
    change = diff(done.before, done.after)
    has_opened_a_form = any(words.equals(new.label, "save") for new in change.new)
    return not (has_opened_a_form or change.is_new_screen)
