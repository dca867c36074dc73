"""Finds which routine or skills a task with columns in it means, and which slot each column fills.

The task is read once, with a harmless stand-in for each column. So nothing in a cell can change what is done.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice, product

from tapwright.errors import UsageError
from tapwright.knowledge.routines import Routine
from tapwright.language import Slot, SlotKind, Values, quote, words
from tapwright.language.slot_types import takes_any_text, type_of
from tapwright.language.wording import Understanding
from tapwright.policies.skills.registry import SkillMatch
from tapwright.policies.skills.skill import MAX_QUANTITY
from tapwright.policies.tables.cells import BadCell, checked_text, value_of
from tapwright.policies.tables.table import PLACE, Row, Table
from tapwright.policies.wording.items import Item, TaskReader
from tapwright.remedies import Remedy

_MAX_READINGS = 300
_ROUTINES_CONSIDERED = 4
_CELLS_CONSIDERED = 50


@dataclass(frozen=True, slots=True)
class _Text:
    """A value as the task gives it, with stand-ins in it."""

    said: str
    columns: Mapping[str, str]
    """The column of each stand-in."""

    def for_row(self, row: Row) -> str:
        pattern = "|".join(map(re.escape, self.columns))
        return re.sub(pattern, lambda found: row.cells[self.columns[found[0]]], self.said).strip()

    def bad(self, problem: BadCell) -> BadCell:
        return BadCell(f"Its {' and '.join(map(quote, self.columns.values()))} {problem}.")


@dataclass(frozen=True, slots=True)
class BoundRoutine:
    routine: Routine
    understanding: Understanding
    texts: Mapping[str, _Text]

    def values_for(self, row: Row) -> Values:
        """Gives the texts to enter for a row, or raises `BadCell`."""
        understood, values = self.understanding, {}
        for name, text in self.texts.items():
            slot = understood.slots[name]
            slot_type = understood.phrasing.type_of(name) if name in understood.phrasing.slots else type_of(slot)
            try:
                values[name] = value_of(text.for_row(row), slot, slot_type)
            except BadCell as problem:
                raise text.bad(problem) from None
        if not (settled := understood.with_values(values).alternatives()):
            raise BadCell("The routine's lesson did not show how to enter these values.")
        return self.routine.written(settled[0].values)


@dataclass(frozen=True, slots=True)
class BoundSkill:
    found: SkillMatch
    texts: Mapping[str, _Text]

    def match_for(self, row: Row) -> SkillMatch:
        slots = dict(self.found.slots)
        for name, text in self.texts.items():
            cell = text.for_row(row)
            try:
                if isinstance(slots[name], int) and not (cell.isdecimal() and 0 < int(cell[:9]) <= MAX_QUANTITY):
                    raise BadCell(f"is not a whole number from 1 to {MAX_QUANTITY}")
                if not cell:
                    raise BadCell("is empty")
                slots[name] = int(cell) if isinstance(slots[name], int) else checked_text(cell)
            except BadCell as problem:
                raise text.bad(problem) from None
        return self.found._replace(slots=slots)


def bind(task: str, table: Table, reader: TaskReader) -> BoundRoutine | list[BoundSkill]:
    routines = reader.routines.nearest(PLACE.sub("", task), _ROUTINES_CONSIDERED)
    slots = [
        slot
        for routine in routines
        for own in routine.phrasings
        for slot in (*own.slots.items(), *routine.slots.items())
    ]
    columns = list(dict.fromkeys(table.columns.values()))
    own_words = PLACE.sub("", task)
    choices = [
        [stand_in for stand_in in _stand_ins(place, column, table, slots) if not words.has_words(own_words, stand_in)]
        for place, column in enumerate(columns)
    ]
    for chosen in islice(product(*choices), _MAX_READINGS):
        stand_ins = dict(zip(chosen, columns, strict=True))
        items = reader.items(_filled(task, table, stand_ins)) if len(stand_ins) == len(columns) else []
        if items and all(item.is_sure for item in items) and (bound := _bound(items, stand_ins)):
            return bound
    known = "; ".join(quote(routine.phrases[0]) for routine in routines)
    hint = f" The nearest are: {known}. Use those words, with your columns' names in the braces." if known else ""
    raise UsageError(
        f"No one routine or skill surely takes {quote(task)}, with each column as a value. "
        f"It needs a lesson of one row first. {Remedy.TEACH}{hint}"
    )


def _filled(task: str, table: Table, stand_ins: Mapping[str, str]) -> str:
    by_column = {column: stand_in for stand_in, column in stand_ins.items()}
    return PLACE.sub(lambda place: by_column[table.columns[place[1]]], task)


def _stand_ins(place: int, column: str, table: Table, slots: Sequence[tuple[str, Slot]]) -> list[str]:
    """Lists what may stand for a column, likeliest first: a value of each type that it suggests, and a plain word."""
    cells = [row.cells[column] for row in table.rows[:_CELLS_CONSIDERED]]
    shares = {f"Zq{chr(ord('a') + place % 26)}{'x' * (1 + place // 26)}o": 0.5}
    for name, slot in (*slots, ("", Slot(SlotKind.NUMBER))):
        if not takes_any_text(slot):
            fitting = sum(bool(re.fullmatch(type_of(slot).pattern, cell, re.IGNORECASE)) for cell in cells)
            if fitting or name == column.lower() or slot.kind is SlotKind.SWITCH:  # whose cells may be ticks
                shares[_sample(slot, place)] = fitting / len(cells)
    return sorted(shares, key=lambda stand_in: -shares[stand_in])


def _sample(slot: Slot, place: int) -> str:
    """Gives a value of a slot's type, which differs for each place."""
    if slot.options:
        return slot.options[place % len(slot.options)]
    return {
        SlotKind.NUMBER: str(12 - place if place < 3 else 20 + place),
        SlotKind.ORDINAL: f"{4 + place}th",
        SlotKind.TIME: f"1:{35 + 5 * place % 25} pm",
        SlotKind.DATE: f"2041-05-{20 + place % 10}",
        SlotKind.DURATION: f"{40 + place} minutes",
        SlotKind.SWITCH: ("yes", "true", "false", "ja", "oui", "nein")[place % 6],
    }[slot.kind]


def _bound(items: list[Item], stand_ins: Mapping[str, str]) -> BoundRoutine | list[BoundSkill] | None:
    """Returns None unless every column is, or is part of, a value."""
    if all(item.skill for item in items):
        skills = [BoundSkill(item.skill, _in_skill(item.skill, stand_ins)) for item in items if item.skill]
        return skills if _uses_all([text for own in skills for text in own.texts.values()], stand_ins) else None
    if len(items) > 1:
        return None
    offer = items[0].offers[0]
    for understood in _readings(offer.understanding):
        texts = _in_routine(understood, stand_ins)
        if _uses_all(list(texts.values()), stand_ins):
            return BoundRoutine(offer.routine, understood, texts)
    return None


def _readings(understood: Understanding) -> Iterator[Understanding]:
    """Yields the reading, and then one in which a time that the routine types in parts is a single value."""
    yield understood
    if understood.reading.is_exact and (whole := understood.phrasing.read(understood.task)) and whole.is_sure:
        yield replace(understood, reading=whole)


def _in_routine(understood: Understanding, stand_ins: Mapping[str, str]) -> dict[str, _Text]:
    texts = {}
    for name, (start, end) in understood.reading.spans.items():
        value, said = understood.reading.values[name], understood.task[start:end]
        if takes_any_text(understood.slots[name]):
            said = value if isinstance(value, str) else ", ".join(value)
        if columns := _columns_in(said, stand_ins):
            texts[name] = _Text(said, columns)
    return texts


def _in_skill(found: SkillMatch, stand_ins: Mapping[str, str]) -> dict[str, _Text]:
    said = {name: str(value) for name, value in found.slots.items() if not (found.app and name == "name")}
    return {name: _Text(text, columns) for name, text in said.items() if (columns := _columns_in(text, stand_ins))}


def _columns_in(said: str, stand_ins: Mapping[str, str]) -> dict[str, str]:
    return {own: column for own, column in stand_ins.items() if re.search(rf"(?<!\d){re.escape(own)}(?!\d)", said)}


def _uses_all(texts: Sequence[_Text], stand_ins: Mapping[str, str]) -> bool:
    return {column for text in texts for column in text.columns.values()} == set(stand_ins.values())
