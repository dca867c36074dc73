"""Lays the rows of one list out in named columns."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from tapwright.language import words
from tapwright.screen.collection import Cell, Row, RowKind
from tapwright.screen.screen import Screen

_Column = tuple[str, int]
"""A kind of cell, and which one of that kind it is within a row."""

_LONGEST_TAG = 6
"""A longer word than "button" or "strong" is a field's id."""
_NOT_A_NAME = frozenset({"text", "view", "tv", "txt", "item", "row", "list", "label"})


def tabulate(records: Sequence[Row], captions: Sequence[Cell] = ()) -> list[dict[str, str]]:
    """Gives each row as its cells by column. `captions` is the line above the first, which may be their header."""
    if records[0].kind is RowKind.TABLE:
        rows = [{(cell.column, place): cell for place, cell in enumerate(record.cells)} for record in records]
    else:
        rows = _aligned(records)
    fullest_first = sorted(rows, key=len, reverse=True)
    columns = [column for column in dict.fromkeys(c for row in fullest_first for c in row) if _is_data(column, rows)]
    if records[0].kind is RowKind.TABLE:
        columns = [column for column in columns if not _holds_only_actions(column, rows)]
        names = [kind for kind, _ in columns]
    elif _are_headers(captions, [fullest_first[0].get(column) for column in columns]):
        names = [caption.text for caption in captions]
    else:
        names = [_name_of(kind) for kind, _ in columns]
    named = dict(zip(_distinct(names), columns, strict=True))
    return [{name: row[column].text if column in row else "" for name, column in named.items()} for row in rows]


def header_above(screen: Screen, row: Row) -> list[Cell]:
    """Finds the line of captions that stands over a row's cells, where the device does not know tables."""
    spans = [span for element in screen.elements for span in element.spans if span.bounds.bottom <= row.bounds.top + 2]
    lowest = max(spans, key=lambda span: span.bounds.bottom, default=None)
    if lowest is None or row.bounds.top - lowest.bounds.bottom > row.bounds.height:
        return []
    line = sorted((span for span in spans if span.bounds.level_with(lowest.bounds)), key=lambda span: span.bounds.left)
    return [Cell("", words.tidy(span.text), span.bounds.left) for span in line]


def without_strays(records: list[Row]) -> list[Row]:
    """Leaves out a banner or a heading that is laid out as a row, but has no cell where most rows have one."""
    lefts = [{cell.left // 8 for cell in record.cells} for record in records]
    counts = Counter(left for own in lefts for left in own)
    usual = {left for left, count in counts.items() if count > 2 and count * 4 >= len(records) * 3}
    return [record for record, own in zip(records, lefts, strict=True) if own & usual or not usual]


def _aligned(records: Sequence[Row]) -> list[dict[_Column, Cell]]:
    """Gives each cell its column. Where a row lacks one of several of a kind, the others go by their places."""
    fullest: dict[str, list[Cell]] = {}
    grouped = [_by_kind(record) for record in records]
    for groups in grouped:
        for kind, cells in groups.items():
            fullest[kind] = max(fullest.get(kind, []), cells, key=len)
    rows = []
    for record, groups in zip(records, grouped, strict=True):
        places = {kind: iter(_places(cells, fullest[kind])) for kind, cells in groups.items()}
        rows.append({(cell.column, next(places[cell.column])): cell for cell in record.cells})
    return rows


def _by_kind(record: Row) -> dict[str, list[Cell]]:
    groups = defaultdict(list)
    for cell in record.cells:
        groups[cell.column].append(cell)
    return groups


def _places(cells: list[Cell], models: list[Cell]) -> list[int]:
    """Matches cells to the nearest of the models, in order."""
    places: list[int] = []
    for count, cell in enumerate(cells):
        free = range(places[-1] + 1 if places else 0, len(models) - len(cells) + count + 1)
        places.append(min((abs(models[at].left - cell.left) + abs(models[at].top - cell.top), at) for at in free)[1])
    return places


def _is_data(column: _Column, rows: list[dict[_Column, Cell]]) -> bool:
    """Rules out a column that is empty, or that only has the same button or the same blank box on every row."""
    cells = [row[column] for row in rows if column in row]
    texts = {cell.text for cell in cells}
    is_a_control = all(cell.is_button for cell in cells) or (not column[0] and texts == {"off"})
    has_a_header = bool(column[0]) and not is_a_control
    return (has_a_header or any(texts)) and not (is_a_control and len(texts) == 1 and (len(rows) > 1 or not column[0]))


def _holds_only_actions(column: _Column, rows: list[dict[_Column, Cell]]) -> bool:
    """Whether a column has no header, and says the same on every row, as "Edit Delete" does."""
    has_headers = any(header for header, _ in rows[0])
    return has_headers and not column[0] and len(rows) > 1 and len({row.get(column) for row in rows}) == 1


def _are_headers(captions: Sequence[Cell], cells: list[Cell | None]) -> bool:
    """Whether there is one caption over each cell, and nearer to it than to its neighbours."""
    lefts = [cell.left for cell in cells if cell]
    if len(captions) < 2 or len(lefts) != len(captions) or len(cells) != len(captions) or len(set(lefts)) < len(lefts):
        return False
    return all(min(lefts, key=lambda left: abs(left - own.left)) == lefts[at] for at, own in enumerate(captions))


def _name_of(column: str) -> str:
    """Makes a name of an id such as "app:id/tv_phone", or of a style such as "span.phone". A type's name is none."""
    tag, _, marks = column.partition(".")
    if "/" in column:
        said = column
    elif column.rpartition(".")[2][:1].isupper():
        said = ""
    elif marks:
        said = marks.partition(".")[0]
    else:
        said = tag if len(tag) > _LONGEST_TAG else ""
    return " ".join(word for word in words.id_words(said).split() if word not in _NOT_A_NAME)


def _distinct(names: list[str]) -> list[str]:
    seen: Counter[str] = Counter()
    distinct: list[str] = []
    for place, name in enumerate(names, 1):
        name = name or f"column {place}"
        seen[name] += 1
        while (numbered := name if seen[name] == 1 else f"{name} {seen[name]}") in distinct:
            seen[name] += 1
        distinct.append(numbered)
    return distinct
