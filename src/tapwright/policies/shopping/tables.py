"""The entries in a list that has columns: CSV, TSV or a workbook."""

import csv
import io
import re
import warnings
from collections.abc import Iterator

from tapwright.errors import UsageError
from tapwright.language import words
from tapwright.policies.shopping.matching import size_pattern
from tapwright.policies.shopping.prose import Entry

Rows = list[list[str]]

_COLUMNS = ("name", "quantity", "size", "unit", "brand")
_NUMBER = re.compile(r"-?\d+([.,]\d+)?")
_MAX_ROWS = 5000


def workbook_rows(data: bytes, source: str) -> Rows:
    import openpyxl

    try:
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            sheets = (sheet.iter_rows(max_row=_MAX_ROWS, max_col=30, values_only=True) for sheet in book.worksheets)
            tables = ([["" if cell is None else str(cell) for cell in row] for row in sheet] for sheet in sheets)
            return next((rows for rows in tables if any(map(any, rows))), [])
    except Exception:  # a damaged workbook can raise nearly anything
        raise UsageError(f"{source} is not a workbook that can be read. Save it again as xlsx or CSV.") from None


def delimited_rows(text: str, is_named_a_table: bool) -> Rows | None:
    """None if the text is not a table."""
    text = re.sub(r"\Asep=.\n", "\n", text)
    for delimiter in "\t;,":
        try:
            rows = list(csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True))
        except csv.Error:
            continue
        wide = [row for row in rows if len(row) > 1]
        has_numbers = any(_NUMBER.fullmatch(cell.strip()) for row in wide for cell in row[1:])
        is_even = len(wide) * 2 > sum(map(any, rows)) and len({len(row) for row in wide}) == 1
        if any(map(_header, wide[:5])) or (is_even and (is_named_a_table or (has_numbers and delimiter != ","))):
            return rows
    rows = [[line.strip().strip('"')] for line in text.split("\n")]
    return rows if any(map(_header, rows[:3])) or is_named_a_table else None


def entries(rows: Rows, ignored: list[str]) -> Iterator[Entry]:
    filled = [
        (number, [words.tidy(cell) for cell in row]) for number, row in enumerate(rows, 1) if any(map(words.tidy, row))
    ]
    place = max(range(min(5, len(filled))), key=lambda index: len(_header(filled[index][1])), default=None)
    place = place if place is not None and _header(filled[place][1]) else None
    is_titled = (
        len(filled) > 1 and sum(map(bool, filled[0][1])) == 1 and words.contains("".join(filled[0][1]), "list_title")
    )
    start = int(is_titled) if place is None else place + 1
    ignored += [" ".join(filter(None, row)) for _, row in filled[: start - (place is not None)]]
    columns = _guessed([row for _, row in filled[start:]]) if place is None else _header(filled[place][1])
    for number, row in filled[start:]:
        name, quantity, size, unit, brand = (
            row[columns[key]] if columns.get(key, len(row)) < len(row) else "" for key in _COLUMNS
        )
        if words.equals(name, "payment_screen"):  # a row of totals
            ignored.append(name)
            continue
        if size_pattern().fullmatch(unit) or _NUMBER.fullmatch(size):
            size, unit = f"{size} {unit}".strip(), ""
        unit, size = (size, "") if words.equals(size, "unit") else (unit, size)
        if unit and quantity and words.equals(unit, "unit") and words.fold(unit) not in words.group("unit", "pcs"):
            quantity = f"{quantity} {unit}"
        if size_pattern().fullmatch(quantity):
            size, quantity = f"{size} {quantity}", ""
        yield Entry(number, " ".join(filter(None, (brand, name, size))), quantity)


def _header(row: list[str]) -> dict[str, int]:
    """Empty unless the row names the column of products, or that of quantities beside one other."""
    columns: dict[str, int] = {}
    for key in _COLUMNS:
        names = {" ".join(words.split(name)) for name in words.group("list_column", key)}
        cells = (" ".join(words.split(re.sub(r"\(.*\)", "", cell))) for cell in row)
        if (index := next((index for index, cell in enumerate(cells) if cell in names), None)) is not None:
            columns[key] = index
    others = [index for index, cell in enumerate(row) if cell.strip() and index not in columns.values()]
    if "name" not in columns and "quantity" in columns and others:
        columns["name"] = others[0]
    return columns if "name" in columns and not any(_NUMBER.fullmatch(cell.strip()) for cell in row) else {}


def _guessed(rows: Rows) -> dict[str, int]:
    columns: dict[str, int] = {}
    for index in range(max(map(len, rows), default=0)):
        cells = [row[index] for row in rows if index < len(row) and row[index]]
        is_numbering = len(rows) > 3 and cells == [str(number) for number in range(1, len(rows) + 1)]
        if not cells or is_numbering:
            continue
        if all(size_pattern().fullmatch(cell) for cell in cells):
            columns.setdefault("size", index)
        elif sum(bool(_NUMBER.fullmatch(cell) or size_pattern().fullmatch(cell)) for cell in cells) * 2 > len(cells):
            columns.setdefault("quantity", index)
        else:
            columns.setdefault("unit" if all(words.equals(cell, "unit") for cell in cells) else "name", index)
    return columns
