"""Finds numbers that are written in figures, each with its currency or its unit."""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from tapwright.language import words
from tapwright.language.phrases import any_of
from tapwright.language.values import locales
from tapwright.language.values.readings import Meanings, Reading, ValueKind


class Unit(NamedTuple):
    base: str
    size: int = 1
    """How many of its base it is."""
    cldr_name: str = ""


SECONDS = "s"
UNITS = {
    "g": Unit("g", 1, "mass-gram"),
    "kg": Unit("g", 1000, "mass-kilogram"),
    "ml": Unit("ml", 1, "volume-milliliter"),
    "cl": Unit("ml", 10),
    "l": Unit("ml", 1000, "volume-liter"),
    "mm": Unit("mm"),
    "cm": Unit("mm", 10, "length-centimeter"),
    "m": Unit("mm", 1000, "length-meter"),
    "km": Unit("mm", 1_000_000, "length-kilometer"),
    "s": Unit(SECONDS, 1, "duration-second"),
    "min": Unit(SECONDS, 60, "duration-minute"),
    "h": Unit(SECONDS, 3600, "duration-hour"),
    "day": Unit(SECONDS, 86400, "duration-day"),
}
"""The units that convert. Any other unit in the vocabulary equals only itself."""

_MARKS = str.maketrans({"٫": ".", "．": ".", **dict.fromkeys(words.GROUP_MARKS)})
_OTHER_SIGNS = {"rs": "₹", "元": "¥", "円": "¥", "￥": "¥", "원": "₩", "руб": "₽", "tl": "₺", "us$": "$", "zł": "pln"}


def find_numbers(text: str, locale: str) -> Iterator[Reading]:
    if not re.search(r"\d", text):
        return
    for found in _pattern(locale).finditer(text):
        meanings = _read_figures(found["figures"] or found["price"], locale, bool(found["minus"] or found["owed"]))
        currency = (found["before"] or found["after"] or "").lower().rstrip(".")
        unit = _unit_names(locale).get((found["unit"] or "").lower(), "")
        if meanings == (None, None):
            continue
        if currency:
            yield Reading(found.span(), ValueKind.AMOUNT, meanings, _OTHER_SIGNS.get(currency, currency))
        elif unit:
            is_a_duration = unit_of(unit).base == SECONDS
            yield Reading(found.span(), ValueKind.DURATION if is_a_duration else ValueKind.QUANTITY, meanings, unit)
        else:
            yield Reading(found.span(), ValueKind.NUMBER, meanings)


def unit_of(name: str) -> Unit:
    return UNITS.get(name, Unit(name))


def _read_figures(written: str, locale: str, is_negative: bool) -> Meanings:
    """Reads figures with a decimal point and with a decimal comma. Only a locale can settle "1,250"."""
    plain = written.translate(_MARKS)
    if re.fullmatch(r"0\d{2,}", plain):  # a code, whose zeros matter
        return None, None
    plain = f"-{plain}" if is_negative else plain
    with_point, with_comma = _read_with(plain, ".", ","), _read_with(plain, ",", ".")
    if None in (with_point, with_comma) or with_point == with_comma:
        return with_point, with_comma
    mark = "." if "٫" in written else locales.decimal_mark(locale)
    return (with_comma if mark == "," else with_point), (with_point if mark == "." else with_comma)


def _read_with(plain: str, point: str, grouping: str) -> Decimal | None:
    # Babel's strict parse_decimal refuses "1,23,456" and "4.50", and its lenient one reads "12,50" as 1250.
    whole = rf"\d*|(?!0)\d{{1,3}}(?:[{grouping}]\d{{2,3}})*[{grouping}]\d{{3}}"
    if not re.fullmatch(rf"-?(?:{whole})(?:[{point}]\d+)?", plain):
        return None
    return Decimal(plain.replace(grouping, "").replace(point, "."))


@cache
def _unit_names(locale: str) -> dict[str, str]:
    vocabulary = {**words.named_groups("unit"), **words.named_groups("measure")}
    own = {unit: locales.unit_names(locale, about.cldr_name) for unit, about in UNITS.items() if about.cldr_name}
    return {name: unit for table in (vocabulary, own) for unit, names in table.items() for name in names}


@cache
def _pattern(locale: str) -> re.Pattern[str]:
    letter = words.SPACED_LETTER
    return re.compile(
        rf"""(?P<minus>(?<![\w.])[-−–])?
        (?: (?P<before>{words.CURRENCY})\s?(?P<owed>[-−])?(?P<price>{words.FIGURES_AFTER_CURRENCY})
          | (?<!{letter})(?P<figures>{words.FIGURES})
            (?: \s?(?P<after>{words.CURRENCY})(?!\d) | [\s-]?(?P<unit>{any_of(_unit_names(locale))})(?!{letter}) )?
        )(?!(?<=\d){letter})""",
        re.IGNORECASE | re.VERBOSE,
    )
