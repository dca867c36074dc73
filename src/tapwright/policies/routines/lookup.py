"""Looks for the record that a routine would make, without making it."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from tapwright.errors import StepError, UsageError
from tapwright.knowledge.routines import Routine
from tapwright.language import (
    Absent,
    Entering,
    Expect,
    Fewer,
    ForEach,
    If,
    Open,
    Program,
    Tap,
    Visible,
    quote,
    words,
)
from tapwright.language.phrases import any_of
from tapwright.language.program import options_of
from tapwright.language.templates import SLOT, fill, names_in
from tapwright.policies.listing import Listing, read_list
from tapwright.policies.routines.replay import Replay, may_commit_line
from tapwright.runtime import Runner, Verdict
from tapwright.screen.collection import Row
from tapwright.screen.pages import count_shown
from tapwright.screen.resolve import Match, match

_MAX_ROWS = 10_000


class Finding(Enum):
    DONE = auto()
    """The app is as the routine would leave it."""
    NOT_DONE = auto()
    UNKNOWN = auto()


def without_unless(task: str) -> str:
    """Takes "unless it is already there" off the end of a task."""
    subject = r"(?:it|they|that|one|the \w+)(?:['’](?:s|re)| is| are)?"
    negation = r"(?:not|isn['’]t|aren['’]t|does ?n[o'’]t)"
    absent = rf"(?:only )?if (?:{subject} )?{negation}(?: already| yet)? (?:there|exist)(?: already| yet)?"
    ending = rf"[\s,;(]+(?:but )?(?:unless (?:{subject} )?{any_of(words.phrases('already_there'))}|{absent})[\s.!)]*$"
    return re.sub(ending, "", task, flags=re.IGNORECASE)


def unless_there(replay: Replay) -> Callable[[Runner], Verdict]:
    """Makes a strategy that follows the routine only if its record is not found."""
    lookup = Lookup.of(replay)
    if lookup is None:
        raise UsageError(
            f"The routine {quote(replay.routine.phrases[0])} does not end by checking a record, so it cannot tell what "
            "is already there. Teach it again, and end on the page that lists the record."
        )

    def follow(run: Runner) -> Verdict:
        return Verdict(f"Nothing was done. {lookup}") if lookup.look(run) is Finding.DONE else replay(run)

    return follow


@dataclass(frozen=True, slots=True)
class Lookup:
    replay: Replay
    sought: tuple[str, ...]
    """The texts that the record's row has."""
    should_go: bool
    is_listed: bool
    """Whether the lesson saw the record in a row. If it saw only a message, a list without it says nothing."""

    @classmethod
    def of(cls, replay: Replay) -> "Lookup | None":
        """Returns None for a routine that has no check of a record."""
        *steps, check = replay.routine.program.steps()
        if not (isinstance(check, Expect) and isinstance(check.condition, Visible | Absent | Fewer) and check.selector):
            return None
        parts = (check.selector.label, *check.selector.within)
        names = set(names_in(parts))
        is_listed = not any(names_in(part) and len(words.split(SLOT.sub("", part))) > 1 for part in parts)
        if not is_listed:  # a message names the row that was edited, too, which was there all along
            entered = {name for step in steps if isinstance(step, Entering) for name in names_in(step)}
            parts = tuple(f"{{{name}}}" for name in sorted(names)) if names & entered else ()
        if not (names and parts and names <= set(replay.values)):
            return None
        return cls(replay, fill(parts, replay.values), not isinstance(check.condition, Visible), is_listed)

    def look(self, run: Runner, copies: int = 1) -> Finding:
        """Says whether the record is there this many times, or has gone if it should."""
        run = run.within(run.scope.without_consent())
        is_its_list = self._go_to_list(run)
        listing = read_list(run, _MAX_ROWS, lambda seen: self._count(seen, _has_whole) >= copies)
        if self._count(listing, _has_whole) >= copies:
            return Finding.NOT_DONE if self.should_go else Finding.DONE
        if listing.shortfall:
            raise StepError(f"Its list could not be read to the end. {listing.shortfall}")
        if not (is_its_list and self.is_listed) or self._count(listing, _has_cut_short) >= copies:
            return Finding.UNKNOWN
        return Finding.DONE if self.should_go else Finding.NOT_DONE

    def __str__(self) -> str:
        named = " with ".join(map(quote, self.sought))
        return f"{named} is not there." if self.should_go else f"{named} is already there."

    def _go_to_list(self, run: Runner) -> bool:
        """Goes as far as the routine does before it enters anything. Returns whether that is the record's list."""
        routine = self.replay.routine
        self.replay.go_to_start(run)
        if routine.ends_at and run.screen.url:
            run.do(Open(routine.package + routine.ends_at))
            return run.screen.url.partition("?")[0] == routine.ends_at
        for statement in routine.program.body:
            if _is_on_record_page(run, routine):
                return True
            if isinstance(statement, If | ForEach):
                break
            step = options_of(statement)[0]
            if names_in(step) or not isinstance(step, Tap | Open) or may_commit_line(statement):
                return isinstance(step, Tap) and bool(names_in(step)) and not routine.ends_on
            list(run.run(Program((statement,))))
        return False

    def _count(self, listing: Listing, has: Callable[[Row, str], bool]) -> int:
        lists = listing.lists.values()
        return max((sum(all(has(row, text) for text in self.sought) for row in rows) for rows in lists), default=0)


def _is_on_record_page(run: Runner, routine: Routine) -> bool:
    labels = routine.ends_on or ()
    return bool(labels) and count_shown(run.settled(), labels) * 2 > len(labels)


def _has_whole(row: Row, text: str) -> bool:
    """Whether a text is a cell of the row, or is set apart within one. "Ann" is in "Ann (home)", and not "Ann Lee"."""
    apart = rf"(?:^|[^\w\s'-]\s*|\s-\s){re.escape(words.fold(text))}(?:$|\s*[^\w\s'.@-]|\s-\s|\.(?!\w))"
    return match(row.texts, text) < Match.PART or any(re.search(apart, words.fold(cell)) for cell in row.texts)


def _has_cut_short(row: Row, text: str) -> bool:
    """Whether the row may have the text, in a cell that the app has shortened."""
    starts = (words.fold(cell).rstrip(".… ") for cell in row.texts if cell.endswith(("…", "...")))
    return _has_whole(row, text) or any(start and words.fold(text).startswith(start) for start in starts)
