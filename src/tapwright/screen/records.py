"""The rows that one view shows, each as cells. Rows of one list have the same `shape`."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from tapwright.language import Role, words
from tapwright.screen.controls import HOLDERS, TOGGLES
from tapwright.screen.element import Element
from tapwright.screen.geometry import Bounds, hull
from tapwright.screen.lists import is_row
from tapwright.screen.screen import Screen


class Piece(NamedTuple):
    """One cell of a row."""

    kind: str
    """What it shares with the same cell of other rows: a header, an id or a style."""
    text: str
    left: int = 0
    top: int = 0
    """From the top of its row."""
    is_button: bool = False


@dataclass(frozen=True, slots=True)
class Record:
    shape: Hashable
    bounds: Bounds
    pieces: tuple[Piece, ...]
    has_headers: bool = False
    """Whether the device gave its cells in order, each with its column's header as its kind."""

    is_card: bool = False

    @property
    def texts(self) -> list[str]:
        return [piece.text for piece in self.pieces if piece.text]


def records_on(screen: Screen) -> list[Record]:
    """Lists whatever may be a row of some list, from the top. Which list is meant shows only over the whole page."""
    found = list(_table_rows(screen))
    tabled = [record.bounds for record in found]
    loose = []
    for element in screen.elements:
        if element.card or any(box.holds(element.bounds.centre) for box in tabled):
            continue
        if element.role is Role.ITEM or is_row(screen, element) or _is_sparse_row(screen, element):
            found.append(replace(_record(("card", element.bounds.width // 16), screen.family(element)), is_card=True))
        elif element.texts and (element.area or not screen.lists or screen.url):
            loose.append(element)
    found += (_record(("line", line[0].bounds.left // 8, _kind(line[0])), line) for line in _lines(loose))
    return sorted((record for record in found if record.texts), key=lambda own: (own.bounds.top, own.bounds.left))


def cells_beside(screen: Screen, element: Element) -> dict[str, str]:
    """Gives the cells of an element's row by their headers, where the device knows its table."""
    return dict((screen.card_of(element) or element).cells)


def header_above(screen: Screen, row: Record) -> list[Piece]:
    """Finds the line of captions that stands over a row's cells, where the device does not know tables."""
    spans = [span for element in screen.elements for span in element.spans if span.bounds.bottom <= row.bounds.top + 2]
    lowest = max(spans, key=lambda span: span.bounds.bottom, default=None)
    if lowest is None or row.bounds.top - lowest.bounds.bottom > row.bounds.height:
        return []
    line = sorted((span for span in spans if span.bounds.level_with(lowest.bounds)), key=lambda span: span.bounds.left)
    return [Piece("", words.tidy(span.text), span.bounds.left) for span in line]


def _is_sparse_row(screen: Screen, button: Element) -> bool:
    """Whether a button is a row with only one of its cells filled in: it is as wide as a card, and has its cell."""
    if button.role is not Role.BUTTON or not (button.area and button.spans):
        return False
    cell = button.spans[0]
    cards = (e for e in screen.elements if e.role is Role.ITEM and e.bounds.width == button.bounds.width)
    return any(
        (s.id, s.style, s.bounds.left) == (cell.id, cell.style, cell.bounds.left) for e in cards for s in e.spans
    )


def _table_rows(screen: Screen) -> Iterator[Record]:
    for node in (node for window in screen.tree.windows for node in window.walk() if node.cells):
        has_all = len(node.headers) == len(node.cells)
        kinds = node.headers if has_all else [""] * len(node.cells)
        pieces = tuple(Piece(kind, words.tidy(text)) for kind, text in zip(kinds, node.cells, strict=True))
        across = node.bounds._replace(left=screen.frame.left, right=screen.frame.right)
        yield Record(("table", tuple(kinds)), across, pieces, has_headers=True)


def _lines(elements: list[Element]) -> list[list[Element]]:
    lines: list[list[Element]] = []
    for element in sorted(elements, key=lambda element: element.bounds.top):
        if lines and element.bounds.level_with(lines[-1][0].bounds):
            lines[-1].append(element)
        else:
            lines.append([element])
    return [sorted(line, key=lambda element: element.bounds.left) for line in lines]


def _kind(element: Element) -> str:
    return next((span.id or span.style for span in element.spans), "")


def _record(shape: Hashable, members: list[Element]) -> Record:
    bounds = hull(member.bounds for member in members)
    pieces = dict.fromkeys(piece for member in members for piece in _pieces_of(member, bounds.top))
    return Record(shape, bounds, tuple(sorted(pieces, key=lambda piece: (piece.top // 24, piece.left))))


def _pieces_of(element: Element, top: int) -> Iterator[Piece]:
    box = element.bounds
    if element.role in HOLDERS:
        yield Piece(element.id or element.role, element.value, box.left, box.top - top)
        return
    if element.role in TOGGLES:
        yield Piece(element.role, "on" if element.checked else "off", box.right, box.top - top)
    is_button = element.role in (Role.BUTTON, Role.IMAGE) and not element.link
    drawn = {span.bounds: span for span in reversed(element.spans)}  # a text comes before its description
    for span in drawn.values():
        is_only_a_description = span.bounds == box and len(drawn) > 1
        if not is_only_a_description:
            yield Piece(
                span.id or span.style, words.tidy(span.text), span.bounds.left, span.bounds.top - top, is_button
            )
