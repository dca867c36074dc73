"""Recognises a wheel: a value between the one before it and the one after it, as Android's NumberPicker shows."""

import contextlib
from dataclasses import dataclass
from datetime import date

from tapwright.language import Role
from tapwright.language.values.datetimes import month_number
from tapwright.screen.element import Element
from tapwright.screen.screen import Screen

_MAX_LABEL_LENGTH = 24


@dataclass(frozen=True, slots=True)
class Wheel:
    shown: Element
    value: str
    before: Element | None
    """What to tap to go one back. There is none at the end of its range."""
    after: Element | None


def wheels(screen: Screen) -> list[Wheel]:
    found = []
    for field in (element for element in screen.elements if element.role is Role.FIELD and element.value):
        box = field.bounds
        in_line = [other for other in screen.elements if _could_be_next_to(other, field)]
        before = next((other for other in in_line if abs(other.bounds.bottom - box.top) < 3), None)
        after = next((other for other in in_line if abs(other.bounds.top - box.bottom) < 3), None)
        if (before or after) and box.width * 2 < screen.frame.width:
            found.append(Wheel(field, field.value, before, after))
    return found


def _could_be_next_to(button: Element, field: Element) -> bool:
    has_its_width = (button.bounds.left, button.bounds.right) == (field.bounds.left, field.bounds.right)
    is_of_its_kind = button.label.isdecimal() == field.value.isdecimal() and len(button.label) <= _MAX_LABEL_LENGTH
    return button.role is Role.BUTTON and has_its_width and is_of_its_kind


def date_wheels(screen: Screen) -> list[Element]:
    """Gives the wheels of the year, the month and the day. The month must be named, or the order could be either."""
    shown = [wheel.shown for wheel in wheels(screen)]
    years = [part for part in shown if part.value.isdecimal() and len(part.value) == 4]
    months = [part for part in shown if month_number(part.value)]
    days = [part for part in shown if part.value.isdecimal() and len(part.value) <= 2]
    return [years[0], months[0], days[0]] if len(years) == len(months) == len(days) == 1 else []


def date_on_wheels(screen: Screen) -> date | None:
    with contextlib.suppress(ValueError):  # there are no such wheels, or no such day
        year, month, day = (part.value for part in date_wheels(screen))
        return date(int(year), month_number(month), int(day))
    return None
