"""A page's frames to one tree."""

import json
from collections.abc import Sequence
from functools import cache
from importlib import resources
from typing import TYPE_CHECKING, Any

from tapwright.screen import Bounds, Node, Tree
from tapwright.screen.tree import Kind, Scroll

if TYPE_CHECKING:
    from playwright.sync_api import Frame

ROW_HEIGHT = 48
"""The height of a menu's rows, in CSS pixels."""
_PARTS_OF_THE_WALK = ("boxes", "names", "facts", "controls", "rows", "nodes")
_AS_JSON = "(firstForm) => JSON.stringify((%s)(firstForm), function (key) { return this[key]; })"
"""Playwright is slow to carry a large object. The function passes over a page's own `toJSON`."""
_FORMS_IN_A_FRAME = 1000
"""Each frame numbers its forms from a multiple of this, so that no two share a number."""


@cache
def script(name: str) -> str:
    return resources.files(__package__).joinpath(name).read_text("utf-8")


@cache
def walker() -> str:
    """Wraps the walk's files together with their library, so that none leaves a name in the page."""
    library = script("vendor/dom-accessibility-api.js")
    walk = "\n".join(script(f"walk/{part}.js") for part in _PARTS_OF_THE_WALK)
    return f"(firstForm) => {{ {library}\n {{ {walk}\n return walk(); }} }}"


def read_frame(frame: "Frame", app: str, scale: float, origin: tuple[float, float] = (0, 0)) -> Tree:
    """Reads a frame, with the frames that show inside it."""
    text = frame.evaluate(_AS_JSON % walker(), frame.page.frames.index(frame) * _FORMS_IN_A_FRAME)
    return tree_of(json.loads(text), app, scale, frame, origin)


def tree_of(
    page: dict[str, Any], app: str, scale: float, frame: "Frame | None" = None, origin: tuple[float, float] = (0, 0)
) -> Tree:
    """Makes a tree of what the walk gave. The frames inside it are read only if the walked frame is given."""
    inner_trees: list[Tree] = []

    def in_pixels(edges: list[float]) -> Bounds:
        return Bounds(*(round((edge + origin[side % 2]) * scale) for side, edge in enumerate(edges)))

    def node(facts: dict[str, Any]) -> Node:
        bounds, whole = in_pixels(facts.pop("bounds")), facts.pop("whole", None)
        place, children = facts.pop("frame", None), facts.pop("children", [])
        kind = Kind(facts.pop("kind", Kind.VIEW))
        given = {name: value for name, value in facts.items() if value is not None}
        made = Node(bounds, kind, package=app, whole=whole and in_pixels(whole), **given)
        made.children = list(map(node, children))
        corner = place and (place[0] + origin[0], place[1] + origin[1])
        if corner and frame and (inner := _frame_at(frame, *corner)):
            inner_trees.append(read_frame(inner, app, scale, corner))
            made.children = _inside(inner_trees[-1].windows[0], made.bounds)
        return made

    root = node(page["root"])
    scrolls = [
        Scroll(in_pixels(box), round(above * scale), round(below * scale)) for box, above, below in page["scrolls"]
    ]
    return Tree(
        (root,),
        is_top_layer=True,
        is_modal=page["modal"],
        alerts=(*page["alerts"], *(alert for inner in inner_trees for alert in inner.alerts)),
        is_busy=page["busy"] or any(inner.is_busy for inner in inner_trees),
        locale=page["locale"],
        http_status=page["status"],
        covered=tuple(map(in_pixels, page["covered"])),
        scrolls=(*scrolls, *(scroll for inner in inner_trees for scroll in inner.scrolls)),
    )


def menu(title: str, choices: Sequence[str], frame: Bounds, scale: float, app: str) -> Node:
    """Describes what the browser draws outside the page: a select's options, or a script's question."""
    height, top = round(ROW_HEIGHT * scale), frame.height // 7
    rows = [Node(frame, Kind.TEXT, text=title, package=app)] if title else []
    rows += [Node(frame, Kind.BUTTON, text=choice, clickable=True, package=app) for choice in choices]
    for index, row in enumerate(rows):
        row.bounds = frame._replace(top=top + index * height, bottom=top + (index + 1) * height)
    return Node(frame._replace(top=top), Kind.LIST, package=app, children=rows)


def _frame_at(parent: "Frame", left: float, top: float) -> "Frame | None":
    boxes = ((child, child.frame_element().bounding_box()) for child in parent.child_frames if not child.is_detached())
    return next((child for child, box in boxes if box and abs(box["x"] - left) + abs(box["y"] - top) < 4), None)


def _inside(parent: Node, visible: Bounds) -> list[Node]:
    kept = [child for child in parent.children if child.bounds.overlaps(visible)]
    for child in kept:
        child.bounds, child.children = child.bounds.clip(visible), _inside(child, visible)
    return kept
