"""An `if` that compares two values, such as a reading and a limit."""

import operator
import re
from dataclasses import dataclass, field
from typing import Any

from tapwright.errors import Impossible
from tapwright.language.targets import VERBATIM, quote
from tapwright.language.tokens import BARE_VALUE, Tokens
from tapwright.language.values import Value, find_values

_ORDERS = {"<": operator.lt, "<=": operator.le, ">=": operator.ge, ">": operator.gt}
SIGNS = ("=", "!=", *_ORDERS)
_BARE = rf"{BARE_VALUE}|\{{\w+\}}"


@dataclass(frozen=True, slots=True)
class Comparison:
    left: str
    sign: str = field(metadata=VERBATIM)
    right: str

    @classmethod
    def parse(cls, line: Tokens) -> "Comparison":
        return cls(_side(line), line.require(*SIGNS), _side(line))

    def holds(self, locale: str) -> bool:
        """Raises `Impossible` if it asks for the order of two values that have none."""
        left, right = _value_in(self.left, locale), _value_in(self.right, locale)
        if self.sign not in _ORDERS:
            is_of_numbers = None not in (left.number, right.number) and _is_one_value(self.left, self.right)
            is_equal = Value.parse(self.left, locale).equals(self.right) or (is_of_numbers and left.is_same(right))
            return is_equal == (self.sign == "=")
        pair: tuple[Any, Any] | None = left.on_one_scale_with(right)
        if pair is None:
            raise Impossible(f"`if {self}` cannot be decided. It needs two numbers, two dates or two times.")
        return bool(_ORDERS[self.sign](*pair))

    def __str__(self) -> str:
        left, right = (side if re.fullmatch(_BARE, side) else quote(side) for side in (self.left, self.right))
        return f"{left} {self.sign} {right}"


def _side(line: Tokens) -> str:
    return line.take_matching(_BARE) or line.string()


def _value_in(text: str, locale: str) -> Value:
    """Reads a text as a value, or else the only value in it, as "9.5" is in "9.5 degrees"."""
    found = find_values(text, locale)
    return found[0].value if len(found) == 1 else Value.parse(text, locale)


def _is_one_value(*texts: str) -> bool:
    """True if any text is a value and no more. "Room 4" and "Floor 4" differ, but "4 guests" is 4."""
    return any(Value.parse(text).number is not None for text in texts)
