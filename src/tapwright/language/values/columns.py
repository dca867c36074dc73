"""Reads numbers, dates and times as a spreadsheet shows them. A column settles what one cell leaves open."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, time
from decimal import Decimal

from tapwright.language import words
from tapwright.language.values.locales import ANY_LANGUAGE
from tapwright.language.values.readings import Meaning, ValueKind
from tapwright.language.values.value import Value

_CLOCK = r"(\d\d?)[:.]\d\d?(?::\d\d)?(.*)"
_FIRST, _SECOND = 0, 1
"""The places of the two conventions in a value's `meanings`."""


@dataclass(frozen=True, slots=True)
class Column:
    """The conventions that a column keeps. Each is None where its cells do not show it."""

    has_decimal_comma: bool | None = None
    is_day_first: bool | None = None
    is_24_hour: bool = False

    @classmethod
    def of(cls, cells: Iterable[str], has_decimal_comma: bool | None = None) -> "Column":
        """`has_decimal_comma` is what the file suggests, which its cells may overrule."""
        texts = set(cells)
        clocks = [own for text in texts if (own := re.fullmatch(_CLOCK, _with_a_colon(text)))]
        is_24_hour = not any(own[2] for own in clocks) and any(own[1][0] == "0" or int(own[1]) > 12 for own in clocks)
        return cls(
            _keeps_the_second(map(_number, texts), has_decimal_comma),
            _keeps_the_second(map(_date, texts), None),
            is_24_hour,
        )

    def numbers(self, cell: str) -> list[Decimal]:
        """Lists what a cell may mean as a number: nothing, one number, or two."""
        value = _number(cell)
        meanings = _meanings(value, self.has_decimal_comma)
        if value.kind is ValueKind.AMOUNT and len(meanings) > 1:
            meanings = [value.meaning]
        return [meaning for meaning in meanings if isinstance(meaning, Decimal)]

    def dates(self, cell: str) -> list[date]:
        has_points = bool(re.match(r"\d\d?\.", cell))  # which no country writes with the month first
        is_day_first = True if has_points and self.is_day_first is None else self.is_day_first
        return [meaning for meaning in _meanings(_date(cell), is_day_first) if isinstance(meaning, date)]


def time_in(cell: str) -> time | None:
    """Reads a time in figures. With no word for its half of the day, it is on the 24-hour clock."""
    cell = re.sub(r"(?i)\b([ap])\. m\.?$", r"\1m", _with_a_colon(cell))
    return meaning if isinstance(meaning := Value.parse(cell).meaning, time) else None


def _with_a_colon(cell: str) -> str:
    cell = re.sub(r"(\d)\s?[.時时点시h]\s?(\d\d?)\s?[分분]?$", r"\1:\2", cell.removesuffix(" Uhr"))
    return re.sub(r"(\d)\s?[時时点시h]$", r"\1:00", cell)


def _number(cell: str) -> Value:
    """Reads a number. An account has a debt in brackets or with its minus behind it, and a dash for nothing."""
    text = re.sub(r"^([^\d(]*)\((.+)\)$|^(.*\d)-$", r"-\1\2\3", words.tidy(cell)).removesuffix("%")
    text = re.sub(rf"(?i)^({words.CURRENCY}) ?-$|^- ?({words.CURRENCY})$|^(?=,\d)", r"\1\g<2>0", text)
    value = Value.parse(text)
    return value if value.kind in (ValueKind.NUMBER, ValueKind.AMOUNT) else Value(cell)


def _date(cell: str) -> Value:
    """Reads a date with its year. Exports often add a midnight, and Asian formats a weekday behind it."""
    text = re.sub(r"(?i)[T, ]+(0?0:00(:00(\.0+)?)?Z?|12:00(:00)? am)$", "", words.tidy(cell))
    text = re.sub(r"\s*([(（]\w{1,3}[)）]|星期\w|\w曜日|\w요일)$", "", text)
    text = re.sub(r"^((?:19|20)\d\d)(\d\d)(\d\d)$", r"\1-\2-\3", text)
    if named := re.fullmatch(r"(\d\d?)[ ./-]+([^\W\d]{3,})[ ./-]+(\d\d|\d{4})", text):
        text = "-".join(named.groups())
    value = Value.parse(text)
    if value.kind is ValueKind.TEXT and re.search(r"\d.*[^\W\d]{3}.*\d\d", text):
        value = Value.parse(text, ANY_LANGUAGE)
    is_whole = value.kind is ValueKind.DATE and value.has_year and any(map(str.isdigit, text))
    return value if is_whole else Value(cell)


def _keeps_the_second(values: Iterable[Value], otherwise: bool | None) -> bool | None:
    """Says which convention the values keep that fit only one. A column with both keeps neither."""
    shown = {value.meanings[_FIRST] is None for value in values if value.meanings.count(None) == 1}
    return otherwise if not shown else shown.pop() if len(shown) == 1 else None


def _meanings(value: Value, keeps_the_second: bool | None) -> list[Meaning | None]:
    is_in_figures = value.kind is not ValueKind.DATE or re.search(r"\d\W+\d+\W+\d", value.text)
    if value.is_ambiguous and keeps_the_second is not None and is_in_figures:
        return [value.meanings[_SECOND if keeps_the_second else _FIRST]]
    return [meaning for meaning in dict.fromkeys(value.meanings) if meaning is not None]
