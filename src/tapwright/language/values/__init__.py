"""Typed values: one way to parse, find, compare and write a number, an amount, a date or a time, in a locale."""

from tapwright.language.values.readings import ValueKind
from tapwright.language.values.value import (
    FoundValue,
    Value,
    find_values,
    numbers_in,
    same_value,
    side_by_side,
    total_of,
)

__all__ = ["FoundValue", "Value", "ValueKind", "find_values", "numbers_in", "same_value", "side_by_side", "total_of"]
