"""Addresses for what a person can touch though the screen does not list it, such as an icon with no name.

An address is the id of a node, its place among those with that id, and the children that lead down from it:
`app:id/tabs#1/3/1`.
"""

from collections.abc import Iterator

from tapwright.language import Point, Role
from tapwright.screen.element import Element
from tapwright.screen.geometry import Bounds
from tapwright.screen.screen import Screen
from tapwright.screen.tree import Node


def address_at(screen: Screen, point: Point) -> str:
    """Gives the address of the smallest node at a point, or nothing if no small node is there."""
    if screen.is_from_pixels:  # whose nodes are only guessed at
        return ""
    under = [
        (n.bounds.area, address) for address, n in _addressed(screen) if n.bounds.holds(point) and _free(screen, n)
    ]
    return min(reversed(under), key=lambda pair: pair[0], default=(0, ""))[1]


def unlisted_at(screen: Screen, address: str) -> Element | None:
    """Makes an element of the node with an address, unless something that is listed has come over it."""
    node = next((node for own, node in _addressed(screen) if own == address), None)
    if node is None or (free := _free(screen, node)) is None:
        return None
    return Element(0, Role.BUTTON, "", (), node.bounds, id=node.id, point=free.centre, has_inferred_label=True)


def _free(screen: Screen, node: Node) -> Bounds | None:
    """Gives the largest part of a small node that nothing listed covers, if that is much of it."""
    pieces = node.bounds.without(element.bounds for element in screen.elements)
    is_small = 0 < node.bounds.area * 4 < screen.frame.area
    return pieces[0] if is_small and pieces and pieces[0].area * 3 > node.bounds.area else None


def _addressed(screen: Screen) -> Iterator[tuple[str, Node]]:
    counts: dict[str, int] = {}
    pending = [("", window) for window in reversed(screen.tree.windows)]
    while pending:
        address, node = pending.pop()
        if node.id or not address:
            counts[node.id] = counts.get(node.id, 0) + 1
            address = f"{node.id}#{counts[node.id]}"
        yield address, node
        pending += reversed([(f"{address}/{place}", child) for place, child in enumerate(node.children, 1)])
