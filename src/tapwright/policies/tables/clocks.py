"""Checks a time of day that a routine enters as a separate hour and minute."""

import re

from tapwright.knowledge.routines import Routine
from tapwright.language import SlotKind, Values, quote
from tapwright.language.templates import SLOT, fill
from tapwright.language.wording.compounds import compounds_in
from tapwright.policies.tables.cells import BadCell


def check_clocks(routine: Routine, values: Values) -> None:
    """Raises `BadCell` for an hour 25. The routine's sentence or its steps show which numbers make a clock."""
    written = SLOT.sub(r"{\1}", "\n".join([*routine.phrases, str(routine.program)]))
    if {"hour", "minute"} <= routine.slots.keys():  # as slots are named after their fields
        written += "\n{hour}:{minute}"
    examples = {name: slot.example for name, slot in routine.slots.items()}
    for clock in compounds_in(written, routine.slots):
        is_a_length = re.match(r"\{(hours|min)", clock.text) or f"{clock.text}:" in written  # as a timer's "45:00" is
        is_a_clock = clock.kind is SlotKind.TIME and not is_a_length and _is_a_time(fill(clock.text, examples))
        if is_a_clock and not _is_a_time(said := fill(clock.text, values)):
            raise BadCell(f"Its time is {quote(said)}, which no clock shows. Correct its hour or its minute.")


def _is_a_time(said: str) -> bool:
    parts = re.fullmatch(r"(\d\d?)(?:[:.](\d\d?))? ?(\D*)", said)
    return parts is not None and int(parts[1]) <= (12 if parts[3] else 23) and int(parts[2] or 0) < 60
