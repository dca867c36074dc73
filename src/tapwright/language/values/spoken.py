"""Finds the values that are given in words, such as "twenty five", "half past six", "tomorrow" and "三"."""

import re
from collections.abc import Callable, Iterator
from datetime import date, time
from decimal import Decimal
from functools import cache

from tapwright.language.slots import Either
from tapwright.language.values.durations import DURATION, read_duration
from tapwright.language.values.numbers import SECONDS
from tapwright.language.values.numerals import HAN_NUMBER, IN_WORDS, in_digits
from tapwright.language.values.readings import Meaning, Meanings, Reading, ValueKind
from tapwright.language.values.spoken_dates import DATE_IN_WORDS, WEEKDAY, read_date
from tapwright.language.values.spoken_times import TIME, read_time

_SIGN_OF_A_TIME = r"(?i)(?<![a-z])[ap]\.?m\b|\dh\d|noon|mid|clock|past|quarter|morning|evening|night"
"""Without one, "7" or "5 to 7" is no time."""


def find_spoken(text: str) -> Iterator[Reading]:
    for found in _pattern(DATE_IN_WORDS).finditer(text):
        is_a_name = re.fullmatch(WEEKDAY, found[0], re.IGNORECASE)  # a weekday may recur, and "Sun" may shine
        if not is_a_name and (day := read_date(found[0], date.today())):
            yield Reading(found.span(), ValueKind.DATE, _meanings(day, date.fromisoformat))
    for found in _pattern(TIME).finditer(text):
        if re.search(_SIGN_OF_A_TIME, found[0]) and (clock := read_time(found[0], is_24_hour=True)):
            yield Reading(found.span(), ValueKind.TIME, _meanings(clock, time.fromisoformat))
    for found in _pattern(DURATION).finditer(text):
        if seconds := read_duration(found[0]):
            yield Reading(found.span(), ValueKind.DURATION, _meanings(seconds, Decimal), SECONDS)
    for found in (*_pattern(IN_WORDS).finditer(text), *re.finditer(HAN_NUMBER, text)):
        if digits := in_digits(found[0]):
            yield Reading(found.span(), ValueKind.NUMBER, _meanings(digits, Decimal))


def _meanings(said: str | Either, read: Callable[[str], Meaning]) -> Meanings:
    one, other = said if isinstance(said, Either) else (said, said)
    return read(one), read(other)


@cache
def _pattern(said: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w:])(?<!\d[.,])(?:{said})(?![\w:]|-[a-z])", re.IGNORECASE)
