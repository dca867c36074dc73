"""Reads the open sheet of an xlsx workbook."""

import io
import re
import warnings
import zipfile
from typing import Any

from tapwright.errors import UsageError
from tapwright.knowledge.cell_formats import Cell, formatted

UNCALCULATED = "#UNCALCULATED!"
"""Stands for a formula that a program wrote, and that no spreadsheet has worked out yet."""

_BLANK = Cell("")
_MAX_COLUMNS = 100
_MAX_UNPACKED_BYTES = 8 * 2**20
"""A workbook takes about twenty times this much memory."""
_MAX_CELLS_IN_RANGES = 200_000
_RANGE = re.compile(rb"""(?:mergeCell|hyperlink)\s[^<>]{0,500}?\bref=["']([\w$:]+)""")


def read_workbook(data: bytes, source: str, max_rows: int) -> tuple[list[list[Cell]], list[str]]:
    """Returns the rows of the sheet that was open when the workbook was saved, and what was passed over."""
    try:
        _check_size(data, source)
        book = _load(data)
    except UsageError:
        raise
    except Exception:  # a damaged workbook can raise nearly anything
        raise UsageError(f"{source} is not a workbook that can be read. Save it again as xlsx or CSV.") from None
    filled = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible" and _filled_cells(sheet)]
    if not filled:
        return [], []
    sheet = book.active if book.active in filled else filled[0]
    notes = [f'the sheet "{other.title}", since "{sheet.title}" is open' for other in filled if other is not sheet]
    cells = _filled_cells(sheet)
    height, width = max(cell.row for cell in cells), max(cell.column for cell in cells)
    if height > max_rows or width > _MAX_COLUMNS:
        raise UsageError(f"{source} has {height:,} rows and {width:,} columns, which is more than the limit. Split it.")
    rows = [[_BLANK] * width for _ in range(height)]
    for cell in cells:
        rows[cell.row - 1][cell.column - 1] = formatted(cell.value, cell.number_format)
    unseen = _unseen_rows(sheet, rows)
    for merged in sheet.merged_cells.ranges:  # a cell that spans rows belongs to each of them
        for row in rows[merged.min_row : merged.max_row] if merged.min_col <= width else ():
            row[merged.min_col - 1] = rows[merged.min_row - 1][merged.min_col - 1] if _texts(row) else _BLANK
    for number, reason in sorted(unseen.items()):
        # Only its first cell names it, since another may be a password.
        notes += [f"{text[:80]} ({reason})" for text in _texts(rows[number - 1])[:1]]
        rows[number - 1] = [_BLANK] * width
    return rows, notes


def _load(data: bytes) -> Any:
    """openpyxl gives either the formulas or their results, and a missing result looks like an empty cell."""
    import openpyxl

    with warnings.catch_warnings(action="ignore"):
        book = openpyxl.load_workbook(io.BytesIO(data), keep_links=False)
        cells = ((sheet, cell) for sheet in book.worksheets for cell in _filled_cells(sheet))
        formulas = [(sheet.title, cell.coordinate) for sheet, cell in cells if cell.data_type == "f"]
        if formulas:
            book = openpyxl.load_workbook(io.BytesIO(data), data_only=True, keep_links=False)
    for title, place in formulas:
        if book[title][place].value is None and book[title][place].data_type == "n":
            book[title][place] = UNCALCULATED
    return book


def _check_size(data: bytes, source: str) -> None:
    """A merged or linked range takes a few bytes in the file, but openpyxl makes each of its cells.

    It has no limit for that, and its read-only mode cannot tell a hidden row, so the XML is searched first.
    """
    from openpyxl.worksheet.cell_range import CellRange

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = [part for part in archive.infolist() if "/media/" not in part.filename]
        size = sum(part.file_size for part in parts)
        pictures = sum(part.file_size for part in archive.infolist()) - size
        if size > _MAX_UNPACKED_BYTES or pictures > 8 * _MAX_UNPACKED_BYTES:
            limit = _MAX_UNPACKED_BYTES // 2**20
            raise UsageError(f"{source} unpacks to more than the limit of {limit} MB. Save the one sheet as CSV.")
        sizes = (CellRange(found.decode()).size for part in parts for found in _RANGE.findall(archive.read(part)))
        if sum(size["rows"] * size["columns"] for size in sizes) > _MAX_CELLS_IN_RANGES:
            raise UsageError(
                f"{source} has more than the limit of {_MAX_CELLS_IN_RANGES:,} merged or linked cells. "
                "Save the one sheet as CSV."
            )


def _filled_cells(sheet: Any) -> list[Any]:
    # Asking by rows would make a cell of every gap, up to the last one that was ever formatted.
    return [cell for cell in sheet._cells.values() if cell.value is not None and str(cell.value).strip()]


def _texts(row: list[Cell]) -> list[str]:
    return [cell.shown for cell in row if cell.shown]


def _unseen_rows(sheet: Any, rows: list[list[Cell]]) -> dict[int, str]:
    """Finds the rows that are no records, by their numbers, and says why."""
    cells = _filled_cells(sheet)
    fullest = max(rows, key=lambda row: len(_texts(row)))
    headings = (
        merged.min_row
        for merged in sheet.merged_cells.ranges
        if merged.min_row <= len(rows) and len(_texts(rows[merged.min_row - 1])) == 1
        if len(_texts(fullest[merged.min_col - 1 : merged.max_col])) > 1
    )
    standing = {cell.row for cell in cells if not cell.font.strike and isinstance(cell.value, str)}
    struck = {cell.row for cell in cells if cell.font.strike} - standing
    hidden = (number for number, row in sheet.row_dimensions.items() if row.hidden and number <= len(rows))
    return dict.fromkeys(headings, "a heading") | dict.fromkeys(struck, "struck out") | dict.fromkeys(hidden, "hidden")
