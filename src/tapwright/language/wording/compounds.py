"""Takes the slots that a lesson entered part by part, as in "{hour}:{minute} {am_pm}", for one value."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial

from tapwright.language import Slot, SlotKind, Values, words
from tapwright.language.values.durations import SECONDS, UNIT

_CLOCK = re.compile(
    r"\{(?P<hour>\w+)\}(?:[:.](?:\{(?P<minute>\w+)\}|(?P<fixed_minute>\d\d)))?"
    r"(?: ?(?:\{(?P<half>\w+)\}|(?P<fixed_half>[ap])\.?m\b\.?))?",
    re.IGNORECASE,
)
_LENGTH = re.compile(rf"\{{(\w+)\}}[ -]({UNIT})\b", re.IGNORECASE)
_LENGTHS = re.compile(rf"{_LENGTH.pattern}(?:,? (?:and )?{_LENGTH.pattern})*", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Compound:
    kind: SlotKind
    text: str
    """As it stands in the phrase."""
    split: Callable[[str], Values | None]
    """Gives the parts of a value, or None if the routine could not enter it."""


def compounds_in(phrase: str, slots: Mapping[str, Slot]) -> Iterator[Compound]:
    numbers = {name for name, slot in slots.items() if slot.kind is SlotKind.NUMBER}
    for found in _CLOCK.finditer(phrase):
        halves = {words.fold(option)[0]: option for option in slots[found["half"]].options} if found["half"] else {}
        if halves.keys() != {"a", "p"} or not all(words.equals(option, "same_name") for option in halves.values()):
            halves = {}
            found = _CLOCK.fullmatch(found[0].removesuffix(f"{{{found['half']}}}").rstrip()) or found
        has_a_meridiem = bool(halves or found["fixed_half"])
        if {found["hour"], found["minute"] or found["hour"]} <= numbers and (has_a_meridiem or ":" in found[0]):
            yield Compound(SlotKind.TIME, found[0], partial(_clock_parts, found, halves))
    for found in _LENGTHS.finditer(phrase):
        units = {name: SECONDS[unit[0].lower()] for name, unit in _LENGTH.findall(found[0])}
        if numbers.issuperset(units):
            yield Compound(SlotKind.DURATION, found[0], partial(_length_parts, units))


def _clock_parts(shape: re.Match[str], halves: Mapping[str, str], time: str) -> Values | None:
    hour, minute = int(time[:2]), time[3:]
    half = "a" if hour < 12 else "p"
    parts = {shape["hour"]: str(hour % 12 or 12 if halves or shape["fixed_half"] else hour)}
    if shape["minute"]:
        parts[shape["minute"]] = minute
    elif minute != (shape["fixed_minute"] or "00"):
        return None
    if halves:
        parts[shape["half"]] = halves[half]
    return parts if (shape["fixed_half"] or half).lower() == half else None


def _length_parts(units: Mapping[str, int], seconds: str) -> Values | None:
    parts, rest = {}, int(seconds)
    for name in sorted(units, key=units.__getitem__, reverse=True):
        count, rest = divmod(rest, units[name])
        parts[name] = str(count)
    return None if rest else parts
