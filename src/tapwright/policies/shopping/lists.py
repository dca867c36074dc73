"""A shopping list, in whatever form it comes. Every line is understood, or named, before anything is touched."""

import re
from dataclasses import dataclass, field, replace

from tapwright.errors import UsageError
from tapwright.knowledge.files import decode
from tapwright.knowledge.sheets import is_workbook, read_workbook
from tapwright.language import quote, words
from tapwright.policies.shopping import prose, tables
from tapwright.policies.shopping.items import ListItem, Unclear, read_item
from tapwright.policies.shopping.matching import Wanted, without_size
from tapwright.policies.shopping.quantity import MAX_QUANTITY
from tapwright.screen.element import shorten

MAX_ITEMS = 500

_MAX_LINE_LENGTH = 5000


@dataclass(slots=True)
class ShoppingList:
    items: list[ListItem] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)
    """Titles, greetings and what is ticked off."""


def read_list(data: bytes, source: str) -> ShoppingList:
    read = ShoppingList()
    entries = _entries(data, source, read.ignored)
    if not all(entry.is_ticked for entry in entries):
        read.ignored += [f"{entry.text} (ticked off)" for entry in entries if entry.is_ticked]
        entries = [entry for entry in entries if not entry.is_ticked]
    if not 0 < len(entries) <= MAX_ITEMS:
        raise UsageError(
            f"{source} has {len(entries):,} items. A list has from 1 to {MAX_ITEMS}, such as: 2 x milk 1 L"
        )
    items: dict[object, ListItem] = {}
    problems = []
    for entry in entries:
        try:
            item = _item(entry)
            stems = tuple(map(words.stem, words.split(without_size(item.name))))
            product = (stems, Wanted(item.name).size)
            if earlier := items.get(product):
                item = replace(earlier, quantity=earlier.quantity + item.quantity)
            items[product] = item
            if item.quantity > MAX_QUANTITY:
                raise Unclear(f"with its earlier lines it comes to more than {MAX_QUANTITY}")
        except Unclear as error:
            written = shorten(f"{entry.text} {entry.quantity}".strip(), 60)
            problems.append(f"\n  line {entry.line}, {quote(written)}: {error}.")
    if problems:
        raise UsageError(f"{source} is not clear, so nothing was touched:{''.join(problems[:20])}")
    read.items = list(items.values())
    return read


def _entries(data: bytes, source: str, ignored: list[str]) -> list[prose.Entry]:
    if is_workbook(data):
        sheet = read_workbook(data, source)
        if any(len(cell) > _MAX_LINE_LENGTH for row in sheet.rows for cell in row):
            raise _too_long(source)
        ignored += sheet.notes
        return list(tables.entries(sheet.rows, ignored))
    text = decode(data, source)
    if text.count("\n") > 20 * MAX_ITEMS or any(len(line) > _MAX_LINE_LENGTH for line in text.split("\n")):
        raise _too_long(source)
    rows = tables.delimited_rows(text, source.lower().endswith((".csv", ".tsv")))
    return list(prose.entries(text, ignored) if rows is None else tables.entries(rows, ignored))


def _too_long(source: str) -> UsageError:
    return UsageError(f"{source} is too long to be a shopping list, which has at most {MAX_ITEMS} items.")


def _item(entry: prose.Entry) -> ListItem:
    if entry.doubt:
        raise Unclear(entry.doubt)
    if not entry.quantity:
        return read_item(entry.text)
    count = words.cardinal(re.sub(r"(?i)[.,]0+$|^[x×] ?| ?[x×]$", "", entry.quantity))
    if count is None:
        raise Unclear("the quantity is not one whole number")
    return read_item(entry.text, count)
