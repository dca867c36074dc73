"""Reads a slider's value as a person does: from its own number, or from a text beside it."""

import re
from decimal import Decimal

from tapwright.language import Role
from tapwright.language.values import numbers_in
from tapwright.screen.element import Element
from tapwright.screen.geometry import Bounds
from tapwright.screen.screen import Screen

_REACH = 0.06
"""How far from a slider its number may stand, as a share of the screen's height."""


def same_slider(screen: Screen, slider: Element) -> Element | None:
    """Finds a slider on a later screen. Where only its thumb is described, that has moved along its track."""
    box = slider.bounds
    alike = [e for e in screen.elements if e.role is Role.SLIDER and (e.id, e.key) == (slider.id, slider.key)]
    in_line = [e for e in alike if e.bounds.level_with(box) or e.bounds.left == box.left]
    in_line = [element for element in in_line if element.label == slider.label] or in_line
    return min(in_line, key=lambda element: element.bounds.gap_to(box), default=None)


def numbers_by(screen: Screen, slider: Element) -> list[Decimal]:
    """Lists what may be its value, in reading order: its own number, or else those that stand nearest to it."""
    if slider.value:
        return _last_number(slider.value, screen.locale)
    sliders = [element for element in screen.elements if element.role is Role.SLIDER]
    texts = (e for e in screen.elements if e.role in (Role.TEXT, Role.ITEM, Role.FIELD) or e is slider)
    numbers = []
    for span in (span for element in texts for span in element.spans):
        nearest = min(sliders, key=lambda other: (_distance(other, span.bounds), other.bounds.top < span.bounds.top))
        if nearest is slider and _distance(slider, span.bounds) < screen.frame.height * _REACH:
            numbers += _last_number(span.text, screen.locale)
    return numbers


def value_of_slider(screen: Screen, slider: Element) -> Decimal | None:
    """Gives its value, if only one number could be that. With no number, that is its share of its range, in percent."""
    numbers = set(numbers_by(screen, slider))
    if slider.range and not numbers:
        return Decimal(round(100 * slider.range.share))
    return numbers.pop() if len(numbers) == 1 else None


def _distance(slider: Element, text: Bounds) -> int:
    return 0 if slider.bounds.level_with(text) else slider.bounds.gap_to(text)


def _last_number(text: str, locale: str) -> list[Decimal]:
    # A space sets any unit apart, since "5x" and "20sp" would otherwise be names.
    values = numbers_in(re.sub(r"(?<=\d)(?=[^\W\d])", " ", text[:80]), locale)
    return [value.number for value in values[-1:] if value.number is not None]
