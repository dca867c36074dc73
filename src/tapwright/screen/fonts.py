"""The fonts that pictures are drawn with."""

import contextlib
from functools import cache

from PIL import ImageFont


@cache
def font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    """Returns Pillow's own font, which looks the same on every machine."""
    return ImageFont.load_default(size)


@cache
def wide_font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    """Returns a system font for screen text, since Pillow's own has little beyond Latin letters."""
    for name in "DejaVuSans.ttf", "Arial Unicode.ttf", "segoeui.ttf", "NotoSans-Regular.ttf":
        with contextlib.suppress(OSError):
            return ImageFont.truetype(name, size)
    return font(size)
