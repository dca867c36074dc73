"""Finds what is on top. Covered nodes still call themselves visible, so the tree is painted from the top down."""

from dataclasses import dataclass, field

from tapwright.screen.geometry import Bounds, hull
from tapwright.screen.infer.stacking import is_scrim, is_tooltip, top_first
from tapwright.screen.infer.windows import Windows
from tapwright.screen.tree import Kind, Node

_MIN_VISIBLE = 0.35
_MAX_COVERS = 48
_SLIVER = 3


@dataclass(slots=True, eq=False)
class Part:
    """A node that shows, or that holds one that does."""

    node: Node
    bounds: Bounds
    free: Bounds | None
    """The largest piece that nothing covers. None if too little of the node itself shows."""
    children: list["Part"] = field(default_factory=list)


@dataclass(slots=True)
class _Paint:
    """What a subtree puts on the screen, whether or not something above hides it."""

    part: Part | None = None
    covers: list[Bounds] = field(default_factory=list)
    content: list[Bounds] = field(default_factory=list)
    """The hull of each child's content."""
    texts: int = 0


class TopLayer:
    def __init__(self, windows: Windows, is_given: bool = False) -> None:
        """Finds the parts of the windows that show. `is_given` is for a tree that holds nothing but the top layer."""
        self._frame = windows.frame
        self._page = windows.frame
        """The web view being painted. A page's dialog covers no more than that."""
        self.is_modal = windows.is_dialog
        """Whether a dialog, sheet or drawer blocks what lies behind it."""
        self.parts: list[Part] = []
        self._lists_entered = 0
        self._over_window: list[Bounds] = []
        """What lies over the window being painted. A node may reach under that though its parent does not."""
        self._is_typing = any(node.is_field and node.focused for window in windows.app for node in window.walk())
        if is_given:
            self.parts = list(map(_whole, windows.app))
            return
        above = [cover.bounds for cover in windows.covers] + ([windows.keyboard] if windows.keyboard else [])
        for window in reversed(windows.app):
            self._over_window = above
            paint = self._paint(window, windows.clear, above)
            if paint.part:
                self.parts.insert(0, paint.part)
            if paint.content and window is not windows.app[0] and _is_dialog(window, self._frame):
                self.is_modal = True
                break
            if paint.content:
                above = [*above, window.bounds]

    def _paint(self, node: Node, clip: Bounds, above: list[Bounds]) -> _Paint:
        bounds = node.bounds if clip.contains(node.bounds) else node.bounds.clip(clip)
        paint = _Paint()
        if node.is_field and node.focused and max(bounds.size) <= _SLIVER:  # out of sight, but it takes the keys
            return _Paint(Part(node, bounds, bounds))
        # A web view squashes what is below the fold into a sliver at its edge.
        if not bounds.area or (node.has_content and min(bounds.width, bounds.height) <= _SLIVER):
            return paint
        above = [cover for cover in above if cover.overlaps(bounds)]
        if any(cover.contains(bounds) for cover in above):
            return paint
        if node.kind is Kind.WEB_PAGE:
            self._page = bounds
        inner_clip = bounds if node.scrolls else clip
        self._lists_entered += node.is_list
        shown = self._paint_children(node, inner_clip, above, paint) if node.children else []
        self._lists_entered -= node.is_list
        paint.texts += node.is_labelled
        if self._is_opaque(node, bounds, paint):
            solid = bounds if node.clickable or node.scrolls else self._below_header(bounds, paint)
            paint.covers = [solid, *(cover for cover in paint.covers if not solid.contains(cover))]
        if node.has_content and (not node.children or bounds.area * 2 < self._frame.area):
            paint.content.append(bounds)
        free = _uncovered(bounds, above + self._over_window)
        if shown or (free and node.has_content):
            paint.part = Part(node, bounds, free, shown)
        return paint

    def _paint_children(self, node: Node, clip: Bounds, above: list[Bounds], paint: _Paint) -> list[Part]:
        shown: dict[Node, Part] = {}
        for child in top_first(node, self._frame):
            if is_scrim(child, self._frame) and not self._lists_entered:  # in a row, it only takes that row's touch
                if self._is_typing and is_tooltip(node, self._frame):
                    continue
                if any(cover.overlaps(child.bounds) for cover in above + paint.covers + paint.content):
                    self.is_modal = True
                    paint.covers.append(child.bounds)
                    continue
                if not child.is_labelled:
                    continue
            below = self._paint(child, clip, above + paint.covers if paint.covers else above)
            if below.part:
                shown[child] = below.part
            if below.content:
                paint.content.append(hull(below.content))
                if _is_later_page(child, node, self._frame):
                    below.covers = [child.bounds]
                if _is_modal(child, node):
                    self.is_modal = True
                    below.covers = [self._page if child.kind is Kind.DIALOG else node.bounds]
            paint.texts += below.texts
            paint.covers += below.covers
            if len(paint.covers) > _MAX_COVERS:  # keeps a list of thousands of rows linear
                paint.covers = sorted(paint.covers, key=lambda cover: -cover.area)[: _MAX_COVERS // 4]
        return [shown[child] for child in node.children if child in shown]

    def _below_header(self, bounds: Bounds, paint: _Paint) -> Bounds:
        """Returns a page's bounds without the blank strip at its top, through which a toolbar shows."""
        top = hull(paint.content).top
        return bounds._replace(top=top) if top - bounds.top > self._frame.height * 0.06 else bounds

    def _is_opaque(self, node: Node, bounds: Bounds, paint: _Paint) -> bool:
        """Whether a node hides what is behind it.

        The tree has no colours, so this goes by what takes touches and by how densely it is filled.
        """
        if not paint.content:
            return node.clickable and node.is_labelled and node.layer > 0
        if node.clickable:
            return paint.texts > 0
        if node.is_list or node.kind is Kind.WEB_PAGE:
            return paint.texts > 1
        if not paint.texts or bounds.width < self._frame.width * 0.6:
            return False
        filled = hull(paint.content)
        if bounds.height < self._frame.height * 0.25:
            return filled.height * 2 > bounds.height
        return paint.texts > 2 and sum(box.height for box in paint.content) > bounds.height * 0.6


def _whole(node: Node) -> Part:
    return Part(node, node.bounds, node.bounds, list(map(_whole, node.children)))


def _is_dialog(window: Node, frame: Bounds) -> bool:
    """Whether a window blocks the ones behind it, unlike a tooltip, a snackbar or a list of suggestions."""
    box = window.bounds
    is_across = abs(box.centre.x - frame.centre.x) < frame.width * 0.03 and box.width * 2 > frame.width
    is_placed = abs(box.centre.y - frame.centre.y) < frame.height * 0.08 or box.bottom > frame.height * 0.92
    return is_across and is_placed and box.height > frame.height * 0.12 and any(n.clickable for n in window.walk())


def _is_modal(child: Node, parent: Node) -> bool:
    is_drawer = parent.kind is Kind.DRAWER_HOST and child is not parent.children[0]
    return child.kind is Kind.DIALOG or (is_drawer and child.bounds.width < parent.bounds.width)


def _is_later_page(page: Node, stack: Node, frame: Bounds) -> bool:
    """True for a page that lies over an earlier one of its size. Texts that run into each other cannot both show."""
    if page.bounds.area * 4 < frame.area * 3:
        return False
    earlier = (other for other in stack.children[: stack.children.index(page)] if other.bounds == page.bounds)
    theirs = [node.bounds for other in earlier for node in other.walk() if node.text and not node.children]
    mine = [node.bounds for node in page.walk() if node.text and not node.children] if theirs else []
    is_titled = min((box.top for box in mine), default=frame.bottom) * 6 < frame.height
    title = min(mine, key=lambda box: box.top) if is_titled else None
    return title is not None and any(title.clip(box).area * 2 > min(title.area, box.area) for box in theirs)


def _uncovered(bounds: Bounds, covers: list[Bounds]) -> Bounds | None:
    if not covers:
        return bounds
    pieces = bounds.without(covers)
    return pieces[0] if sum(piece.area for piece in pieces) >= bounds.area * _MIN_VISIBLE else None
