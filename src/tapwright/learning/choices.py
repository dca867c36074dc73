"""The choices on a page: which controls are alternatives to one another, and which the task speaks of."""

import re

from tapwright.language import Read, Role, Select, Selector, Set, SetTo, SlotKind, Step, Tap, Type, words
from tapwright.language.shorthand import others_reversed
from tapwright.language.values.spoken_dates import WEEKDAY
from tapwright.learning.demonstration import Move, writes
from tapwright.learning.slots import Slots
from tapwright.learning.statements import Line, target_of
from tapwright.policies.routines.targets import relabelled
from tapwright.runtime import is_safe_to_explore, may_commit
from tapwright.runtime.transition import entry_of
from tapwright.screen import Element, Screen
from tapwright.screen.dials import is_on_dial
from tapwright.screen.identity import selector_for
from tapwright.screen.layout import peers, wraps_round
from tapwright.screen.lists import is_row, sideways_rows


def belongs(element: Element, group: list[Element]) -> bool:
    """True for one of these peers, and for a box further down their list."""
    return any(
        (element.title, element.bounds) == (peer.title, peer.bounds)
        or (element.role is peer.role is Role.CHECKBOX and element.bounds.in_line_with(peer.bounds))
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


def choice_lines(move: Move, moves: list[Move], slots: Slots) -> list[Line]:
    """Makes a choice or a list of one of several like controls, which the task names. Other moves give no lines."""
    action, target = move.action, move.target
    assert isinstance(action, Step)
    assert target
    name = name_in_task(target, slots)
    card = move.before.card_of(target)
    is_listed = card is not None and is_row(move.before, card)
    is_tapped = isinstance(action, Tap) and target.role in (Role.BUTTON, Role.CHECKBOX)
    is_chip = is_tapped and not (is_listed or move.leaves_page)
    if not (isinstance(action, Set) or is_chip) or not name or not slots.is_free(name):
        return []
    group = peers(move.before, target)
    if len(group) < 2 or name.isdecimal() or (target_of(action).within and not move.is_by_point):
        return []
    is_quoted = slots.is_quoted(slots.places(name)[0])
    options = option_names(move.before, target, name)
    are_in_a_row = all(peer.bounds.level_with(target.bounds) for peer in group)
    # Only a set that is whole on the screen is closed. A list may go on out of view, or grow.
    is_calendar = all(words.equals(option, "same_name") for option in options)
    goes_on = wraps_round(move.before, group) or any(a.contains(target.bounds) for a in sideways_rows(move.before))
    if is_quoted or not (is_calendar or (are_in_a_row and not goes_on)):
        options = ()
    is_exclusive = (
        target.role is Role.RADIO
        or (len(group) == 2 and (target.role is not Role.CHECKBOX or is_chip))
        or (target.role is Role.TAB and len(group) < 7)
    )
    if is_exclusive or (is_chip and is_quoted):
        hint = " ".join(options) if len(options) == 2 else "choice"
        placeholder = slots.claim(name, hint, SlotKind.CHOICE, options) if options or not is_chip or is_quoted else None
        return [Line(relabelled(action, placeholder), (move,))] if placeholder else []
    return _list_lines(move, [m for m in moves if m.target and belongs(m.target, group)], options, are_in_a_row, slots)


def _list_lines(
    move: Move, on_group: list[Move], options: tuple[str, ...], are_in_a_row: bool, slots: Slots
) -> list[Line]:
    """Makes one line, over a list, of the moves that do the same to several peers."""
    action, target = move.action, move.target
    assert isinstance(action, Step)
    assert target
    together = [other for other in on_group if _is_same_action(other.action, action)]
    named = {m: own for m in together if m.target and (own := name_in_task(m.target, slots))}
    if not set(options).issuperset(named.values()):  # the list goes on out of view
        options = ()
    if len(named) == 1 and not options:  # one name among any number, which may have "and" in it
        return []
    are_days = bool(options) and all(re.fullmatch(WEEKDAY, option, re.IGNORECASE) for option in options)
    placeholder = slots.claim_list(list(named.values()), "days" if are_days else "choices", options)
    if placeholder is None:
        return []
    cleared = [m for m in on_group if isinstance(m.action, Set) and not m.action.on and m not in together]
    left_on = {e.label for e in peers(on_group[-1].after, target) if e.checked}
    leaves_only_named = isinstance(action, Set) and action.on and len(left_on) == len(named)
    step = relabelled(action, placeholder)
    if leaves_only_named and options and (are_in_a_row or cleared):
        return [Line(step, (*named, *cleared)), Line(others_reversed(step, placeholder.strip("{}")))]
    return [Line(step, tuple(named))]


def _is_same_action(one: object, other: object) -> bool:
    """Whether two actions are of one kind and, if they set a state, set the same one."""
    return type(one) is type(other) and getattr(one, "on", None) == getattr(other, "on", None)


def with_preselected_values(moves: list[Move], slots: Slots) -> list[Move]:
    """Adds steps for what the task asks for and was already so, such as "AM". Next time it may not be."""
    complete = _unmarked_tab(moves, slots)
    page: list[Move] = []
    for move in moves:
        page.append(move)
        if move.leaves_page or move is moves[-1]:
            is_edited = any(isinstance(one.action, Type | Set | Select | SetTo) for one in page)
            is_saved = move.target is not None and words.equals(move.target.label, "save")
            ends_in_edit = isinstance(move.action, Type | Set | Select | SetTo)
            screen = move.after if ends_in_edit and not move.leaves_page else move.before
            preselected = _preselected(screen, moves, slots) if is_edited or is_saved else []
            place = _place_for(page, screen) if preselected else 0
            complete += [*page[:place], *preselected, *page[place:]]
            page = []
    return complete


def _unmarked_tab(moves: list[Move], slots: Slots) -> list[Move]:
    """Makes a move for the tab that the task names and the lesson began on, where the app marks it only by colour."""
    if not writes(moves):
        return []
    screen = moves[0].before
    used = [text for move in moves for text in (*_texts_used_by(move), *(move.target.names if move.target else ()))]
    used += (text.label for text in screen.elements if not text.is_control)  # a heading makes it the subject
    for tab in screen.elements:
        name = name_in_task(tab, slots) if tab.is_control and tab.role is Role.BUTTON and not tab.link else None
        if (
            not name
            or not slots.task[slots.places(name)[0][0]].isupper()
            or any(words.has_words(t, name) for t in used)
        ):
            continue
        bar = [peer for peer in peers(screen, tab) if peer.bounds.level_with(tab.bounds)]
        is_stateless = all(peer.checked is None and not may_commit(screen, peer) for peer in bar)
        if len(bar) > 1 and is_stateless and not entry_of(screen, tab) and is_safe_to_explore(screen, tab):
            return [Move(Tap(selector_for(screen, tab)), screen, screen, tab)]
    return []


def _place_for(page: list[Move], screen: Screen) -> int:
    """Finds where more edits can go: after the page's last edit, unless that page looked otherwise then."""
    edits = [place for place, move in enumerate(page, 1) if move.entered or isinstance(move.action, Set)]
    controls = {element.label for element in screen.elements if element.role is Role.FIELD or element.checked}
    if (
        edits
        and not page[edits[-1] - 1].leaves_page
        and controls <= {e.label for e in page[edits[-1] - 1].after.elements}
    ):
        return edits[-1]
    return len(page) - 1


def _texts_used_by(move: Move) -> list[str]:
    """Lists what a move entered, or named a row by. A value that it accounts for is on a form only by chance."""
    selector = target_of(move.action) if isinstance(move.action, Step) else Selector("")
    is_a_row = isinstance(move.action, Read) or (isinstance(move.action, Tap) and move.leaves_page)
    return [move.entered, *selector.within, *([selector.label] if is_a_row else [])]


def _preselected(screen: Screen, moves: list[Move], slots: Slots) -> list[Move]:
    """Makes a move for each untouched control on a screen that already shows what the task asks for."""
    touched = [move.target for move in moves if move.target]
    used = [words.fold(text) for move in moves for text in _texts_used_by(move)]
    asked = [word for word in words.split(slots.task) if word not in words.phrases("filler")]
    is_set_whole = any(
        isinstance(move.action, SetTo) and move.after.content == screen.content for move in moves if not move.target
    )
    found = []
    for element in () if is_set_whole else screen.elements:  # a picker's parts say nothing more
        if any(
            other.role is element.role and (other.bounds == element.bounds or other.title == element.title != "")
            for other in touched
        ):
            continue
        name = name_in_task(element, slots)
        step: Step | None = None
        shown = element.value or name or ""
        is_repeat = any(words.has_words(text, shown) and len(slots.places(shown)) < 2 for text in used)
        if is_repeat or not element.is_control or is_on_dial(screen.elements, element):
            continue
        if element.role is Role.FIELD and element.label and element.value.isdecimal() and slots.places(element.value):
            step = Type(element.value, selector_for(screen, element))
        elif element.role is Role.DROPDOWN and slots.places(element.value):
            step = Select(element.value, selector_for(screen, element))
        elif element.checked is not None and slots.answer_for(element.title, element.checked):
            step = Set(selector_for(screen, element), element.checked)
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
