"""The order in which siblings are drawn. Where a dump does not record it, it is inferred from their shapes."""

from tapwright.language import words
from tapwright.screen.geometry import Bounds, hull
from tapwright.screen.tree import Kind, Node

_SCRIM_IDS = {"scrim", "dim", "dimmer", "mask", "backdrop", "outside"}


def top_first(parent: Node, frame: Bounds) -> list[Node]:
    children = parent.children
    if len(children) < 2:
        return children
    if any(child.layer for child in children):
        return sorted(children, key=lambda child: child.layer)[::-1]
    # Without a drawing order, siblings come sorted by position, which says little about depth.
    scrim = next((child for child in children if is_scrim(child, frame)), None)
    sheet = _sheet_on(scrim, children) if scrim else None
    large = sorted((child.bounds for child in children), key=lambda bounds: -bounds.area)[:2]

    def height(child: Node) -> int:
        if child is sheet:
            return 4
        if child is scrim:
            return 3 if sheet else 0
        if _holds_dialog(child):
            return 2
        if _holds_an_open_list(child):
            return 1
        return 1 if any(_floats_on(child.bounds, other) for other in large) else 0

    order = sorted(children, key=height)[::-1]
    if height(order[0]) == 2:  # a web dialog's footer can be a sibling that follows it
        later = children[children.index(order[0]) + 1 :]
        footers = [child for child in later if _is_footer(child.bounds, frame)]
        return footers + [child for child in order if child not in footers]
    return order


def is_scrim(node: Node, frame: Bounds) -> bool:
    """Whether a node is a large, empty view that takes the touches meant for what is behind it."""
    if node.bounds.area * 2 < frame.area or node.text or node.is_field or node.scrolls:
        return False
    if not node.clickable and _SCRIM_IDS.isdisjoint(words.id_words(node.id).split()):
        return False
    return not any(inner.has_content for child in node.children for inner in child.walk())


def is_tooltip(holder: Node, frame: Bounds) -> bool:
    """Whether all that stands on a scrim is a small hint, away from where a dialog or a sheet would be."""
    content = [
        node for child in holder.children if not is_scrim(child, frame) for node in child.walk() if node.has_content
    ]
    box = hull(node.bounds for node in content)
    is_aside = box.bottom < frame.centre.y and box.height * 4 < frame.height
    return is_aside and sum(node.clickable for node in content) < 2 and not any(node.is_field for node in content)


def _sheet_on(scrim: Node, siblings: list[Node]) -> Node | None:
    later = [node for node in siblings[siblings.index(scrim) + 1 :] if any(n.is_labelled for n in node.walk())]
    twins = [node for node in later if node.bounds == scrim.bounds]
    return (twins or later)[-1] if later else None


def _floats_on(small: Bounds, large: Bounds) -> bool:
    return small.area * 3 < large.area and small.clip(large).area * 2 > small.area


def _holds_dialog(node: Node, depth: int = 4) -> bool:
    if node.kind is Kind.DIALOG:
        return True
    return depth > 0 and len(node.children) < 4 and any(_holds_dialog(n, depth - 1) for n in node.children)


def _holds_an_open_list(node: Node, depth: int = 3) -> bool:
    """Whether a list hangs out of it, as a field's suggestions do over what follows."""
    inner = node.children
    for _ in range(depth):
        if any(child.is_list and child.bounds.top >= node.bounds.bottom > node.bounds.top for child in inner):
            return True
        inner = [below for child in inner for below in child.children] if len(inner) < 8 else []
    return False


def _is_footer(bounds: Bounds, frame: Bounds) -> bool:
    return bounds.top > frame.height * 0.75
