"""Recognises the parts of a screen that the tree does not describe, or that have not loaded yet."""

from collections.abc import Sequence

from tapwright.language import words
from tapwright.screen.element import Element
from tapwright.screen.geometry import Bounds
from tapwright.screen.infer.windows import Windows
from tapwright.screen.tree import Kind


def has_void(elements: Sequence[Element], window: Bounds, frame: Bounds) -> bool:
    """Whether a band of half the screen's height has no text."""
    edges = sorted((e.bounds.top, e.bounds.bottom) for e in elements if e.texts and e.bounds.height * 3 < frame.height)
    reached = window.top
    for top, bottom in [*edges, (frame.bottom, 0)]:
        if (top - reached) * 2 > frame.height:
            return True
        reached = max(reached, bottom)
    return False


def find_canvas(windows: Windows) -> Bounds | None:
    nodes = [node for window in windows.app for node in window.walk()]
    for node in nodes:
        if node.kind in (Kind.WEB_PAGE, Kind.CANVAS) and node.bounds.area * 5 > windows.frame.area * 2:
            inside = (other for other in nodes if other is not node and node.bounds.contains(other.bounds))
            if sum(other.is_labelled for other in inside) < 2:
                return node.bounds
    return None


def says_to_wait(label: str) -> bool:
    """Whether a label says that the app is working. Without its dots, "Processing" may be the state of an order."""
    return words.equals(label, "loading") or (label.endswith(("…", "...")) and words.starts_with(label, "working"))
