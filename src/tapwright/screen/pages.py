"""What page of an app a screen shows, whatever is in its lists."""

from collections.abc import Iterable

from tapwright.language import Role, words
from tapwright.screen.element import Element, shorten
from tapwright.screen.infer.rows import is_in_column
from tapwright.screen.screen import Screen

_MAX_SIGNATURE = 20
_MAX_LABEL_LENGTH = 60


def page_name(screen: Screen) -> str:
    """Returns the page's heading, or else its open tab, or else its first fixed label."""
    fixed = landmarks(screen)
    headings = [e for e in fixed if e.role is Role.TEXT and (screen.is_modal or screen.is_in_top_bar(e))]
    icons = [e.bounds for e in fixed if e.role is Role.BUTTON and e.has_inferred_label]
    in_app_bar = [e for e in headings if any(box.level_with(e.bounds) and box.right <= e.bounds.left for box in icons)]
    declared = [e for e in screen.elements if e.is_heading and e.title and not screen.row_of(e)]
    headings = in_app_bar or declared or headings
    tabs = [e for e in fixed if e.role is Role.TAB and e.checked]
    fields = [e for e in fixed if e.role is Role.FIELD]
    return next((shorten(element.title, 40) for element in (*headings, *tabs, *fields, *fixed)), "")


def landmarks(screen: Screen) -> list[Element]:
    """Returns the labelled elements that stay put while the lists change.

    On a page that scrolls whole, they are its controls.
    """
    named = [
        e for e in screen.elements if not e.card and any(map(str.isalpha, e.title)) and len(e.title) < _MAX_LABEL_LENGTH
    ]
    named = [element for element in named if not (element.role is Role.FIELD and element.title == element.value)]
    return [e for e in named if e.area is None] or [e for e in named if e.role is not Role.ITEM]


def heading_of(screen: Screen) -> str:
    """Returns the first text at the top of a page, which names its subject, or nothing."""
    titles = (e for e in screen.elements if e.role in (Role.TEXT, Role.ITEM) and not e.card and screen.is_in_top_bar(e))
    titles = (element for element in titles if not _is_one_of_a_list(screen, element))
    return next((element.title for element in titles if any(map(str.isalnum, element.title))), "")


def _is_one_of_a_list(screen: Screen, element: Element) -> bool:
    """Whether an element is a card that scrolls with others like it."""
    lists = (collection.entries for collection in screen.collections if len(collection.entries) > 1)
    return element.area is not None and any(row.head is element for rows in lists for row in rows)


def signature(screen: Screen) -> tuple[str, ...]:
    """Gives the labels by which a page is known again: its heading and its fixed controls, if they hold no number."""
    fixed = [element for element in landmarks(screen) if element.is_control]
    if len(fixed) < 2:  # the page scrolls whole, under a heading
        fixed = [
            e for e in screen.elements if e.is_control and e.role is not Role.ITEM and not e.card and e.title != e.value
        ]
    unlisted = [element for element in fixed if not (element.area and is_among_like(screen, element))]
    controls = (element.title for element in unlisted or fixed)
    labels = (label for label in (heading_of(screen), *controls) if label and not any(map(str.isdigit, label)))
    return tuple(dict.fromkeys(label for label in labels if len(label) < _MAX_LABEL_LENGTH))[:_MAX_SIGNATURE]


def headings(screen: Screen) -> list[Element]:
    """Lists what may say whom or what a page is about: what stands at its top, and is neither an input nor a row."""
    above = (e for e in screen.elements if screen.is_near_top(e) and e.role in (Role.TEXT, Role.ITEM, Role.BUTTON))
    unlisted = (e for e in above if not (e.card or is_among_like(screen, e) or _is_one_of_a_list(screen, e)))
    return [
        element for element in unlisted if not element.area or element.area.top == 0 or _opens_its_area(screen, element)
    ]


def _opens_its_area(screen: Screen, element: Element) -> bool:
    """Whether an element is the first text in an area that scrolls."""
    texts = (other for other in screen.elements if other.area == element.area and not other.is_control)
    return next(texts, None) is element


def is_among_like(screen: Screen, element: Element) -> bool:
    return is_in_column(screen.elements, element)


def count_shown(screen: Screen, labels: Iterable[str]) -> int:
    names = {words.fold(name) for element in screen.elements for name in element.names}
    return sum(words.fold(label) in names for label in labels)
