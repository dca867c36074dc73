"""The table that a task is done for, as its owner saved it."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from tapwright.errors import UsageError
from tapwright.knowledge.files import decode
from tapwright.knowledge.sheets import MAX_ROWS, Rows, Sheet, delimiter_of, is_workbook, read_workbook, without_guard
from tapwright.language import quote, words

PLACE = re.compile(r"\{(?!secret:)\s*([^{}]*[^{}\s])\s*\}")
"""A column's name in a task."""

_MAX_TITLE_ROWS = 10


@dataclass(frozen=True, slots=True)
class Row:
    number: int
    cells: dict[str, str]
    """By their columns' names, as the header writes them."""
    fault: str = ""


@dataclass(frozen=True, slots=True)
class Table:
    source: str
    columns: Mapping[str, str]
    """The header of each column that the task names."""
    rows: Sequence[Row]
    notes: Sequence[str] = ()
    """What was passed over."""


def read_table(data: bytes, source: str, task: str) -> Table:
    """Reads CSV, TSV or a workbook. Its header is the first row that has each name in the task."""
    names = _names_in(task)
    rows, notes = _sheet_of(data, source, lambda row: _count_names(row, names))
    return _table(rows, source, task, notes)


def header_of(data: bytes, source: str) -> list[str]:
    """Finds the columns' names before any task has named one. They are the first of the fullest rows at the top."""
    rows = _sheet_of(data, source, lambda row: 0).rows[:_MAX_TITLE_ROWS]
    filled = ([words.tidy(cell) for cell in row if cell.strip()] for row in rows)
    if not (header := max(filled, key=len, default=[])):
        raise UsageError(f"{source} is empty. Its first row must name the columns.")
    return header


def _sheet_of(data: bytes, source: str, count_names: Callable[[list[str]], int]) -> Sheet:
    if is_workbook(data):
        return read_workbook(data, source)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise UsageError(f"{source} is in Excel's old format, or has a password. Save it as xlsx or CSV.")
    text = re.sub(r"\Asep=.\n", "", decode(data, source))
    reader = csv.reader(
        io.StringIO(text), delimiter=delimiter_of(text, count_names), skipinitialspace=True, strict=True
    )
    rows: Rows = []
    try:
        rows.extend(list(map(without_guard, row)) for row in islice(reader, MAX_ROWS + _MAX_TITLE_ROWS + 1))
    except csv.Error as error:
        problem = f"{source} cannot be read from row {len(rows) + 1} on: {error}."
        raise UsageError(f"{problem} Look there for a quotation mark that is not closed, or a huge cell.") from None
    return Sheet(rows, [])


def table_of(records: Iterable[Mapping[str, object]], task: str) -> Table:
    """Makes a table of rows that a program gives, each as its cells by column."""
    listed = list(islice(records, MAX_ROWS + 1))
    if not all(isinstance(record, Mapping) for record in listed):
        raise UsageError('Give the table as a path, or as rows such as [{"name": "Ann Lee", "phone": "555-0101"}].')
    header = list(dict.fromkeys(name for record in listed for name in record))
    rows = [["" if (cell := record.get(name)) is None else str(cell) for name in header] for record in listed]
    return _table([list(map(str, header)), *rows], "The table", task)


def _names_in(task: str) -> list[str]:
    if names := list(dict.fromkeys(PLACE.findall(task))):
        return names
    raise UsageError('The task names no column. Put each in braces, as in "add {name}, phone {phone}".')


def _key(name: str) -> str:
    return "".join(words.split(name)) or name


def _count_names(row: list[str], names: list[str]) -> int:
    keys = set(map(_key, row))
    return sum(_key(name) in keys for name in names)


def _table(rows: Rows, source: str, task: str, notes: Sequence[str] = ()) -> Table:
    names = _names_in(task)
    at = max(range(len(rows[:_MAX_TITLE_ROWS])), key=lambda at: _count_names(rows[at], names), default=0)
    header = [words.tidy(cell) for cell in rows[at]] if rows else []
    columns = {name: _column(name, header, source) for name in names}
    titles = [f"{' '.join(filter(None, row))[:80]} (above the header)" for row in rows[:at] if any(row)]
    body = [_row(number, row, header) for number, row in enumerate(rows[at + 1 :], at + 2) if any(map(str.strip, row))]
    trimmings = [row for row in body if _is_a_rule(row) or (row is body[-1] and _is_a_total(row))]
    titles += [f"row {row.number}, {' '.join(filter(None, row.cells.values()))[:80]} (no record)" for row in trimmings]
    passed_over = {row.number for row in trimmings}
    body = [row for row in body if row.number not in passed_over]
    if not body or len(rows) - at - 1 > MAX_ROWS:
        problem = f"more than the limit of {MAX_ROWS:,} rows. Split it" if body else "no rows under its header"
        raise UsageError(f"{source} has {problem}.")
    return Table(source, columns, body, [*notes, *titles])


def _is_a_rule(row: Row) -> bool:
    """True for a row that has only the marks of a line, a fence or a unit."""
    return not row.fault and bool(re.fullmatch(r"[\s`=_$€£¥₹%-]+", "".join(row.cells.values())))


def _is_a_total(row: Row) -> bool:
    worded = [cell for cell in row.cells.values() if any(map(str.isalpha, cell))]
    return len(worded) == 1 and words.equals(worded[0], "total_row")


def _column(name: str, header: list[str], source: str) -> str:
    found = [cell for cell in header if _key(cell) == _key(name)]
    if len(found) > 1:
        raise UsageError(f"{source} has {len(found)} columns called {quote(name)}. Rename all but one.")
    if not found:
        listed = ", ".join(quote(cell[:40]) for cell in header[:20] if cell) or "nothing"
        raise UsageError(
            f"{source} has no column {quote(name)}. Its first row must name the columns, and has {listed}."
        )
    return found[0]


def _row(number: int, row: list[str], header: list[str]) -> Row:
    cells = [cell.strip() for cell in row] + [""] * len(header)
    is_too_long = any(cells[len(header) :])
    fault = "It has more cells than the header. Put a cell with a comma in quotation marks." if is_too_long else ""
    return Row(number, {name: cell for name, cell in zip(header, cells, strict=False) if name}, fault)
