"""What page of an app a screen shows, whatever is in its lists."""

from tapwright.language import Role
from tapwright.screen.element import Element, shorten
from tapwright.screen.screen import Screen


def page_name(screen: Screen) -> str:
    """Returns the page's heading, or else its open tab, or else its first fixed label."""
    fixed = landmarks(screen)
    top = screen.frame.height * (1 if screen.is_modal else 0.16)
    headings = [e for e in fixed if e.role is Role.TEXT and e.bounds.top < top]
    tabs = [e for e in fixed if e.role is Role.TAB and e.checked]
    fields = [e for e in fixed if e.role is Role.FIELD]
    return next((shorten(element.title, 40) for element in (*headings, *tabs, *fields, *fixed)), "")


def landmarks(screen: Screen) -> list[Element]:
    """Returns the labelled elements that stay put while the lists change.

    On a page that scrolls whole, they are its controls.
    """
    named = [e for e in screen.elements if not e.card and any(map(str.isalpha, e.title)) and len(e.title) < 60]
    named = [element for element in named if not (element.role is Role.FIELD and element.title == element.value)]
    return [e for e in named if e.area is None] or [e for e in named if e.role is not Role.ITEM]


def heading_of(screen: Screen) -> str:
    """Returns the first text at the top of a page, which names its subject, or nothing."""
    top = screen.frame.height * 0.16
    titles = (e for e in screen.elements if e.role in (Role.TEXT, Role.ITEM) and not e.card and e.bounds.top < top)
    return next((element.title for element in titles if any(map(str.isalnum, element.title))), "")
