"""The table that a task is done for, as its owner saved it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from tapwright.errors import UsageError
from tapwright.knowledge.sheets import MAX_ROWS, MAX_TITLE_ROWS, Rows, Sheet, read_sheet
from tapwright.language import quote, words

PLACE = re.compile(r"\{(?!secret:)\s*([^{}]*[^{}\s])\s*\}")
"""A column's name in a task."""

_MAY_BE_A_TITLE = "It could be a title or a row with empty cells. Add a header, above it or below it."


@dataclass(frozen=True, slots=True)
class Row:
    number: int
    cells: dict[str, str]
    """By their columns' names, as the header writes them."""
    fault: str = ""
    plain: Mapping[str, str] = field(default_factory=dict)
    """Those that the file holds as numbers, dates or times, in a form that cannot be misread."""


@dataclass(frozen=True, slots=True)
class Table:
    source: str
    columns: Mapping[str, str]
    """The header of each column that the task names."""
    rows: Sequence[Row]
    notes: Sequence[str] = ()
    """What was passed over."""
    has_decimal_comma: bool | None = None
    """False where commas separate the cells, as a spreadsheet has them only if its decimal mark is a point."""
    all_rows: Sequence[Row] = ()
    """Every row, where `rows` has been narrowed. The others still show how a column is to be read."""
    is_in_task_order: bool = False
    """True if it has no header, and its columns were taken in the order in which the task names them."""


def read_table(data: bytes, source: str, task: str) -> Table:
    """Reads a workbook, or text with any separator. Its header is the first row that has each name in the task."""
    names = _names_in(task)
    return _table(read_sheet(data, source, lambda row: _count_names(row, names)), source, names)


def header_of(data: bytes, source: str) -> list[str]:
    """Finds the columns' names before any task has named one. With no header, they are "column 1" and so on."""
    rows = read_sheet(data, source).rows
    if not any(map(_filled, rows)):
        raise UsageError(f"{source} is empty. Its first row must name the columns.")
    first = _first_full_row(rows)
    return _filled(_numbered(rows[first:]) if _is_a_record(rows[first:]) else rows[first])


def table_of(records: Iterable[Mapping[str, object]], task: str, source: str = "The table") -> Table:
    """Makes a table of rows that a program gives, each as its cells by column."""
    listed = list(islice(records, MAX_ROWS + 1))
    if not all(isinstance(record, Mapping) for record in listed):
        raise UsageError('Give the table as a path, or as rows such as [{"name": "Ann Lee", "phone": "555-0101"}].')
    header = list(dict.fromkeys(name for record in listed for name in record))
    held: list[Sequence[object]] = [header, *([record.get(name) for name in header] for record in listed)]
    rows = [["" if cell is None else str(cell) for cell in row] for row in held]
    typed = ((y, x) for y, row in enumerate(held) for x, cell in enumerate(row) if not isinstance(cell, str | None))
    return _table(Sheet(rows, plain={(y, x): rows[y][x] for y, x in typed}), source, _names_in(task))


def shape_of(cells: Iterable[str]) -> str:
    """Says what most of these cells hold: "an address", "figures" or "words"."""
    shapes = [
        "an address" if re.search(r"\w@\w|://", cell) else "figures" if _is_mostly_figures(cell) else "words"
        for cell in cells
        if cell.strip()
    ]
    return max(dict.fromkeys(shapes), key=shapes.count, default="")


def _is_mostly_figures(cell: str) -> bool:
    return sum(map(str.isdigit, cell)) >= max(sum(map(str.isalpha, cell)), 1)


def _names_in(task: str) -> list[str]:
    if names := list(dict.fromkeys(PLACE.findall(task))):
        return names
    raise UsageError('The task names no column. Put each in braces, as in "add {name}, phone {phone}".')


def _key(name: str) -> str:
    return "".join(words.split(name)) or name


def _count_names(row: list[str], names: list[str]) -> int:
    keys = set(map(_key, row))
    return sum(_key(name) in keys for name in names)


def _filled(row: list[str]) -> list[str]:
    return list(filter(None, map(words.tidy, row)))


def _first_full_row(rows: Rows) -> int:
    """Finds the row that follows the titles, which fill half of the columns at most."""
    counts = [len(_filled(row)) for row in rows[: 2 * MAX_TITLE_ROWS]]
    return next((at for at, count in enumerate(counts) if count * 2 > max(counts)), 0)


def _is_a_record(rows: Rows) -> bool:
    """True if the first row is like those below it, and has figures or an address where a header would have a name."""
    below = [shape_of(row[at] for row in rows[1:MAX_TITLE_ROWS] if at < len(row)) for at in range(len(rows[0]))]
    shapes = [(shape_of([cell]), rest) for cell, rest in zip(rows[0], below, strict=True) if cell.strip()]
    return all(rest in (own, "") for own, rest in shapes) and any(own != "words" for own, _ in shapes)


def _numbered(rows: Rows, names: Sequence[str] = ()) -> list[str]:
    """Makes a header for the columns that hold anything. It has the given names, if there is one for each."""
    used = sorted({at for row in rows for at, cell in enumerate(row) if cell.strip()})
    names = names if len(names) == len(used) else [f"column {number}" for number in range(1, len(used) + 1)]
    by_place = dict(zip(used, names, strict=True))
    return [by_place.get(at, "") for at in range(max(used, default=-1) + 1)]


def _table(sheet: Sheet, source: str, names: list[str]) -> Table:
    if sheet.fault:
        raise UsageError(sheet.fault)
    rows = sheet.rows
    if not any(map(_filled, rows)):
        raise UsageError(f"{source} is empty. It needs a header with the columns' names, and a row under that.")
    at = max(range(len(rows[: 2 * MAX_TITLE_ROWS])), key=lambda at: _count_names(rows[at], names))
    is_by_number = all(re.fullmatch(r"column\d+", _key(name)) for name in names)
    has_a_header = _count_names(rows[at], names) > 0
    if not has_a_header:
        at = _first_full_row(rows)
        has_a_header = not (is_by_number or _is_a_record(rows[at:]))
    start = at + has_a_header
    header = list(map(words.tidy, rows[at])) if has_a_header else _numbered(rows[at:], () if is_by_number else names)
    columns = {name: column_called(name, header, source) for name in names}
    while not has_a_header and start and _filled(rows[start - 1]):
        start -= 1
    where = "above the header" if has_a_header else "a title"
    titles = (f"{' '.join(_filled(row))[:80]} ({where})" for row in rows[: min(at, start)] if _filled(row))
    notes = [*sheet.notes, *titles]
    filled = [_row(sheet, index, header) for index in range(start, len(rows)) if _filled(rows[index])]
    filled[: max(at - start, 0)] = (replace(row, fault=_MAY_BE_A_TITLE) for row in filled if row.number <= at)
    body = []
    for row in filled:
        is_the_header_again = all(words.tidy(row.cells[column]) == column for column in row.cells)
        if is_the_header_again or _is_a_rule(row) or (row is filled[-1] and _is_a_total(row)):
            notes.append(f"row {row.number}, {' '.join(filter(None, row.cells.values()))[:80]} (no record)")
        else:
            body.append(row)
    if not 0 < len(body) <= MAX_ROWS:
        problem = f"more than the limit of {MAX_ROWS:,} rows. Split it" if body else "no rows under its header"
        raise UsageError(f"{source} has {problem}.")
    has_decimal_comma = False if sheet.separator == "," else None
    return Table(source, columns, body, notes, has_decimal_comma, body, not (has_a_header or is_by_number))


def _is_a_rule(row: Row) -> bool:
    """True for a row that has only the marks of a line, a fence or a unit."""
    return not row.fault and bool(re.fullmatch(r"[\s`=_:+$€£¥₹%-]+", "".join(row.cells.values())))


def _is_a_total(row: Row) -> bool:
    worded = [cell for cell in row.cells.values() if any(map(str.isalpha, words.PRICE.sub("", cell)))]
    return len(worded) == 1 and words.equals(worded[0], "total_row")


def column_called(name: str, header: list[str], source: str) -> str:
    found = [cell for cell in header if _key(cell) == _key(name)]
    if len(found) > 1:
        raise UsageError(f"{source} has {len(found)} columns called {quote(name)}. Rename all but one.")
    if not found:
        listed = ", ".join(quote(cell[:40]) for cell in header[:20] if cell)
        raise UsageError(
            f"{source} has no column {quote(name)}, only {listed}. Use its own names in the braces. "
            "If it has no header, add one, or write {column 1}, {column 2} and so on."
        )
    return found[0]


def _row(sheet: Sheet, index: int, header: list[str]) -> Row:
    cells = [cell.strip() for cell in sheet.rows[index]] + [""] * len(header)
    is_too_long = any(cells[len(header) :])
    fault = "It has more cells than the header. Put a cell with a comma in quotation marks." if is_too_long else ""
    named = {name: at for at, name in enumerate(header) if name}
    plain = {name: sheet.plain[index, at] for name, at in named.items() if (index, at) in sheet.plain}
    return Row(index + 1, {name: cells[at] for name, at in named.items()}, fault, plain)
