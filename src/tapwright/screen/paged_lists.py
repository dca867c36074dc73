"""A list that numbers its rows, and offers to turn a page of them."""

from typing import NamedTuple

from tapwright.language import Direction
from tapwright.screen.geometry import Bounds
from tapwright.screen.screen import Screen
from tapwright.screen.tree import Action

_TURNS = {Direction.UP: Action.SCROLL_FORWARD, Direction.DOWN: Action.SCROLL_BACKWARD}


class PagedList(NamedTuple):
    key: str
    actions: frozenset[Action]
    rows: dict[int, Bounds]
    """The rows that show, by their numbers."""

    @property
    def in_view(self) -> range:
        return range(min(self.rows), max(self.rows) + 1)

    def turn_for(self, swipe: Direction) -> Action | None:
        """Gives the action that goes the way of a swipe, unless the list is at that end."""
        return _TURNS[swipe] if _TURNS[swipe] in self.actions else None

    def adjoins(self, other: "PagedList") -> bool:
        """Whether no row lies between two views."""
        return self.in_view.start <= other.in_view.stop and other.in_view.start <= self.in_view.stop


def paged_list(screen: Screen, area: Bounds | None) -> PagedList | None:
    """Finds the list of numbered rows that fills an area, if there is one."""
    if area is None:
        return None
    shown = {element.key for element in screen.elements if element.area and element.area.contains(area)}
    for node in (node for window in screen.tree.windows for node in window.walk()):
        if node.actions and node.bounds.contains(area) and any(inner.key in shown for inner in node.walk()):
            rows = {row.row: row.bounds for row in node.children if row.row is not None and row.bounds.overlaps(area)}
            if len(rows) > 1:
                return PagedList(node.key, node.actions, rows)
    return None
