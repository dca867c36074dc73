"""The size in a title or a query, such as "1 kg" or "pack of 6"."""

import re
from functools import cache
from typing import NamedTuple

from tapwright.language import words

_UNITS = {"g": ("g", 1), "kg": ("g", 1000), "mg": ("g", 0.001), "lb": ("oz", 16), "oz": ("oz", 1)}
_UNITS |= {"ml": ("ml", 1), "cl": ("ml", 10), "l": ("ml", 1000), "pcs": ("pcs", 1), "dozen": ("pcs", 12)}
_UNITS |= {"pint": ("pint", 1), "gallon": ("pint", 8)}


class Size(NamedTuple):
    amount: float
    unit: str


@cache
def size_pattern() -> re.Pattern[str]:
    units = "|".join(map(re.escape, sorted(words.phrases("unit"), key=len, reverse=True)))
    return re.compile(rf"(?<![\w.,])(\d+(?:[.,]\d+)?)\s?-?({units})\b\.?|\bpack of (\d+)\b", re.IGNORECASE)


def sizes_in(text: str) -> list[Size]:
    found = []
    for amount, spelling, pieces in size_pattern().findall(words.tidy(text)):
        name = next((name for name in _UNITS if words.fold(spelling) in words.group("unit", name)), "pcs")
        unit, factor = _UNITS[name]
        is_thousands = re.fullmatch(r"[1-9]\d?[.,]\d{3}", amount) and factor == 1
        number = re.sub("[.,]", "", amount) if is_thousands else (amount or pieces).replace(",", ".")
        found.append(Size(round(float(number) * factor, 3), unit))
    return found


def without_size(text: str) -> str:
    rest = " ".join(size_pattern().sub(" ", text).split())
    return rest.strip(" ,-").removeprefix("of ").replace("( )", "").strip()
