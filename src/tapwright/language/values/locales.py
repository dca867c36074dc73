"""Facts about a locale, from Babel's copy of the Unicode CLDR. Babel is loaded only when a text needs one of them."""

import re
from datetime import datetime
from functools import cache
from typing import TYPE_CHECKING

from tapwright.language import words

if TYPE_CHECKING:
    from babel import Locale

MONTHS = tuple("january february march april may june july august september october november december".split())  # noqa: SIM905
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")

ANY_LANGUAGE = "*"
"""Stands for the languages below, whose names of months are tried where the locale gives none that fits."""
_WIDELY_USED = "ar bg bn ca cs da de el es fa fi fr he hi hr hu id it ms nb nl pl pt ro ru sk sv th tr uk vi"


@cache
def _load(locale: str) -> "Locale | None":
    """Loads a tag such as "de-CH" or "pt_BR". A region that CLDR lacks falls back to the language."""
    if not locale:
        return None
    from babel import Locale, UnknownLocaleError

    parts = re.split("[-_]", locale)
    try:
        return Locale.parse("_".join(parts))
    except (ValueError, UnknownLocaleError):
        return _load("_".join(parts[:-1]))


def _foreign(locale: str) -> "list[Locale]":
    """Lists the locales whose names are known besides the English ones, which need no Babel."""
    tags = _WIDELY_USED.split() if locale == ANY_LANGUAGE else [locale]
    return [known for tag in tags if not re.match(r"(?i)en(?![a-z])", tag) and (known := _load(tag))]


def decimal_mark(locale: str) -> str:
    """Returns "." or ",", or nothing if the locale is unknown."""
    known = _load(locale)
    return str(known.number_symbols["latn"]["decimal"]) if known else ""


def date_order(locale: str) -> str:
    """Returns "dmy", "mdy" or "ymd". It is empty if the locale is unknown, or is plain "en", whose regions disagree."""
    known = _load(locale) if locale.lower() != "en" else None
    return "".join(sorted("dmy", key=known.date_formats["short"].pattern.lower().index)) if known else ""


def date_field(when: datetime, field: str, locale: str) -> str:
    """Writes one part of a date by Unicode's name for it, such as "MMM". An unknown locale gives English."""
    from babel.dates import format_datetime

    return format_datetime(when, field, locale=_load(locale) or "en")


def has_dotted_clock(locale: str) -> bool:
    """True if the locale writes 19:05 as 19.05."""
    return any(".mm" in known.time_formats["short"].pattern for known in _foreign(locale))


@cache
def month_names(locale: str) -> dict[str, tuple[int, ...]]:
    """Maps each name of a month to its number. Languages can disagree: "listopad" is October in Croatia only."""
    named = [(name, number) for number, month in enumerate(MONTHS, 1) for name in (month, month[:3])]
    named.append(("sept", 9))
    for known in _foreign(locale):
        tables = (known.months[use][width] for use in ("format", "stand-alone") for width in ("wide", "abbreviated"))
        named += [(name.lower().rstrip("."), number) for table in tables for number, name in table.items()]
    names: dict[str, tuple[int, ...]] = {}
    for name, number in dict.fromkeys(named):
        if name[0].isalpha():
            names[name] = (*names.get(name, ()), number)
    return names


@cache
def weekday_names(locale: str) -> frozenset[str]:
    tables = (known.days["format"][width] for known in _foreign(locale) for width in ("wide", "abbreviated"))
    foreign = (name.lower().rstrip(".") for table in tables for name in table.values())
    return frozenset({*WEEKDAYS, *(day[:length] for day in WEEKDAYS for length in (3, 4, 5)), *foreign})


@cache
def half_day_names(locale: str) -> dict[str, int]:
    """Maps the locale's own words for AM and PM to the hours that they add."""
    tables = [known.day_periods["format"]["abbreviated"] for known in _foreign(locale)]
    return {words.tidy(table[half]).lower(): hours for table in tables for half, hours in (("am", 0), ("pm", 12))}


@cache
def unit_names(locale: str, unit: str) -> frozenset[str]:
    """Lists the locale's own words for a unit of CLDR's, such as "Minuten" and "Min" for "duration-minute"."""
    if not _foreign(locale):
        return frozenset()
    from babel.units import format_unit

    written = [
        format_unit(count, unit, length, locale=known)
        for known in _foreign(locale)
        for count in (1, 2, 5)  # some languages have a form for each
        for length in ("long", "short")
    ]
    return frozenset(words.tidy(re.sub(r"\d", "", text)).lower().rstrip(".") for text in written) - {""}


@cache
def currency_signs(currency: str) -> frozenset[str]:
    """Lists the ways to write a currency that is given by its code or its sign: "cad" is also "$"."""
    if not re.fullmatch("[a-z]{3}", currency):
        return frozenset({currency})
    from babel.numbers import get_currency_symbol

    sign = get_currency_symbol(currency.upper(), "en")
    return frozenset({currency, sign[-1]} if not sign[-1].isalpha() else {currency})
