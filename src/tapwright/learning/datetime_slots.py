"""Finds where a task gives a date, a time or a duration that the lesson typed, as "tomorrow" gives 2027-03-14."""

import re
from collections.abc import Iterator
from dataclasses import replace

from tapwright.language import Slot, SlotKind
from tapwright.language.slot_types import type_of
from tapwright.language.slots import Either
from tapwright.language.values.formats import format_of, readings_of


def datetime_slots_in(task: str, typed: str) -> Iterator[tuple[tuple[int, int], Slot]]:
    """Yields each place with the slot that would write its words as they were typed."""
    for kind in SlotKind.DATE, SlotKind.DURATION, SlotKind.TIME:
        for form, value in readings_of(typed, kind):
            slot = Slot(kind, typed)
            slot = slot if format_of(slot) == form else replace(slot, format=form)
            slot_type = type_of(slot)
            for found in re.finditer(rf"(?<![\w:./-])(?:{slot_type.pattern})(?![\w:/-])", task, re.IGNORECASE):
                said = slot_type.read(found[0])
                if value in (said if isinstance(said, Either) else (said,)):
                    yield found.span(), replace(slot, order=_order(found[0], value)) if form == "%Y-%m-%d" else slot


def _order(said: str, value: str) -> str:
    """Says which way round a task wrote a date in figures."""
    in_figures = re.match(r"(\d\d?)[/.-](\d\d?)[/.-]", said)
    if not in_figures or int(in_figures[1]) == int(in_figures[2]):
        return ""
    return "day first" if int(in_figures[1]) == int(value[-2:]) else "month first"
