"""Lays the rows of one list out in named columns."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import mode

from tapwright.language import words
from tapwright.language.values import Value, ValueKind
from tapwright.screen.collection import Cell, Row, RowKind
from tapwright.screen.element import TOGGLES
from tapwright.screen.screen import Screen

_Column = dict[int, Cell]
"""A column's cells, by the numbers of the rows that have one."""

_NOT_A_NAME = frozenset({"text", "txtv", "row", "list", "label"})
_CAPTION_STYLES = ("dt", "th")


def tabulate(records: Sequence[Row], captions: Sequence[Cell] = (), locale: str = "") -> list[dict[str, str]]:
    """Gives each row as its cells by column. `captions` is the line above the first, which may be their header."""
    if records[0].kind is RowKind.TABLE:
        columns = [dict(enumerate(cells)) for cells in zip(*(record.cells for record in records), strict=True)]
        names = [column[0].column for column in columns]
        if not any(names) and len(captions) == len(columns) > 1:  # the header is a table of its own
            names = [caption.text for caption in captions]
        named = [(name, own) for name, own in zip(names, columns, strict=True) if name or _is_data(own, any(names))]
    else:
        named = _with_captions([own for own in _aligned(records) if not _is_a_control(own, len(records))])
        if _are_headers(captions, [min(cell.left for cell in own.values()) for _, own in named]):
            named = [(caption.text, own) for caption, (_, own) in zip(captions, named, strict=True)]
    table = dict(zip(_distinct(named, locale), (own for _, own in named), strict=True))
    return [{name: own[at].text if at in own else "" for name, own in table.items()} for at in range(len(records))]


def header_above(screen: Screen, row: Row) -> list[Cell]:
    """Finds the line of captions that stands over a row's cells, where the device does not know tables."""
    spans = [span for element in screen.elements for span in element.spans if span.bounds.bottom <= row.bounds.top + 2]
    lowest = max(spans, key=lambda span: span.bounds.bottom, default=None)
    if lowest is None or row.bounds.top - lowest.bounds.bottom > row.bounds.height:
        return []
    line = sorted((span for span in spans if span.bounds.level_with(lowest.bounds)), key=lambda span: span.bounds.left)
    is_a_header = not any(map(str.isdigit, "".join(span.text for span in line)))
    return [Cell("", words.tidy(span.text), span.bounds.left) for span in line if is_a_header]


def _aligned(records: Sequence[Row]) -> list[_Column]:
    """Gives each cell its column. Where a row lacks one of several of a kind, the others go by their places."""
    fullest: dict[str, list[Cell]] = {}
    grouped = [_by_kind(record) for record in records]
    for groups in grouped:
        for kind, cells in groups.items():
            fullest[kind] = max(fullest.get(kind, []), cells, key=len)
    columns: dict[tuple[str, int], _Column] = defaultdict(dict)
    for at in sorted(range(len(records)), key=lambda at: -len(records[at].cells)):
        places = {kind: iter(_places(cells, fullest[kind])) for kind, cells in grouped[at].items()}
        for cell in records[at].cells:
            columns[cell.column, next(places[cell.column])][at] = cell
    # A cell's style may change with its value, as a badge's does. No row has both, and they stand in one place.
    merged: list[tuple[int, _Column]] = []
    for (kind, _), column in columns.items():
        place = mode(records[at].cells.index(cell) for at, cell in column.items())
        same = (own for at, own in merged if at == place and "/" not in kind and own.keys().isdisjoint(column))
        if twin := next(same, None):
            twin.update(column)
        else:
            merged.append((place, column))
    return [column for _, column in merged]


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


def _is_a_control(column: _Column, rows: int) -> bool:
    """Whether a column only has the same button on every row."""
    is_the_same = len({cell.text for cell in column.values()}) == 1 and rows > 1
    return is_the_same and all(cell.is_button for cell in column.values())


def _is_data(column: _Column, has_headers: bool) -> bool:
    """Judges a table's column that has no header. It may be blank, or say "Edit Delete" on every row."""
    texts = {cell.text for cell in column.values()}
    return bool(texts - {"", "off"}) and not (has_headers and len(texts) == 1 < len(column))


def _with_captions(columns: list[_Column]) -> list[tuple[str, _Column]]:
    """Names each column by a caption that all of its rows repeat, as in "Due: 3 May", or else by its id or style."""
    named: list[tuple[str, _Column]] = []
    caption = ""
    for column in columns:
        first = next(iter(column.values()))
        start, colon, rest = first.text.partition(":")
        is_repeated = len(column) > 1 and all(cell.text.startswith(start + colon) for cell in column.values())
        is_the_same = is_repeated and all(cell.text == first.text for cell in column.values())
        if is_the_same and not rest and (colon or first.column.partition(".")[0] in _CAPTION_STYLES):
            caption = start
            continue
        if is_repeated and rest.startswith(" ") and named and not caption:
            caption = start
            column = {at: cell._replace(text=cell.text.partition(":")[2].strip()) for at, cell in column.items()}
        is_labelled = all(cell.caption == first.caption for cell in column.values())
        named.append((caption or (first.caption if is_labelled else "") or _name_of(first.column), column))
        caption = ""
    return named


def _are_headers(captions: Sequence[Cell], lefts: list[int]) -> bool:
    """Whether there is one caption over each column, and nearer to it than to its neighbours."""
    if len(captions) < 2 or len(lefts) != len(captions) or len(set(lefts)) < len(lefts):
        return False
    return all(min(lefts, key=lambda left: abs(left - own.left)) == lefts[at] for at, own in enumerate(captions))


def _name_of(column: str) -> str:
    """Makes a name of an id such as "app:id/tv_phone", or of a style such as "span.phone"."""
    if column in TOGGLES:
        return "checked"
    said = words.id_words(column if "/" in column else column.partition(".")[2]).split()
    if "/" in column:
        return " ".join(word for word in said if word not in _NOT_A_NAME and not words.equals(word, "id_filler"))
    return next((word for word in said if words.equals(word, "column_name")), "")


def _distinct(named: list[tuple[str, _Column]], locale: str) -> list[str]:
    """A column that nothing names is called after what it holds. No name has a brace, so that braces can hold it."""
    distinct: list[str] = []
    has_title = any({"name", "title"} & set(words.split(name)) for name, _ in named)
    for given, column in named:
        name = words.tidy(given.replace("{", " ").replace("}", " ")) or _kind_of(column, locale)
        if name == ValueKind.TEXT and not has_title:
            name, has_title = "title", True
        numbered = (name if number == 1 else f"{name} {number}" for number in range(1, len(named) + 2))
        distinct.append(next(own for own in numbered if own.casefold() not in map(str.casefold, distinct)))
    return distinct


def _kind_of(column: _Column, locale: str) -> str:
    kinds = Counter(Value.parse(cell.text, locale).kind for cell in list(column.values())[:100] if cell.text)
    kind = max(kinds, key=lambda kind: kinds[kind], default=ValueKind.TEXT)
    return "checked" if kind is ValueKind.YES_OR_NO else kind.value
