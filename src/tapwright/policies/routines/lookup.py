"""Looks for the record that a routine would make, without making it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from tapwright.errors import StepError, UsageError
from tapwright.knowledge.routines import Routine
from tapwright.language import (
    Absent,
    Entering,
    Expect,
    Fewer,
    Fit,
    ForEach,
    If,
    Open,
    Program,
    Role,
    Selector,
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
from tapwright.runtime import Actor, Runner, Verdict
from tapwright.screen.collection import Cell, Row, RowKind
from tapwright.screen.pages import count_shown
from tapwright.screen.resolve import Match, match, matches, surroundings
from tapwright.verify.refusals import first_error

_MAX_ROWS = 10_000
_Has = Callable[[Row, str], bool]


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
    has_whole_cells: bool = False
    """Whether each text was a cell by itself. A row that only has it within a cell may then be another's."""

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
        return cls(
            replay,
            fill(parts, replay.values),
            not isinstance(check.condition, Visible),
            is_listed,
            check.selector.fit is Fit.EXACT,
        )

    def look(self, run: Runner) -> Finding:
        """Says whether the record is there as the lesson left it, or has gone if it should."""
        run = run.within(run.scope.without_consent())
        is_its_list = self._go_to_list(run)
        listing = self._read(run, lambda rows: any(map(self._is_as_new, rows)), _has_whole)
        if any(map(self._is_as_new, self._rows(listing))):
            return Finding.NOT_DONE if self.should_go else Finding.DONE
        return self._judge_absence(listing, is_its_list, 0, _has_whole)

    def recall(self, run: Runner, twins: int | None, witnesses: Sequence["Lookup"]) -> Finding:
        """Says whether a commit with no sure answer was kept.

        `twins` is how many like records there were before it, if that is known. The list must show one of any
        `witnesses`, which were kept for sure: otherwise it may be filtered, or out of date.
        """
        run = run.within(run.scope.without_consent().acting_as(Actor.ROUTINE))
        is_its_list = self._go_to_list(run, reloads=True)
        old = 0 if self.should_go else twins or 0
        has = _has_cell if self.has_whole_cells and self.is_listed else _has_whole
        listing = self._read(run, lambda rows: len(rows) > old, has)
        if len(rows := self._rows(listing, has)) > old:
            is_flagged = any(first_error(row.texts, self.sought) for row in rows)  # as "Not sent" is
            if twins is None or is_flagged or (self.should_go and twins):
                return Finding.UNKNOWN
            return Finding.NOT_DONE if self.should_go else Finding.DONE
        shows_what_was_kept = self.should_go or not witnesses or any(own._rows(listing) for own in witnesses)
        return self._judge_absence(listing, is_its_list and shows_what_was_kept and len(rows) == old, old, has)

    def _read(self, run: Runner, is_enough: Callable[[list[Row]], bool], has: _Has) -> Listing:
        """Reads the list. A record that the routine's own check finds counts as a row, even if it is in none."""
        check = Selector(self.sought[0], within=self.sought[1:], fit=Fit.EXACT)

        def has_seen_enough(listing: Listing) -> bool:
            screen = run.screen
            shown = matches(screen, check, lambda element: element.role is not Role.FIELD and not element.is_alert)
            if shown and self.is_listed and not self._rows(listing, has):
                members = tuple(surroundings(screen, shown[0]))
                cells = tuple(Cell("", text) for member in members for text in member.texts)
                listing.lists[check] = [Row(RowKind.LINE, check, shown[0].bounds, members, cells)]
            return is_enough(self._rows(listing, has))

        return read_list(run, _MAX_ROWS, has_seen_enough)

    def _judge_absence(self, listing: Listing, is_its_list: bool, old: int, has: _Has) -> Finding:
        if listing.shortfall:
            raise StepError(f"Its list could not be read to the end. {listing.shortfall}")
        is_cut_short = len(self._rows(listing, _has_cut_short)) > max(old, len(self._rows(listing, has)))
        if not (is_its_list and self.is_listed) or is_cut_short:
            return Finding.UNKNOWN
        return Finding.DONE if self.should_go else Finding.NOT_DONE

    def _is_as_new(self, row: Row) -> bool:
        """False for a row that has been ticked off, or switched. A new record's box is as the lesson's was."""
        boxes = [element for element in row.elements if element.checked is not None]
        if self.should_go or not boxes or (state := self.replay.routine.ends_checked) is None:
            return True
        own = (box for box in boxes if match(box.names, self.sought[0]) < Match.PART)
        return next(own, boxes[0]).checked is state

    def __str__(self) -> str:
        named = " with ".join(map(quote, self.sought))
        return f"{named} is not there." if self.should_go else f"{named} is already there."

    def _go_to_list(self, run: Runner, reloads: bool = False) -> bool:
        """Goes as far as the routine does before it enters anything. Returns whether that is the record's list."""
        routine = self.replay.routine
        self.replay.go_to_start(run)
        if routine.ends_at and run.screen.url:
            run.do(Open(routine.package + routine.ends_at))
            return run.screen.url.partition("?")[0] == routine.ends_at
        if reloads and run.screen.url:  # the page may not know what its server has kept
            run.do(Open(routine.package + run.screen.url))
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

    def _rows(self, listing: Listing, has: _Has | None = None) -> list[Row]:
        def is_like(row: Row) -> bool:
            return all((has or _has_whole)(row, text) for text in self.sought)

        return max((list(filter(is_like, rows)) for rows in listing.lists.values()), key=len, default=[])


def _is_on_record_page(run: Runner, routine: Routine) -> bool:
    labels = routine.ends_on or ()
    return bool(labels) and count_shown(run.settled(), labels) * 2 > len(labels)


def _has_cell(row: Row, text: str) -> bool:
    return match(row.texts, text) < Match.PART


def _has_whole(row: Row, text: str) -> bool:
    """Whether a text is a cell of the row, or is set apart within one. "Ann" is in "Ann (home)", and not "Ann Lee"."""
    apart = rf"(?:^|[^\w\s'-]\s*|\s-\s){re.escape(words.fold(text))}(?:$|\s*[^\w\s'.@-]|\s-\s|\.(?!\w))"
    return _has_cell(row, text) or any(re.search(apart, words.fold(cell)) for cell in row.texts)


def _has_cut_short(row: Row, text: str) -> bool:
    """Whether the row may have the text, in a cell that the app has shortened."""
    whole = words.fold(text)
    starts = (words.fold(cell).rstrip(".… ") for cell in row.texts if cell.endswith(("…", "...")))
    has_most = any(cell in whole and len(cell) * 3 > len(whole) * 2 for cell in map(words.fold, row.texts))
    return _has_whole(row, text) or has_most or any(start and whole.startswith(start) for start in starts)
