"""The list that a screen is mostly about, and the cards that its edges cut off."""

from collections import Counter

from tapwright.language import Direction, Role, words
from tapwright.screen.element import Element
from tapwright.screen.geometry import Bounds
from tapwright.screen.screen import Screen


def main_list(screen: Screen) -> Bounds | None:
    if screen.is_from_pixels:
        return screen.frame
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
    area = whole_list(screen, area)
    boxes = [element.bounds for element in screen.elements if element.area == area]
    reaches_bottom = any(box.bottom > area.bottom - area.height * 0.15 for box in boxes)
    return reaches_bottom or screen.is_from_pixels


def swipes_to_spare(screen: Screen) -> int:
    """Says how far it is worth going down a list only to check on it. On a phone each swipe takes seconds."""
    return 30 if screen.url else 8


def listed_rows(screen: Screen) -> list[Element]:
    """Lists the rows of the longest list in view, from the top. Advertisements are not counted."""
    rows = [element for element in screen.elements if not element.card and is_row(screen, element)]
    heights: Counter[tuple[object, ...]] = Counter()
    for row in rows:
        heights[_list_of(row)] += row.bounds.height
    longest = max(heights, key=heights.__getitem__, default=None)
    own = (row for row in rows if _list_of(row) == longest and not _is_sponsored(screen, row))
    return sorted(own, key=lambda row: (row.bounds.top, row.bounds.left))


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


def _list_of(row: Element) -> tuple[object, ...]:
    return row.area, row.role, row.bounds.width // 16


def _is_sponsored(screen: Screen, row: Element) -> bool:
    texts = (text.strip(" ·") for member in screen.family(row) for text in member.texts)
    return any(words.equals(text, "sponsored") for text in texts)
