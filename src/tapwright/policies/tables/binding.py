"""Finds which routine or skills a task with columns in it means, and which slot each column fills.

The task is read once, with a harmless stand-in for each column. So nothing in a cell can change what is done.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, islice, product

from tapwright.errors import UsageError
from tapwright.knowledge.routines import Routine
from tapwright.language import Slot, SlotKind, Values, quote, words
from tapwright.language.slot_types import takes_any_text, type_of
from tapwright.language.values.columns import Column
from tapwright.language.wording import Understanding
from tapwright.policies.skills.registry import SkillMatch
from tapwright.policies.skills.skill import MAX_QUANTITY
from tapwright.policies.tables.cells import BadCell, checked_text, readings_of, value_of
from tapwright.policies.tables.clocks import check_clocks
from tapwright.policies.tables.table import PLACE, Row, Table, shape_of
from tapwright.policies.wording.items import Item, TaskReader
from tapwright.remedies import Remedy

_MAX_READINGS = 300
_ROUTINES_CONSIDERED = 4
_CELLS_CONSIDERED = 50
_PLAIN = Column(has_decimal_comma=False, is_24_hour=True)


@dataclass(frozen=True, slots=True)
class _Text:
    """A value as the task gives it, with stand-ins in it."""

    said: str
    columns: Mapping[str, str]
    """The column of each stand-in."""

    def for_row(self, row: Row, is_typed: bool = False) -> str:
        """Fills in the cells as they show, or for a typed value as the file holds them."""
        cells = {**row.cells, **row.plain} if is_typed else row.cells
        pattern = "|".join(map(re.escape, self.columns))
        return re.sub(pattern, lambda found: cells[self.columns[found[0]]], self.said).strip()

    def is_plain_in(self, row: Row) -> bool:
        return all(column in row.plain for column in self.columns.values())

    def bad(self, problem: BadCell) -> BadCell:
        return BadCell(f"Its {' and '.join(map(quote, self.columns.values()))} {problem}.")


@dataclass(frozen=True)
class BoundRoutine:
    routine: Routine
    understanding: Understanding
    texts: Mapping[str, _Text]
    table: Table

    def values_for(self, row: Row) -> Values:
        """Gives the texts to enter for a row, or raises `BadCell`."""
        understood, values = self.understanding, {}
        for name, text in self.texts.items():
            slot = understood.slots[name]
            slot_type = understood.phrasing.type_of(name) if name in understood.phrasing.slots else type_of(slot)
            column = _PLAIN if text.is_plain_in(row) else self._columns.get(name, _PLAIN)
            try:
                values[name] = value_of(text.for_row(row, name in self._columns), slot, slot_type, column)
                if values[name] == "" and name not in self.routine.slots:  # so it is entered in parts
                    raise BadCell("is empty")
            except BadCell as problem:
                raise text.bad(problem) from None
        if not (settled := understood.with_values(values).alternatives()):
            raise BadCell("The routine's lesson did not show how to enter these values.")
        check_clocks(self.routine, settled[0].values)
        return self.routine.written(settled[0].values)

    @cached_property
    def _columns(self) -> dict[str, Column]:
        """The conventions of each slot that takes a number, a date or a time."""
        kinds = SlotKind.NUMBER, SlotKind.DATE, SlotKind.TIME, SlotKind.DURATION
        rows, has_decimal_comma = self.table.all_rows or self.table.rows, self.table.has_decimal_comma
        return {
            name: Column.of((text.for_row(row) for row in rows if not text.is_plain_in(row)), has_decimal_comma)
            for name, text in self.texts.items()
            if self.understanding.slots[name].kind in kinds
        }


@dataclass(frozen=True, slots=True)
class BoundSkill:
    found: SkillMatch
    texts: Mapping[str, _Text]

    def match_for(self, row: Row) -> SkillMatch:
        slots = dict(self.found.slots)
        for name, text in self.texts.items():
            is_a_count = isinstance(slots[name], int)
            cell = re.sub(r"[.,]0{1,2}$", "", text.for_row(row, True)) if is_a_count else text.for_row(row)
            try:
                if is_a_count and not (cell.isdecimal() and 0 < int(cell[:9]) <= MAX_QUANTITY):
                    raise BadCell(f"is not a whole number from 1 to {MAX_QUANTITY}")
                if not cell:
                    raise BadCell("is empty")
                slots[name] = int(cell) if is_a_count else checked_text(cell)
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
    shares = [
        {own: share for own, share in _stand_ins(*column, table, slots) if not words.has_words(own_words, own)}
        for column in enumerate(columns)
    ]
    # The unlikely ones come last. With them, a column of bad or empty cells is not taken for a task that nobody taught.
    likely = product(*([own for own in column if column[own]] for column in shares))
    found: BoundRoutine | list[BoundSkill] | None = None
    for chosen in dict.fromkeys(chain(islice(likely, _MAX_READINGS), islice(product(*shares), _MAX_READINGS))):
        stand_ins = dict(zip(chosen, columns, strict=True))
        items = reader.items(_filled(task, table, stand_ins)) if len(stand_ins) == len(columns) else []
        bound = _bound(items, stand_ins, table) if items and all(item.is_sure for item in items) else None
        if isinstance(bound, BoundRoutine):
            found = bound
            break
        found = found or bound  # a skill takes nearly any words, so it must not get a routine's bad cells
    if found:
        if table.is_in_task_order and len(columns) > 1:
            _check_order(found, table)
        return found
    known = "; ".join(quote(routine.phrases[0]) for routine in routines)
    hint = f" The nearest are: {known}. Use those words, with your columns' names in the braces." if known else ""
    raise UsageError(
        f"No one routine or skill surely takes {quote(task)}, with each column as a value. "
        f"It needs a lesson of one row first. {Remedy.TEACH}{hint}"
    )


def _filled(task: str, table: Table, stand_ins: Mapping[str, str]) -> str:
    by_column = {column: stand_in for stand_in, column in stand_ins.items()}
    return PLACE.sub(lambda place: by_column[table.columns[place[1]]], task)


def _check_order(bound: BoundRoutine | list[BoundSkill], table: Table) -> None:
    """Refuses a table with no header, unless what each column holds shows that it is in the right place."""
    shapes = {column: shape_of(row.cells[column] for row in table.rows[:_CELLS_CONSIDERED]) for column in table.columns}
    if isinstance(bound, BoundRoutine):
        examples = [(text, bound.understanding.slots[name].example) for name, text in bound.texts.items()]
    else:
        examples = [(text, str(skill.found.slots[name])) for skill in bound for name, text in skill.texts.items()]
    taught = {
        column: shape_of([example]) or "figures" for text, example in examples for column in text.columns.values()
    }
    if len(set(shapes.values())) < len(shapes) or taught != shapes:
        raise UsageError(
            f"{table.source} has no header, and its cells do not show which column is which. "
            "Add a header, or write {column 1}, {column 2} and so on in the task."
        )


def _stand_ins(place: int, column: str, table: Table, slots: Sequence[tuple[str, Slot]]) -> list[tuple[str, float]]:
    """Lists what may stand for a column, likeliest first: a value of each type, and a plain word."""
    cells = [row.plain.get(column, row.cells[column]) for row in table.rows[:_CELLS_CONSIDERED]]
    cells = [cell for cell in cells if cell]
    shares = {f"Zq{chr(ord('a') + place % 26)}{'x' * (1 + place // 26)}o": 0.5}
    for name, slot in dict.fromkeys((*slots, ("", Slot(SlotKind.NUMBER)))):
        if not takes_any_text(slot):
            fitting = sum(bool(readings_of(cell, slot, type_of(slot))) for cell in cells)
            sample, share = _sample(slot, place), (fitting + 0.1 * (name == column.lower())) / (len(cells) or 1)
            shares[sample] = max(share, shares.get(sample, 0))
    return sorted(shares.items(), key=lambda pair: -pair[1])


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


def _bound(items: list[Item], stand_ins: Mapping[str, str], table: Table) -> BoundRoutine | list[BoundSkill] | None:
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
            return BoundRoutine(offer.routine, understood, texts, table)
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
