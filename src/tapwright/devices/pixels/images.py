"""Small sums on arrays of pixels."""

from typing import Any, TypeAlias

import cv2
import numpy as np

from tapwright.screen import Bounds

Pixels: TypeAlias = Any
"""A NumPy array, by row and then by column."""


def crop(pixels: Pixels, box: Bounds) -> Pixels:
    return pixels[max(box.top, 0) : max(box.bottom, 0), max(box.left, 0) : max(box.right, 0)]


def grown(box: Bounds, by: float) -> Bounds:
    return Bounds(
        max(box.left - round(by), 0), max(box.top - round(by), 0), box.right + round(by), box.bottom + round(by)
    )


def moved(box: Bounds, across: int, down: int) -> Bounds:
    return Bounds(box.left + across, box.top + down, box.right + across, box.bottom + down)


def scaled(box: Bounds, by: float) -> Bounds:
    return Bounds(*(round(edge * by) for edge in box))


def bounds_of(mask_or_outline: Pixels) -> Bounds:
    left, top, width, height = cv2.boundingRect(mask_or_outline)
    return Bounds(left, top, left + width, top + height)


def parts_of(mask: Pixels) -> list[Bounds]:
    outlines, _ = cv2.findContours(mask.astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    return list(map(bounds_of, outlines))


def rim_of(pixels: Pixels) -> Pixels:
    return np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])


def strongest(channels: Pixels) -> Pixels:
    return np.maximum(np.maximum(channels[..., 0], channels[..., 1]), channels[..., 2])


def ink_of(pixels: Pixels) -> Pixels:
    """Says how far each pixel is from the colour around the edge, which holds in dark mode too."""
    return strongest(np.abs(pixels.astype(np.int16) - np.median(rim_of(pixels), axis=0))).astype(np.uint8)


def runs(flags: Pixels, bridging: float = 0) -> list[tuple[int, int]]:
    """Gives the start and the end of each run of true values. Gaps of up to the given length do not end one."""
    places = np.flatnonzero(flags)
    groups = np.split(places, np.flatnonzero(np.diff(places) > bridging + 1) + 1)
    return [(int(group[0]), int(group[-1]) + 1) for group in groups if len(group)]
