"""Rectangles on a screen."""

from collections.abc import Iterable
from typing import NamedTuple

from tapwright.language import Point

_MAX_PIECES = 24
_EDGE_SLACK = 8


class Bounds(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def area(self) -> int:
        """The size in square pixels.

        It is zero when inverted, as the bounds of a node that has scrolled away can be.
        """
        left, top, right, bottom = self
        return (right - left) * (bottom - top) if right > left and bottom > top else 0

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    @property
    def centre(self) -> Point:
        return Point((self.left + self.right) // 2, (self.top + self.bottom) // 2)

    def holds(self, point: Point) -> bool:
        return self.left <= point.x < self.right and self.top <= point.y < self.bottom

    def contains(self, other: "Bounds") -> bool:
        return self[0] <= other[0] and self[1] <= other[1] and self[2] >= other[2] and self[3] >= other[3]

    def overlaps(self, other: "Bounds") -> bool:
        return self[0] < other[2] and other[0] < self[2] and self[1] < other[3] and other[1] < self[3]

    def level_with(self, other: "Bounds") -> bool:
        """Whether the two stand on one line."""
        return self.top <= other.centre.y <= self.bottom or other.top <= self.centre.y <= other.bottom

    def in_line_with(self, other: "Bounds") -> bool:
        """Whether the two begin at the same left edge, as the parts of one column do."""
        return abs(self.left - other.left) < _EDGE_SLACK

    def is_above(self, other: "Bounds") -> bool:
        return self.bottom <= other.top

    def is_left_of(self, other: "Bounds") -> bool:
        return self.right <= other.left

    def is_under(self, heading: "Bounds") -> bool:
        """Whether it is in a heading's column, and begins no higher."""
        return self.left < heading.right and heading.left < self.right and self.top >= heading.top

    def is_stretched_copy_of(self, other: "Bounds") -> bool:
        """Whether two rows are in line and alike, but for a long word that has made one of them wider."""
        narrow, wide = sorted((self.width, other.width))
        return (self.left, self.height) == (other.left, other.height) and wide < narrow * 1.5

    def offset_from(self, other: "Bounds") -> tuple[int, int]:
        return self.left - other.left, self.top - other.top

    def gap_to(self, other: "Bounds") -> int:
        across = max(self.left - other.right, other.left - self.right, 0)
        return across + max(self.top - other.bottom, other.top - self.bottom, 0)

    def clip(self, other: "Bounds") -> "Bounds":
        return Bounds(max(self[0], other[0]), max(self[1], other[1]), min(self[2], other[2]), min(self[3], other[3]))

    def without(self, holes: Iterable["Bounds"]) -> list["Bounds"]:
        """Returns what is left once the holes are cut out, as disjoint pieces with the largest first."""
        pieces = [self]
        for hole in holes:
            if self.overlaps(hole):
                pieces = [part for piece in pieces for part in piece._around(hole)]
                pieces.sort(key=lambda piece: -piece.area)
                del pieces[_MAX_PIECES:]
        return pieces

    def _around(self, hole: "Bounds") -> list["Bounds"]:
        if not self.overlaps(hole):
            return [self]
        cut = self.clip(hole)
        parts = (
            Bounds(self.left, self.top, self.right, cut.top),
            Bounds(self.left, cut.bottom, self.right, self.bottom),
            Bounds(self.left, cut.top, cut.left, cut.bottom),
            Bounds(cut.right, cut.top, self.right, cut.bottom),
        )
        return [part for part in parts if part.area]


NOWHERE = Bounds(0, 0, 0, 0)


def hull(boxes: Iterable[Bounds]) -> Bounds:
    edges = list(zip(*boxes, strict=True))
    return Bounds(min(edges[0]), min(edges[1]), max(edges[2]), max(edges[3])) if edges else NOWHERE
