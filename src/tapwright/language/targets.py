"""The ways to say what a step acts on."""

import json
import re
from dataclasses import dataclass, field
from enum import StrEnum

# JSON lets these through, but they would break a line or drive a terminal.
_UNPRINTABLE = re.compile("[\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def quote(text: str) -> str:
    """Text as a one-line string of the step language."""
    return _UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", json.dumps(text, ensure_ascii=False))


class Role(StrEnum):
    BUTTON = "button"
    ITEM = "item"
    FIELD = "field"
    SWITCH = "switch"
    CHECKBOX = "checkbox"
    RADIO = "radio"
    TAB = "tab"
    DROPDOWN = "dropdown"
    SLIDER = "slider"
    TEXT = "text"
    IMAGE = "image"


@dataclass(frozen=True, slots=True)
class Selector:
    """A description of an element, resolved on the live screen at the moment of use."""

    label: str
    within: tuple[str, ...] = ()
    nth: int | None = None
    role: Role | None = None
    is_exact: bool = field(default=False, compare=False)
    """Set by a routine, for which a part of a label will not do. The language has no word for it."""

    def __str__(self) -> str:
        words = [self.role, quote(self.label)] if self.role else [quote(self.label)]
        if self.within:
            words.append("in " + " and ".join(map(quote, self.within)))
        if self.nth:
            words.append(f"nth {self.nth}")
        return " ".join(words)


@dataclass(frozen=True, slots=True)
class Number:
    """An element of the listing last shown. It means nothing on any other screen."""

    value: int

    def __str__(self) -> str:
        return f"[{self.value}]"


@dataclass(frozen=True, slots=True)
class Point:
    x: int
    y: int

    def __str__(self) -> str:
        return f"at {self.x},{self.y}"


Target = Selector | Number | Point
