"""Numbered areas over the whole screen, for pointing at what has no element."""

from dataclasses import dataclass

from tapwright.errors import StepError
from tapwright.language import Point
from tapwright.screen.geometry import Bounds

PARTS = ("top-left", "top", "top-right", "left", "center", "right", "bottom-left", "bottom", "bottom-right")

_ACROSS_THE_SHORT_SIDE = 7


@dataclass(frozen=True, slots=True)
class Grid:
    width: int
    height: int

    @property
    def areas(self) -> list[Bounds]:
        """The grid's areas, row by row. They are numbered from 1."""
        side = min(self.width, self.height) / _ACROSS_THE_SHORT_SIDE
        columns, rows = round(self.width / side), round(self.height / side)
        xs = [self.width * column // columns for column in range(columns + 1)]
        ys = [self.height * row // rows for row in range(rows + 1)]
        return [Bounds(xs[c], ys[r], xs[c + 1], ys[r + 1]) for r in range(rows) for c in range(columns)]

    def point(self, number: int, part: str = "center") -> Point:
        areas = self.areas
        part = part.lower().replace("centre", "center").replace("_", "-").replace(" ", "-")
        if not 0 < number <= len(areas):
            raise StepError(f"There is no area {number}: the grid's numbers run from 1 to {len(areas)}.")
        if part not in PARTS:
            raise StepError(f"An area has no part called {part!r}. Its parts are: {', '.join(PARTS)}.")
        area = areas[number - 1]
        row, column = divmod(PARTS.index(part), 3)
        return Point(area.left + area.width * (column + 1) // 4, area.top + area.height * (row + 1) // 4)
