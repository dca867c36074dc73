"""The list that a screen is mostly about, and the cards that its edges cut off."""

from tapwright.language import Direction
from tapwright.screen.element import Element
from tapwright.screen.geometry import Bounds
from tapwright.screen.screen import Screen


def main_list(screen: Screen) -> Bounds | None:
    return next((area for area in screen.lists if area.height * 6 > screen.frame.height), None)


def whole_list(screen: Screen, area: Bounds) -> Bounds:
    """Gives all of a list, where `area` is only the part of it that a floating button or window leaves free."""
    holding = (element.area for element in screen.elements if element.area and element.area.contains(area))
    return min(holding, key=lambda whole: whole.area, default=area)


def swipe_to_uncover(card: Element) -> Direction | None:
    """Gives the swipe that shows the rest of a card, if the edge of its list cuts it off."""
    if card.area is None:
        return None
    if card.bounds.bottom >= card.area.bottom - card.area.height * 0.1:  # a footer may hide the last of it
        return Direction.UP
    return Direction.DOWN if card.bounds.top <= card.area.top else None


def is_row(screen: Screen, element: Element) -> bool:
    """Whether an element stands for a whole entry of a list, as a result's card does."""
    row = screen.row_of(element)
    return row is not None and row.is_entry and row.head.number == element.number


def goes_on(screen: Screen, area: Bounds | None = None) -> bool:
    """Whether a list, by default the main one, may have more than is in view: its content reaches its lower edge."""
    area = area or main_list(screen)
    if area is None:
        return False
    area = whole_list(screen, area)
    boxes = [element.bounds for element in screen.elements if element.area == area]
    reaches_bottom = any(box.bottom > area.bottom - area.height * 0.15 for box in boxes)
    return reaches_bottom or screen.is_from_pixels


def is_scrolled(screen: Screen, area: Bounds) -> bool:
    """Whether a list may have more above what is in view."""
    return any(element.area == area and reaches_edge(element, area, Direction.UP) for element in screen.elements)


def reaches_edge(element: Element, area: Bounds | None, edge: Direction) -> bool:
    """Whether an element touches the upper or the lower edge of its list, which may cut it off."""
    box = element.bounds
    return area is not None and (box.top <= area.top if edge is Direction.UP else box.bottom >= area.bottom)


def is_whole_in_another_view(element: Element, area: Bounds) -> bool:
    return element.bounds.height < area.height * 0.45


def swipes_to_spare(screen: Screen) -> int:
    """Says how far it is worth going down a list only to check on it. On a phone each swipe takes seconds."""
    return 30 if screen.url else 8


def listed_rows(screen: Screen) -> list[Element]:
    """Lists the entries of the main collection, as `row N` counts them. Advertisements are left out."""
    return [row.head for main in screen.collections[:1] for row in main.entries if not row.is_advertisement]


def inner_lists(screen: Screen) -> list[Bounds]:
    """Lists the other areas whose rows scroll up and down. A narrow one may be a wheel, which a swipe would set."""
    wide = (area for area in screen.lists if area != main_list(screen) and area.width * 2 > screen.frame.width)
    return [area for area in wide if len(held := _held_by(screen, area)) > 1 and not _are_level(held)]


def sideways_rows(screen: Screen) -> list[Bounds]:
    """Lists the areas that say they scroll sideways, and the low ones in which several controls stand side by side."""
    low = (area for area in screen.lists if area.height * 5 < screen.frame.height * 2)
    controls = ((area, [e for e in _held_by(screen, area) if e.is_control]) for area in low)
    return list(dict.fromkeys([*screen.sideways, *(a for a, held in controls if len(held) > 1 and _are_level(held))]))


def _held_by(screen: Screen, area: Bounds) -> list[Element]:
    return [e for e in screen.elements if e.area and e.area.contains(area) and area.contains(e.bounds) and not e.card]


def _are_level(elements: list[Element]) -> bool:
    return all(element.bounds.level_with(elements[0].bounds) for element in elements)
