"""Compares texts as the values that they stand for: "06:20" is "6:20", and "12,50" is not 1250."""

import contextlib
import re
from datetime import datetime
from decimal import Decimal

from tapwright.language import words

_NUMBER = re.compile(r"[^\d\s.,-]{0,4}\s?(?P<number>-?\d[\d.,]*)\s?[^\d.,]{0,6}")
_PLAIN_NUMBER = re.compile(r"\d{1,12}(?:[.,]\d{1,2})?")
_FORMATTED_NUMBER = re.compile(r"(?<![\d.,:])\d{1,12}(?:,\d{3})*(?:[.,]\d\d?|,\d{3})(?![.,:]?\d)")
_TIME = re.compile(r"\d\d?:\d\d")
_DATE = re.compile(r"\d{1,4}([/.-])\d\d?\1\d{1,4}|(?=.*\d{4})(?=.*[a-z]{3})[\w ,.]{10,24}")
_MAX_LENGTH = 40


def same_value(one: str, other: str) -> bool:
    """Whether two texts are the same words, or the same number, time or date."""
    one, other = words.fold(one), words.fold(other)
    if one == other:
        return True
    if max(len(one), len(other)) > _MAX_LENGTH:
        return False
    is_same_number = bool(numbers_in(one) & numbers_in(other)) and not _have_other_units(one, other)
    return is_same_number or bool(_moments_in(one) & _moments_in(other))


def _have_other_units(one: str, other: str) -> bool:
    """Whether two numbers have different words on the same side, as "5 kg" and "5 lb" have. A bare one has none."""
    sides = ([part.strip(" .") for part in re.split(r"-?\d[\d.,]*", text)] for text in (one, other))
    return any(not (a.startswith(b) or b.startswith(a)) for a, b in zip(*sides, strict=False))


def numbers_in(text: str) -> set[Decimal]:
    """Reads a number, with or without a unit. "1,250" has two readings, since a comma may be a decimal one."""
    found = _NUMBER.fullmatch(text)
    written = found["number"].rstrip(".,") if found else ""
    readings = set()
    for point, grouping in (".", ","), (",", "."):
        shape = rf"-?(\d+|\d{{1,3}}(?:[{grouping}]\d\d\d?)*[{grouping}]\d{{3}})(?:[{point}]\d+)?"
        if re.fullmatch(shape, written, re.ASCII):
            readings.add(Decimal(written.replace(grouping, "").replace(point, ".")))
    return readings


def is_another_spelling(name: str, label: str) -> bool:
    """Whether two folded texts write one value in two ways, as "4.50" and "4.5" do, or "sat" and "saturday"."""
    if _PLAIN_NUMBER.fullmatch(label):
        return bool(_FORMATTED_NUMBER.fullmatch(name) and numbers_in(name) & numbers_in(label))
    return any(label in names and name in names for names in words.groups("same_name"))


def has_spellings(label: str) -> bool:
    return label in words.phrases("same_name") or bool(_PLAIN_NUMBER.fullmatch(label))


def holds_number(text: str, number: str) -> bool:
    """Whether a text has the number in it with other decimals or with its thousands marked, as "$1,200.00" has 1200."""
    if not _PLAIN_NUMBER.fullmatch(number):
        return False
    return any(numbers_in(written) & numbers_in(number) for written in _FORMATTED_NUMBER.findall(text))


def has_time(text: str) -> bool:
    return ":" in text and bool(_TIME.search(text))


def with_plain_times(text: str) -> str:
    """Writes each time in a folded text one way: with no leading zero, and with a space before am or pm."""
    text = re.sub(r"(?<![\d:])0(?=\d:\d\d)", "", text)
    return re.sub(r"(?<=:\d\d) ?([ap])\.?m\b\.?", r" \1m", text)


def _moments_in(text: str) -> set[datetime]:
    """Reads a date or a time. A date such as 03/04/2027 has two readings."""
    if not (_TIME.match(text) or _DATE.fullmatch(text)):
        return set()
    from dateutil import parser

    readings = set()
    is_iso = bool(re.match(r"\d{4}", text))
    for is_day_first in {False, not is_iso}:
        with contextlib.suppress(ValueError, OverflowError):
            readings.add(parser.parse(text, default=datetime(2000, 1, 1), dayfirst=is_day_first, ignoretz=True))
    return readings
