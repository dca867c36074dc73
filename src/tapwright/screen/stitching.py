"""Joins the views of a page that scrolls. A row is known by its place on the page, so two that read alike stay two."""

from collections import Counter, defaultdict
from collections.abc import Hashable
from dataclasses import replace

from tapwright.screen.collection import Row
from tapwright.screen.geometry import Bounds
from tapwright.screen.screen import Screen

_Marks = dict[tuple[str, int], list[int]]
"""For each text and its left edge, the heights at which it is drawn."""

_SLACK = 4
_ROWS_TO_COMPARE = 200


class Page:
    def __init__(self) -> None:
        self.lists: dict[Hashable, list[Row]] = defaultdict(list)
        """The rows of each shape, with their bounds on the whole page."""
        self._offset = 0
        self._marks: _Marks = {}
        self._measured: dict[int, int] = {}
        """How far each length of swipe really moved the page, which may coast."""

    def add(self, screen: Screen, area: Bounds, expected_shift: int) -> list[Row]:
        """Takes in the next view of an area, which should have moved up by about this much. Returns its rows."""
        marks = _marks_in(screen, area)
        if self._marks:
            shift, is_sure = _shift(self._marks, marks, self._measured.get(expected_shift, expected_shift))
            self._offset += shift
            if is_sure and expected_shift:
                self._measured[expected_shift] = shift
        self._marks = marks
        shown = [row for row in screen.possible_rows if row.texts and row.bounds.overlaps(area)]
        for row in shown:
            box = row.bounds
            self._merge(replace(row, bounds=box._replace(top=box.top + self._offset, bottom=box.bottom + self._offset)))
        return shown

    def _merge(self, new: Row) -> None:
        """Keeps the fuller of two sights of one row, since the edge of a view cuts rows off."""
        rows = self.lists[new.shape]
        for index in reversed(range(max(0, len(rows) - _ROWS_TO_COMPARE), len(rows))):
            if _is_same_place(rows[index].bounds, new.bounds):
                rows[index] = max(rows[index], new, key=lambda own: (len(own.cells), own.bounds.height))
                return
        rows.append(new)


def _is_same_place(one: Bounds, other: Bounds) -> bool:
    return one.clip(other).area * 2 > min(one.area, other.area)


def _marks_in(screen: Screen, area: Bounds) -> _Marks:
    marks: _Marks = defaultdict(list)
    for element in screen.elements:
        for span in element.spans if element.area else ():
            if area.top < span.bounds.top and span.bounds.bottom < area.bottom:
                marks[span.text, span.bounds.left].append(span.bounds.top)
    return marks


def _shift(old: _Marks, new: _Marks, expected: int) -> tuple[int, bool]:
    """Finds how far the page moved, by the texts that both views show, and says whether that is sure.

    Texts that show once settle it. Where every one is repeated, the move nearest to the swipe's own is taken.
    """
    shared = old.keys() & new.keys()
    moves = {mark: [was - now for was in old[mark] for now in new[mark]] for mark in shared}
    lone = [own[0] for own in moves.values() if len(own) == 1]
    candidates = [move for move in lone if move > _SLACK or not expected]
    if not candidates:
        candidates = [move for own in moves.values() for move in own if move > _SLACK or not expected]
        return min(candidates, key=lambda move: abs(move - expected), default=expected), False
    votes = Counter(move // _SLACK for move in candidates)
    return max(candidates, key=lambda move: (votes[move // _SLACK], -abs(move - expected))), True
