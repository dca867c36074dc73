"""The entries in a list that has columns: CSV, TSV or a workbook."""

import re
from collections.abc import Iterator

from tapwright.errors import UsageError
from tapwright.knowledge.sheets import MAX_TITLE_ROWS, Rows, Sheet
from tapwright.language import words
from tapwright.policies.results.sizes import size_pattern
from tapwright.shopping.chat import is_talk
from tapwright.shopping.entry import Entry
from tapwright.shopping.headings import is_section
from tapwright.shopping.marks import read_marks

_COLUMNS = ("name", "quantity", "size", "unit", "brand", "done")
_NUMBER = re.compile(r"-?\d+([.,]\d+)?")


def count_names(row: list[str]) -> int:
    return len(_header(row))


def rows_of(sheet: Sheet, is_named_a_table: bool) -> Rows | None:
    """Returns the rows of a file that is a table, and None for prose."""
    wide = [row for row in sheet.rows if len(row) > 1]
    has_numbers = any(_NUMBER.fullmatch(cell.strip()) for row in wide for cell in row[1:])
    is_even = len(wide) * 2 > sum(map(any, sheet.rows)) and len({len(row) for row in wide}) == 1
    is_in_columns = is_even and (is_named_a_table or (has_numbers and sheet.separator != ","))
    if sheet.text is None or is_in_columns or _header_at(wide) is not None:
        if sheet.fault:
            raise UsageError(sheet.fault)
        return sheet.rows
    rows = [[line.strip().strip('"')] for line in sheet.text.split("\n")]
    return rows if _header_at(rows) is not None or is_named_a_table else None


def entries(rows: Rows, ignored: list[str]) -> Iterator[Entry]:
    """Yields an entry for each row of products. Headings, totals and what is ticked off are put in `ignored`."""
    filled = [
        (number, [words.tidy(cell) for cell in row]) for number, row in enumerate(rows, 1) if any(map(words.tidy, row))
    ]
    if (title_count := _header_at([row for _, row in filled])) is not None:
        columns = _header(filled[title_count][1])
        start = title_count + 1
    else:
        title_count = 1 if len(filled) > 1 and _is_title(filled[0][1]) else 0
        start = title_count
        columns = _guessed([row for _, row in filled[start:]])
    ignored += [" ".join(filter(None, row)) for _, row in filled[:title_count]]
    for number, row in filled[start:]:
        cells = {key: row[index] for key, index in columns.items() if index < len(row)}
        name, quantity, size, unit, brand, done = (cells.get(key, "") for key in _COLUMNS)
        if not words.split(" ".join(row)):  # a rule, or the fence round a pasted table
            ignored.append(" ".join(filter(None, row)))
            continue
        marked = read_marks(name)
        is_done = words.equals(done, "ticked_cell") or words.equals(done, "ticked_off")
        if is_done or any(read_marks(cell).is_ticked for cell in row):
            ignored.append(f"{marked.text} (ticked off)")
            continue
        if marked.struck:
            ignored.append(f"{marked.struck} (struck out)")
            if not marked.text:
                continue
        is_heading = not quantity and (marked.is_ruled or is_section(marked.text) or is_talk(marked.text))
        if is_heading or words.equals(name, "payment_screen"):  # the last is a row of totals
            ignored.append(name)
            continue
        name = marked.text
        if size_pattern().fullmatch(unit) or _NUMBER.fullmatch(size):
            size = f"{size} {unit}".strip()
            unit = ""
        if words.equals(size, "unit"):
            unit = size
            size = ""
        if quantity and words.equals(unit, "pack_word"):
            quantity = f"{quantity.removesuffix('.0')} {unit}"
        if unit and quantity and words.equals(unit, "unit") and words.fold(unit) not in words.group("unit", "pcs"):
            quantity = f"{quantity} {unit}"
        if size_pattern().fullmatch(quantity):
            size = f"{size} {quantity}"
            quantity = ""
        yield Entry(number, " ".join(filter(None, (brand, name, size))), quantity)


def _header_at(rows: Rows) -> int | None:
    """Finds the header. One name alone may be an item or a remark, so it counts only near the top."""
    filled = [at for at, row in enumerate(rows) if any(map(words.tidy, row))][:MAX_TITLE_ROWS]
    headers = [at for place, at in enumerate(filled) if count_names(rows[at]) > (place >= 3)]
    return max(headers, key=lambda at: count_names(rows[at]), default=None)


def _is_title(row: list[str]) -> bool:
    return sum(map(bool, row)) == 1 and words.contains("".join(row), "list_title")


def _header(row: list[str]) -> dict[str, int]:
    """Returns the index of each column that a row names.

    The result is empty unless the row names the column of products, or that of quantities beside one other.
    """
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
    """Guesses the columns of a table that has no header from what their cells hold."""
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
