"""Judges a routine's check: whether the record that it found came of this run."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeGuard

from tapwright.knowledge.routines import Routine
from tapwright.language import (
    Absent,
    Changed,
    Direction,
    Expect,
    Fewer,
    Fit,
    Reached,
    Role,
    Selector,
    Step,
    Tap,
    Values,
    Visible,
    quote,
    words,
)
from tapwright.language.templates import fill, names_in
from tapwright.runtime import Executed, Observation, Runner, Verdict, evidence_for, is_commit
from tapwright.screen import Screen
from tapwright.screen.complaints import first_complaint
from tapwright.screen.diff import diff, is_same_page
from tapwright.screen.lists import goes_on, main_list, swipes_to_spare
from tapwright.screen.pagers import pager_under
from tapwright.screen.pages import count_shown
from tapwright.screen.resolve import Match, match, matches, surroundings

_NEWS_TIMEOUT = 2.0

_Row = frozenset[tuple[str, bool | None]]
"""Each text and state in a row."""


@dataclass(slots=True)
class RecordJudge:
    run: Runner
    first: Screen
    """The one that the routine began on."""
    record: Selector | None = None
    page: tuple[str, ...] = ()
    """The labels of the list where the record will show, until that list has been looked through."""
    address: str = ""
    """That list's own address, if it has one."""
    _old_rows: frozenset[_Row] | None = None
    """The rows like the record that were there before. None unless their list was seen to its end."""
    _touched: list[str] = field(default_factory=list)
    """What the rows that were opened said."""

    @classmethod
    def before(cls, run: Runner, routine: Routine, values: Values) -> "RecordJudge":
        *steps, check = routine.program.steps()
        if not (checks_a_record(check) and check.selector):
            return cls(run, run.screen)
        judge = cls(run, run.screen, fill(check.selector, values), routine.ends_on or (), routine.ends_at)
        if judge._is_on_its_page() or (routine.ends_on is None and any(map(is_commit, steps))):
            judge._look_through_list()
        return judge

    def note(self, step: Step, done: Executed, is_before_commit: bool) -> None:
        """Takes in a step, and looks below the fold if it has led to the list where the record will show."""
        if done.outcome.target and isinstance(step, Tap):
            row = surroundings(done.outcome.before, done.outcome.target)
            self._touched += (name for member in row for name in member.names)
        if is_before_commit and self._is_on_its_page():
            self._look_through_list()

    def judge(self, step: Expect, done: Executed, follows_a_check: bool) -> Verdict:
        """Counts a check as proof only if it did not hold before the routine's steps."""

        def is_new(screen: Screen) -> bool:
            evidence = evidence_for(step.condition, Observation(screen, self.run.view.toasts, done.earlier))
            return evidence is not None and evidence.is_new

        if isinstance(step.condition, Absent | Fewer):
            earlier = (self.first, *done.earlier)
            self.run.wait(lambda screen: _was_seen(screen, earlier), _NEWS_TIMEOUT)  # its list may be redrawn
            seen = Observation(self.run.screen, self.run.view.collect_toasts(), earlier)
            return judge_absence(step.condition, seen, follows_a_check)
        target = replace(step.condition.target, fit=Fit.WORDS)
        shown = _as_sentence(step, done)
        is_new_in_view = self.run.wait(is_new, _NEWS_TIMEOUT)
        is_out_of_sight = done.outcome.has_scrolled and _was_seen(done.outcome.before, done.earlier)
        is_of_the_opened_row = any(match(self._touched, text) < Match.NONE for text in target.within)
        if is_new_in_view and (is_of_the_opened_row or not is_out_of_sight):
            return Verdict(f"{shown}.")
        if step.selector == self.record and self._has_a_new_row():
            return Verdict(f"{shown}.")
        if is_new_in_view and self._old_rows is None:
            return Verdict(f"{shown}, but further down a list, where it may have been before.", False)
        return Verdict(f"{shown}, but it did so before.", False)

    def judge_unseen(self, executed: Sequence[Executed]) -> Verdict | None:
        """Judges a record that was not found, in a list that goes on over other pages. Otherwise it returns None."""
        if self.record is None or not executed or not _has_other_pages(self.run):
            return None
        last, values = executed[-1].outcome, (self.record.label, *self.record.within)
        news = (element.label for element in diff(last.before, last.after).new if element.role is not Role.FIELD)
        for text in (*news, *(toast.text for toast in self.run.view.toasts)):
            is_good = words.contains(text, "success") and not first_complaint([text], values)
            if is_good and any(words.has_words(text, value) for value in values):
                return Verdict(f"The app says {quote(text)}. The record is on another page of its list.")
        return Verdict(f"{self.record} is not on this page of its list, and may be on another.", False)

    def _is_on_its_page(self) -> bool:
        screen = self.run.screen
        is_elsewhere = self.address and screen.url and screen.url.partition("?")[0] != self.address
        return not is_elsewhere and count_shown(screen, self.page) * 2 > len(self.page)

    def _look_through_list(self) -> None:
        assert self.record
        self.page = ()
        first = self.run.screen
        pages = list(_pages_from_here(self.run))
        if self.run.screen.content != first.content:
            self.run.scroll_back(lambda now: now.content == first.content)
        if len(pages) <= swipes_to_spare(first):
            self._old_rows = frozenset(row for page in pages for row in _rows_like(self.record, page))

    def _has_a_new_row(self) -> bool:
        if self.record is None or self._old_rows is None:
            return False
        rows = (row for page in _pages_from_here(self.run) for row in _rows_like(self.record, page))
        # An old row that is cut off shows only some of its texts.
        return any(not any(row <= old for old in self._old_rows) for row in rows)


def checks_a_record(step: Step) -> TypeGuard[Expect]:
    """Whether a step expects to see something with the task's values in it."""
    return isinstance(step, Expect) and isinstance(step.condition, Visible) and bool(names_in(step))


def judge_absence(condition: Absent | Fewer, seen: Observation, follows_a_check: bool = False) -> Verdict:
    """Says what it proves that something has gone."""
    target = replace(condition.target, fit=Fit.WORDS)
    evidence = evidence_for(condition, seen)
    if evidence is None or not evidence.is_new:
        return Verdict(f"{target} was never seen.", False)
    if follows_a_check:
        return Verdict(f"{target} has gone.")
    if not _was_seen(seen.screen, tuple(seen.earlier)):
        return Verdict(f"{target} has gone, but so has its page, and nothing shows that it worked.", False)
    if _is_still_elsewhere(target, seen):
        return Verdict(f"{target} was never on this page, which is still open.", False)
    # An editor closes just the same if the app loses the edit.
    shows_a_sign = bool(seen.toasts) or all(diff(old, seen.screen) for old in seen.earlier)
    if is_commit(Tap(target)) and not shows_a_sign and _is_a_button(target, seen):
        return Verdict(f"{target} has gone, but nothing shows that the app kept the change.", False)
    return Verdict(f"{target} has gone.")


def _as_sentence(check: Expect, done: Executed) -> str:
    target = replace(check.condition.target, fit=Fit.WORDS)
    if isinstance(check.condition, Changed):
        return f"The screen has changed: {done.outcome.report}"
    if isinstance(check.condition, Reached):
        return f"The screen shows {target}"
    return f"The screen shows {replace(check.condition, target=target)}"


def _is_a_button(target: Selector, seen: Observation) -> bool:
    """Whether it was on the last page that was acted on, and so is no row that is merely called "Send invoice"."""
    return any(element.role is Role.BUTTON and not element.card for element in matches(seen.earlier[-1], target))


def _is_still_elsewhere(target: Selector, seen: Observation) -> bool:
    """Whether the page that was last acted on is still in view, and is not one that showed the target."""
    views = [old for old in seen.earlier if is_same_page(old, seen.screen)]
    return seen.earlier[-1] in views and not any(matches(view, target) for view in views)


def _was_seen(screen: Screen, earlier: tuple[Screen, ...]) -> bool:
    """Whether the routine has acted on this page."""
    return any(is_same_page(old, screen) for old in earlier)


def _pages_from_here(run: Runner) -> Iterator[Screen]:
    """Yields the screen, and then each later view of its list."""
    run.close_popup()
    yield (first := run.screen)
    area = main_list(first)
    if area is None or not goes_on(first, area):
        return
    for _ in range(swipes_to_spare(first)):
        if (screen := run.scroll(Direction.UP)) is None:
            return
        yield screen


def _has_other_pages(run: Runner) -> bool:
    run.rewind(swipes_to_spare(run.screen))
    return any(pager_under(screen, (), 2) for screen in _pages_from_here(run))


def _rows_like(record: Selector, screen: Screen) -> Iterator[_Row]:
    for element in matches(screen, record, lambda element: element.role is not Role.FIELD):
        members = surroundings(screen, element)
        texts = {(text, None) for member in members for text in member.texts}
        yield frozenset(texts | {("", member.checked) for member in members if member.checked is not None})
