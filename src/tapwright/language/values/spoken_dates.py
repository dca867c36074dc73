"""Dates and days of the week as people say them. A date's value is in ISO form."""

import contextlib
import re
from datetime import date, timedelta

from tapwright.language import words
from tapwright.language.slots import Either
from tapwright.language.values.datetimes import find_dates
from tapwright.language.values.numerals import NUMBER, UNITS, whole_number

WEEK = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
WEEKDAY = "(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|mon|tues?|wed|thur?s?|fri|sat|sun)"
MONTH = (
    "(?:january|february|march|april|may|june|july|august|september|october|november|december"
    "|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)"
)

_NEAR = {"today": 0, "tomorrow": 1, "yesterday": -1, "day after tomorrow": 2, "day before yesterday": -2}
_NTH_IN_WORDS = (
    "(?:(?:twenty|thirty)[ -])?"
    rf"(?:first|second|third|fifth|eighth|ninth|twelfth|(?:{UNITS}|ten|eleven|[a-z]+teen|twentie|thirtie)th)"
)
_DAY = rf"(?:[0-3]?[0-9](?:st|nd|rd|th)?|{_NTH_IN_WORDS})"
_BY_NAME = rf"(?:{WEEKDAY},? )?(?:{MONTH}\.? (?:the )?{{0}}|(?:the )?{{0}} (?:of )?{MONTH})(?:,? [12][0-9][0-9][0-9])?"
_BY_WEEKDAY = rf"(?:(?:this coming|this|next|last) )?{WEEKDAY}"
_BY_DISTANCE = rf"in (?:{NUMBER}|a) (?:day|week|month)s?|(?:{NUMBER}|a) (?:day|week|month)s? (?:ago|from (?:now|today))"
_BY_NEARNESS = "(?:the )?day (?:after tomorrow|before yesterday)|today|tomorrow|yesterday"
_IN_FIGURES = r"\d{4}[/.年-]\d\d?[/.月-]\d\d?日?|\d\d?月\d\d?[日号]|\d\d?[/.-]\d\d?[/.-](?:\d{4}|\d\d)"
_IN_ANY_LANGUAGE = rf"\d\d?\.? (?:de )?[^\W\d]{{3,}}\.? (?:de )?[12]\d{{3}}|\d\d?-{MONTH}-(?:\d{{4}}|\d\d)"
DATE_IN_WORDS = "|".join([_BY_NAME.format(_NTH_IN_WORDS), _BY_NEARNESS, _BY_WEEKDAY, _BY_DISTANCE])
DATE = "|".join([_IN_FIGURES, _BY_NAME.format(_DAY), _IN_ANY_LANGUAGE, _BY_NEARNESS, _BY_WEEKDAY, _BY_DISTANCE])

_SPANS = {
    "weekday": WEEK[:5],
    "workday": WEEK[:5],
    "weekend": WEEK[5:],
    "every day": WEEK,
    "everyday": WEEK,
    "daily": WEEK,
}
_RANGE = re.compile(rf"({WEEKDAY})s?(?: (?:to|through|thru|till|until) | ?[-–] ?)({WEEKDAY})s?", re.IGNORECASE)
DAYS = rf"{WEEKDAY}s?(?: (?:to|through|thru|till|until) | ?[-–] ?){WEEKDAY}s?|(?:{'|'.join(_SPANS)})s?|(?<=every )day"
"""Several days of the week, named at once."""
_RECENT = timedelta(days=90)


def read_date(said: str, today: date, is_day_first: bool | None = None) -> str | Either | None:
    """Reads a date. `is_day_first` says how to take 03/04/2027, which otherwise has two readings."""
    said = words.tidy(said).lower().removeprefix("the ")
    if said in _NEAR:
        days = [today + timedelta(days=_NEAR[said])]
    elif re.fullmatch(_BY_WEEKDAY, said):
        days = _by_weekday(said, today)
    elif re.fullmatch(_BY_DISTANCE, said):
        days = _by_distance(said, today)
    else:
        days = _by_calendar(said, today, is_day_first)
    found = list(dict.fromkeys(day.isoformat() for day in days))
    return Either(*found) if len(found) == 2 else next(iter(found), None)


def with_days_spelled_out(said: str) -> str:
    """Writes "weekdays" or "Monday to Friday" as each of those days."""

    def each_day(found: re.Match[str]) -> str:
        if ends := _RANGE.fullmatch(found[0]):
            first, last = (WEEK.index(end[:3]) for end in ends.groups())
            return " ".join(WEEK[(first + step) % 7] for step in range((last - first) % 7 + 1))
        return " ".join(_SPANS.get(found[0].removesuffix("s"), WEEK))

    return re.sub(rf"\b(?:{DAYS}|day)\b", each_day, words.fold(said))


def _by_weekday(said: str, today: date) -> list[date]:
    ahead = (WEEK.index(said.split()[-1][:3]) - today.weekday()) % 7
    coming, week = today + timedelta(days=ahead), timedelta(days=7)
    if said.startswith("last"):
        return [coming - week]
    if said.startswith("next"):
        is_this_week = coming.weekday() > today.weekday()
        return [coming + week, coming] if is_this_week else [coming if ahead else coming + week]
    return [coming] if ahead or said.startswith("this") else [coming + week, coming]


def _by_distance(said: str, today: date) -> list[date]:
    from dateutil.relativedelta import relativedelta

    count, unit = re.findall(r"^(?:in )?(.+?) (day|week|month)", said)[0]
    number = (whole_number(count) or 0) * (-1 if said.endswith("ago") else 1)
    step = {"day": relativedelta(days=1), "week": relativedelta(weeks=1), "month": relativedelta(months=1)}[unit]
    return [today + step * number] if 0 < abs(number) < 10_000 else []


def _by_calendar(said: str, today: date, is_day_first: bool | None) -> list[date]:
    said = re.sub(_NTH_IN_WORDS, _nth_in_figures, said.replace("the ", ""))
    locale = {None: "", True: "en-GB", False: "en-US"}[is_day_first]
    found = next((reading for reading in find_dates(said, locale) if reading.span == (0, len(said))), None)
    if found is None:
        return []
    days = [day for day in found.meanings if isinstance(day, date)]
    if not found.has_year:
        days = _in_years_round(today, days[0])
    if weekday := re.match(WEEKDAY, said):
        days = [day for day in days if WEEK[day.weekday()] == weekday[0][:3]]
    if found.has_year:
        return days
    # With no year it is the next such day, unless one has only just gone by.
    candidates = [day for day in days if day >= today - _RECENT]
    return candidates[: 2 if any(day < today for day in candidates) else 1]


def _nth_in_figures(nth: re.Match[str]) -> str:
    from number_parser.parser import parse_ordinal  # few tasks need it

    return str(parse_ordinal(nth[0], language="en"))


def _in_years_round(today: date, day: date) -> list[date]:
    days = []
    for year in today.year - 1, today.year, today.year + 1:
        with contextlib.suppress(ValueError):  # 29 February
            days.append(day.replace(year=year))
    return days
