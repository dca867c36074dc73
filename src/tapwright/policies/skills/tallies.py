"""The skills that read a whole list: to give it, to count its rows, or to add up a column."""

import re
from decimal import Decimal

from tapwright.errors import StepError
from tapwright.language import quote, words
from tapwright.language.values import Value, ValueKind, numbers_in, total_of
from tapwright.policies.tables.collecting import collect
from tapwright.runtime import Runner, Verdict
from tapwright.screen.resolve import Match, match

READ_LIST = "read the list"

_MAX_ROWS = 2000
_MAX_ROWS_GIVEN = 100

_Rows = list[dict[str, str]]


def read_list(run: Runner) -> Verdict:
    read = collect(run, _MAX_ROWS_GIVEN)
    rows = read.answer
    assert isinstance(rows, list)
    header = [] if all(name.startswith("column ") for name in rows[0]) else [" | ".join(rows[0])]
    return Verdict(read.evidence, read.is_proven, "\n".join([*header, *(" | ".join(row.values()) for row in rows)]))


def count_rows(run: Runner, text: str = "") -> Verdict:
    every = _all_rows(run)
    count = len(_with(every, text))
    if not text:
        return Verdict(f"There are {count} rows.", answer=str(count))
    said = f"{count} of the {len(every)} rows have {quote(text)}"
    if more := sum(match(row.values(), text) <= Match.PART for row in every) - count:
        said += f" as a whole cell, and {more} more have it within a longer one"
    return Verdict(f"{said}.", answer=str(count))


def add_up(run: Runner, name: str, text: str = "") -> Verdict:
    every = _all_rows(run)
    column = _column(every, name)
    cells = [row[column] for row in _with(every, text) if row[column]]
    total = _total(cells, run.screen.locale)
    return Verdict(f"{len(cells)} rows add up to {total}.", True, str(total))


def _all_rows(run: Runner) -> _Rows:
    read = collect(run, _MAX_ROWS)
    if not read.is_proven:
        raise StepError(f"The list was not read to its end. {read.evidence}")
    assert isinstance(read.answer, list)
    return [row for row in read.answer if not words.equals(next(filter(None, row.values()), ""), "reckoning")]


def _with(rows: _Rows, text: str) -> _Rows:
    """Picks the rows that have the text as a whole cell, or else those that have it within one."""
    fits = [match(row.values(), text) for row in rows]
    worst = Match.OTHER_CASE if any(fit < Match.PART for fit in fits) else Match.PART
    return [row for row, fit in zip(rows, fits, strict=True) if fit <= worst or not text]


def _column(rows: _Rows, name: str) -> str:
    """Finds the column by its header. Where there are no headers, it is the only one of prices or of plain numbers."""
    if named := [column for column in rows[0] if words.are_forms_of_one(column, name)]:
        return named[0]
    priced = [column for column in rows[0] if all(words.PRICE.search(row[column]) for row in rows if row[column])]
    kinds = {column: {Value.parse(row[column]).kind for row in rows if row[column]} for column in rows[0]}
    plain = [column for column in rows[0] if kinds[column] == {ValueKind.NUMBER}]
    if len(found := priced or plain) != 1 or not any(column.startswith("column ") for column in rows[0]):
        raise StepError(f"The list has no column {quote(name)}. It has {', '.join(map(quote, rows[0]))}.")
    return found[0]


def _total(cells: list[str], locale: str) -> Decimal:
    values = [_number(cell, locale) for cell in cells]
    if len(units := {value.unit for value in values} - {""}) > 1:
        raise StepError(f"The column is in several units ({', '.join(sorted(units))}), so it cannot be added up.")
    return total_of(values)


def _number(cell: str, locale: str) -> Value:
    """Reads a cell's one number, or its one price among other numbers. Accounts put a debt in brackets."""
    numbers = numbers_in(re.sub(r"^\((.+)\)$", r"-\1", cell), locale)
    numbers = [number for number in numbers if number.kind is ValueKind.AMOUNT] or numbers
    if len(numbers) != 1:
        raise StepError(f"{quote(cell)} is not one number, so the column cannot be added up.")
    return numbers[0]
