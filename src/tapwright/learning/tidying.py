"""Reduces what was done to what was meant: it drops detours and overwritten edits, and turns taps into states."""

from dataclasses import replace

from tapwright.errors import StepError
from tapwright.language import (
    Count,
    Key,
    LongPress,
    Open,
    Point,
    Press,
    Role,
    ScrollTo,
    Select,
    Selector,
    Set,
    Step,
    Swipe,
    Tap,
    Type,
    WaitFor,
    words,
)
from tapwright.learning.demonstration import Move
from tapwright.policies.shopping.results import is_add
from tapwright.runtime.guard import judge_touch
from tapwright.screen import Element
from tapwright.screen.diff import diff
from tapwright.screen.identity import selector_for
from tapwright.screen.steppers import steppers


class CannotLearn(StepError):
    """Says why a demonstration cannot be made into a routine."""


def tidied(moves: list[Move], package: str) -> list[Move]:
    """Returns the moves that a routine needs, beginning once the app is open."""
    in_app = (index for index, move in enumerate(moves) if move.before.app == package and not _opens(move, package))
    first = next(in_app, len(moves))
    kept: list[Move] = []
    for move in map(_named, moves[first:]):
        if _is_needless(move, moves):
            continue
        kept.append(_as_state(move))
        _join(kept)
        _drop_overwritten_edit(kept)
        _drop_detour(kept)
    while len(kept) > 1 and _is_back(kept[0]):  # a routine finds its own way to its first page
        kept.pop(0)
    return kept


def _opens(move: Move, package: str) -> bool:
    return isinstance(move.action, Open) and move.after.app == package and not move.action.is_url


def _named(move: Move) -> Move:
    """Returns the move with its target named by a selector, since a routine never keeps a point."""
    action = move.action
    if isinstance(action, Swipe) and isinstance(action.target, Point):
        return replace(move, action=replace(action, target=None))
    if isinstance(action, Tap | LongPress) and isinstance(action.target, Point):
        if move.target is None:
            raise CannotLearn(f"`{action}` touched nothing that the screen describes, and a routine keeps no points.")
        return replace(move, action=replace(action, target=selector_for(move.before, move.target)))
    if isinstance(action, Step) and action.selector and action.selector.id and move.target:
        return replace(move, action=action.with_target(selector_for(move.before, move.target)))
    if isinstance(action, Type) and action.target is None and move.target and move.target.label:
        return replace(move, action=replace(action, target=selector_for(move.before, move.target)))
    if isinstance(action, Type) and move.target and move.target.focused and not move.target.label:
        return replace(move, action=Type(action.text))
    return move


def _is_needless(move: Move, moves: list[Move]) -> bool:
    """Whether a routine can do without the move.

    Steps scroll to their own targets, wait for them, and close the keyboard.
    """
    action = move.action
    is_last = move.after is moves[-1].after and move.before is moves[-1].before
    scrolls = isinstance(action, Swipe) and not action.direction.is_sideways and bool(move.before.lists)
    closes_keyboard = action == Press(Key.BACK) and not move.leaves_page and move.before.focused_field is not None
    is_open_already = isinstance(action, Open) and not action.is_url and move.before.app == move.after.app
    # A control that showed no effect may still have had one.
    is_idle = not move.is_proven and action != Press(Key.ENTER) and not (move.target and move.target.is_control)
    return is_idle or closes_keyboard or is_open_already or (not is_last and (scrolls or isinstance(action, ScrollTo)))


def _as_state(move: Move) -> Move:
    """Turns a tap on a switch or a stepper into a step that sets the state which the tap reached."""
    action, target = move.action, move.target
    if not isinstance(action, Tap) or not isinstance(action.target, Selector) or target is None:
        return move
    now = _later(move, target)
    if now and now.checked is not None:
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


def _later(move: Move, element: Element) -> Element | None:
    return next((e for e in move.after.elements if (e.title, e.bounds) == (element.title, element.bounds)), None)


def _join(kept: list[Move]) -> None:
    """Joins the last two moves if they tap a field and type into it, or open a drop-down and choose from it."""
    if len(kept) < 2 or not isinstance(opening := kept[-2].action, Tap) or not isinstance(opening.target, Selector):
        return
    first, second = kept[-2], kept[-1]
    role = first.target.role if first.target else None
    if role is Role.FIELD and isinstance(second.action, Type) and not first.leaves_page:
        is_same = second.target and first.target and second.target.bounds.left == first.target.bounds.left
        if is_same:
            joined = replace(second.action, target=opening.target)
            second = replace(second, action=joined, before=first.before, target=first.target)
        kept[-2:] = [second]
    elif role is Role.DROPDOWN and isinstance(second.action, Tap | Set) and second.target:
        kept[-2:] = [replace(first, action=Select(second.target.title, opening.target), after=second.after)]


def _drop_overwritten_edit(kept: list[Move]) -> None:
    """Drops an earlier edit that the last move overwrites, if nothing but other edits lie between them."""
    last = kept[-1]
    edits = Type | Set | Select | Count
    if not isinstance(last.action, edits) or not last.target:
        return
    for index in range(len(kept) - 2, -1, -1):
        earlier = kept[index]
        if not isinstance(earlier.action, edits) or not earlier.target:
            return
        is_same = earlier.target.bounds == last.target.bounds and type(earlier.action) is type(last.action)
        now = _later(last, earlier.target)
        is_displaced = isinstance(earlier.action, Set) and earlier.action.on and now and now.checked is False
        if is_same or is_displaced:
            del kept[index]
            if is_same and isinstance(last.action, Set) and bool(earlier.target.checked) == last.action.on:
                kept.pop()  # it was flipped and flipped back
            return


def _drop_detour(kept: list[Move]) -> None:
    """Drops the last moves if they only lead back to the very same screen.

    They are kept unless they only looked or were cancelled, since they may have saved something.
    """
    last = kept[-1] if kept else None
    if last is None or not _is_back(last):
        return
    is_cancelled = last.target is not None and words.equals(last.target.label, "cancel")
    for index in range(len(kept) - 2, -1, -1):
        move = kept[index]
        only_looks = (
            _is_back(move)
            or isinstance(move.action, WaitFor)
            or (isinstance(move.action, Tap | LongPress) and move.leaves_page)
        )
        is_commit = _commits(move)
        if is_commit or not (only_looks or is_cancelled):
            return
        if not diff(move.before, last.after) and move.leaves_page:
            del kept[index:]
            return


def _commits(move: Move) -> bool:
    if move.target is None:
        return False
    is_named = any(words.starts_with(move.target.label, kind) for kind in ("confirm", "save")) or is_add(move.target)
    return is_named or judge_touch(move.before, move.target) is not None


def _is_back(move: Move) -> bool:
    label = move.target.label if move.target and isinstance(move.action, Tap) else ""
    return move.action == Press(Key.BACK) or words.equals(label, "way_back") or words.equals(label, "cancel")
