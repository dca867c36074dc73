"""Finds a screen's rows and groups them into collections. Rows that a device declares come first."""

import re
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from tapwright.language import Role, words
from tapwright.screen.collection import Cell, Collection, DeclaredRow, Row, RowKind
from tapwright.screen.element import HOLDERS, TOGGLES, Element
from tapwright.screen.geometry import Bounds, hull

if TYPE_CHECKING:
    from tapwright.screen.screen import Screen

_SLACK = 8
"""Edges and widths that differ by fewer pixels than this are the same."""
_WIDE_SHARE = 0.7


def find_rows(screen: "Screen") -> list[Row]:
    """Lists whatever may be a row of some list, from the top."""
    tops = [element for element in screen.elements if not element.card]
    rows = []
    for declared in sorted(screen.declared_rows, key=lambda row: row.bounds.area):  # the innermost first
        members = [element for element in tops if _belongs_to(declared, element)]
        if members and (row := _declared_row(screen, declared, members)):
            rows.append(row)
            tops = [element for element in tops if element not in members]
    loose = []
    for element in tops:
        if _is_card(screen, element):
            rows.append(_row(RowKind.CARD, ("card", element.bounds.width // 16), screen.family(element)))
        elif element.area or not screen.lists or screen.url or _is_choice(screen, element):
            loose.append(element)
    rows += (_loose_row(screen, line) for line in _lines(loose))
    return sorted(rows, key=lambda row: (row.bounds.top, row.bounds.left))


def find_collections(rows: Sequence[Row]) -> tuple[Collection, ...]:
    """Groups rows by their lists, with the list whose entries fill most of the screen first."""
    groups: list[list[Row]] = []
    for row in (row for row in rows if row.kind is not RowKind.LINE):
        if group := next((group for group in groups if _are_of_one_list(group[0], row)), None):
            group.append(row)
        else:
            groups.append([row])
    found = [Collection(tuple(group)) for group in groups if len(group) > 1 or not _is_lone_card(group[0], rows)]
    return tuple(sorted(found, key=lambda collection: -sum(row.bounds.height for row in collection.entries)))


def is_in_column(elements: Sequence[Element], control: Element) -> bool:
    """Whether a control is one of a column of controls of one kind and size, as the names in a list are."""
    box = control.bounds
    return control.is_control and any(
        other is not control
        and other.role is control.role
        and abs(other.bounds.left - box.left) < _SLACK
        and abs(other.bounds.height - box.height) * 4 <= box.height
        for other in elements
    )


def _belongs_to(row: DeclaredRow, element: Element) -> bool:
    """A pinned bar may lie over a row, and a card that is far taller than a row only surrounds it."""
    return row.bounds.holds(element.bounds.centre) and element.bounds.height < row.bounds.height * 1.5


def _declared_row(screen: "Screen", declared: DeclaredRow, tops: list[Element]) -> Row | None:
    """Returns None for a list's item that only lays out a page, and holds rows of its own."""
    tops = [element for element in tops if element.area] or tops
    members = [member for element in tops for member in screen.family(element)]
    if declared.cells:
        has_headers = len(declared.headers) == len(declared.cells)
        headers = tuple(declared.headers) if has_headers else ("",) * len(declared.cells)
        cells = tuple(Cell(header, words.tidy(text)) for header, text in zip(headers, declared.cells, strict=True))
        across = declared.bounds._replace(left=screen.frame.left, right=screen.frame.right)
        return Row(RowKind.TABLE, (declared.collection, headers), across, tuple(members), cells, declared.collection)
    cards = [element for element in tops if _is_card(screen, element)]
    if len(cards) > 1 or declared.bounds.height * 2 > screen.frame.height:
        return None
    kind = RowKind.CARD if cards else RowKind.SIMPLE
    return replace(_row(kind, (kind, declared.collection), members), collection=declared.collection)


def _loose_row(screen: "Screen", line: list[Element]) -> Row:
    kind = RowKind.SIMPLE if any(_is_choice(screen, element) for element in line) else RowKind.LINE
    style = next((span.id or span.style for span in line[0].spans), "")
    return _row(kind, ("line", line[0].bounds.left // _SLACK, style), line)


def _is_card(screen: "Screen", element: Element) -> bool:
    if element.role is not Role.BUTTON or not element.area:
        return element.role is Role.ITEM
    alike = [other for other in screen.elements if _is_as_wide(other, element)]
    is_wide = element.bounds.width > screen.frame.width * _WIDE_SHARE
    is_one_of_several = is_wide and sum(other.role is Role.BUTTON for other in alike) > 2
    return is_one_of_several or any(other.role is Role.ITEM and _has_cell_of(other, element) for other in alike)


def _has_cell_of(card: Element, button: Element) -> bool:
    """Whether a button is a row like this card, with only one of its cells filled in."""
    places = {(span.id, span.style, span.bounds.left) for span in card.spans}
    return any((span.id, span.style, span.bounds.left) in places for span in button.spans[:1])


def _is_choice(screen: "Screen", element: Element) -> bool:
    return (element.role in TOGGLES or bool(element.link)) and is_in_column(screen.elements, element)


def _are_of_one_list(one: Row, other: Row) -> bool:
    are_cards = one.kind is other.kind is RowKind.CARD and not (one.is_declared or other.is_declared)
    is_alike = one.shape == other.shape or (are_cards and one.bounds.is_stretched_copy_of(other.bounds))
    return is_alike and one.head.area == other.head.area


def _is_lone_card(row: Row, rows: Sequence[Row]) -> bool:
    """Whether a card has no fellow and is no small part of a list, as a banner or a page's header is."""
    card = row.head
    if card.role is not Role.ITEM or row.is_declared:
        return False
    cards = (other for other in rows if other is not row and other.head.role is Role.ITEM)
    has_fellow = any(_is_as_wide(other.head, card) for other in cards)
    return not has_fellow and (card.area is None or card.bounds.height * 3 >= card.area.height)


def _is_as_wide(one: Element, other: Element) -> bool:
    return abs(one.bounds.width - other.bounds.width) < _SLACK


def _lines(elements: list[Element]) -> list[list[Element]]:
    lines: list[list[Element]] = []
    for element in sorted((e for e in elements if e.texts), key=lambda element: element.bounds.top):
        if lines and element.bounds.level_with(lines[-1][0].bounds):
            lines[-1].append(element)
        else:
            lines.append([element])
    return [sorted(line, key=lambda element: element.bounds.left) for line in lines]


def _row(kind: RowKind, shape: Hashable, members: list[Element]) -> Row:
    bounds = hull(member.bounds for member in members)
    cells = dict(cell for member in members for cell in _cells_of(member, bounds))
    lines: list[list[Cell]] = []
    for cell in sorted(cells, key=lambda cell: cell.top):
        if lines and all(cells[cell].level_with(cells[other]) for other in lines[-1]):
            lines[-1].append(cell)
        else:
            lines.append([cell])
    in_order = (cell for line in lines for cell in sorted(line, key=lambda cell: cell.left))
    return Row(kind, shape, bounds, tuple(members), tuple(in_order))


def _cells_of(element: Element, row: Bounds) -> Iterator[tuple[Cell, Bounds]]:
    box = element.bounds
    if element.role in HOLDERS:
        caption = "" if element.has_inferred_label else element.label
        yield (
            Cell(
                element.role, element.value, box.left, box.top - row.top, caption=caption or words.id_words(element.id)
            ),
            box,
        )
        return
    if element.role in TOGGLES:
        yield Cell(element.role, "on" if element.checked else "off", box.right, box.top - row.top), box
    is_button = element.role in (Role.BUTTON, Role.IMAGE) and not element.link
    drawn = {span.bounds: span for span in reversed(element.spans)}  # a text comes before its description
    for place, span in drawn.items():
        is_only_a_description = place == box and len(drawn) > 1
        if not is_only_a_description:
            column = re.sub(r"\d+", "", span.id) or span.style  # each row may number its own parts
            yield Cell(column, words.tidy(span.text), place.left, place.top - row.top, is_button), place
