"""Dates and days of the week as people say them. A date's value is in ISO form."""

import contextlib
import re
from datetime import date, datetime, timedelta

from tapwright.language import words
from tapwright.language.numerals import NUMBER, UNITS, whole_number
from tapwright.language.slots import Either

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
_BY_NAME = rf"(?:{MONTH}\.? (?:the )?{_DAY}|(?:the )?{_DAY} (?:of )?{MONTH})(?:,? [12][0-9]{{3}})?"
_BY_WEEKDAY = rf"(?:(?:this coming|this|next|last) )?{WEEKDAY}"
_BY_DISTANCE = rf"in (?:{NUMBER}|a) (?:day|week|month)s?|(?:{NUMBER}|a) (?:day|week|month)s? (?:ago|from (?:now|today))"
DATE = "|".join(
    [
        r"[0-9]{4}-[0-9]{2}-[0-9]{2}|[0-9]{1,2}[/.-][0-9]{1,2}[/.-](?:[0-9]{4}|[0-9]{2})",
        rf"(?:{WEEKDAY},? )?{_BY_NAME}",
        "(?:the )?day (?:after tomorrow|before yesterday)|today|tomorrow|yesterday",
        _BY_WEEKDAY,
        _BY_DISTANCE,
    ]
)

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
    said = words.fold(said).removeprefix("the ")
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
    from dateutil import parser
    from number_parser.parser import parse_ordinal

    said = re.sub(_NTH_IN_WORDS, lambda nth: str(parse_ordinal(nth[0], language="en")), said.replace("the ", ""))
    is_in_figures = bool(re.match(r"\d\d?[/.-]", said))
    orders = [False] if not is_in_figures else [False, True] if is_day_first is None else [is_day_first]
    years = [today.year - 1, today.year, today.year + 1]
    days = []
    for order, year in ((order, year) for order in orders for year in years):
        with contextlib.suppress(ValueError, OverflowError):
            days.append(parser.parse(said, default=datetime(year, 1, 1), dayfirst=order).date())
    if weekday := re.match(WEEKDAY, said):
        days = [day for day in days if WEEK[day.weekday()] == weekday[0][:3]]
    if is_in_figures or re.search(r"\d{4}", said):
        return days
    # With no year it is the next such day, unless one has only just gone by.
    candidates = [day for day in days if day >= today - _RECENT]
    return candidates[: 2 if any(day < today for day in candidates) else 1]
