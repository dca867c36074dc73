"""The choices on a page: which controls are alternatives to one another, and which the task speaks of."""

from tapwright.language import Role, Select, Selector, Set, Step, Type, words
from tapwright.learning.demonstration import Move
from tapwright.learning.slots import Slots
from tapwright.screen import Element, Screen
from tapwright.screen.identity import selector_for


def peers(screen: Screen, element: Element) -> list[Element]:
    """Returns the similar controls in an element's row, or else in its column, itself included."""
    box = element.bounds
    alike = [
        other
        for other in screen.elements
        if other.is_control and other.title and (other.role, other.card is None) == (element.role, element.card is None)
        if abs(other.bounds.height - box.height) * 4 <= box.height
    ]
    row = [other for other in alike if other.bounds.level_with(box)]
    column = [other for other in alike if abs(other.bounds.left - box.left) < 8]
    spreads_both_ways = len(row) > 1 and len(column) > 1
    has_even_widths = len({other.bounds.width // 8 for other in alike}) < 3
    if spreads_both_ways and (has_even_widths or element.role in (Role.RADIO, Role.CHECKBOX)):
        return alike
    return row if len(row) > 1 else column


def belongs(element: Element, group: list[Element]) -> bool:
    """Whether it is one of these peers, or a box further down their list."""
    return any(
        (element.title, element.bounds) == (peer.title, peer.bounds)
        or (element.role is peer.role is Role.CHECKBOX and element.bounds.left == peer.bounds.left)
        for peer in group
    )


def name_in_task(element: Element, slots: Slots) -> str | None:
    """Finds which of an element's names the task uses. A day's button may show "T" and be described as "Tuesday"."""
    return max((name for name in element.names if slots.places(name)), key=len, default=None)


def option_names(screen: Screen, element: Element, name: str) -> tuple[str, ...]:
    """Lists the names of an element's peers, taking from each the name that corresponds to `name`."""
    from_end = len(element.names) - element.names.index(name)
    names = (peer.names[-min(from_end, len(peer.names))] for peer in peers(screen, element) if peer.names)
    return tuple(dict.fromkeys(names))


def with_unspoken(moves: list[Move], slots: Slots) -> list[Move]:
    """Adds steps for what the task asks for and was already so, such as "AM". Next time it may not be."""
    complete: list[Move] = []
    page: list[Move] = []
    for move in moves:
        page.append(move)
        if move.leaves_page or move is moves[-1]:
            is_edited = any(isinstance(one.action, Type | Set | Select) for one in page)
            is_saved = move.target is not None and words.equals(move.target.label, "save")
            ends_in_edit = isinstance(move.action, Type | Set | Select)
            stays_after_edit = ends_in_edit and not move.leaves_page
            screen = move.after if stays_after_edit else move.before
            unspoken = _unspoken(screen, moves, slots) if is_edited or is_saved else []
            if stays_after_edit:
                complete += [*page, *unspoken]
            else:
                complete += [*page[:-1], *unspoken, move]
            page = []
    return complete


def _unspoken(screen: Screen, moves: list[Move], slots: Slots) -> list[Move]:
    """Makes a move for each untouched control on a screen that already shows what the task asks for."""
    touched = [move.target for move in moves if move.target]
    typed = [words.fold(move.action.text) for move in moves if isinstance(move.action, Type)]
    asked = [word for word in words.split(slots.task) if word not in words.phrases("filler")]
    found = []
    for element in screen.elements:
        if any(
            other.role is element.role and (other.bounds == element.bounds or other.title == element.title != "")
            for other in touched
        ):
            continue
        name = name_in_task(element, slots)
        step: Step | None = None
        shown = element.value or name or ""
        is_repeat = any(words.has_words(text, shown) and len(slots.places(shown)) < 2 for text in typed)
        if is_repeat or not element.is_control:
            continue
        if element.role is Role.FIELD and element.label and element.value.isdecimal() and slots.places(element.value):
            step = Type(element.value, selector_for(screen, element))
        elif element.role is Role.DROPDOWN and slots.places(element.value):
            step = Select(element.value, selector_for(screen, element))
        elif element.checked and name and len(peers(screen, element)) > 1 and element.role is not Role.SWITCH:
            step = Set(Selector(name), True)
        elif (
            element.role is Role.SWITCH
            and not element.card
            and any(words.are_forms_of_one(element.title, word) for word in asked)
        ):
            step = Set(selector_for(screen, element), bool(element.checked))
        if step:
            found.append(Move(step, screen, screen, element))
    return found
