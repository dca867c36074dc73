"""Says what a check proves, given the screens before it. It is pure, so a lesson's checks are tested by it too."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

from tapwright.language import Absent, Changed, Condition, Fewer, Fit, Reached, Role, Visible, words
from tapwright.runtime import Observation, Verdict, evidence_for
from tapwright.runtime.transition import filled_fields, is_commit_button, save_button
from tapwright.screen import Element, Screen
from tapwright.screen.diff import diff, is_same_page
from tapwright.screen.resolve import matches


class Input(Protocol):
    """A step that acted, in a run or in a recorded lesson."""

    @property
    def before(self) -> Screen: ...
    @property
    def after(self) -> Screen: ...
    @property
    def target(self) -> Element | None: ...
    @property
    def toasts(self) -> tuple[str, ...]: ...
    @property
    def entered(self) -> str: ...
    @property
    def edits(self) -> bool: ...
    @property
    def commits(self) -> bool: ...


def judge_check(condition: Condition, seen: Observation, written: Sequence[str] = ()) -> Verdict:
    """`written` is the task's values, if the app was handed a text. Only those, or its message, then prove that."""
    target = replace(condition.target, fit=Fit.WORDS)
    evidence = evidence_for(condition, seen)
    if isinstance(condition, Absent | Fewer):
        verdict = _judge_absence(condition, seen) if evidence and evidence.is_new else None
        verdict = verdict or Verdict(f"{target} was never seen.", False)
    elif evidence is None:
        verdict = Verdict(f"{target} is not on the screen.", False)
    elif isinstance(condition, Changed):
        verdict = Verdict(f"The screen has changed: {evidence.text}.", evidence.is_new)
    else:
        shown = f"The screen shows {target if isinstance(condition, Reached) else replace(condition, target=target)}"
        verdict = Verdict(f"{shown}." if evidence.is_new else f"{shown}, but it did so before.", evidence.is_new)
    if verdict.is_proven and written and _is_furniture(condition, seen, written):
        return Verdict(f"{verdict.evidence} But nothing shows that the app kept what was entered.", False)
    return verdict


def texts_handed_over(inputs: Sequence[Input], final: Screen) -> list[str]:
    """Lists the texts that the last write took out of their fields. One that still stands in its field was a query."""
    place = last_write(inputs)
    if place is None or has_signed_in(inputs):
        return []
    write = inputs[place]
    held = {write.entered.strip(), *(element.value for element in (*write.before.elements, *write.after.elements))}
    taken = held - {element.value for element in final.elements}
    entered = (one.entered.strip() for one in inputs[: place + 1] if one.edits and one.entered)
    return [text for text in entered if text in taken]


def has_signed_in(inputs: Sequence[Input]) -> bool:
    """True if the last write handed over a password, and saved nothing. Its effect is the page that it leads to."""
    place = last_write(inputs)
    if place is None or not inputs[place].commits or save_button(inputs[place].before):
        return False
    filled = filled_fields(inputs[place].before)
    return len(filled) <= 2 and any(field.password for field in filled)


def last_write(inputs: Sequence[Input]) -> int | None:
    """Gives the place of the last commit, or of the last edit, which an app may keep by itself."""
    return next((place for place, one in reversed(list(enumerate(inputs))) if one.commits or one.edits), None)


def was_acted_on(screen: Screen, earlier: Sequence[Screen]) -> bool:
    return any(is_same_page(old, screen) for old in earlier)


def _judge_absence(condition: Absent | Fewer, seen: Observation) -> Verdict:
    target = replace(condition.target, fit=Fit.WORDS)
    if not was_acted_on(seen.screen, seen.earlier):
        return Verdict(f"{target} has gone, but so has its page, and nothing shows that it worked.", False)
    views = [old for old in seen.earlier if is_same_page(old, seen.screen)]
    if seen.earlier[-1] in views and not any(matches(view, target) for view in views):
        return Verdict(f"{target} was never on this page, which is still open.", False)
    # An editor closes just the same if the app loses the edit.
    shows_a_sign = bool(seen.toasts) or all(diff(old, seen.screen) for old in seen.earlier)
    buttons = (e for e in matches(seen.earlier[-1], target) if e.role is Role.BUTTON and not e.card)
    if not shows_a_sign and any(map(is_commit_button, buttons)):
        return Verdict(f"{target} has gone, but nothing shows that the app kept the change.", False)
    return Verdict(f"{target} has gone.")


def _is_furniture(condition: Condition, seen: Observation, written: Sequence[str]) -> bool:
    """True for a check of the page's own controls or title, which has none of the task's values."""
    target = condition.target
    texts = (target.label, *target.within)
    if any(words.has_words(text, value) or words.has_words(value, text) for text in texts for value in written):
        return False
    if isinstance(condition, Absent | Fewer):
        return not any(screen.row_of(element) for screen in seen.earlier for element in matches(screen, target))
    if not isinstance(condition, Visible | Reached) or target.within:
        return False
    if any(words.has_words(toast.text, target.label) for toast in seen.toasts):
        return False
    return not target.label or not any(_is_a_message(seen.screen, e) for e in matches(seen.screen, target))


def _is_a_message(screen: Screen, element: Element) -> bool:
    is_said_so = element.is_alert or words.contains(element.label, "success")
    return (is_said_so and len(element.label.split()) > element.is_control) or not (
        element.is_control or element.is_heading
    )
