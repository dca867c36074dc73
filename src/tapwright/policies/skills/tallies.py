"""The skills that answer from a whole list: its rows, whether one is there, a count, and a column's sum or extremes."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from functools import partial

from tapwright.errors import StepError
from tapwright.language import Role, quote, words
from tapwright.language.values import Value, ValueKind, numbers_in, side_by_side
from tapwright.language.wording import sentence_of
from tapwright.policies import listing
from tapwright.policies.tables.collecting import as_table, collect
from tapwright.runtime import Runner, Verdict
from tapwright.screen.element import shorten
from tapwright.screen.resolve import Match, match

READ_LIST = "read the list"

_MAX_ROWS = 2000
_MAX_ROWS_GIVEN = 100

_Row = dict[str, str]


@dataclass(frozen=True, slots=True)
class WholeList:
    rows: list[_Row]
    buttons: set[str]
    """The labels of the rows' buttons, which say what can be done to a row, and not what it is."""
    locale: str


def read_list(run: Runner) -> Verdict:
    read = collect(run, _MAX_ROWS_GIVEN)
    rows = read.answer
    assert isinstance(rows, list)
    return Verdict(read.evidence, read.is_proven, "\n".join(map(" | ".join, [rows[0], *map(dict.values, rows)])))


def on_whole_list(answer: Callable[..., Verdict]) -> Callable[..., Verdict]:
    """Makes a skill of a question. It gives no answer unless the list was read exactly."""
    return partial(_ask, answer)


def _ask(answer: Callable[..., Verdict], run: Runner, **slots: str) -> Verdict:
    seen = listing.read_list(run, _MAX_ROWS)
    read = as_table(seen, _MAX_ROWS, run.screen.locale)
    if not read.is_proven:
        return Verdict(f"There is no answer, because the list could not be read exactly. {read.evidence}", False)
    assert isinstance(read.answer, list)
    buttons = {own.label for row in seen.rows for own in row.elements if own.role is Role.BUTTON and not own.link}
    return answer(WholeList(read.answer, buttons, run.screen.locale), **slots)


def count_rows(whole: WholeList, text: str = "") -> Verdict:
    count = len(_with(whole.rows, text))
    if not text:
        return Verdict(f"There are {count} rows.", answer=str(count))
    said = f"{count} of the {len(whole.rows)} rows have {quote(text)}"
    if more := sum(match(row.values(), text) <= Match.PART for row in whole.rows) - count:
        said += f" as a whole cell, and {more} more have it within a longer one"
    return Verdict(f"{said}.", answer=str(count))


def count_in_state(whole: WholeList, name: str) -> Verdict:
    """Counts the rows that "are" something. One column must say so, as a whole cell or as a yes under that header."""
    rows, out_of = whole.rows, f"of the {len(whole.rows)} rows"
    for column in (column for column in rows[0] if match([column], name) < Match.PART):
        answers = [Value.parse(row[column]).meaning for row in rows]
        if all(isinstance(answer, bool) for answer in answers):
            count = answers.count(True)
            return Verdict(f"{count} {out_of} have a yes under {quote(column)}.", answer=str(count))
    fits = {column: [match([row[column]], name) for row in rows] for column in rows[0]}
    columns = [column for column in fits if min(fits[column]) < Match.PART]
    if len(columns) != 1 or match(whole.buttons, name) < Match.PART:
        found = " and ".join(map(quote, columns))
        why = (
            "is also a button's label" if len(columns) == 1 else f"is under {found}" if columns else "is no whole cell"
        )
        return Verdict(f"{quote(name)} {why}, so it is not sure which {out_of} are meant.", False)
    count = sum(fit < Match.PART for fit in fits[columns[0]])
    said = f"{count} {out_of} have {quote(name)} under {quote(columns[0])}."
    if more := fits[columns[0]].count(Match.PART):
        said += f" Another {more} have it there among other words."
    return Verdict(said, not more, str(count))


def is_listed(whole: WholeList, name: str) -> Verdict:
    """A yes needs a whole cell. A no needs every row to be unlike the name, and the name to be no description."""
    rows = whole.rows
    for text in name, re.sub(r"(?i)^(?:an?|any|the) ", "", name):
        if found := next((row for row in rows if match(row.values(), text) < Match.PART), None):
            return Verdict(f"It is on the list: {_in_brief(found)}.", answer="yes")
    if near := next((row for row in rows if _may_have(row, text)), None):
        return Verdict(f"No cell is just {quote(name)}, but {_in_brief(near)} may be meant.", False)
    said = f"None of the {len(rows)} rows, from {_in_brief(rows[0])} to {_in_brief(rows[-1])}, has {quote(name)}."
    if any(token.is_a("no_name") or token.text in ("and", "or") for token in sentence_of(name).tokens):
        return Verdict(f"{said} Those words may not be one row's name.", False)
    return Verdict(said, answer="no")


def add_up(whole: WholeList, name: str, text: str = "") -> Verdict:
    column = _column(whole, name)
    numbers = _numbers([row[column] for row in _with(whole.rows, text) if row[column]], whole.locale)
    total = sum(numbers, Decimal())
    return Verdict(f"{len(numbers)} rows add up to {total} under {quote(column)}.", answer=str(total))


def extreme(pick: Callable[[list[Decimal]], Decimal], whole: WholeList, name: str) -> Verdict:
    column = _column(whole, name)
    rows = [row for row in whole.rows if row[column]]
    numbers = _numbers([row[column] for row in rows], whole.locale)
    row = rows[numbers.index(pick(numbers))]
    return Verdict(f"Of {len(rows)} rows, it is {row[column]}, in {_in_brief(row)}.", answer=row[column])


def _in_brief(row: _Row) -> str:
    return quote(shorten(", ".join(filter(None, row.values())), 60))


def _may_have(row: _Row, text: str) -> bool:
    """Whether a row has a text's words in any form or order, or has a cell that is cut short and may hide them."""
    wanted = {token.root for token in sentence_of(text).tokens if token.text and not (token.is_small or token.is_mark)}
    roots = {token.root for token in sentence_of(" ".join(row.values())).tokens}
    starts = (words.fold(cell).rstrip(".… ") for cell in row.values() if cell.endswith(("…", "...")))
    is_cut_short = any(start and words.fold(text).startswith(start) for start in starts)
    return wanted <= roots or is_cut_short or match(row.values(), text) is Match.PART


def _with(rows: list[_Row], text: str) -> list[_Row]:
    """Picks the rows that have the text as a whole cell, or else those that have it within one."""
    fits = [match(row.values(), text) for row in rows]
    worst = Match.OTHER_CASE if any(fit < Match.PART for fit in fits) else Match.PART
    return [row for row, fit in zip(rows, fits, strict=True) if fit <= worst or not text]


def _column(whole: WholeList, name: str) -> str:
    """Finds a column by its name. "Price" may also mean the one column of prices, if the screen gives that no name."""
    columns = [column for column in whole.rows[0] if any(row[column] for row in whole.rows)]
    if named := [column for column in columns if words.are_forms_of_one(column, name)]:
        return named[0]
    kinds = [column.rstrip(" 0123456789") for column in columns]
    kind = ValueKind.AMOUNT if ValueKind.AMOUNT in kinds else ValueKind.NUMBER
    if kinds.count(kind) != 1 or not words.equals(name, "money_column"):
        raise StepError(f"The list has no column {quote(name)}. It has {', '.join(map(quote, columns))}.")
    return columns[kinds.index(kind)]


def _numbers(cells: list[str], locale: str) -> list[Decimal]:
    values = [_number(cell, locale) for cell in cells]
    if len(units := {value.unit for value in values} - {""}) > 1:
        raise StepError(f"The column is in several units ({', '.join(sorted(units))}), so it gives no one answer.")
    return side_by_side(values)


def _number(cell: str, locale: str) -> Value:
    """Reads a cell's one number, or its one price among other numbers. Accounts put a debt in brackets."""
    numbers = numbers_in(re.sub(r"^\((.+)\)$", r"-\1", cell), locale)
    numbers = [number for number in numbers if number.kind is ValueKind.AMOUNT] or numbers
    if len(numbers) != 1 or Value.parse(cell, locale).kind in (ValueKind.DATE, ValueKind.TIME):
        raise StepError(f"{quote(cell)} is not one number, so its column gives no answer.")
    return numbers[0]
