"""Builds a tree from text that was read from pixels. From there it is read like any other screen."""

import re
from collections.abc import Sequence
from itertools import groupby
from statistics import median
from typing import cast

from PIL import Image

from tapwright.language import words
from tapwright.screen.element import Span
from tapwright.screen.geometry import Bounds, hull
from tapwright.screen.tree import Kind, Node, Tree

_INK = 60
"""The least difference in brightness that counts as something drawn."""


def tree_of(spans: Sequence[Span], picture: Image.Image, app: str = "") -> Tree:
    grey = picture.convert("L")
    frame = Bounds(0, 0, *picture.size)
    spans = [span for span in spans if span.bounds.bottom > frame.height * 0.04]  # not the status bar
    spans = [span for span in spans if words.split(span.text) or span.text in "+-×"]  # nor a bit of a drawing
    lit = _lit(spans, grey)
    window = frame if len(lit) == len(spans) else hull(span.bounds for span in lit)._replace(left=0, right=frame.right)
    blocks = _blocks([part for span in lit for part in _split_stepper(span)])
    children = [node for block in blocks for node in _nodes(block, grey)]
    cards = [node for node in children if node.children]
    loose = [node for node in children if not node.children]
    listed = [Node(hull(card.bounds for card in cards), Kind.LIST, children=cards)] if cards else []
    return Tree((Node(window, package=app, children=sorted(loose + listed, key=lambda node: node.bounds.top)),))


def _lit(spans: Sequence[Span], grey: Image.Image) -> list[Span]:
    """Returns the spans without the text behind a dialog, which is dimmed and lies all around the text that is not."""
    brightest = [_range(grey, span.bounds)[1] for span in spans]
    lit = [span for span, level in zip(spans, brightest, strict=True) if level > 190]
    dim = [span for span, level in zip(spans, brightest, strict=True) if level <= 190]
    box = hull(span.bounds for span in lit)
    is_dialog = len(lit) > 1 and len(dim) > 1 and box.top > grey.height * 0.12
    return lit if is_dialog and not any(box.overlaps(span.bounds) for span in dim) else list(spans)


def _blocks(spans: Sequence[Span]) -> list[list[Span]]:
    """Groups the spans into runs of lines with no wide gap between them."""
    gap = 1.3 * median(span.bounds.height for span in spans) if spans else 0
    blocks: list[list[Span]] = []
    for span in sorted(spans, key=lambda span: span.bounds.top):
        if not blocks or span.bounds.top - max(other.bounds.bottom for other in blocks[-1]) > gap:
            blocks.append([])
        blocks[-1].append(span)
    return blocks


def _nodes(block: list[Span], grey: Image.Image) -> list[Node]:
    """Turns a block into nodes.

    A block with one price is a product's card. Elsewhere a short text is taken for a control.
    """
    is_card = len(block) > 2 and sum(bool(words.PRICE.search(span.text)) for span in block) in (1, 2)
    if is_card and not any(span.text in "+-" for span in block):
        block = block + [sign for span in block if span.text.isdecimal() for sign in _signs_beside(span.bounds, grey)]
    nodes = []
    for span in block:
        is_label = len(span.text.split()) < 6 and not span.text.endswith(("?", ".", "？", "。"))
        is_action = any(words.starts_with(span.text, kind) for kind in ("add", "more", "fewer", "pay", "delete"))
        nodes.append(Node(span.bounds, Kind.TEXT, text=span.text, clickable=is_action if is_card else is_label))
    box = hull(span.bounds for span in block)._replace(left=0, right=grey.width)
    return [Node(box, children=nodes)] if is_card else nodes


def _split_stepper(span: Span) -> list[Span]:
    found = re.fullmatch(r"[-−–—]\s*(\d{1,2})\s*\+", span.text)
    if not found:
        return [span]
    box = span.bounds
    third = box.width // 3
    places = [box._replace(left=box.left + third * n, right=box.left + third * (n + 1)) for n in range(3)]
    return [Span(text, place) for text, place in zip(("-", found[1], "+"), places, strict=True)]


def _signs_beside(number: Bounds, grey: Image.Image) -> list[Span]:
    """Finds a stepper's minus and plus beside a number.

    OCR drops a lone minus or plus, so they are sought by shape: a flat mark before, and a square one after.
    """
    side = number.height
    y = number.centre.y
    band = number._replace(top=y - side // 2, bottom=y + side // 2)
    left = _marks(grey, band._replace(left=max(0, number.left - 4 * side), right=number.left))
    right = _marks(grey, band._replace(left=number.right, right=min(grey.width, number.right + 4 * side)))
    minus = [mark for mark in left if mark.width > 1.5 * mark.height and mark.width < side]
    plus = [mark for mark in right if mark.width > side / 5 and 0.7 < mark.width / mark.height < 1.4]
    if not (minus and plus):
        return []
    centres = minus[-1].centre.x, plus[0].centre.x
    return [Span(sign, Bounds(x - side, y - side, x + side, y + side)) for sign, x in zip("-+", centres, strict=True)]


def _marks(grey: Image.Image, band: Bounds) -> list[Bounds]:
    def is_inked(box: Bounds) -> bool:
        darkest, brightest = _range(grey, box)
        return brightest - darkest > _INK

    marks = []
    for inked, run in groupby(range(band.left, band.right), lambda x: is_inked(band._replace(left=x, right=x + 1))):
        if not inked:
            continue
        xs = list(run)
        around = band._replace(left=xs[0] - 2, right=xs[-1] + 3)
        ys = [y for y in range(band.top, band.bottom) if is_inked(around._replace(top=y, bottom=y + 1))]
        if ys:
            marks.append(Bounds(xs[0], ys[0], xs[-1] + 1, ys[-1] + 1))
    return marks


def _range(grey: Image.Image, box: Bounds) -> tuple[int, int]:
    return cast(tuple[int, int], grey.crop(box).getextrema() or (0, 0))
