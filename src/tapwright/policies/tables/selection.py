"""Picks the rows that a task is done for: those of the list on the screen, and those that have given values."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from tapwright.errors import StepError, UsageError
from tapwright.knowledge.sheets import MAX_ROWS
from tapwright.language import quote, words
from tapwright.language.values import Value
from tapwright.policies.tables.collecting import collect
from tapwright.policies.tables.table import Row, Table, column_called, table_of
from tapwright.runtime import Runner

Where = Mapping[str, str | Iterable[str]]
"""For each column, the value that a row must have there, or several of which it must have one."""

_MAX_VALUES_NAMED = 8


def table_on_screen(run: Runner, task: str) -> Table:
    read = collect(run, MAX_ROWS)
    if not read.is_proven:
        raise StepError(f"No row was done, because the list could not be read exactly. {read.evidence}")
    assert isinstance(read.answer, list)
    table = table_of(read.answer, task, "The list")
    rows = [replace(row, number=row.number - 1) for row in table.rows]  # it has no header's row
    return replace(table, rows=rows, all_rows=rows)


def conditions_of(where: Where) -> dict[str, list[str]]:
    if not isinstance(where, Mapping):
        raise UsageError('Give `where` as columns and their values, such as {"State": "Overdue"}.')
    listed = {name: own if isinstance(own, list | tuple | set) else [own] for name, own in where.items()}
    return {str(name): sorted(map(str, own)) for name, own in sorted(listed.items())}


def matching(table: Table, conditions: Mapping[str, Sequence[str]], locale: str = "") -> list[Row]:
    header = list(table.rows[0].cells)
    wanted = {column_called(name, header, table.source): values for name, values in conditions.items()}
    return [
        row
        for row in table.rows
        if all(any(_is(row.cells[column], value, locale) for value in values) for column, values in wanted.items())
    ]


def why_none_match(table: Table, conditions: Mapping[str, Sequence[str]]) -> str:
    """Says what the columns do have, since a value may have been misspelt."""
    said = [f"None of the {len(table.rows):,} rows matches, so there was nothing to do."]
    for name in conditions:
        column = column_called(name, list(table.rows[0].cells), table.source)
        common = Counter(row.cells[column][:40] for row in table.rows).most_common(_MAX_VALUES_NAMED + 1)
        more = ", …" if len(common) > _MAX_VALUES_NAMED else ""
        said.append(f"{quote(column)} has {', '.join(quote(cell) for cell, _ in common[:_MAX_VALUES_NAMED])}{more}.")
    return " ".join(said)


def rows_with_namesakes(table: Table, in_any_column: bool) -> set[int]:
    """Finds the rows that the task's columns do not tell from another row. A routine might touch that one."""
    columns = list(table.columns.values())
    holders: dict[tuple[str, str], set[int]] = defaultdict(set)

    def place(column: str, row: Row) -> tuple[str, str]:
        return "" if in_any_column else column, words.fold(row.cells[column])

    for row in table.all_rows:
        for column in row.cells:
            holders[place(column, row)].add(row.number)
    return {row.number for row in table.rows if len(set.intersection(*(holders[place(c, row)] for c in columns))) > 1}


def copy_numbers(table: Table) -> dict[int, int]:
    """Numbers the rows that are identical in the task's columns, where a filter has left out some of them."""
    copies: dict[tuple[str, ...], list[int]] = defaultdict(list)
    for row in table.all_rows:
        copies[tuple(row.cells[column] for column in table.columns.values())].append(row.number)
    picked = {row.number for row in table.rows}
    split = (numbers for numbers in copies.values() if not picked.issuperset(numbers))
    return {number: copy for numbers in split for copy, number in enumerate(numbers, 1) if number in picked}


def _is(cell: str, value: str, locale: str) -> bool:
    return words.fold(cell) == words.fold(value) or (bool(cell and value) and Value.parse(value).equals(cell, locale))
