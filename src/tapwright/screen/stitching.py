"""Joins the views of a page that scrolls. A row is known by its place on the page, so two that read alike stay two."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import replace

from tapwright.screen.collection import Row
from tapwright.screen.geometry import hull
from tapwright.screen.overlap import SLACK, View

_ROWS_TO_COMPARE = 200
_TALL_SHARE = 0.4


class Page:
    def __init__(self) -> None:
        self.lists: dict[Hashable, list[Row]] = defaultdict(list)
        """The rows of each shape, with their bounds on the whole page."""
        self._offset = 0
        self._passed = 0
        """All above this height has left the view, and nothing more can be added to it."""

    def add(self, view: View, shift: int) -> list[Row]:
        """Takes in a view whose content has moved up by this much since the last. Returns its rows."""
        area = view.area
        for rows in self.lists.values():  # what stands below a box that scrolls comes after all of its content
            while rows and rows[-1].bounds.top >= area.bottom + self._offset:
                rows.pop()
        self._offset += shift
        self._passed = max(self._passed, area.top + self._offset)
        shown = [row for row in view.screen.possible_rows if row.texts and row.head in view.moving]
        for row in shown:
            box = hull([row.bounds, *(span.bounds for element in row.elements for span in element.spans)])
            box = box._replace(top=box.top + self._offset, bottom=box.bottom + self._offset)
            if box.bottom > self._passed:
                cells = tuple(
                    cell._replace(top=cell.top + row.bounds.top + self._offset - box.top) for cell in row.cells
                )
                is_at_top = shift > SLACK and box.top <= self._passed + SLACK
                self._merge(replace(row, bounds=box, cells=cells), is_at_top, area.height * _TALL_SHARE)
        return shown

    def _merge(self, new: Row, is_at_top: bool, tall: float) -> None:
        """What stands at the top after a swipe was seen before, unless it is a heading that sticks there."""
        rows = self.lists[new.shape]
        recent = range(max(0, len(rows) - _ROWS_TO_COMPARE), len(rows))
        same = [at for at in recent if rows[at].bounds.bottom > self._passed and is_same_place(rows[at], new)]
        if same:
            at = max(same, key=lambda at: rows[at].bounds.clip(new.bounds).area)
            is_one_row = set(new.texts) & set(rows[at].texts) or max(new.bounds.height, rows[at].bounds.height) > tall
            if is_one_row or not is_at_top:
                rows[at] = _joined(new, rows[at])
        elif not is_at_top or new.bounds.height > tall:
            rows.append(new)


def is_same_place(one: Row, other: Row) -> bool:
    """The two ends of a tall row may have little in common but a text."""
    shared = one.bounds.clip(other.bounds).area
    is_mostly_shared = shared * 2 > min(one.bounds.area, other.bounds.area)
    return is_mostly_shared or (shared > 0 and not _placed_texts(one).isdisjoint(_placed_texts(other)))


def _placed_texts(row: Row) -> set[tuple[str, int, int]]:
    return {(cell.text, cell.left, cell.top + row.bounds.top) for cell in row.cells if cell.text and cell.left}


def _joined(*sights: Row) -> Row:
    """Keeps the fuller of two sights of one row, with whatever the edge of its view had cut off."""
    kept, other = sorted(sights, key=lambda row: (-len(row.cells), -row.bounds.height // SLACK))
    box = hull([kept.bounds, other.bounds])
    if box.height <= kept.bounds.height + SLACK:
        return kept
    own, others = (
        [cell._replace(top=cell.top + row.bounds.top - box.top) for cell in row.cells] for row in (kept, other)
    )
    extra = [cell for cell in others if cell[:3] not in {known[:3] for known in own}]
    cells = (*extra, *own) if other.bounds.top < kept.bounds.top else (*own, *extra)
    return replace(kept, bounds=box, cells=cells)
