"""Finds the control that shows more of a list: "Load more", "Next", or the next page's number."""

import re
from collections.abc import Sequence

from tapwright.language import Role, words
from tapwright.screen.collection import Row
from tapwright.screen.element import Element
from tapwright.screen.screen import Screen

_PRESSABLE = (Role.BUTTON, Role.ITEM, Role.TAB)
_ADDRESS_OF_A_PAGE = re.compile(r"(?i)page|offset|start|[?&]p=")
_RANGE = re.compile(r"(?i)\b\d[\d,]* ?(?:-|–|to) ?(\d[\d,]*) (?:out )?of (\d[\d,]*)")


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
    links = [element for element in screen.elements if _ADDRESS_OF_A_PAGE.search(element.link)]
    onward = (link for link in links if _is_called(link, "next_page") or str(next_number) in link.names)
    return next(onward, None)


def count_unshown(screen: Screen) -> int:
    """Counts the rows that come after this page, where it says so, as in "1-25 of 30"."""
    found = (_RANGE.search(text) for element in screen.elements for text in element.texts)
    ranges = ([int(figure.replace(",", "")) for figure in own.groups()] for own in found if own)
    return max((max(total - last, 0) for last, total in ranges), default=0)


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
