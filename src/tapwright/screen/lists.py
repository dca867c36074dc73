"""The list that a screen is mostly about, and the cards that its edges cut off."""

from tapwright.language import Direction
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
