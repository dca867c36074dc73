"""Finds dates and times of day as apps write them."""

import contextlib
import re
from collections.abc import Iterator
from datetime import date, time
from functools import cache

from tapwright.language import words
from tapwright.language.phrases import any_of
from tapwright.language.values import locales
from tapwright.language.values.readings import Reading, ValueKind

LEAP_YEAR = 2000
"""Stands in for a year that is not written, so that 29 February is a date."""
CLOCK = r"(?<![\d:])(?P<hour>\d\d?)[:：](?P<minute>\d\d?)(?::(?P<second>\d\d))?(?![\d:])"

_FIRST_SHORT_YEAR = 70
"""Two figures for a year mean 1970 to 2069."""
_DOTTED_CLOCK = r"(?<![\d.])(\d\d?)\.(\d\d)(?!\.?\d)"
_HALF_DAYS = {
    **dict.fromkeys(["am", "a.m.", "a.m", "上午", "早上", "凌晨", "午前", "오전"], 0),
    **dict.fromkeys(["pm", "p.m.", "p.m", "下午", "晚上", "午後", "오후"], 12),
}
_YEAR = r"(?P<year>[12]\d{3})(?!\d)"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|er|º)?(?![\d:]|[.,]\d\d?\b)"
_START = r"(?<![\d:])(?<!\d[.,/-])"
_IN_FIGURES = (
    rf"{_START}{_YEAR}(?P<mark>[/.-])\s?(?P<month>\d\d?)(?P=mark)\s?(?P<day>\d\d?)(?![.,/-]?\d)",
    rf"(?<!\d)(?:{_YEAR}\s?[年년]\s?)?(?P<month>\d\d?)\s?[月월]\s?(?P<day>\d\d?)\s?[日일号]",
    rf"{_START}(?<![a-z])(?P<one>\d\d?)(?P<mark>[/.-])\s?(?P<other>\d\d?)(?P=mark)\s?(?P<year>\d{{4}}|\d\d?)(?![.,/-]?\d)",
)
_MAY_BE_FOREIGN = re.compile(r"(?<!\d)\d\d?\.?\s(?:de\s)?[^\W\d]\S{2,}(?:\sde)?\s[12]\d{3}(?!\d)")


def find_dates(text: str, locale: str) -> Iterator[Reading]:
    """Yields each date that has a day and a month. Readings may overlap."""
    if not re.search(r"\d", text):
        return
    found = list(_find_dates(text, locale))
    if _MAY_BE_FOREIGN.search(text) and not any(reading.has_year for reading in found):
        found += [reading for reading in _find_dates(text, locales.ANY_LANGUAGE) if reading.has_year]
    yield from found


def find_times(text: str, locale: str) -> Iterator[Reading]:
    """Yields each time in figures. One with no word for its half of the day is on the 24-hour clock."""
    if re.search(_DOTTED_CLOCK, text) and locales.has_dotted_clock(locale):
        text = re.sub(_DOTTED_CLOCK, r"\1:\2", text)
    if ":" not in text and "：" not in text:
        return
    halves = _HALF_DAYS | locales.half_day_names(locale)
    half = any_of(halves).replace(r"\ ", r"\s")
    pattern = rf"(?:(?<!\w)(?P<before>{half})\s?)?{CLOCK}(?:\s?(?P<after>{half})(?!{words.SPACED_LETTER}))?"
    for found in re.finditer(pattern, text, re.IGNORECASE):
        hour, start = int(found["hour"]), found.start()
        # In "Termin am 7:30" and in "9:00 AM 5:00", a Latin word before the clock is not its own.
        before = found["before"] if found["before"] and not found["before"].isascii() else ""
        if name := found["after"] or before:
            added = halves[words.tidy(name).lower()]
            hour = hour % 12 + added if hour <= 12 or added else 24
        with contextlib.suppress(ValueError):
            clock = time(hour, int(found["minute"]), int(found["second"] or 0))
            yield Reading((start if before else found.start("hour"), found.end()), ValueKind.TIME, (clock, clock))


def month_number(name: str, locale: str = "") -> int:
    """Returns 3 for "March", "Mar" or the locale's own name for it, and 0 for what is no month."""
    return locales.month_names(locale).get(name.lower().rstrip("."), (0,))[0]


def has_clock(text: str) -> bool:
    return ":" in text and bool(re.search(CLOCK, text))


def with_plain_times(text: str) -> str:
    """Writes each clock in a folded text one way, as in "7:05 pm", so that texts can be compared word by word."""

    def plainly(found: re.Match[str]) -> str:
        seconds = f":{found['second']}" if found["second"] else ""
        half = f" {found['half']}m" if found["half"] else ""
        return f"{int(found['hour'])}:{int(found['minute']):02}{seconds}{half}"

    return re.sub(rf"{CLOCK}(?: ?(?P<half>[ap])\.?m\b\.?)?", plainly, text)


def _find_dates(text: str, locale: str) -> Iterator[Reading]:
    lower = text.lower()
    if not (re.search(r"\d\s?[/.月월-]\s?\d", text) or any(name in lower for name in locales.month_names(locale))):
        return  # which spares most runs the compiling of the patterns
    for pattern in _date_patterns(locale):
        for found in pattern.finditer(text):
            if any(meanings := _meanings(found.groupdict(), locale)):
                yield Reading(found.span(), ValueKind.DATE, meanings, has_year=bool(found["year"]))


def _meanings(parts: dict[str, str], locale: str) -> tuple[date | None, date | None]:
    year = parts["year"] or str(LEAP_YEAR)
    if "name" in parts:
        months = locales.month_names(locale).get(words.tidy(parts["name"]).lower(), (0,))
        return _date(year, months[0], parts["day"]), _date(year, months[-1], parts["day"])
    if "month" in parts:
        day = _date(year, parts["month"], parts["day"])
        return day, day
    one, other = parts["one"], parts["other"]
    by_order = {"mdy": _date(year, one, other), "dmy": _date(year, other, one), "ymd": _date(one, other, year)}
    is_ambiguous = by_order["ymd"] or (by_order["mdy"] and by_order["dmy"])
    own = by_order.get(locales.date_order(locale)) if is_ambiguous else None
    return (own, own) if own else (by_order["mdy"], by_order["dmy"])


def _date(year: str, month: str | int, day: str) -> date | None:
    century = 0 if len(year) == 4 else 2000 if int(year) < _FIRST_SHORT_YEAR else 1900
    with contextlib.suppress(ValueError):
        return date(century + int(year), int(month), int(day)) if len(year) > 1 else None
    return None


@cache
def _date_patterns(locale: str) -> list[re.Pattern[str]]:
    letter = words.SPACED_LETTER
    name = rf"(?:(?<!{letter})|(?<=\sב))(?P<name>{any_of(locales.month_names(locale))})(?!{letter}|(?<=\d)\d)\.?"
    weekday = rf"(?:(?<!\w){any_of(locales.weekday_names(locale))}\.?,?\s(?:den\s|the\s)?)?"
    by_name = (
        rf"{_START}{_DAY}\.?\s?(?:of\s|de\s|d[’']|ב)?{name}(?:,?\s(?:del?\s)?{_YEAR}(?:\s[грr]\.)?)?",
        rf"{_START}(?P<day>\d\d?)-{name}-(?P<year>\d{{4}}|\d\d)(?!\d)",
        rf"{name}\s(?:the\s)?{_DAY}(?:,?\s{_YEAR})?",
        rf"{_START}{_YEAR}\.?\s{name}\s{_DAY}",
    )
    return [re.compile(weekday + pattern, re.IGNORECASE) for pattern in (*_IN_FIGURES, *by_name)]
