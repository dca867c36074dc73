"""Recognises a picker of the time: an hour beside a minute, as fields, as wheels or above a dial."""

from dataclasses import dataclass
from datetime import time
from itertools import pairwise

from tapwright.language import Role, words
from tapwright.screen.dials import is_on_dial
from tapwright.screen.element import Element
from tapwright.screen.screen import Screen
from tapwright.screen.wheels import wheels


@dataclass(frozen=True, slots=True)
class TimePicker:
    hour: Element
    minute: Element
    halves: tuple[Element, ...]
    """The controls for AM and PM. A 24-hour picker has none."""
    dial: tuple[Element, ...]
    mode_button: Element | None
    """What turns its dial into fields, and back."""

    @property
    def half(self) -> str | None:
        chosen = (half for half in self.halves if half.checked or half.value)
        return next(map(half_of, chosen), None)

    @property
    def value(self) -> time | None:
        hour, minute = number_of(self.hour), number_of(self.minute)
        if hour is None or minute is None or hour > 23 or minute > 59 or (self.halves and not self.half):
            return None
        return time({"am": hour % 12, "pm": hour % 12 + 12, None: hour}[self.half], minute)


def time_picker(screen: Screen) -> TimePicker | None:
    dial = tuple(element for element in screen.elements if is_on_dial(screen.elements, element))
    others = {*dial, *(other for wheel in wheels(screen) for other in (wheel.before, wheel.after))}
    controls = [element for element in screen.elements if element.is_control and element not in others]
    parts = [control for control in controls if number_of(control) is not None or _is_named_as_a_part(control)]
    for hour, minute in pairwise(parts):
        if _stand_as_a_time(screen, hour, minute):
            near = (e for e in controls if half_of(e) and e.bounds.gap_to(minute.bounds) < 3 * minute.bounds.height)
            mode = next((e for e in controls if e.role is Role.BUTTON and _says(e, "input_mode")), None)
            return TimePicker(hour, minute, tuple(near), dial, mode)
    return None


def number_of(element: Element) -> int | None:
    texts = (element.value,) if element.role is Role.FIELD else element.names
    return next((int(text) for text in texts if text.isdecimal() and len(text) <= 2), None)


def half_of(element: Element) -> str | None:
    texts = [words.fold(text) for text in ((element.value,) if element.value else element.names)]
    return next((half for half in ("am", "pm") if words.group("same_name", half).intersection(texts)), None)


def _stand_as_a_time(screen: Screen, hour: Element, minute: Element) -> bool:
    left, right = hour.bounds, minute.bounds
    if not (left.level_with(right) and left.left < right.left and left.gap_to(right) < 2 * left.height):
        return False
    between = (e for e in screen.elements if e.bounds.level_with(left) and left.left < e.bounds.centre.x < right.right)
    has_a_half = any(half_of(e) and e.bounds.gap_to(right) < right.height for e in screen.elements)
    return has_a_half or _says(hour, "time_part") or any(":" in element.names for element in between)


def _is_named_as_a_part(element: Element) -> bool:
    return element.role is Role.FIELD and _says(element, "time_part")


def _says(element: Element, kind: str) -> bool:
    return any(words.contains(text, kind) for text in (*element.names, words.id_words(element.id)))
