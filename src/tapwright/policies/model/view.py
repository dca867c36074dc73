"""The screen and the app as a prompt shows them."""

from dataclasses import replace

from tapwright.knowledge.maps import AppMap
from tapwright.language import Role
from tapwright.screen import Element, Screen
from tapwright.screen.collection import Row, RowKind
from tapwright.screen.element import shorten
from tapwright.screen.lists import goes_on
from tapwright.screen.pages import signature
from tapwright.screen.render import listing

_LISTING_BUDGET = 2400
_WIDEST = 400
_MAP_BUDGET = 1200
_LABELS_OF_A_PAGE = 10


def described(screen: Screen, task: str) -> str:
    """Lists the elements. A table's rows keep their columns, and a field with only its hint is marked as empty."""
    rows = [row for row in screen.possible_rows if row.kind is RowKind.TABLE]
    headers = dict.fromkeys(" | ".join(cell.column for cell in row.cells) for row in rows)
    lines = listing([_with_columns(element, rows) for element in screen.elements], task, _LISTING_BUDGET, _WIDEST)
    empty = tuple(f"[{e.number}] " for e in screen.elements if e.role is Role.FIELD and not e.value)
    marked = (f"{line} (empty)" if line.startswith(empty) else line for line in lines.split("\n"))
    return "\n".join([*(f"(columns: {line})" for line in headers if line.strip(" |")), *marked, *_scroll_hint(screen)])


def other_pages(app_map: AppMap, screen: Screen) -> list[str]:
    """Says what the nearest pages hold and how each is reached, so that one reply can go through them all."""
    start = app_map.page_with(signature(screen))
    pending, seen = [start] if start else [], {start.name} if start else set()
    lines: list[str] = []
    while pending and sum(map(len, lines)) < _MAP_BUDGET:
        page = pending.pop(0)
        for step, name in page.links.items():
            if name not in seen and (reached := app_map.pages.get(name)):
                seen.add(name)
                pending.append(reached)
                origin = "here" if page is start else page.name
                own = [label for label in reached.labels if label != name and label not in page.labels]
                labels = shorten(", ".join(own[:_LABELS_OF_A_PAGE]), 160)
                lines.append(f"From {origin}, `{step}` opens {name}: {labels}")
    return lines[: next((n for n in range(len(lines)) if sum(map(len, lines[:n])) > _MAP_BUDGET), None)]


def _with_columns(element: Element, rows: list[Row]) -> Element:
    row = next((row for row in rows if element.role is Role.ITEM and row.head is element), None)
    return replace(element, label=" | ".join(cell.text for cell in row.cells)) if row else element


def _scroll_hint(screen: Screen) -> list[str]:
    return ["(the list may go on below, and its last row may be cut off)"] if goes_on(screen) else []
