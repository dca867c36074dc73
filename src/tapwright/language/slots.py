"""The parameters of a program, and the values that fill them."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

SlotValue = str | tuple[str, ...]
"""Only a list's value is a tuple."""
Values = Mapping[str, SlotValue]


class SlotKind(StrEnum):
    TEXT = "text"
    NUMBER = "number"
    ORDINAL = "ordinal"
    CHOICE = "choice"
    LIST = "list"
    TIME = "time"
    DATE = "date"
    DURATION = "duration"
    SWITCH = "switch"


class Either(NamedTuple):
    """The two values that some words may stand for, as "7" may be 07:00 or 19:00. The likelier comes first."""

    one: str
    other: str


@dataclass(frozen=True, slots=True)
class Slot:
    kind: SlotKind
    example: str = ""
    options: tuple[str, ...] = ()
    """All that a choice or a list may hold. If there are none, it may hold anything."""
    row: tuple[str, ...] = ()
    """What else the example's row said. When the example is asked for again, it must be that very row."""
    format: str = ""
    """How the app writes a time, a date or a duration, if the example does not settle that."""
    order: str = ""
    """How its user writes a date in figures, "day first" or "month first", if the lesson showed that."""
    column: str = ""
    """The header of the table's column in which it names a row, if the lesson showed that."""
    means: tuple[tuple[str, str], ...] = ()
    """Words of another language, each with the value that it stands for."""
