"""The `Value` type."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, time
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from tapwright.language import words
from tapwright.language.values import locales
from tapwright.language.values.datetimes import CLOCK, LEAP_YEAR, find_dates, find_times, with_plain_times
from tapwright.language.values.no_choice import NO_CHOICE, is_no_choice
from tapwright.language.values.numbers import SECONDS, find_numbers, unit_of
from tapwright.language.values.readings import Meaning, Meanings, Reading, ValueKind, agree
from tapwright.language.values.spoken import find_spoken

_NUMERIC = (ValueKind.NUMBER, ValueKind.AMOUNT, ValueKind.QUANTITY, ValueKind.DURATION)
_MAX_LENGTH = 80
"""A longer text is never one typed value."""


@dataclass(frozen=True, slots=True)
class Value:
    """A text with what it stands for. A locale is a tag such as "de-CH", and is empty where it is not known."""

    text: str
    kind: ValueKind = ValueKind.TEXT
    meanings: Meanings = (None, None)
    unit: str = ""
    """Its currency, or its unit of measure."""
    has_year: bool = True
    locale: str = ""

    @staticmethod
    def parse(text: str, locale: str = "") -> "Value":
        """Reads a whole text as one value. Whatever is nothing more exact is of the kind `TEXT`."""
        return _parse(words.tidy(text), locale)

    @staticmethod
    def of(meaning: date | time) -> "Value":
        return Value.parse(meaning.isoformat())

    @property
    def meaning(self) -> Meaning | None:
        """The likelier meaning. Money seldom has three decimals, so "1.250 €" is over a thousand."""
        possible = [meaning for meaning in self.meanings if meaning is not None]
        if self.kind is ValueKind.AMOUNT:
            return max((meaning for meaning in possible if isinstance(meaning, Decimal)), key=abs)
        return next(iter(possible), None)

    @property
    def number(self) -> Decimal | None:
        """The number in a number, an amount, a quantity or a duration, counted in its own unit."""
        return meaning if isinstance(meaning := self.meaning, Decimal) else None

    @property
    def is_ambiguous(self) -> bool:
        return len(set(self.meanings) - {None}) > 1

    def equals(self, text: str, locale: str | None = None) -> bool:
        """True if a whole text is this value, in any format. The text's locale is the value's unless it is given."""
        other = Value.parse(text, self.locale if locale is None else locale)
        if self.kind is ValueKind.TEXT or words.fold(self.text) == words.fold(text):
            return _plainly(text) in _spellings(self.text)
        for duration, clock in (self, other), (other, self):
            if duration.kind is ValueKind.DURATION and re.fullmatch(CLOCK, clock.text):
                return any(map(duration.is_same, clocks_as_durations(clock.text)))
        return self.is_same(other)

    def is_in(self, text: str, locale: str | None = None) -> bool:
        """True if a text holds this value: as whole words, or as the same number, time or date in any format."""
        locale = self.locale if locale is None else locale
        is_in_words = self.kind is ValueKind.TEXT or not re.search(r"\d", self.text)
        if is_in_words and any(words.has_words(_plainly(text), spelling) for spelling in _spellings(self.text)):
            return True
        return any(map(self.is_same, self._candidates_in(words.tidy(text), locale)))

    def is_owed_in(self, text: str) -> bool:
        """True if a text has this number as a negative sum of money, as a ledger shows an expense."""
        if self.kind is not ValueKind.NUMBER:
            return False
        sums = (found for found in numbers_in(words.tidy(text), self.locale) if found.kind is ValueKind.AMOUNT)
        return any(found.number == -(self.number or 0) for found in sums)

    def is_same(self, other: "Value") -> bool:
        """True if two typed values mean the same. A bare number is the same as that number of anything."""
        if self.kind in _NUMERIC and other.kind in _NUMERIC and ValueKind.NUMBER in (self.kind, other.kind):
            return agree(self.meanings, other.meanings)
        if self.kind is not other.kind:
            return False
        if self.kind is ValueKind.AMOUNT:
            return agree(self.meanings, other.meanings) and _is_one_currency(self.unit, other.unit)
        if self.kind is ValueKind.DATE and not (self.has_year and other.has_year):
            return agree(_without_year(self.meanings), _without_year(other.meanings))
        is_one_measure = unit_of(self.unit).base == unit_of(other.unit).base
        return is_one_measure and agree(self._in_base_units(), other._in_base_units())

    def on_one_scale_with(self, other: "Value") -> tuple[Meaning, Meaning] | None:
        """Gives both meanings in a form that can be ordered, or None if they are not of one kind."""
        one, two = self.meaning, other.meaning
        if isinstance(one, Decimal) and isinstance(two, Decimal):
            if ValueKind.NUMBER in (self.kind, other.kind):
                return one, two
            if self.kind is other.kind is ValueKind.AMOUNT:
                return (one, two) if _is_one_currency(self.unit, other.unit) else None
            mine, theirs = unit_of(self.unit), unit_of(other.unit)
            return (one * mine.size, two * theirs.size) if mine.base == theirs.base else None
        is_sure = self.kind is other.kind and not (self.is_ambiguous or other.is_ambiguous)
        if not (is_sure and isinstance(one, date | time) and isinstance(two, date | time)):
            return None
        return (one, two) if self.has_year == other.has_year else None

    def written(self, locale: str = "") -> str:
        """Writes it to be typed: a number with the locale's decimal mark, a date in ISO form, and a time as HH:MM."""
        meaning = self.meaning
        if isinstance(meaning, Decimal):
            return f"{meaning:f}".replace(".", locales.decimal_mark(locale) or ".")
        if isinstance(meaning, time):
            return meaning.isoformat("seconds" if meaning.second else "minutes")
        return meaning.isoformat() if isinstance(meaning, date) and self.has_year else self.text

    def _candidates_in(self, text: str, locale: str) -> Iterator["Value"]:
        if self.kind in _NUMERIC:  # in figures, even where they are part of a date
            yield from numbers_in(text, locale)
        if self.kind is ValueKind.DURATION:
            yield from clocks_as_durations(text)
        if self.kind is ValueKind.TIME:  # even where it could be a number, as 19.05 could
            yield from (_value(text, reading, locale) for reading in find_times(text, locale))
        if self.kind in (ValueKind.DATE, ValueKind.TIME, ValueKind.DURATION):
            yield from (found.value for found in find_values(text, locale) if found.value.kind is self.kind)

    def _in_base_units(self) -> Meanings:
        size = unit_of(self.unit).size
        one, other = (meaning * size if isinstance(meaning, Decimal) else meaning for meaning in self.meanings)
        return one, other


class FoundValue(NamedTuple):
    value: Value
    span: tuple[int, int]


@lru_cache(maxsize=4096)
def find_values(text: str, locale: str = "") -> tuple[FoundValue, ...]:
    """Lists the typed values of a text, in order. Where two overlap, the longer is kept."""
    readings = [*find_dates(text, locale), *find_numbers(text, locale), *find_times(text, locale), *find_spoken(text)]
    kept: list[Reading] = []
    is_taken = bytearray(len(text))
    for reading in sorted(readings, key=lambda reading: reading.span[0] - reading.span[1]):
        start, end = reading.span
        if not any(is_taken[start:end]):
            is_taken[start:end] = [True] * (end - start)
            kept.append(reading)
    kept.sort(key=lambda reading: reading.span)
    return tuple(FoundValue(_value(text, reading, locale), reading.span) for reading in kept)


def numbers_in(text: str, locale: str = "") -> list[Value]:
    """Lists the numbers that a text has in figures, with their units. A date's day and year are among them."""
    return [_value(text, reading, locale) for reading in find_numbers(text, locale)]


def same_value(one: str, other: str, locale: str = "") -> bool:
    """True if two texts are the same words, or the same number, time or date."""
    return is_no_choice(one) if other == NO_CHOICE else Value.parse(one, locale).equals(other)


def total_of(values: Sequence[Value]) -> Decimal:
    return sum(side_by_side(values), Decimal())


def side_by_side(values: Sequence[Value]) -> list[Decimal]:
    """Reads numbers that were written together, so that "30,00" shows how "1.250" is to be read."""
    columns = list(zip(*(value.meanings for value in values), strict=True))
    consistent = [column for column in columns if None not in column]
    numbers: Iterable[Meaning | None] = consistent[0] if len(consistent) == 1 else (value.number for value in values)
    return [number for number in numbers if isinstance(number, Decimal)]


def clocks_as_durations(text: str) -> Iterator[Value]:
    """Reads "1:30:00" as a length of time, and "1:30" as either 90 seconds or 90 minutes."""
    for found in re.finditer(CLOCK, text):
        count = Decimal(found["hour"]) * 60 + Decimal(found["minute"])
        lengths = [count * 60 + Decimal(found["second"])] if found["second"] else [count, count * 60]
        yield from (Value(found[0], ValueKind.DURATION, (length, length), SECONDS) for length in lengths)


@lru_cache(maxsize=4096)
def _parse(text: str, locale: str) -> Value:
    for answer, meaning in ("yes", True), ("no", False):
        if words.fold(text) in words.group("yes_or_no", answer):
            return Value(text, ValueKind.YES_OR_NO, (meaning, meaning), locale=locale)
    found = find_values(text, locale) if len(text) <= _MAX_LENGTH else ()
    if len(found) == 1 and not text[: found[0].span[0]].strip("+") and not text[found[0].span[1] :].strip("."):
        value = found[0].value
        return Value(text, value.kind, value.meanings, value.unit, value.has_year, locale)
    return Value(text, locale=locale)


def _value(text: str, reading: Reading, locale: str) -> Value:
    return Value(text[slice(*reading.span)], reading.kind, reading.meanings, reading.unit, reading.has_year, locale)


def _plainly(text: str) -> str:
    folded = words.fold(text)
    return with_plain_times(folded) if ":" in folded else folded


def _spellings(text: str) -> frozenset[str]:
    """Lists the ways to write a text: "Sat" is also "Saturday"."""
    plain = _plainly(text)
    return next((names for names in words.groups("same_name") if plain in names), frozenset({plain}))


def _without_year(meanings: Meanings) -> Meanings:
    one, other = (day.replace(year=LEAP_YEAR) if isinstance(day, date) else None for day in meanings)
    return one, other


def _is_one_currency(one: str, other: str) -> bool:
    return one == other or one in locales.currency_signs(other) or other in locales.currency_signs(one)
