"""Recognising a stepper: a count between a button that lowers it and one that raises it."""

from dataclasses import dataclass

from tapwright.language import Role, words
from tapwright.screen.element import Element
from tapwright.screen.screen import Screen


@dataclass(frozen=True, slots=True)
class Stepper:
    fewer: Element
    counter: Element
    more: Element
    count: int


def steppers(screen: Screen) -> list[Stepper]:
    buttons = [element for element in screen.elements if element.role in (Role.BUTTON, Role.IMAGE)]
    found = []
    for counter in screen.elements:
        count = count_in(counter)
        if count is None:
            continue
        box = counter.bounds
        beside = [
            button
            for button in buttons
            if button.card == counter.card and button.bounds.level_with(box) and not button.bounds.holds(box.centre)
            if button.bounds.gap_to(box) < 1.5 * button.bounds.height and _could_step(button)
        ]
        before = [button for button in beside if button.bounds.centre.x < box.centre.x]
        after = [button for button in beside if button.bounds.centre.x > box.centre.x]
        if before and after:
            fewer, more = (min(side, key=lambda button: button.bounds.gap_to(box)) for side in (before, after))
            if raises(fewer) or lowers(more):  # laid out from right to left
                fewer, more = more, fewer
            found.append(Stepper(fewer, counter, more, count))
    return found


def count_in(element: Element) -> int | None:
    """Returns the number that an element shows, as in "2", "Qty: 2" or "2 in cart"."""
    texts = (element.value,) if element.value else element.names
    for text in texts:
        said = words.split(text[:40])
        numbers = [word for word in said if word.isdecimal() and len(word) < 4]
        is_named = words.contains(text, "quantity") or words.contains(text, "counted")
        if len(numbers) == 1 and (text == numbers[0] or (is_named and len(said) < 5 and not raises(element))):
            return None if lowers(element) else int(numbers[0])
    return None


def raises(button: Element) -> bool:
    return any(words.starts_with(name, "more") for name in button.names)


def lowers(button: Element) -> bool:
    return any(words.starts_with(name, "fewer") for name in button.names)


def _could_step(button: Element) -> bool:
    """Whether a button could belong to a stepper.

    A neighbour on a keypad or in a calendar could not, nor could a button that names a purpose of its own.
    """
    if raises(button) or lowers(button):
        return True
    is_square = button.bounds.width < button.bounds.height * 2
    is_known = words.starts_with(button.label, "add") or words.starts_with(button.label, "delete")
    return is_square and (is_known or not button.label or button.has_inferred_label)
