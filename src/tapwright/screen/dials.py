"""Recognises the numbers on a clock's dial or a keypad."""

from collections.abc import Sequence

from tapwright.screen.element import Element

_FEWEST_NUMBERS = 9


def is_on_dial(elements: Sequence[Element], element: Element) -> bool:
    """Whether an element is one of many numbers of one size. The display above them may show the same number."""
    box = element.bounds
    alike = (
        other
        for other in elements
        if abs(other.bounds.height - box.height) * 8 <= box.height
        and _is_a_number(other)
        and other.card == element.card
    )
    return _is_a_number(element) and sum(1 for _ in alike) >= _FEWEST_NUMBERS


def _is_a_number(element: Element) -> bool:
    return any(len(name) <= 2 and name.isdecimal() for name in element.names)
