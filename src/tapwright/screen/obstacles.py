"""What may lie over a list's row and take its touch: a floating button, or a navigation bar that the tree omits."""

from tapwright.language import Point
from tapwright.screen.element import Element
from tapwright.screen.geometry import Bounds
from tapwright.screen.screen import Screen

_BAR_SHARE = 0.065
"""The most of a display's height that the navigation bar takes."""
_LEAST_SIDE = 6


def unseen_bar(screen: Screen) -> Bounds | None:
    """Gives where the navigation bar would be, on a tree that leaves it out. Android 15 draws it over an app."""
    if not screen.tree.omits_bars or screen.is_modal:
        return None
    return screen.frame._replace(top=round(screen.frame.height * (1 - _BAR_SHARE)))


def clear_point(screen: Screen, element: Element, point: Point) -> Point | None:
    """Gives this point if nothing is in its way, or else another of the element. None if no part of it is clear."""
    if element.area is None:
        return point
    later = screen.elements[element.number :] if element.number else ()
    obstacles = [e.bounds for e in later if e.is_control and not e.area and e.bounds.area * 10 < screen.frame.area]
    obstacles += filter(None, [unseen_bar(screen)])
    if not any(obstacle.holds(point) for obstacle in obstacles):
        return point
    own_controls = [inner.bounds for inner in screen.inside(element) if inner.is_control]
    pieces = element.bounds.without(obstacles + own_controls)
    return next((piece.centre for piece in pieces if min(piece.width, piece.height) >= _LEAST_SIDE), None)
