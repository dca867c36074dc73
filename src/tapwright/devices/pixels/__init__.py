"""Finds the texts, icons, boxes and lines in a screenshot. It needs the `ocr` extra, and runs on this machine."""

import io

import numpy as np
from PIL import Image

from tapwright.devices.pixels.images import Pixels
from tapwright.devices.pixels.shapes import find_shapes
from tapwright.devices.pixels.text import TextReader
from tapwright.screen import Bounds
from tapwright.screen.drawing import Drawing

_DP_ACROSS = 380
"""Phones are from 360 to 412 dp wide."""


class PictureReader:
    """It remembers the last picture, and reads again only what has changed."""

    def __init__(self, script: str = "") -> None:
        self._text = TextReader(script)
        self._last: tuple[Pixels, Drawing] | None = None
        self._last_call: tuple[bytes, Bounds | None, Drawing] | None = None

    def read(self, screenshot: bytes, area: Bounds | None = None) -> Drawing:
        if self._last_call and self._last_call[:2] == (screenshot, area):
            return self._last_call[2]
        self._last_call = screenshot, area, self._read(screenshot, area)
        return self._last_call[2]

    def _read(self, screenshot: bytes, area: Bounds | None) -> Drawing:
        pixels = np.array(Image.open(io.BytesIO(screenshot)).convert("RGB"))
        height, width = pixels.shape[:2]
        frame = Bounds(0, 0, width, height)
        area = area.clip(frame) if area else frame
        dp = min(width, height) / _DP_ACROSS
        if not area.area:
            return Drawing(area, dp)
        pixels = pixels[: area.bottom, : area.right]
        pixels[:, : area.left] = pixels[:, area.left, None]  # so that nothing is found outside, and no edge
        pixels[: area.top] = pixels[area.top]
        if not (self._last and self._last[1].area == area and np.array_equal(pixels, self._last[0])):
            self._last = pixels, find_shapes(pixels, Drawing(area, dp, tuple(self._text.read(pixels, dp))))
        return self._last[1]
