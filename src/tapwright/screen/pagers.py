"""Finds the control that shows more of a list: "Load more", "Next", or the next page's number."""

import re
from collections.abc import Sequence

from tapwright.language import Role, words
from tapwright.screen.collection import Row
from tapwright.screen.element import Element
from tapwright.screen.screen import Screen

_PRESSABLE = (Role.BUTTON, Role.ITEM, Role.TAB)
_ADDRESS_OF_A_PAGE = re.compile(r"(?i)page|offset|start|[?&]p=")
_OUT_OF = r" ?\d[\d,]* ?(?:(?:out )?of|von|sur|de|/) ?(\d[\d,]*)"
_ROWS = re.compile(rf"(?i)(?:\bshowing|\d ?(?:-|–|to)){_OUT_OF}")
_PAGES = re.compile(rf"(?i)\b(?:page|seite|página){_OUT_OF}")


def loader_under(screen: Screen, rows: Sequence[Row]) -> Element | None:
    """Finds the button that makes the list longer."""
    return next((control for control in _controls_under(screen, rows) if _is_called(control, "load_more")), None)


def pager_under(screen: Screen, rows: Sequence[Row], next_number: int) -> Element | None:
    """Finds the control that turns the page."""
    controls = _controls_under(screen, rows)
    if named := [control for control in controls if _is_called(control, "next_page")]:
        return named[0]
    numbers = [element for element in screen.elements if any(map(str.isdecimal, element.names))]
    for control in (control for control in controls if str(next_number) in control.names):
        if any(str(next_number - 1) in other.names and other.bounds.level_with(control.bounds) for other in numbers):
            return control
    return None


def pager_above(screen: Screen, next_number: int) -> Element | None:
    """Finds a link that turns the page. Over a list, "Next" may as well be the next week, so its address must say."""
    links = [element for element in screen.elements if element.enabled and _ADDRESS_OF_A_PAGE.search(element.link)]
    onward = (link for link in links if _is_called(link, "next_page") or str(next_number) in link.names)
    return next(onward, None)


def pager_back(screen: Screen, rows: Sequence[Row]) -> Element | None:
    """Finds the control that turns back a page. On its own, "Previous" may as well leave the list."""
    controls = _controls_under(screen, rows)
    for control in controls:
        beside = [e for e in screen.elements if e is not control and e.bounds.level_with(control.bounds)]
        is_in_pager = any(_is_called(other, "next_page") or re.search(r"\d", other.label) for other in beside)
        if _is_called(control, "previous_page") and (is_in_pager or _ADDRESS_OF_A_PAGE.search(control.link)):
            return control
        is_first = "1" in control.names and not control.checked and any("2" in other.names for other in beside)
        if is_first and any(other.label.isdecimal() and (other.checked or not other.is_control) for other in beside):
            return control
    return None


def foot_under(screen: Screen, rows: Sequence[Row], next_number: int) -> Element | None:
    """Finds any control that shows where this page of the list ends."""
    return pager_under(screen, rows, next_number) or pager_back(screen, rows) or link_to_the_rest(screen, rows)


def is_a_later_page(address: str) -> bool:
    return bool(re.search(r"(?i)[?&/](?:page[=/](?![01]\b)|offset=(?!0))\d", address))


def link_to_the_rest(screen: Screen, rows: Sequence[Row]) -> Element | None:
    """Finds a "Show all" just under the rows, which says that they are only some of the list."""
    under = _controls_under(screen, rows)[:1] if rows else []
    near = (control for control in under if control.bounds.gap_to(rows[-1].bounds) < control.bounds.height)
    return next((control for control in near if _is_called(control, "whole_list")), None)


def stated_totals(screen: Screen, rows: Sequence[Row]) -> tuple[int, int]:
    """Gives the rows and the pages that a list says it has, as in "1-25 of 30" and "Page 1 of 2". Each may be 0."""
    own = {element for row in rows for element in row.elements}
    said = " ".join(text for element in screen.elements if element not in own for text in element.texts)
    count, pages = ([int(total.replace(",", "")) for total in pattern.findall(said)] for pattern in (_ROWS, _PAGES))
    return max(count, default=0), max(pages, default=0)


def is_a_way_on(row: Row) -> bool:
    """Whether a row is really the button for more rows."""
    return len(row.texts) == 1 and (_says(row.texts[0], "load_more") or _says(row.texts[0], "next_page"))


def _controls_under(screen: Screen, rows: Sequence[Row]) -> list[Element]:
    """Lists those below the last row. One on a row, such as a post's "Show more", is that row's own."""
    own = [row for row in rows if not is_a_way_on(row)]
    end = max((row.bounds.bottom for row in own), default=0)
    controls = (element for element in screen.elements if element.role in _PRESSABLE and element.is_control)
    return [control for control in controls if control.enabled and control.bounds.centre.y > end]


def _is_called(control: Element, kind: str) -> bool:
    return any(_says(name, kind) for name in control.names)


def _says(text: str, kind: str) -> bool:
    """Allows for a count or a noun, as in "Show 20 more results", and for an arrow."""
    bare = " ".join(word for word in words.split(text) if not word.isdecimal())
    has_a_noun = kind == "load_more" and " " in bare and len(bare.split()) <= 3 and words.starts_with(bare, kind)
    return words.equals(text, kind) or words.equals(bare, kind) or has_a_noun


def is_followed_under_cover(screen: Screen, last: Row) -> bool:
    """True if a bar hides a text that stands where the next row's would."""
    spans = [span.bounds for element in last.elements for span in element.spans]
    below = (text for text in screen.tree.covered if 0 <= text.top - last.bounds.bottom < 2 * last.bounds.height)
    return any(text.in_line_with(span) for text in below for span in spans)
