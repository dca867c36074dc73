"""Judges a routine's check: whether the record that it found came of this run."""

from dataclasses import dataclass, replace

from tapwright.knowledge.routines import Routine
from tapwright.language import Absent, Direction, Expect, Fewer, Fit, Selector, Values, Visible
from tapwright.language.templates import fill, names_in
from tapwright.runtime import Executed, Observation, Runner, Verdict, evidence_for, is_commit
from tapwright.screen import Screen
from tapwright.screen.diff import diff
from tapwright.screen.lists import goes_on, main_list
from tapwright.screen.resolve import matches

_NEWS_TIMEOUT = 2.0
_MAX_SWIPES = 8


@dataclass(frozen=True, slots=True)
class RecordJudge:
    run: Runner
    is_known_absent: bool = False
    """Whether the record's list was seen to its end before the routine began, and did not have it."""

    @classmethod
    def before(cls, run: Runner, routine: Routine, values: Values) -> "RecordJudge":
        """Looks below the fold of the first page, if that is where the routine's record will show."""
        *steps, check = routine.program.steps()
        is_of_a_record = isinstance(check, Expect) and isinstance(check.condition, Visible) and names_in(check)
        may_show_here = any(map(is_commit, steps)) if routine.ends_on_first_page is None else routine.ends_on_first_page
        if not (is_of_a_record and may_show_here and check.selector):
            return cls(run)
        return cls(run, _is_absent_below(run, fill(check.selector, values)))

    def judge(self, step: Expect, done: Executed, follows_a_check: bool) -> Verdict:
        """Counts a check as proof only if it did not hold before the routine's steps."""

        def is_new(screen: Screen) -> bool:
            evidence = evidence_for(step.condition, Observation(screen, self.run.view.toasts, done.earlier))
            return evidence is not None and evidence.is_new

        target = replace(step.condition.target, fit=Fit.WORDS)
        if isinstance(step.condition, Absent | Fewer):
            if not is_new(self.run.screen):
                return Verdict(f"{target} was never seen.", False)
            if not (follows_a_check or _was_seen(self.run.screen, done.earlier)):
                return Verdict(f"{target} has gone, but so has its page, and nothing shows that it worked.", False)
            return Verdict(f"{target} has gone.")
        shown = f"The screen shows {replace(step.condition, target=target)}"
        if not self.run.wait(is_new, _NEWS_TIMEOUT):
            return Verdict(f"{shown}, but it did so before.", False)
        if done.outcome.has_scrolled and not self.is_known_absent and _was_seen(done.outcome.before, done.earlier):
            return Verdict(f"{shown}, but further down a list, where it may have been before.", False)
        return Verdict(f"{shown}.")


def _was_seen(screen: Screen, earlier: tuple[Screen, ...]) -> bool:
    """Whether the routine has acted on this page."""
    return any(not diff(old, screen).is_new_screen for old in earlier)


def _is_absent_below(run: Runner, record: Selector) -> bool:
    """Whether the list in view is seen to its end with no such record. It is left where it was."""
    first = run.screen
    area = main_list(first)
    if area is None or not goes_on(first, area):
        return not matches(first, record)
    screen: Screen | None = first
    for _ in range(_MAX_SWIPES):
        if screen is None or matches(screen, record):
            break
        screen = run.scroll(Direction.UP)
    if run.screen.content != first.content:
        run.scroll_back(lambda now: now.content == first.content)
    return screen is None
