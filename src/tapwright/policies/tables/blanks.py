"""Fits a routine to a row with empty cells. A field may be left empty, but nothing can be found by an empty name."""

from dataclasses import replace

from tapwright.knowledge.routines import Routine
from tapwright.language import (
    Expect,
    Fit,
    HasValue,
    If,
    Role,
    ScrollTo,
    Select,
    Selector,
    Statement,
    Step,
    Tap,
    Type,
    Values,
    quote,
)
from tapwright.language.program import ForEach, map_steps, mark_of, options_of
from tapwright.language.templates import SLOT, fill, names_in
from tapwright.language.values.no_choice import NO_CHOICE
from tapwright.policies.tables.cells import BadCell


def without_blanks(routine: Routine, values: Values) -> Routine:
    blank = {name for name, value in values.items() if value == ""}
    if not blank:
        return routine

    *inputs, check = routine.program.body
    if _is_an_extra_proof(check, blank, routine):
        routine = replace(routine, program=replace(routine.program, body=tuple(inputs)))

    def fitted(step: Step) -> Step:
        selector = step.selector
        names = blank.intersection(names_in(selector if isinstance(step, Type) else step))
        if not names:
            return step
        if isinstance(step, Expect) and selector:
            parts = [part for part in (selector.label, *selector.within) if fill(part, values).strip()]
            if set(names_in(parts)) - blank:
                return step.with_target(replace(selector, label=parts[0], within=tuple(parts[1:])))
        raise BadCell(f"Its {quote(min(names))} is empty, and `{step}` needs it.")

    if names := blank.intersection(names_in(routine.subject)):
        raise BadCell(f"Its {quote(min(names))} is empty, and the routine finds its page by that.")
    body = (own for statement in routine.program.body for own in _with_no_choice(statement, values))
    return replace(routine, program=replace(routine.program, body=map_steps(body, fitted)))


def _with_no_choice(statement: Statement, values: Values) -> tuple[Statement, ...]:
    """Empties a drop-down whose cell is empty, since a form may keep the last row's choice.

    Its empty option, if it has one, is its first. If that is a real choice, the row fails before it is committed.
    """
    if isinstance(statement, If | ForEach) or mark_of(statement).commits:
        return (statement,)
    step = options_of(statement)[0]
    if not (isinstance(step, Select) and step.selector) or fill(step.option, values).strip():
        return (statement,)
    is_empty = HasValue(step.selector, NO_CHOICE)
    opening, first = replace(step.selector, role=Role.DROPDOWN), Selector("", nth=1, fit=Fit.ANY_ROW)
    return ScrollTo(step.selector), If(is_empty, (), (Tap(opening), Tap(first), Expect(is_empty)))


def _is_an_extra_proof(check: Statement, blank: set[str], routine: Routine) -> bool:
    """True if the check rests only on empty values that a record can do without. The first value is its name."""
    needed = set(names_in(check)) if isinstance(check, Expect) else set()
    return bool(needed) and needed <= blank and SLOT.findall(routine.phrases[0])[0][0] not in blank
