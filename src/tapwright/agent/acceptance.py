"""Whether the app accepted what an item committed. Routines, skills and models are all judged by this.

It is the middle part of the verdict. `runtime.entries` checks that each value was entered, just before the commit, and
`runtime.evidence` that the record came, changed or went.
"""

from collections.abc import Sequence

from tapwright.errors import NotAccepted
from tapwright.language import Role, Select, Set, Step, Tap, Type, quote, words
from tapwright.runtime import Outcome, Runner
from tapwright.runtime.entries import is_commit
from tapwright.runtime.guard.messages import describes
from tapwright.runtime.widgets import toggle
from tapwright.runtime.widgets.field_values import same_field
from tapwright.screen import Screen
from tapwright.screen.complaints import error_page, first_complaint, new_complaint
from tapwright.screen.diff import diff
from tapwright.screen.element import shorten

Moves = Sequence[tuple[Step, Outcome]]


def check_accepted(run: Runner, moves: Moves) -> None:
    """Raises `NotAccepted`, with the app's own words, if it shows a new error or has undone a setting."""
    acts = [(step, outcome) for step, outcome in moves if not step.only_looks]
    if not acts or not acts[-1][1].after.elements:
        return
    last = acts[-1][0]
    is_unwatched = last is moves[-1][0] and (isinstance(last, Set | Select) or is_commit(last))
    screen = run.settled() if is_unwatched else run.view.peek()  # an app may take a moment to change its mind
    complaint = _complaint(run, screen, acts)
    said = f"The app says {quote(shorten(complaint, 200))}." if complaint else ""
    if undone := _undone_setting(screen, acts):
        raise NotAccepted(f"{undone} {said}".strip())
    if complaint:
        raise NotAccepted(f"`{acts[-1][1].line}` was not accepted. {said}")


def doubt_about(moves: Moves) -> str | None:
    """Says so if a form is still open after its commit, with new words that are no sign of success.

    That is how an app refuses, in whatever words it has.
    """
    if not moves or not is_commit(moves[-1][0]) or not isinstance(moves[-1][0], Tap):
        return None
    outcome = moves[-1][1]
    fields = (element for element in outcome.before.elements if element.role is Role.FIELD)
    filled = [field for field in fields if field.value and not describes(field, "search")]
    change = diff(outcome.before, outcome.after)
    is_untouched = all((now := same_field(outcome.after, field)) and now.value == field.value for field in filled)
    if not filled or change.is_new_screen or not is_untouched:
        return None
    said = [
        element.label for element in change.new if element.role is Role.TEXT and any(map(str.isalpha, element.label))
    ]
    is_a_result = any(words.has_words(text, field.value) for text in said for field in filled)
    if not said or is_a_result or any(words.contains(text, "success") for text in said):
        return None
    return f"The form is still open after `{outcome.line}`, and the app says {quote(shorten(said[0], 200))}."


def _complaint(run: Runner, screen: Screen, acts: Moves) -> str | None:
    typed = [step.text for step, _ in acts if isinstance(step, Type)]
    toasts = (toast.text for toast in run.view.collect_toasts())
    if complaint := first_complaint(toasts, typed) or error_page(screen):
        return complaint
    last, outcome = acts[-1]
    has_entered = any(step.reads_back for step, _ in acts[-2:])
    if not (has_entered or is_commit(last)):  # the page that a plain tap opens may tell of any trouble
        return None
    earlier = [outcome.before for _, outcome in acts]
    # A banner may have gone again by now.
    return new_complaint(screen, earlier, typed) or new_complaint(outcome.after, earlier, typed)


def _undone_setting(screen: Screen, acts: Moves) -> str | None:
    """Finds a switch that was set with nothing but other switches after it, and that has sprung back."""
    for place, (step, outcome) in enumerate(reversed(acts)):
        if not (isinstance(step, Set) and step.selector and outcome.target):
            return None
        was_displaced = place > 0 and (
            outcome.target.role in (Role.RADIO, Role.TAB) or _is_set_again(step, acts[-place:])
        )
        if (
            outcome.is_proven
            and not was_displaced
            and toggle.read_again(outcome.before, screen, step, outcome.target) is (not step.on)
        ):
            return f"{outcome.target.brief()} has gone back to {'off' if step.on else 'on'}."
    return None


def _is_set_again(step: Set, later: Moves) -> bool:
    return any(other.selector == step.selector for other, _ in later)
