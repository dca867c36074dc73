"""Recognises the layout of a chat: its lines, and the box under them."""

from tapwright.language import Role
from tapwright.screen.element import Element
from tapwright.screen.screen import Screen


def follows_a_conversation(screen: Screen, field: Element) -> bool:
    """Whether several sentences stand above it, in turn at the left and at the right, as the lines of a chat do."""
    lines = [e for e in screen.elements if e.role is Role.TEXT and e.bounds.is_above(field.bounds) and e.area]
    middle = screen.frame.centre.x
    has_theirs = sum(line.bounds.centre.x < middle and len(line.label) > 20 for line in lines) > 1
    has_mine = any(line.bounds.left > middle * 0.6 and line.bounds.right > middle * 1.7 for line in lines)
    return has_theirs and has_mine and sum(e.role is Role.FIELD for e in screen.elements) == 1


def is_docked(screen: Screen, field: Element) -> bool:
    """Whether it is the last thing on its screen, as a composer is wherever the keyboard has lifted it to."""
    box = field.bounds
    is_last = not any(element.bounds.top >= box.bottom + box.height for element in screen.elements)
    is_alone = sum(element.role is Role.FIELD for element in screen.elements) == 1
    beside = [element for element in screen.elements if element.role is Role.BUTTON and element.bounds.level_with(box)]
    if box.top > screen.frame.height * 0.35:
        return is_last and (is_alone or bool(beside))
    # On a short page it follows the last line, and only its icon tells it from a form's field.
    has_icon = any(box.is_left_of(button.bounds) and not any(map(str.isalnum, button.label)) for button in beside)
    lines_above = sum(not element.is_control and element.bounds.is_above(box) for element in screen.elements)
    return is_last and is_alone and has_icon and lines_above > 1
