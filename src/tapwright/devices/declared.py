"""Reads what the driver and the companion add to a dump. docs/protocol.md lists it."""

import math
import re

from lxml import etree

from tapwright.screen.geometry import Bounds
from tapwright.screen.tree import Action, Kind, Node, Range

_SEEK_BAR_PADDING = 0.045
"""The stock theme's 16 dp, as a share of a phone's width."""


def add_declared(node: Node, element: etree._Element) -> None:
    get = element.get
    node.key = get("key", "")
    node.caption = get("label", "")
    node.error = get("error", "")
    node.is_invalid = get("invalid") == "true" or bool(node.error)
    for inner in node.walk() if get("heading") == "true" else ():
        inner.is_heading = True
    node.row = count_in(get("row"))
    for row in (child for child in node.children if child.row is not None):
        row.collection = f"{node.id or node.class_name} {row.bounds.width}"  # a grid may have a banner across it
    node.actions = frozenset(action for action in Action if action in get("actions", "").split())
    node.collapsed = Action.EXPAND in node.actions
    node.range = _range(get("range", ""))
    node.is_busy = node.kind is Kind.PROGRESS and get("range") is None
    if node.range:
        _add_scale(node, node.range, get("state", ""), display_of(element.getroottree().getroot()))


def _add_scale(node: Node, declared: Range, state: str, display: Bounds) -> None:
    is_rating = node.class_name.endswith("RatingBar")
    box = node.bounds
    # Android's own bars, which alone have a layer, tell an app that the choice is made only when a finger lifts.
    if node.layer and box.width > box.height:
        half_step = box.width / (declared.high - declared.low) / 2
        padding = min(box.height, min(display.width, display.height) * _SEEK_BAR_PADDING)
        ends = (box.left - half_step, box.right - half_step) if is_rating else (box.left + padding, box.right - padding)
        node.range = declared._replace(track=ends)
    # A rating's range counts parts of stars, and only its state says how many stars there are.
    stars = max(map(int, re.findall(r"(?<![\d.,])\d{1,3}", state)), default=0)
    if is_rating and stars and "%" not in state:
        node.text = f"{declared.share * stars:g}"


def display_of(hierarchy: etree._Element) -> Bounds:
    return Bounds(0, 0, count_in(hierarchy.get("width")) or 0, count_in(hierarchy.get("height")) or 0)


def _range(written: str) -> Range | None:
    try:
        low, high, now = map(float, written.split())
    except ValueError:
        return None
    return Range(low, high, now) if low < high and math.isfinite(high - low + now) else None


def count_in(written: str | None) -> int | None:
    return int(written) if written and written.isdecimal() and len(written) < 10 else None
