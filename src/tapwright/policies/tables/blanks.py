"""Fits a routine to a row with empty cells. A field may be left empty, but nothing can be found by an empty name."""

from dataclasses import replace

from tapwright.knowledge.routines import Routine
from tapwright.language import Expect, Statement, Step, Type, Values, quote
from tapwright.language.program import map_steps
from tapwright.language.templates import SLOT, fill, names_in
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
    return replace(routine, program=replace(routine.program, body=map_steps(routine.program.body, fitted)))


def _is_an_extra_proof(check: Statement, blank: set[str], routine: Routine) -> bool:
    """True if the check rests only on empty values that a record can do without. The first value is its name."""
    needed = set(names_in(check)) if isinstance(check, Expect) else set()
    return bool(needed) and needed <= blank and SLOT.findall(routine.phrases[0])[0][0] not in blank
