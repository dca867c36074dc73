"""Finds the boxes, lines and icons of a picture by their edges, with OpenCV."""

from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np

from tapwright.devices.pixels.icons import icon_at
from tapwright.devices.pixels.images import Pixels, bounds_of, crop, grown, parts_of, scaled, strongest
from tapwright.screen import Bounds
from tapwright.screen.drawing import Box, Drawing, Mark, Rule, Text
from tapwright.screen.geometry import hull

_DP = 2
"""Edges are sought in a copy that has so many pixels to the dp."""
_FAINT_EDGE = 4
_CLEAR_EDGE = 36
_LARGEST_ICON = 72
_TALLEST_BAR = 64
_DIMMED = 0.85
_WIDEST_SPACE = 1.1
"""As a share of a capital's height. A wider gap parts two labels, or two columns."""


def find_shapes(pixels: Pixels, drawing: Drawing) -> Drawing:
    """Adds to a drawing that has its texts."""
    dp, scale = drawing.dp, _DP / drawing.dp
    small = cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    edges = strongest(cv2.morphologyEx(small, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)))
    texts = [text for text in drawing.texts if not _may_be_an_icon(pixels, text, drawing)]
    for text in texts:
        crop(edges, grown(scaled(text.bounds, scale), _DP))[:] = 0
    faint = _with_notches_closed(edges > _FAINT_EDGE, [scaled(text.bounds, scale) for text in texts])
    outlines = [scaled(box, 1 / scale).clip(drawing.area) for box in _rectangles(faint)]
    sure = [text for text in texts if text.is_sure]
    boxes = _distinct([box for box in outlines if _is_no_icon(box, sure, dp)], dp)
    clear = (edges > _CLEAR_EDGE).astype(np.uint8)
    for box in (scaled(box, scale) for box in boxes):
        cv2.rectangle(clear, box[:2], box[2:], 0, thickness=5 * _DP)
    places = (scaled(place, 1 / scale) for place in _blots(clear))
    places = (place for place in places if not any(_is_in_corner(place, box, dp) for box in boxes))
    places = (place for place in places if not any(place.holds(text.bounds.centre) for text in sure))
    icons = [icon for place in places if (icon := icon_at(pixels, place, dp))]
    rules = (replace(rule, bounds=scaled(rule.bounds, 1 / scale)) for rule in _rules(small, edges))
    rules = (rule for rule in rules if not any(_is_on_edge(rule.bounds, box, dp) for box in boxes))
    rules = (
        rule
        for rule in rules
        if not any(i.bounds.height > 8 * dp and grown(i.bounds, 2 * dp).contains(rule.bounds) for i in icons)
    )
    marks: tuple[Mark, ...] = (*_joined(texts, boxes, edges, scale), *map(Box, boxes), *rules, *icons)
    return replace(drawing, marks=marks, dialog=_lit_box(pixels, boxes, replace(drawing, marks=tuple(sure))))


def _may_be_an_icon(pixels: Pixels, text: Text, drawing: Drawing) -> bool:
    """OCR takes icons for single characters. A figure or a letter is believed, unless it has a known sign's shape."""
    if len(text.text) > 1 and any(map(str.isalnum, text.text)):
        return not text.is_sure and text.bounds.width < 2 * text.bounds.height
    is_in_use = text.text.isascii() or sum(not other.text.isascii() for other in drawing.texts if other.text[1:]) > 2
    if not (text.text.isalnum() and text.is_sure and is_in_use):
        return True
    icon = icon_at(pixels, text.bounds, drawing.dp) if not text.text.isdecimal() else None
    return bool(icon and (icon.name or icon.toggle))


def _with_notches_closed(edges: Pixels, texts: list[Bounds]) -> Pixels:
    """Draws a field's outline on through the label that floats on it."""
    for text in texts:
        before = crop(edges, text._replace(left=text.left - 8 * _DP, right=text.left - _DP)).any(axis=1)
        after = crop(edges, text._replace(left=text.right + 8 * _DP, right=text.right + 30 * _DP)).all(axis=1)
        notch = text._replace(left=text.left - 7 * _DP, right=text.right + 8 * _DP)
        crop(edges, notch)[before & after] = True
    return edges


def _joined(texts: list[Text], boxes: list[Bounds], edges: Pixels, scale: float) -> list[Text]:
    """Joins the words of a line that were found apart, unless something is drawn between them."""
    lines: list[Text] = []
    for text in sorted(texts, key=lambda text: text.bounds.left):
        before = next((line for line in lines if _runs_on(line, text, boxes)), None)
        gap = before and text.bounds._replace(left=before.bounds.right, right=text.bounds.left)
        if before and gap and crop(edges, scaled(gap, scale)).max(initial=0) < _CLEAR_EDGE / 2:
            lines.remove(before)
            text = replace(before, bounds=hull([before.bounds, text.bounds]), text=f"{before.text} {text.text}")
        lines.append(text)
    return sorted(lines, key=lambda text: (text.bounds.top, text.bounds.left))


def _runs_on(first: Text, second: Text, boxes: list[Bounds]) -> bool:
    one, other = first.bounds, second.bounds
    shorter, taller = sorted((one.height, other.height))
    is_a_space = other.left - one.right < _WIDEST_SPACE * max(first.size, second.size)
    is_close = one.level_with(other) and is_a_space and taller < 1.6 * shorter
    is_parted = any(box.holds(one.centre) != box.holds(other.centre) for box in boxes)
    return is_close and not is_parted and first.is_sure and second.is_sure and first.has_colour_of(second)


def _rectangles(edges: Pixels) -> Iterator[Bounds]:
    """Takes the inside of an outline as well as the outside, since neighbours may share one. Corners may be round."""
    closed = edges.astype(np.uint8)
    closed[:, [0, -1]] = closed[[0, -1]] = 1
    for outline in cv2.findContours(closed, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]:
        box = bounds_of(outline)
        if min(box.size) < 18 * _DP or cv2.contourArea(cv2.convexHull(outline)) < 0.76 * box.area:
            continue
        xs, ys = outline[:, 0].T
        level = min(len(np.unique(xs[abs(ys - edge) < 3 * _DP])) for edge in (box.top, box.bottom))
        if max(box.size) < _LARGEST_ICON * _DP or level > 0.75 * (box.width - min(box.height, 48 * _DP)):
            yield box


def _is_no_icon(box: Bounds, texts: list[Text], dp: float) -> bool:
    return max(box.size) > _LARGEST_ICON * dp or any(box.contains(text.bounds) for text in texts)


def _distinct(boxes: list[Bounds], dp: float) -> list[Bounds]:
    """Keeps the innermost of the outlines that a border and its shadow give."""
    kept: list[Bounds] = []
    for box in sorted(boxes, key=lambda box: box.area):
        if not any(max(abs(a - b) for a, b in zip(box, other, strict=True)) < 9 * dp for other in kept):
            kept.append(box)
    return kept


def _rules(pixels: Pixels, edges: Pixels) -> Iterator[Rule]:
    """A line differs from what is above and below it. A mere change of colour counts as a faint one, if it is long."""
    level = cv2.morphologyEx((edges > _FAINT_EDGE).astype(np.uint8), cv2.MORPH_OPEN, np.ones((1, 20 * _DP + 1)))
    for box in parts_of(cv2.morphologyEx(level, cv2.MORPH_CLOSE, np.ones((2 * _DP + 1, 1)))):  # a line has two edges
        if box.height <= 5 * _DP:
            across = np.median(crop(pixels, box._replace(top=box.top - 1, bottom=box.bottom + 1)), axis=1)
            contrast = np.minimum(*(np.abs(across - side).max(axis=1) for side in across[[0, -1]])).max()
            ends = (box._replace(left=x, right=x + _DP) for x in (box.left - 2 * _DP, box.right + _DP))
            is_a_curve = all(crop(edges, grown(end, _DP)).max(initial=0) > 3 * _FAINT_EDGE for end in ends)
            if (contrast > _CLEAR_EDGE and not is_a_curve) or box.width * 2 > pixels.shape[1]:
                yield Rule(box, is_faint=bool(contrast < 1.5 * _CLEAR_EDGE))


def _blots(edges: Pixels) -> list[Bounds]:
    """Groups the edges that are near each other, once the long lines are gone that an icon may lie across."""
    mask = edges.astype(np.uint8)
    for shape in (1, _LARGEST_ICON * _DP + 1), (_LARGEST_ICON * _DP + 1, 1):
        mask &= ~cv2.morphologyEx(edges.astype(np.uint8), cv2.MORPH_OPEN, np.ones(shape, np.uint8))
    mask = cv2.morphologyEx(mask, cv2.MORPH_CLOSE, np.ones((4 * _DP + 1,) * 2, np.uint8))
    _, _, parts, _ = cv2.connectedComponentsWithStats(mask)
    blots = [Bounds(int(x), int(y), int(x + width), int(y + height)) for x, y, width, height, _ in parts[1:]]
    blots = [blot for blot in blots if 7 * _DP <= max(blot.size) <= _LARGEST_ICON * _DP]
    return [blot for blot in blots if not any(other != blot and other.contains(blot) for other in blots)]


def _is_on_edge(line: Bounds, box: Bounds, dp: float) -> bool:
    is_level = min(abs(line.centre.y - box.top), abs(line.centre.y - box.bottom)) < 6 * dp
    return (
        is_level and grown(box, 8 * dp).contains(line) and (line.width * 2 > box.width or box.contains(line) is False)
    )


def _is_in_corner(place: Bounds, box: Bounds, dp: float) -> bool:
    """True for what is left of a box's outline."""
    near = [abs(a - b) < 4 * dp for a, b in zip(place, box, strict=True)]
    return (near[0] or near[2]) and (near[1] or near[3])


def _lit_box(pixels: Pixels, boxes: list[Bounds], drawing: Drawing) -> Bounds | None:
    """Finds a dialog, a sheet or a drawer: the ground and the texts outside it are dimmer than what is in it."""
    area, brightness = drawing.area, strongest(pixels)
    brightest = int(brightness.max())
    lit = cv2.morphologyEx(
        (brightness[::4, ::4] > _DIMMED * brightest).astype(np.uint8), cv2.MORPH_OPEN, np.ones((3, 3))
    )
    for box in sorted([*(scaled(part, 4).clip(area) for part in parts_of(lit)), *boxes], key=lambda box: box.area):
        outside = [text.bounds for text in drawing.texts if not box.overlaps(text.bounds)]
        is_a_bar = box.height < _TALLEST_BAR * drawing.dp
        if is_a_bar or not 0.05 < box.area / area.area < 0.92 or len(outside) == len(drawing.texts):
            continue
        ground = np.concatenate([crop(brightness, piece)[::4, ::4].ravel() for piece in area.without([box])])
        around = max([np.percentile(ground, 80), *(crop(brightness, text).max() for text in outside)])
        is_a_page = box.width > area.width - 24 * drawing.dp and box.top < area.top + 80 * drawing.dp
        if around < _DIMMED * crop(brightness, box).max() and not is_a_page:
            return box
    return None
