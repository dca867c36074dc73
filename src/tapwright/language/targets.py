"""The ways to say what a step acts on."""

import json
import re
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto

# JSON lets these through, but they would break a line or drive a terminal.
_UNPRINTABLE = re.compile("[\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")

VERBATIM = {"verbatim": True}
"""Marks a field whose text is a name in the program, so that no value is ever filled into it."""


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


class Fit(Enum):
    """How closely an element's label must fit a selector's."""

    WORDS = auto()
    """The whole label is best, but whole words within it will do."""
    EXACT = auto()
    """Only the whole label will do, and only the whole texts of its card, in any letter case."""
    ANY_NUMBER = auto()
    """The label may have other numbers in it, as "Cart 3" has for "Cart 2"."""
    ANY_ROW = auto()
    """There is no label. Every row of the list fits, and `nth` picks one."""
    NODE = auto()
    """There is no label. The id is the address of a node that the screen does not list."""


@dataclass(frozen=True, slots=True)
class Selector:
    """A description of an element, resolved on the live screen at the moment of use."""

    label: str
    within: tuple[str, ...] = ()
    nth: int | None = None
    role: Role | None = None
    fit: Fit = Fit.WORDS
    id: str = field(default="", metadata=VERBATIM)
    """The app's own name for the element. It takes the place of the label."""
    cells: tuple[tuple[str, str], ...] = ()
    """What its row must have under these headers, if it is a table's. A routine's slots give them, and no step does."""

    @property
    def is_by_label(self) -> bool:
        return not self.id and self.fit is not Fit.ANY_ROW

    def __str__(self) -> str:
        if self.fit is Fit.ANY_ROW:
            return f"row {self.nth}"
        if self.fit is Fit.NODE:
            return f"node {quote(self.id)}"
        name = f"id {quote(self.id)}" if self.id else quote(self.label)
        parts = [self.role, "like" if self.fit is Fit.ANY_NUMBER else "", name]
        if self.within:
            parts.append("in " + " and ".join(map(quote, self.within)))
        if self.nth:
            parts.append(f"nth {self.nth}")
        if self.fit is Fit.EXACT:
            parts.append("exactly")
        return " ".join(filter(None, parts))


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
