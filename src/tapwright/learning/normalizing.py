"""Reduces what was done to what was meant: it drops what a routine does by itself, and turns taps into states."""

from dataclasses import replace
from itertools import zip_longest

from tapwright.language import (
    Count,
    Fit,
    Key,
    Open,
    Point,
    Press,
    Role,
    ScrollTo,
    Select,
    Selector,
    Set,
    Swipe,
    Tap,
    Touching,
    Type,
)
from tapwright.learning.demonstration import CannotLearn, Move
from tapwright.runtime.widgets import dropdown
from tapwright.runtime.widgets.toggle import can_be_set
from tapwright.screen import Element, Screen
from tapwright.screen.dials import is_on_dial
from tapwright.screen.diff import diff
from tapwright.screen.identity import selector_for
from tapwright.screen.layout import fills_a_page, row_across
from tapwright.screen.lists import sideways_rows
from tapwright.screen.steppers import steppers


def in_app(moves: list[Move], package: str) -> list[Move]:
    """Returns the moves from when the app is open."""
    own = (index for index, move in enumerate(moves) if move.before.app == package and not _opens(move, package))
    return moves[next(own, len(moves)) :]


def tidied(moves: list[Move]) -> list[Move]:
    kept: list[Move] = []
    for move, following in zip_longest(moves, moves[1:]):
        if _reveals_a_rows_button(move, following) or not _is_needless(move, is_last=following is None):
            kept.append(_as_state(_named(move)))
            _join(kept, is_last=following is None)
    return kept


def _opens(move: Move, package: str) -> bool:
    return isinstance(move.action, Open) and move.after.app == package and not move.action.is_url


def _named(move: Move) -> Move:
    """Returns the move with its target named by a selector, since a routine never keeps a point."""
    action, target = move.action, move.target
    unlisted = Selector("", fit=Fit.NODE, id=move.node) if move.node else None
    if isinstance(action, Swipe) and isinstance(action.target, Point):
        target = _swiped(move, action.target) if action.direction.is_sideways else None
        selector = selector_for(move.before, target) if target else unlisted if action.direction.is_sideways else None
        return replace(move, action=replace(action, target=selector), target=target, is_by_point=True)
    if isinstance(action, Touching) and unlisted:
        return replace(move, action=replace(action, target=unlisted))
    if isinstance(action, Touching) and isinstance(action.target, Point):
        if target is None:
            raise CannotLearn(
                f"`{action}` touched something that the app does not describe at all, and a routine keeps no points. "
                "Show it another way to get there."
            )
        return replace(move, action=replace(action, target=selector_for(move.before, target)), is_by_point=True)
    if isinstance(action, Type) and target and (action.target is None or not target.label):
        shows_focus = target.focused and not target.is_drawn
        is_known_by_focus = (action.target is None or move.is_by_point) and shows_focus and not target.label
        selector = None if is_known_by_focus else selector_for(move.before, target)
        return replace(move, action=Type(action.text, selector), is_by_point=True)
    return move


def _swiped(move: Move, point: Point) -> Element | None:
    """Finds the row that a sideways swipe went across, or a control in the strip that it moved. A page has neither."""
    screen = move.before
    if strip := next((area for area in sideways_rows(screen) if area.holds(point)), None):
        held = (element for element in screen.elements if strip.contains(element.bounds) and not element.card)
        return min(held, key=lambda element: abs(element.bounds.centre.x - point.x), default=None)
    return None if _turns_page(move.before, move.after) else row_across(screen, point)


def _turns_page(before: Screen, after: Screen) -> bool:
    left = {element.title for element in after.elements}
    gone = [element.bounds for element in before.elements if element.title not in left and not element.card]
    return not after.is_modal and fills_a_page(before, gone)


def _reveals_a_rows_button(move: Move, following: Move | None) -> bool:
    """True for a sideways swipe that moved one row of several aside, and brought the button that is tapped next."""
    button = following.target if following else None
    if not (isinstance(move.action, Swipe) and move.action.direction.is_sideways and button):
        return False
    row = next((area for area in move.before.sideways if area.holds(button.point)), None)
    has_fellows = row is not None and sum(area.size == row.size for area in move.before.sideways) > 1
    return has_fellows and not any(element.label == button.label for element in move.before.elements)


def _is_needless(move: Move, is_last: bool) -> bool:
    """Whether a routine can do without the move.

    Steps scroll to their own targets, wait for them, and close the keyboard.
    """
    action = move.action
    scrolls = isinstance(action, Swipe) and bool(
        move.before.sideways if action.direction.is_sideways else move.before.lists
    )
    closes_keyboard = action == Press(Key.BACK) and not move.leaves_page and move.before.focused_field is not None
    goes_to_next_field = action == Press(Key.ENTER) and not is_last and _moves_only_the_focus(move)
    is_open_already = isinstance(action, Open) and not action.is_url and move.before.app == move.after.app
    # A control that showed no effect may still have had one.
    is_control = move.target is not None and move.target.is_control
    turns_page = isinstance(action, Swipe) and action.direction.is_sideways
    is_idle = not move.is_proven and action != Press(Key.ENTER) and not (is_control or turns_page)
    return (
        is_idle
        or closes_keyboard
        or goes_to_next_field
        or is_open_already
        or (not is_last and (scrolls or isinstance(action, ScrollTo)))
    )


def _moves_only_the_focus(move: Move) -> bool:
    was, now = move.before.focused_field, move.after.focused_field
    return bool(was and now and was.label != now.label) and not diff(move.before, move.after).is_more_than_focus


def _as_state(move: Move) -> Move:
    """Turns a tap on a switch or a stepper into a step that sets the state which the tap reached."""
    action, target = move.action, move.target
    if not isinstance(action, Tap) or not isinstance(action.target, Selector) or target is None:
        return move
    now = later(move, target)
    is_settable = can_be_set(move.before, target) and not is_on_dial(move.before.elements, target)
    if now and now.checked is not None and is_settable:
        has_flipped = bool(now.checked) != bool(target.checked)
        if has_flipped or target.role in (Role.RADIO, Role.TAB):
            return replace(move, action=Set(action.target, now.checked))
    was = next((stepper for stepper in steppers(move.before) if target in (stepper.more, stepper.fewer)), None)
    if was is None:
        return move
    stepped = next((s for s in steppers(move.after) if s.counter.bounds.overlaps(was.counter.bounds)), None)
    if stepped:
        return replace(move, action=Count(str(stepped.count), selector_for(move.before, was.more)), target=was.more)
    return move


def later(move: Move, element: Element) -> Element | None:
    """Finds an element again, in the same place, after a move."""
    return next((e for e in move.after.elements if (e.title, e.bounds) == (element.title, element.bounds)), None)


def _join(kept: list[Move], is_last: bool) -> None:
    """Joins the last two moves if they tap a field and type into it, or open a picker and choose from it."""
    if len(kept) < 2 or not isinstance(opening := kept[-2].action, Tap) or not isinstance(opening.target, Selector):
        return
    first, second = kept[-2], kept[-1]
    role = first.target.role if first.target else None
    if role is Role.FIELD and isinstance(second.action, Type) and not first.leaves_page:
        is_same = second.target and first.target and second.target.bounds.in_line_with(first.target.bounds)
        if is_same:
            joined = replace(second.action, target=opening.target)
            second = replace(
                second, action=joined, before=first.before, target=first.target, is_by_point=first.is_by_point
            )
        kept[-2:] = [second]
    elif first.target and second.target and isinstance(second.action, Tap | Set):
        option, caption = second.target.title, first.target.caption
        is_shown_now = any(e.caption == caption and dropdown.holds(e, option) for e in second.after.elements)
        if role is Role.DROPDOWN or (caption and is_shown_now and not is_last):  # a last choice is checked by its row
            holder = opening.target if role is Role.DROPDOWN else Selector(caption)
            kept[-2:] = [replace(first, action=Select(option, holder), after=second.after)]
