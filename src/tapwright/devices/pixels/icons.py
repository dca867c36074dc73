"""Describes an icon: its look, its name if it is a common sign, and its state if it is a switch or a box."""

from functools import cache

import cv2
import numpy as np

from tapwright.devices.pixels.images import Pixels, bounds_of, crop, grown, ink_of, rim_of, runs
from tapwright.screen import Bounds
from tapwright.screen.drawing import Icon
from tapwright.screen.looks import SIDE, likeness, look_of
from tapwright.screen.tree import Kind

_FLOATING_BUTTON = 44
_LIKE_A_SIGN = 0.87
_SIGNS = [
    ("+", "0,5 10,5 | 5,0 5,10"),
    ("-", "0,5 10,5"),
    ("close", "0,0 10,10 | 0,10 10,0"),
    ("check", "0,5 3,8 10,1"),
    ("check", "0,4 3.3,8.4 10,0"),
    ("check", "0,3.4 3.3,6.6 10,0"),
    ("back", "5,0 0,5 5,10 | 0,5 10,5"),
    ("back", "5,0 0,5 5,10"),
    ("forward", "5,0 10,5 5,10 | 0,5 10,5"),
    ("forward", "0,0 5,5 0,10"),
    ("expand", "0,0 5,5 10,0"),
    ("drop down", "0,0 10,0 5,5 0,0 | 2,1 8,1 5,3 2,1"),
    ("edit", "0,10 0.4,8 8,0.4 9.6,2 2,9.6 0,10"),
    ("edit", "0,10 0.4,8 8,0.4 9.6,2 2,9.6 0,10 9,1"),
    ("delete", "0,1.5 8.6,1.5 | 3,0 5.6,0 | 1,1.5 1,10 7.6,10 7.6,1.5 | 3.3,4 3.3,8 | 5.3,4 5.3,8"),
    ("delete", "0,1 7.4,1 | 2.5,0 5,0 | 1,3 1,10 6.4,10 6.4,3 1,3"),
    ("delete", "0,1 7.4,1 | 2.5,0 5,0 | 1,3.4 1,10 2,10 2,3.4 3,3.4 3,10 4,10 4,3.4 5,3.4 5,10 6.4,10 6.4,3.4"),
    ("menu", "0,0 10,0 | 0,3.4 10,3.4 | 0,6.8 10,6.8"),
    ("more options", "0,0 0,1 | 0,4.5 0,5.5 | 0,9 0,10"),
    ("more options", "0,0 1,0 | 4.5,0 5.5,0 | 9,0 10,0"),
    ("search", "10,10 7,7 8,4 7,1 4,0 1,1 0,4 1,7 4,8 7,7"),
    ("search", "10,10 5.6,5.6 6.6,3.3 5.6,1 3.3,0 1,1 0,3.3 1,5.6 3.3,6.6 5.6,5.6"),
]
"""Each as the strokes of a pen, on a square of ten."""


def icon_at(pixels: Pixels, place: Bounds, dp: float) -> Icon | None:
    """Gives None for a part of a photograph or of a drawing, which has no plain ground around it."""
    patch = crop(pixels, grown(place, 2 * dp))
    ink = ink_of(patch)
    level = np.percentile(ink, 98)
    if level < 20 or np.mean(rim_of(ink) > 0.4 * level) > 0.2:
        return None
    mask = (ink > 0.3 * level).astype(np.uint8)
    box = bounds_of(mask)
    if box.height > 4 * dp and box.width < 3.4 * dp:  # a caret, or a scroll bar
        return None if crop(mask, box).any(axis=1).all() else _sign(place, ink)
    if box.height < 4 * dp and box.width > 24 * dp:  # a line
        return None
    if (found := _plate_in(mask)) is None or min(found.size) < 11 * dp:
        return _sign(place, ink)
    box = found
    plate = crop(patch, box)
    if 1.45 < box.width / box.height < 2.5 and box.width > 26 * dp:
        if (is_on := _is_knob_on_the_right(plate, crop(ink, box))) is not None:
            return Icon(place, "", toggle=Kind.SWITCH, is_on=is_on)
        return _sign(place, ink)
    inset = round(min(box.size) * 0.19)
    within = ink_of(plate[inset:-inset, inset:-inset])
    has_a_sign = np.percentile(within, 98) > 20
    inner = _sign(place, within if has_a_sign else ink, is_floating=min(box.size) >= _FLOATING_BUTTON * dp)
    is_hollow = np.median(crop(mask, box)[inset:-inset, inset:-inset]) == 0
    if max(box.size) < 28 * dp and 0.85 < box.width / box.height < 1.18:
        is_round = not crop(mask, box)[: inset // 2 + 1, : inset // 2 + 1].any()
        if is_round and _is_a_dot_in_a_ring(crop(mask, box)):
            return Icon(place, inner.look, toggle=Kind.RADIO, is_on=True)
        if inner.name == "check" or (is_hollow and not has_a_sign):
            return Icon(place, inner.look, toggle=Kind.CHECKBOX, is_on=bool(has_a_sign))
    return inner


def _sign(place: Bounds, ink: Pixels, is_floating: bool = False) -> Icon:
    look = _look(ink, is_floating)
    score, name = max((likeness(look, known), name) for name, known in _known_looks())
    return Icon(place, look, name if score > _LIKE_A_SIGN else "")


def _look(ink: Pixels, is_floating: bool = False) -> str:
    shares = np.clip(ink / max(np.percentile(ink, 98), ink.max() / 2, 1), 0, 1).astype(np.float32)
    shares = crop(shares, bounds_of((shares > 0.4).astype(np.uint8)))
    side = max(shares.shape)
    square = np.pad(shares, [((side - length) // 2, (side - length + 1) // 2) for length in shares.shape])
    return look_of(
        cv2.resize(square, (SIDE, SIDE), interpolation=cv2.INTER_AREA).clip(0, 1).ravel().tolist(), is_floating
    )


@cache
def _known_looks() -> list[tuple[str, str]]:
    looks = []
    for name, strokes in _SIGNS:
        lines = [[point.split(",") for point in stroke.split()] for stroke in strokes.split("|")]
        paths = [(np.array(line, float) * 10 + 20).astype(np.int32) for line in lines]
        for thickness in 9, 15, 22:
            looks.append((name, _look(cv2.polylines(np.zeros((140, 140), np.uint8), paths, False, 255, thickness))))
    return looks


def _plate_in(mask: Pixels) -> Bounds | None:
    """Finds the closed outline of a disc, a square or a pill. What it lies over may show at its side."""
    outline = max(cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0], key=cv2.contourArea)
    filled = cv2.drawContours(np.zeros_like(mask), [outline], 0, 1, cv2.FILLED)
    side = min(bounds_of(outline).size) // 2 | 1
    core = cv2.morphologyEx(filled, cv2.MORPH_OPEN, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (side, side)))
    box = bounds_of(core)
    return box if core.sum() > 0.72 * box.area > 0.55 * bounds_of(mask).area else None


def _is_a_dot_in_a_ring(mask: Pixels) -> bool:
    across, down = (runs(line) for line in (mask[len(mask) // 2], mask[:, mask.shape[1] // 2]))
    return len(across) == len(down) == 3 and all(3 * (own[1][1] - own[1][0]) > len(mask) for own in (across, down))


def _is_knob_on_the_right(plate: Pixels, ink: Pixels) -> bool | None:
    """A switch's middle is its track, and its knob is at the end that is of another colour, or else is taller."""
    height, width = ink.shape
    middle = plate[height // 2].astype(int)
    ends = np.array([middle[height // 2], middle[-height // 2]])
    track = plate[[height // 4, -height // 4 - 1], width // 2].mean(axis=0)
    if np.abs(ends[0] - ends[1]).max() < 20:
        return None
    left, right = np.abs(ends - track).max(axis=1)
    tall = [bounds_of((ink[:, [x]] > 12).astype(np.uint8)).height for x in (height // 2, -height // 2)]
    return tall[1] > tall[0] if abs(tall[1] - tall[0]) * 7 > height else bool(right > left)
