"""The picture that a phone model is sent, and where on the screen its points fall."""

import math
import re
from dataclasses import dataclass
from typing import Self

from tapwright.errors import StepError
from tapwright.language import Point
from tapwright.screen import Bounds, Screen

_PATCH = 28
_MAX_PATCHES = 1280
"""Far below the publishers' limit of 16,384, since a server may set a lower one."""


@dataclass(frozen=True, slots=True)
class Screenshot:
    jpeg: bytes
    screen: Screen
    size: Bounds
    """The screen's, in its own pixels."""
    span: tuple[int, int]
    """The numbers that the model gives to the right edge and to the bottom."""

    @classmethod
    def of(cls, screen: Screen, raw: bytes, scale: int | None) -> Self:
        from tapwright.screen.picture import Picture

        picture = Picture(screen, raw)
        span = (scale, scale) if scale else _in_whole_patches(*picture.image.size)
        if not scale:
            picture.image = picture.image.resize(span)
        return cls(picture.encode("JPEG"), screen, Bounds(0, 0, *picture.size), span)

    def point(self, written: object) -> Point:
        """Converts a point, or the middle of a box, in whatever brackets or tags it comes."""
        bare = re.sub(r"<[^<>]*>|[\[\](),]", " ", str(written)).split()
        if len(bare) not in (2, 4) or not all(re.fullmatch(r"[0-9]+(\.[0-9]+)?", part) for part in bare):
            raise StepError("The action needs a point, as two numbers.")
        x, y = ((float(bare[axis]) + float(bare[axis - 2])) / 2 for axis in (0, 1))
        (across, down), (width, height) = self.span, self.size.size
        if x > across or y > down:
            raise StepError(f"The point {x:g},{y:g} is off the screen, which ends at {across},{down}.")
        return Point(min(int(x * width / across), width - 1), min(int(y * height / down), height - 1))


def _in_whole_patches(width: int, height: int) -> tuple[int, int]:
    """Gives a size that the model's own resizing leaves alone, so that the pixels it counts are those that we sent."""
    patch = max(_PATCH, math.sqrt(width * height / _MAX_PATCHES))
    return max(1, int(width / patch)) * _PATCH, max(1, int(height / patch)) * _PATCH
