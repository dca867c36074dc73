"""A shopping list, in whatever form it comes. Every line is understood, or named, before anything is touched."""

import re
from dataclasses import dataclass, field, replace

from tapwright.errors import UsageError
from tapwright.knowledge.sheets import read_sheet
from tapwright.language import quote, words
from tapwright.policies.results.sizes import without_size
from tapwright.policies.skills.skill import MAX_QUANTITY
from tapwright.screen.element import shorten
from tapwright.shopping import prose, tables
from tapwright.shopping.amounts import in_digits, is_amount
from tapwright.shopping.entry import Entry, Unclear
from tapwright.shopping.items import ListItem, read_item
from tapwright.shopping.matching import Wanted

MAX_ITEMS = 500

_MAX_LINE_LENGTH = 5000
_MAX_LENGTH = 400 * MAX_ITEMS
_MAX_SHOWN = 20


@dataclass(slots=True)
class ShoppingList:
    items: list[ListItem] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)
    """Headings, chat, and what is ticked off or struck out."""


def read_list(data: bytes, source: str) -> ShoppingList:
    read = ShoppingList()
    entries = _entries(data, source, read.ignored)
    if not entries and read.ignored:
        skipped = "".join(f"\n  {shorten(line, 80)}" for line in read.ignored[:_MAX_SHOWN])
        raise UsageError(f"{source} has 0 items to buy. Write one a line, with no tick. These were skipped:{skipped}")
    if not 0 < len(entries) <= MAX_ITEMS:
        raise UsageError(
            f"{source} has {len(entries):,} items. A list has from 1 to {MAX_ITEMS}, such as: 2 x milk 1 L"
        )
    items: dict[object, ListItem] = {}
    problems = []
    for entry in entries:
        try:
            item = replace(_item(entry), written=" x ".join(filter(None, (entry.quantity, entry.text))))
            stems = tuple(map(words.stem, words.split(without_size(item.name))))
            product = (stems, Wanted(item.name).size)
            if earlier := items.get(product):
                pieces = earlier.pieces + item.pieces if earlier.pieces and item.pieces else 0
                both = f"{earlier.written} + {item.written}"
                item = ListItem(earlier.name, earlier.quantity + item.quantity, pieces, written=both)
            items[product] = item
            if item.quantity > MAX_QUANTITY:
                raise Unclear(f"with its earlier lines it comes to more than {MAX_QUANTITY}")
        except Unclear as error:
            written = shorten(f"{entry.text} {entry.quantity}".strip(), 60)
            problems.append(f"\n  line {entry.line}, {quote(written)}: {error}.")
    if problems:
        more = f"\n  There are {len(problems) - _MAX_SHOWN} more." if len(problems) > _MAX_SHOWN else ""
        raise UsageError(f"{source} is not clear, so nothing was touched:{''.join(problems[:_MAX_SHOWN])}{more}")
    read.items = list(items.values())
    return read


def _entries(data: bytes, source: str, ignored: list[str]) -> list[Entry]:
    sheet = read_sheet(data, source, tables.count_names)
    cells = [cell for row in sheet.rows for cell in row if cell]
    _check_length(cells if sheet.text is None else sheet.text.split("\n", 20 * MAX_ITEMS), source)
    ignored += sheet.notes
    rows = tables.rows_of(sheet, source.lower().endswith((".csv", ".tsv")))
    if rows is not None:
        return list(tables.entries(rows, ignored))
    assert sheet.text is not None
    _check_length(re.split(r"[\n,;，、；。]|[.!?] ", sheet.text), source)
    return list(prose.entries(sheet.text, ignored))


def _check_length(texts: list[str], source: str) -> None:
    lengths = list(map(len, texts))
    if len(texts) > 20 * MAX_ITEMS or sum(lengths) > _MAX_LENGTH or max(lengths, default=0) > _MAX_LINE_LENGTH:
        raise UsageError(
            f"{source} is too long to be a shopping list, which has at most {MAX_ITEMS} items "
            f"and {_MAX_LINE_LENGTH:,} characters on a line. Is it the right file?"
        )


def _item(entry: Entry) -> ListItem:
    if entry.doubt:
        raise Unclear(entry.doubt)
    if re.search(r"\d{20}", entry.text + entry.quantity):
        raise Unclear("a number in it is too long")
    if not entry.quantity:
        return read_item(entry.text)
    count = words.cardinal(re.sub(r"(?i)[.,]0+$|^[x×] ?| ?[x×]$", "", in_digits(entry.quantity)))
    if count is not None:
        return read_item(entry.text, count)
    if is_amount(entry.quantity) and any(map(str.isalpha, entry.quantity)):  # "2 packets", "½ kg"
        return read_item(f"{entry.text} {entry.quantity}")
    raise Unclear("the quantity is not one whole number")
