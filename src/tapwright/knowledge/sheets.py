"""Tables as spreadsheets save and open them: workbooks, and CSV."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Sequence
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Decimal, localcontext
from typing import Any, NamedTuple

from tapwright.errors import UsageError
from tapwright.language import words

Rows = list[list[str]]

MAX_ROWS = 10_000
_MAX_COLUMNS = 100
_MAX_UNPACKED_BYTES = 8 * 2**20
"""A workbook takes about twenty times this much memory."""
_MAX_CELLS_IN_RANGES = 200_000
_RANGE = re.compile(rb"""(?:mergeCell|hyperlink)\s[^<>]{0,500}?\bref=["']([\w$:]+)""")
_MAX_DIGITS = 400
_TEXT_IN_A_FORMAT = r"""(?:"[^"]*"|\\.|\s)*"""
_NUMBER_FORMAT = re.compile(rf"(?P<prefix>{_TEXT_IN_A_FORMAT})(?P<figures>[#0][#0,]*(?:\.[#0]+)?%?){_TEXT_IN_A_FORMAT}")
_DELIMITERS = "\t;,|"
_ROWS_SAMPLED = 10
_CHARACTERS_SAMPLED = 100_000
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
_PLAIN_NUMBER = re.compile(r"-\d+(\.\d+)?")


class Sheet(NamedTuple):
    rows: Rows
    """A row that its owner cannot see, or has struck out, is left empty."""
    notes: list[str]
    """What was passed over."""


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def read_workbook(data: bytes, source: str) -> Sheet:
    """Reads the sheet that was open when the workbook was saved, with each cell as it shows."""
    import openpyxl

    try:
        _check_unpacked_size(data, source)
        _check_ranges(data, source)
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), data_only=True, keep_links=False)
    except UsageError:
        raise
    except Exception:  # a damaged workbook can raise nearly anything
        raise UsageError(f"{source} is not a workbook that can be read. Save it again as xlsx or CSV.") from None
    filled = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible" and _filled_cells(sheet)]
    if not filled:
        return Sheet([], [])
    sheet = book.active if book.active in filled else filled[0]
    notes = [f'the sheet "{other.title}", since "{sheet.title}" is open' for other in filled if other is not sheet]
    return Sheet(_rows_of(sheet, source, notes), notes)


def delimiter_of(text: str, count_names: Callable[[list[str]], int] = lambda row: 0) -> str:
    """Picks the delimiter that finds the header, or else splits the most rows. `count_names` recognises a header.

    `csv.Sniffer` will not do: it fails on a title above the header and on one column, and trips on decimal commas.
    """
    lines = text[:_CHARACTERS_SAMPLED].split("\n")[:_ROWS_SAMPLED]

    def fit(delimiter: str) -> tuple[int, int]:
        rows = list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True))
        header = max(rows, key=count_names, default=[])
        if count_names(header) and len(header) == 1:  # one column, in whose cells a spreadsheet quotes the commas
            return count_names(header), delimiter == ","
        return count_names(header), sum(len(row) > 1 for row in rows)

    return max(_DELIMITERS, key=fit)


def as_csv(rows: Iterable[Sequence[object]]) -> str:
    """Returns a table as CSV that is safe to open in Excel.

    It starts with a BOM, by which Excel knows UTF-8, and has a quote before whatever would run as a formula.
    """
    text = io.StringIO()
    csv.writer(text).writerows([_defused("" if cell is None else str(cell)) for cell in row] for row in rows)
    return f"\ufeff{text.getvalue()}"


def without_guard(cell: str) -> str:
    """Takes off the quote that `as_csv` puts before a formula's first sign."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell, 1) else cell


def _defused(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) and not _PLAIN_NUMBER.fullmatch(cell) else cell


def _check_unpacked_size(data: bytes, source: str) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        size = sum(part.file_size for part in archive.infolist() if "/media/" not in part.filename)
        pictures = sum(part.file_size for part in archive.infolist()) - size
    if size > _MAX_UNPACKED_BYTES or pictures > 8 * _MAX_UNPACKED_BYTES:
        limit = _MAX_UNPACKED_BYTES // 2**20
        raise UsageError(f"{source} unpacks to more than the limit of {limit} MB. Save the one sheet as CSV.")


def _check_ranges(data: bytes, source: str) -> None:
    """A merged or linked range takes a few bytes in the file, but openpyxl makes each of its cells.

    It has no limit for that, and its read-only mode cannot tell a hidden row, so the XML is searched first.
    """
    from openpyxl.worksheet.cell_range import CellRange

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = (archive.read(name) for name in archive.namelist() if "/media/" not in name)
        sizes = (CellRange(found.decode()).size for part in parts for found in _RANGE.findall(part))
        cells = sum(size["rows"] * size["columns"] for size in sizes)
    if cells > _MAX_CELLS_IN_RANGES:
        raise UsageError(
            f"{source} has more than the limit of {_MAX_CELLS_IN_RANGES:,} merged or linked cells. "
            "Save the one sheet as CSV."
        )


def _filled_cells(sheet: Any) -> list[Any]:
    # Asking by rows would make a cell of every gap, up to the last one that was ever formatted.
    return [cell for cell in sheet._cells.values() if cell.value is not None and str(cell.value).strip()]


def _rows_of(sheet: Any, source: str, notes: list[str]) -> Rows:
    cells = _filled_cells(sheet)
    height, width = max(cell.row for cell in cells), max(cell.column for cell in cells)
    if height > MAX_ROWS + 1 or width > _MAX_COLUMNS:
        raise UsageError(f"{source} has more than the limit of {MAX_ROWS:,} rows or {_MAX_COLUMNS} columns. Split it.")
    rows = [[""] * width for _ in range(height)]
    standing = {cell.row for cell in cells if not cell.font.strike and isinstance(cell.value, str)}
    struck = {cell.row for cell in cells if cell.font.strike} - standing
    for cell in cells:
        rows[cell.row - 1][cell.column - 1] = _as_shown(cell.value, cell.number_format)
    for merged in sheet.merged_cells.ranges:  # a cell that spans rows belongs to each of them
        for row in rows[merged.min_row : merged.max_row] if merged.min_col <= width else ():
            row[merged.min_col - 1] = rows[merged.min_row - 1][merged.min_col - 1] if any(row) else ""
    for number, row in enumerate(rows, 1):
        is_hidden = number in sheet.row_dimensions and sheet.row_dimensions[number].hidden
        if any(row) and (is_hidden or number in struck):
            # Only its first cell names it, since another may be a password.
            notes.append(f"{next(filter(None, row))[:80]} ({'hidden' if is_hidden else 'struck out'})")
            rows[number - 1] = [""] * width
    return rows


def _as_shown(value: object, form: str) -> str:
    """Writes a cell's value. Dates and times are written so that they cannot be misread."""
    match value:
        case bool():
            return str(value).upper()
        case datetime() if value.time() != time():
            return value.isoformat(" ", "seconds" if value.second else "minutes")
        case date():
            return f"{value:%Y-%m-%d}"
        case time():
            return value.isoformat("seconds" if value.second else "minutes")
        case timedelta():
            return f"{round(value.total_seconds())} seconds"
        case int() | float():
            return _number_as_shown(value, form)
        case _:
            return str(value)


def _number_as_shown(number: float, form: str) -> str:
    """Keeps a format's leading zeros, decimals, per cent and prefix, but not its currency or its groups.

    No well-kept library reads Excel's formats, but these parts of them are written as in the patterns of Babel.
    """
    from babel.numbers import format_decimal

    held = Decimal(f"{number:.15g}")  # a spreadsheet keeps 15 digits
    found = _NUMBER_FORMAT.fullmatch(re.sub(rf"\[[^]]*]|[_*].|(?i:{words.CURRENCY})", "", form.split(";")[0]))
    if found is None:
        return f"{held:f}"
    with localcontext(rounding=ROUND_HALF_UP, prec=_MAX_DIGITS):
        figures = format_decimal(held, found["figures"].replace(",", ""), locale="en")
    return re.sub(r'["\\]', "", found["prefix"]).lstrip() + figures
