"""Tells the rows of a list from the headings, banners and sums among them, by the cells that its rows share."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from tapwright.language import words
from tapwright.language.values import Value
from tapwright.screen.collection import Cell, Row, RowKind
from tapwright.screen.pagers import is_a_way_on
from tapwright.screen.stitching import is_same_place

_GRAIN = 8


class _Likeness(Enum):
    ROW = auto()
    UNSURE = auto()
    STRAY = auto()


@dataclass(slots=True)
class Members:
    rows: list[Row] = field(default_factory=list)
    strays: list[Row] = field(default_factory=list)
    """What stands among the rows, and is none of them."""
    unsure: list[Row] = field(default_factory=list)
    """What may be a row or may not, or may hide rows, or may part two lists."""
    header: Row | None = None


def members_of(main: Sequence[Row], pages: Sequence[Sequence[Row]]) -> Members:
    """Picks the list's rows out of all that was seen on each page. `main` are those that have its shape."""
    model, members = _Model(main), Members()
    for seen in pages:
        rows = _one_for_each_place(seen, main[0])
        found = [model.likeness_of(row) for row in rows]
        alike = [at for at, likeness in enumerate(found) if likeness is _Likeness.ROW]
        if not (own := [at for at in alike if rows[at].shape == main[0].shape] or alike):
            continue
        first, last = own[0], own[-1]
        while first and found[first - 1] is not _Likeness.STRAY and model.is_akin(rows[first - 1]):
            first -= 1
        while last + 1 < len(rows) and found[last + 1] is not _Likeness.STRAY and model.is_akin(rows[last + 1]):
            last += 1
        if _stands_apart(rows[first], rows[first + 1 : last + 1]):
            if any(map(_is_word, rows[first].texts)):
                members.header, first = rows[first], first + 1
            else:
                members.unsure.append(rows[first])
        for row, likeness in zip(rows[first : last + 1], found[first : last + 1], strict=True):
            (members.strays if likeness is _Likeness.STRAY else members.rows).append(row)
            if likeness is _Likeness.UNSURE or (likeness is _Likeness.STRAY and model.is_broken_by(row)):
                members.unsure.append(row)
    if main[0].kind is RowKind.LINE and len(members.strays) * 2 > len(members.rows):  # rows of several lines
        members.unsure += members.strays
    return members


class _Model:
    """What the rows of the list have in common."""

    def __init__(self, rows: Sequence[Row]) -> None:
        commonest = Counter(column for row in rows for column in {cell.column for cell in row.cells}).most_common(1)
        rows = [row for row in rows if any(cell.column == commonest[0][0] for cell in row.cells)]
        places = Counter(place for row in rows for place in set(map(_place, row.cells)))
        self._places = {
            place for place, count in places.items() if count * 4 >= len(rows) and count >= min(2, len(rows) - 1)
        }
        self._columns = {column for column, _ in self._places} | {commonest[0][0]}
        self._size = Counter(len(row.texts) for row in rows).most_common(1)[0][0]
        self._pressable = set(map(_is_pressable, rows))
        self._row = rows[0]

    def likeness_of(self, row: Row) -> _Likeness:
        is_a_reckoning = any(words.equals(row.texts[0].rstrip(":"), kind) for kind in ("total_row", "reckoning"))
        is_sum = is_a_reckoning and all(map(_is_value, row.texts[1:]))
        if is_a_way_on(row) or (is_sum and (len(row.texts) > 1 or self._size > 1)):
            return _Likeness.STRAY
        if RowKind.TABLE in (row.kind, self._row.kind):
            return _Likeness.ROW if row.shape == self._row.shape else _Likeness.STRAY
        if self._row.is_declared and row.head.is_heading and not row.is_declared:
            return _Likeness.STRAY
        shared = sum(_place(cell) in self._places for cell in row.cells)
        is_styled_alike = all(cell.column in self._columns for cell in row.cells)
        if self.is_akin(row) and _is_pressable(row) in self._pressable:
            if shared or (is_styled_alike and any(_is_specific(cell.column) for cell in row.cells)):
                return _Likeness.ROW
        elif shared > 1 or (shared and is_styled_alike and _is_specific(row.cells[0].column)):
            return _Likeness.ROW
        is_in_line = any(cell.left // _GRAIN == left for cell in row.cells for _, left in self._places)
        is_as_full = len(row.texts) == self._size and not row.head.is_heading
        return _Likeness.UNSURE if is_as_full and (is_in_line or is_styled_alike) else _Likeness.STRAY

    def is_akin(self, row: Row) -> bool:
        """Whether a row is of the same declared list, or is a card as the others are, or has their shape."""
        if row.is_declared and self._row.is_declared:
            return row.collection == self._row.collection
        return row.shape == self._row.shape or row.kind is self._row.kind is RowKind.CARD

    def is_broken_by(self, stray: Row) -> bool:
        """Whether a stray is a closed group, or stands outside the table, so that what follows is another table."""
        is_outside = self._row.kind is RowKind.TABLE and stray.kind is not RowKind.TABLE and not self._has_groups
        return is_outside or any(element.is_collapsed for element in stray.elements)

    @property
    def _has_groups(self) -> bool:
        return self._row.cells[-1].column == "Group"


def _one_for_each_place(seen: Sequence[Row], model: Row) -> list[Row]:
    """Views may see one row in several shapes. That of the list is kept, unless another sight of it was fuller."""
    kept: list[Row] = []
    for row in sorted(seen, key=lambda row: row.bounds.top):
        near = range(max(0, len(kept) - 20), len(kept))
        rivals = [at for at in near if kept[at].shape != row.shape and is_same_place(kept[at], row)]
        if all(_rank(row, kept[at], model) > _rank(kept[at], row, model) for at in rivals):
            for at in reversed(rivals):
                del kept[at]
            kept.append(row)
    return kept


def _rank(row: Row, rival: Row, model: Row) -> tuple[bool, bool, int]:
    is_the_whole = set(rival.texts) < set(row.texts) and len(row.cells) <= len(model.cells)
    return is_the_whole, row.shape == model.shape, len(row.cells)


def _stands_apart(first: Row, others: Sequence[Row]) -> bool:
    """Whether the first row may be a header: it has only words, where all the others have a value or a button."""
    if len(others) < 2 or len(first.texts) < 2 or any(map(str.isdigit, "".join(first.texts))):
        return False
    if first.kind is RowKind.TABLE and any(cell.column for cell in first.cells):
        return False
    columns = zip(first.cells, *(row.cells for row in others), strict=False)
    is_over_values = any(top.text and all(_is_value(cell.text) for cell in below) for top, *below in columns)
    lacks_buttons = not _has_a_button(first) and all(map(_has_a_button, others))
    return is_over_values or lacks_buttons or all(map(_is_word, first.texts))


def _has_a_button(row: Row) -> bool:
    return any(cell.is_button for cell in row.cells)


def _is_word(text: str) -> bool:
    return any(words.equals(text, kind) for kind in ("column_name", "list_column"))


def _is_value(text: str) -> bool:
    return any(map(str.isdigit, text)) and Value.parse(text).meaning is not None


def _place(cell: Cell) -> tuple[str, int]:
    return cell.column, cell.left // _GRAIN


def _is_specific(column: str) -> bool:
    """Whether a column has an id or a style of the app's own, and is not merely a tag or a widget's class."""
    return "/" in column or ("." in column and not column.rpartition(".")[2][:1].isupper())


def _is_pressable(row: Row) -> bool:
    return any(element.is_control for element in row.elements)
