"""How a routine knows its first page again: by its labels, its address, and whom or what it is about."""

import re
from collections.abc import Sequence
from urllib.parse import parse_qsl, urlencode, urlsplit

from tapwright.language import Program, Read, Role, Selector, Set, Step, words
from tapwright.language.program import first_of
from tapwright.language.values.spoken_dates import MONTH, WEEKDAY
from tapwright.learning.demonstration import Move
from tapwright.learning.ending import single_names
from tapwright.learning.slots import Slots
from tapwright.learning.statements import Line, in_full, target_of
from tapwright.screen import Element, Screen
from tapwright.screen.diff import diff, is_same_page
from tapwright.screen.pages import count_shown, heading_of, headings, landmarks, signature

_MAX_LABELS = 4
_LIKE_A_KEY = re.compile(r"(?i)token|key|secret|session|auth|sig|code|pass")
_LIKE_A_NOTICE = re.compile(r"(?i)message|msg|flash|notice|error")


def labels_of(page: Screen, moves: Sequence[Move], slots: Slots) -> tuple[str, ...]:
    """Picks the labels of a page that the lesson's other pages have least. A site's header is on them all."""
    screens = (screen for move in moves for screen in (move.before, move.after))
    others = [screen for screen in screens if diff(page, screen).is_new_screen or screen.url != page.url]
    labels = signature(page) or [element.title for element in landmarks(page) if not re.search(r"\d", element.title)]
    steady = [label for label in labels if slots.template(label) == label and not _is_a_date(label)]
    returns = [move.after for move in moves[-1:] if is_same_page(page, move.after)]  # "No notes yet" has gone by then
    steady = [label for label in steady if all(count_shown(view, [label]) for view in returns)] or steady
    touched = [move.target.title for move in moves[:1] if move.target]
    own = [label for label in steady if not any(count_shown(other, [label]) for other in others)]
    # The first step's own label may be the one that a redesign changes.
    ranked = sorted(dict.fromkeys(own or steady), key=lambda label: label in touched)
    return tuple(ranked[:_MAX_LABELS])


def _is_a_date(label: str) -> bool:
    """A heading such as "Friday" will differ tomorrow."""
    return bool(re.fullmatch(rf"{WEEKDAY}|{MONTH}", label, re.IGNORECASE))


def address_of(page: Screen) -> str:
    """Gives a web page's address, without a notice of what had just happened, and without what may be a key.

    A routine is shared, and a key expires.
    """
    parts = urlsplit(page.url)
    kept = [
        (name, value)
        for name, value in parse_qsl(parts.query)
        if not (_LIKE_A_KEY.search(name) or _LIKE_A_NOTICE.search(name)) and len(value) < 24
    ]
    query = parts.query if len(kept) == len(parse_qsl(parts.query)) else urlencode(kept)
    fragment = "" if "=" in parts.fragment and _LIKE_A_KEY.search(parts.fragment) else parts.fragment
    address = parts._replace(query=query, fragment=fragment).geturl()
    return address if address.startswith("/") and "{secret:" not in address else ""


def subject_of(page: Screen, moves: Sequence[Move], slots: Slots, app: str) -> str:
    """Gives the heading that the first page must have, as a slot if the task names it.

    A lesson that begins inside a chat has no step that says whose. What it sends must go to nobody else.
    """
    chosen = [text for move in moves for text in _names_used_by(move)]
    captions = {words.fold(move.target.label).strip(" :*") for move in moves if move.entered and move.target}
    texts = ((e, text) for e in headings(page) if not _is_a_caption(page, e) for text in single_names(e))
    for element, text in texts:
        name = text if slots.places(text) else next(iter(slots.names_shared_with(text)), "")
        is_chosen_later = any(words.has_words(other, name) or words.has_words(name, other) for other in chosen)
        if not name or is_chosen_later or words.fold(name) in (words.fold(app), *captions):  # as a column's header is
            continue
        start, end = slots.places(name)[0]
        said = slots.task[start:end]
        is_a_kind = said.islower() and said != name and re.search(r"\b(an?|the|my|new)\s+$", slots.task[:start])
        if element.role is not Role.BUTTON or not said.islower():
            return text if is_a_kind or not slots.claim(name, "subject") else slots.template(text)
    heading = heading_of(page)
    is_risky_here = any(
        move.risk and heading_of(move.before) == heading and not diff(page, move.before).is_new_screen for move in moves
    )
    is_a_heading = any(element.title == heading for element in headings(page))
    return heading if is_risky_here and is_a_heading and not re.search(r"\d", heading) else ""


def _names_used_by(move: Move) -> tuple[str, ...]:
    """Gives the names of what a move touched or read, which it will find by itself."""
    if isinstance(move.action, Read):
        return target_of(move.action).label, *target_of(move.action).within
    if not isinstance(move.action, Step):  # a block
        return tuple(target_of(step).label for step in Program((move.action,)).steps() if target_of(step).label)
    if move.target is None or move.entered:
        return ()
    row = move.before.card_of(move.target)
    is_listed = row is not None and (bool(row.cells) or move.before.row_of(row) is not None)
    return (*move.target.names, *(row.names if row and is_listed else ()))


def _is_a_caption(page: Screen, text: Element) -> bool:
    """True for a text that names an input."""
    inputs = (element for element in page.elements if element.role in (Role.FIELD, Role.DROPDOWN))
    return any(
        text.title in field.names or (text.role is not Role.ITEM and field.bounds.level_with(text.bounds))
        for field in inputs
    )


def opening_lines(page: Screen, moves: Sequence[Move]) -> list[Line]:
    """Gives the line that opens the tab which was open when the lesson began."""
    first = moves[0] if moves else None
    leaves_its_tab = any(move.target and move.target.role is Role.TAB for move in moves)
    fixed = page.elements if leaves_its_tab else landmarks(page)
    tabs = (e for e in fixed if e.role is Role.TAB and e.checked and not re.search(r"\d", e.title))
    tab = next((tab for tab in tabs if not (first and tab is first.target)), None)
    if tab is None or (first and isinstance(first.action, Set) and first.target and first.target.role is Role.TAB):
        return []
    return [Line(first_of([in_full(Set(Selector(tab.title, role=Role.TAB), True))], is_optional=True))]
