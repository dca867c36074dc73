"""Proposes checks of what a lesson brought about, and keeps the best that passes after it and not before.

The best is the record: a row with the task's values that came, changed or went. Then comes a sign of acceptance.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from tapwright.devices import Toast
from tapwright.knowledge.routines import Routine
from tapwright.language import (
    Absent,
    Call,
    Changed,
    Condition,
    Expect,
    Fewer,
    FirstOf,
    If,
    Program,
    Read,
    Role,
    Set,
    Step,
    Tap,
    words,
)
from tapwright.language.program import Simple, first_of
from tapwright.language.templates import fill, names_in
from tapwright.learning import records
from tapwright.learning import success_indicators as indicators
from tapwright.learning.demonstration import Move, writes
from tapwright.learning.ending import Ending
from tapwright.learning.slots import Slots
from tapwright.policies.routines.replay import checks_a_record
from tapwright.runtime import Observation
from tapwright.screen import Screen
from tapwright.screen.diff import is_same_page
from tapwright.verify.proof import judge_check, texts_handed_over
from tapwright.verify.recorded import is_a_scroll

_MAX_SIGNS = 2


def check_for(ending: Ending, further: Sequence[Screen] = ()) -> Simple | None:
    """Gives the best check that passes the test. `further` is the later views of the last screen's list."""
    views = [ending, *(replace(ending, final=view) for view in further)]
    whole = ((view, records.whole_rows_that_came(view)) for view in views)
    values = ((view, records.values_in_named_row(view)) for view in views)
    for view, proposals in [
        (ending, records.rows_that_went(ending)),
        *whole,
        *values,
        (ending, records.marks(ending)),
    ]:
        if record := next(_proven(proposals, view), None):
            return Expect(record)
    if message := next(_proven(indicators.messages(ending), ending), None):
        return Expect(message)
    if record := next((found for view in views for found in _proven(records.rows_that_came(view), view)), None):
        return Expect(record)
    weaker = (indicators.results, indicators.pages, indicators.numbers, indicators.arrivals)
    for propose in records.rows_that_left, records.rows_that_moved, *weaker:
        if found := list(islice(_proven(propose(ending), ending), _MAX_SIGNS)):
            is_enough = isinstance(found[0], Changed) or names_in(found[0])
            return first_of(map(Expect, found[:1] if is_enough else found))
    return None


def record_for(ending: Ending) -> Expect | None:
    record = next(_proven(records.whole_rows_that_came(ending), ending), None)
    return Expect(record) if record else None


def is_proof(condition: Condition, inputs: Sequence[Move], final: Screen, values: Iterable[str] = ()) -> bool:
    """True if a check passes on a lesson's last screen, and fails on the one before its last input."""
    handed_over = texts_handed_over(inputs, final) if writes(inputs) else []

    def passes(screen: Screen, toasts: Sequence[str]) -> bool:
        earlier = [move.before for move in inputs]
        if isinstance(condition, Absent | Fewer):  # a page that only asks to confirm lacks the row, and proves nothing
            earlier = [old for old in earlier if old is not screen]
        seen = Observation(screen, list(map(Toast, toasts)), earlier)
        return judge_check(condition, seen, [*handed_over, *values] if handed_over else ()).is_proven

    # A row may go a step before the end, as it does in a mode that Done then only leaves.
    deciding = inputs[-2:] if isinstance(condition, Fewer) and not inputs[-1].before.is_modal else inputs[-1:]
    return bool(inputs) and passes(final, inputs[-1].toasts) and not all(passes(move.before, ()) for move in deciding)


def check_of(routine: Routine) -> Simple | None:
    """Gives the check that a routine ends with, if it has one."""
    for statement in reversed(routine.program.body):
        steps = list(Program((statement,)).steps())
        if not is_a_scroll(statement):
            return statement if isinstance(statement, Step | FirstOf) and isinstance(steps[0], Expect) else None
    return None


def checks_itself(moves: Sequence[Move]) -> bool:
    """Whether the last move is its own check. A tab that opens says nothing of what was saved before it."""
    move = moves[-1]
    step = move.action
    if move.target and move.target.role is Role.TAB and any(earlier.commits for earlier in moves[:-1]):
        return False
    is_read_back = isinstance(step, Step) and step.reads_back and (move.is_proven or not isinstance(step, Set))
    return isinstance(step, Expect | Read | Call | If) or is_read_back


def page_of_record(program: Program, moves: Sequence[Move], final: Screen) -> Screen | None:
    """Finds the list where a new record shows, if the lesson passed it before making the record."""
    *steps, check = program.steps()
    if not checks_a_record(check):
        return None
    opened = {name for step in steps if isinstance(step, Tap) for name in names_in(step)}
    if opened.intersection(names_in(check.condition.target.within)):
        return None  # it is that row which changes
    return next((move.before for move in moves if is_same_page(move.before, final)), None)


def address_of_record(program: Program, final: Screen, slots: Slots) -> str:
    """Gives the address of the page that showed the new record, unless that page is the record's own."""
    *_, check = program.steps()
    address = final.url.partition("?")[0]
    said = {word for example in slots.examples.values() for word in words.split(example)}
    is_its_own = any(map(str.isdigit, address)) or not said.isdisjoint(words.split(address))
    return address if checks_a_record(check) and not is_its_own else ""


def _proven(proposals: Iterable[Condition], ending: Ending) -> Iterator[Condition]:
    """Yields those that pass the test, and one for each label."""
    seen, examples = set(), ending.slots.examples
    for condition in proposals:
        name = condition.target.label or condition.target.id
        if name not in seen and is_proof(fill(condition, examples), ending.inputs, ending.final, examples.values()):
            seen.add(name)
            yield condition
