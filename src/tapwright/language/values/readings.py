"""What the readers of numbers, dates and times give."""

from datetime import date, time
from decimal import Decimal
from enum import StrEnum
from typing import NamedTuple

Meaning = Decimal | date | time | bool
Meanings = tuple[Meaning | None, Meaning | None]
"""What a text means under each of two conventions, or None where it does not fit one. The likelier comes first.

A number has a decimal point or a decimal comma. A date has its month first or its day first.
"""


class ValueKind(StrEnum):
    TEXT = "text"
    NUMBER = "number"
    AMOUNT = "amount"
    QUANTITY = "quantity"
    YES_OR_NO = "yes or no"
    DATE = "date"
    TIME = "time"
    DURATION = "duration"


class Reading(NamedTuple):
    span: tuple[int, int]
    kind: ValueKind
    meanings: Meanings
    unit: str = ""
    has_year: bool = True


def agree(ones: Meanings, others: Meanings) -> bool:
    """True if two texts mean the same. Ambiguous ones must do so under one convention: 03/04 is never 04/03."""
    distinct = [{meaning for meaning in meanings if meaning is not None} for meanings in (ones, others)]
    if all(len(meanings) == 1 for meanings in distinct):
        return distinct[0] == distinct[1]
    return any(one is not None and one == other for one, other in zip(ones, others, strict=True))
