"""Tables as spreadsheets save and open them: workbooks, and text with any separator."""

import contextlib
import csv
import io
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice

from tapwright.errors import UsageError
from tapwright.knowledge.files import decode
from tapwright.knowledge.workbooks import read_workbook

Rows = list[list[str]]
CountNames = Callable[[list[str]], int]
"""Counts the cells of a row that are names which its reader expects in a header."""

MAX_ROWS = 10_000
MAX_TITLE_ROWS = 50

_MAX_HEIGHT = MAX_TITLE_ROWS + MAX_ROWS + 1
_USUAL_SEPARATORS = "\t;,|"
_GAP = "  "
"""Stands for the spaces between columns that were lined up by hand."""
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
_PLAIN_NUMBER = re.compile(r"-\d+(\.\d+)?")


@dataclass(frozen=True, slots=True)
class Sheet:
    rows: Rows
    """Each cell as it shows. A row that its owner cannot see, or has struck out, is left empty."""
    notes: Sequence[str] = ()
    """What was passed over."""
    plain: Mapping[tuple[int, int], str] = field(default_factory=dict)
    """A workbook's numbers, dates and times in a form that cannot be misread, by their row's and column's index."""
    separator: str = ""
    text: str | None = None
    """The whole file, unless it declares that it is a table. It may be prose."""
    fault: str = ""
    """Why the rows stop short of the file's end."""


def read_sheet(data: bytes, source: str, count_names: CountNames = lambda row: 0) -> Sheet:
    """Reads a workbook, or text with any separator."""
    if data.startswith(b"PK\x03\x04"):
        cells, notes = read_workbook(data, source, _MAX_HEIGHT)
        plain = {(y, x): cell.plain for y, row in enumerate(cells) for x, cell in enumerate(row) if cell.plain}
        return Sheet([[cell.shown for cell in row] for row in cells], notes, plain)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise UsageError(f"{source} is in Excel's old format, or has a password. Save it as xlsx or CSV.")
    text = decode(data, source)
    if declared := re.match(r'(?i)"?sep=([^"\n])"?[,;\t]*\n', text):
        text = text[declared.end() :]
    separator = declared[1] if declared else _separator_of(text, count_names)
    rows: Rows = []
    fault = ""
    try:
        rows.extend([without_guard(cell) for cell in row] for row in islice(_split(text, separator), 2 * _MAX_HEIGHT))
    except csv.Error as error:
        fault = (
            f"{source} cannot be read from row {len(rows) + 1} on: {error}. "
            "Look there for a quotation mark that is not closed, or a huge cell."
        )
    if len(rows) == 2 * _MAX_HEIGHT and any(map(any, islice(_split(text, separator, False), len(rows), None))):
        fault = f"{source} has more than the limit of {MAX_ROWS:,} rows. Split it."
    return Sheet(rows, separator=separator, text=None if declared else text, fault=fault)


def as_csv(rows: Iterable[Sequence[object]]) -> str:
    """Returns a table as CSV that is safe to open in Excel.

    It starts with a BOM, by which Excel knows UTF-8, and has a quote before whatever would run as a formula.
    """
    text = io.StringIO()
    csv.writer(text).writerows([_defused("" if cell is None else str(cell)) for cell in row] for row in rows)
    return f"\ufeff{text.getvalue()}"


def without_guard(cell: str) -> str:
    """Takes off what keeps a spreadsheet from changing a cell: the quote of `as_csv`, or the formula in ="007"."""
    if kept := re.fullmatch(r'="([^"]*)"', cell):
        return kept[1]
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell, 1) else cell


def _defused(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) and not _PLAIN_NUMBER.fullmatch(cell) else cell


def _split(text: str, separator: str, strict: bool = True) -> Iterable[list[str]]:
    if separator == _GAP:
        return (re.split(" {2,}", line.strip()) for line in text.split("\n"))
    if separator != " ":  # csv refuses the spaces that pad a quoted cell
        text = re.sub(rf'(?m)("(?:[^"]|"")*+"?)(?: +(?={re.escape(separator)}|$))?', r"\1", text)
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict)


def _separator_of(text: str, count_names: CountNames) -> str:
    """Picks the separator that finds the header, or else splits the most rows.

    `csv.Sniffer` will not do: it fails on a title above the header and on one column, and trips on decimal commas.
    """
    top = "\n".join(text[:100_000].split("\n")[: 2 * MAX_TITLE_ROWS])

    def fit(separator: str) -> tuple[int, int]:
        with contextlib.suppress(csv.Error):
            rows = [row for row in _split(top, separator, strict=False) if any(row)]
            header = max(rows, key=count_names, default=[])
            names = count_names(header)
            if separator not in _USUAL_SEPARATORS:  # it may be in any sentence, so it must split every row alike
                is_even = names > 1 and all(len(row) == len(header) for row in rows[rows.index(header) :])
                return names if is_even else -1, 0
            if names and len(header) == 1:  # one column, in whose cells a spreadsheet quotes the commas
                return names, separator == ","
            return names, sum(len(row) > 1 for row in rows)
        return -1, 0

    marks = dict.fromkeys(re.findall(r'[^\w"\n]', top))
    return max([*_USUAL_SEPARATORS, _GAP, *islice(marks, 20)], key=fit)
