"""Judges a routine's check: whether the record that it found came of this run."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from tapwright.knowledge.routines import Routine
from tapwright.language import Absent, Direction, Expect, Fewer, Fit, Role, Selector, Tap, Values, Visible
from tapwright.language.templates import fill, names_in
from tapwright.runtime import Executed, Observation, Runner, Verdict, evidence_for, is_commit
from tapwright.screen import Screen
from tapwright.screen.diff import diff
from tapwright.screen.lists import goes_on, main_list
from tapwright.screen.resolve import matches, surroundings

_NEWS_TIMEOUT = 2.0
_MAX_SWIPES = 8

_Row = frozenset[tuple[str, bool | None]]
"""Each text and state in a row."""


@dataclass(frozen=True, slots=True)
class RecordJudge:
    run: Runner
    record: Selector | None = None
    old_rows: frozenset[_Row] | None = None
    """The rows like the record that were there before the routine began. None unless their list was seen to its end."""

    @classmethod
    def before(cls, run: Runner, routine: Routine, values: Values) -> "RecordJudge":
        """Looks below the fold of the first page, if that is where the routine's record will show."""
        *steps, check = routine.program.steps()
        is_of_a_record = isinstance(check, Expect) and isinstance(check.condition, Visible) and names_in(check)
        may_show_here = any(map(is_commit, steps)) if routine.ends_on_first_page is None else routine.ends_on_first_page
        if not (is_of_a_record and may_show_here and check.selector):
            return cls(run)
        record, first = fill(check.selector, values), run.screen
        pages = list(_pages_from_here(run))
        if run.screen.content != first.content:
            run.scroll_back(lambda now: now.content == first.content)
        rows = frozenset(row for page in pages for row in _rows_like(record, page))
        return cls(run, record, rows if len(pages) <= _MAX_SWIPES else None)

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
            if not follows_a_check and is_commit(Tap(target)) and not self._shows_a_sign(done.earlier):
                return Verdict(f"{target} has gone, but nothing shows that the app kept the change.", False)
            return Verdict(f"{target} has gone.")
        shown = f"The screen shows {replace(step.condition, target=target)}"
        is_new_in_view = self.run.wait(is_new, _NEWS_TIMEOUT)
        is_out_of_sight = done.outcome.has_scrolled and _was_seen(done.outcome.before, done.earlier)
        if is_new_in_view and not is_out_of_sight:
            return Verdict(f"{shown}.")
        if step.selector == self.record and self._has_a_new_row():
            return Verdict(f"{shown}.")
        if is_new_in_view and self.old_rows is None:
            return Verdict(f"{shown}, but further down a list, where it may have been before.", False)
        return Verdict(f"{shown}, but it did so before.", False)

    def _shows_a_sign(self, earlier: tuple[Screen, ...]) -> bool:
        """Whether anything is new once an editor has closed. It closes just the same if the app loses the edit."""
        return bool(self.run.view.collect_toasts()) or all(diff(old, self.run.screen) for old in earlier)

    def _has_a_new_row(self) -> bool:
        if self.record is None or self.old_rows is None:
            return False
        rows = (row for page in _pages_from_here(self.run) for row in _rows_like(self.record, page))
        # An old row that is cut off shows only some of its texts.
        return any(not any(row <= old for old in self.old_rows) for row in rows)


def _was_seen(screen: Screen, earlier: tuple[Screen, ...]) -> bool:
    """Whether the routine has acted on this page."""
    return any(not diff(old, screen).is_new_screen for old in earlier)


def _pages_from_here(run: Runner) -> Iterator[Screen]:
    """Yields the screen, and then each later view of its list."""
    run.close_popup()
    yield (first := run.screen)
    area = main_list(first)
    if area is None or not goes_on(first, area):
        return
    for _ in range(_MAX_SWIPES):
        if (screen := run.scroll(Direction.UP)) is None:
            return
        yield screen


def _rows_like(record: Selector, screen: Screen) -> Iterator[_Row]:
    for element in matches(screen, record, lambda element: element.role is not Role.FIELD):
        members = surroundings(screen, element)
        texts = {(text, None) for member in members for text in member.texts}
        yield frozenset(texts | {("", member.checked) for member in members if member.checked is not None})
