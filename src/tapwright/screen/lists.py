"""The list that a screen is mostly about, and the cards that its edges cut off."""

from tapwright.language import Direction, Role
from tapwright.screen.element import Element
from tapwright.screen.geometry import Bounds
from tapwright.screen.screen import Screen


def main_list(screen: Screen) -> Bounds | None:
    if screen.is_from_pixels:
        return screen.frame
    return next((area for area in screen.lists if area.height * 6 > screen.frame.height), None)


def swipe_to_uncover(card: Element) -> Direction | None:
    """Gives the swipe that shows the rest of a card, if the edge of its list cuts it off."""
    if card.area is None:
        return None
    if card.bounds.bottom >= card.area.bottom - card.area.height * 0.1:  # a footer may hide the last of it
        return Direction.UP
    return Direction.DOWN if card.bounds.top <= card.area.top else None


def is_row(screen: Screen, element: Element) -> bool:
    """Whether it is one entry of a list: a card, or a wide control, with others of its width and role."""
    if element.role is not Role.ITEM and not (element.role is Role.BUTTON and element.area):
        return False
    box = element.bounds
    alike = sum(other.role is element.role and abs(other.bounds.width - box.width) < 8 for other in screen.elements)
    if element.role is Role.ITEM:
        return alike > 1 or (element.area is not None and box.height * 3 < element.area.height)
    return alike > 2 and box.width * 10 > screen.frame.width * 7


def goes_on(screen: Screen, area: Bounds) -> bool:
    """Whether a list may have more than is in view, because its content reaches its lower edge."""
    boxes = [element.bounds for element in screen.elements if element.area == area]
    reaches_bottom = any(box.bottom > area.bottom - area.height * 0.15 for box in boxes)
    return reaches_bottom or screen.is_from_pixels
