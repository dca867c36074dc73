"""Turns the touches that worked a slider, a wheel or a calendar into one step that sets the value they reached."""

from dataclasses import replace
from datetime import date

from tapwright.language import Role, Selector, SetTo, Swipe, Tap
from tapwright.language.values.formats import date_or_time_of
from tapwright.learning.datetime_slots import datetime_slots_in
from tapwright.learning.demonstration import Move
from tapwright.screen import Element
from tapwright.screen.calendars import calendars
from tapwright.screen.identity import selector_for
from tapwright.screen.sliders import numbers_by, same_slider
from tapwright.screen.time_pickers import time_picker
from tapwright.screen.wheels import date_on_wheels, wheels


def with_values_set(moves: list[Move], task: str) -> list[Move]:
    kept: list[Move] = []
    for move in moves:
        kept.append(_as_setting(move))
        _join_picker(kept, task)
    return kept


def _as_setting(move: Move) -> Move:
    if isinstance(move.action, SetTo) and isinstance(day := date_or_time_of(move.action.text), date):
        return replace(move, action=replace(move.action, text=day.isoformat()))  # which no other date makes doubtful
    if isinstance(move.action, Tap | Swipe) and (moved := _moved_slider(move) or _turned_wheel(move)):
        control, value = moved
        return replace(move, action=SetTo(selector_for(move.before, control), value), target=control, is_by_point=True)
    return move


def _moved_slider(move: Move) -> tuple[Element, str] | None:
    slider = move.target
    now = same_slider(move.after, slider) if slider and slider.role is Role.SLIDER else None
    if slider is None or now is None:
        return None
    pairs = zip(numbers_by(move.before, slider), numbers_by(move.after, now), strict=False)
    return next(((slider, str(new)) for old, new in pairs if old != new), None)


def _turned_wheel(move: Move) -> tuple[Element, str] | None:
    """Finds the wheel that was turned. One that comes round may take its left neighbour with it."""
    pairs = zip(wheels(move.before), wheels(move.after), strict=False)
    turned = [(old.shown, new.value) for old, new in pairs if old.value != new.value and not move.leaves_page]
    return turned[-1] if turned else None


def _join_picker(kept: list[Move], task: str) -> None:
    """Joins the last moves if they brought a picker to a date or a time that the task gives."""
    last = kept[-1]
    name, value = _reached(last)
    if not value or not any(datetime_slots_in(task, value)):
        return
    first = len(kept) - 1
    while first and _only_turns(kept[first - 1]):
        first -= 1
    joined = Move(SetTo(Selector(name), value), kept[first].before, last.after, by=last.by, toasts=last.toasts)
    opener = kept[first - 1] if first else None
    if opener and opener.target and opener.target.role is Role.FIELD and not calendars(last.after):
        step = SetTo(selector_for(opener.before, opener.target), value)
        first, joined = first - 1, replace(joined, action=step, before=opener.before, target=opener.target)
    kept[first:] = [joined]


def _reached(move: Move) -> tuple[str, str]:
    """Gives the kind of picker that a move worked, and its value after that."""
    if isinstance(move.action, Tap):
        days = ((calendar, day) for calendar in calendars(move.before) for day in calendar.days.values())
        chosen = (calendar.month.replace(day=day.number) for calendar, day in days if day.element is move.target)
        return "Date", next((day.isoformat() for day in chosen), "")
    if not _is_on_a_wheel(move):
        return "", ""
    if day := date_on_wheels(move.after):
        return "Date", day.isoformat()
    picker = time_picker(move.after)
    return "Time", f"{picker.value:%H:%M}" if picker and picker.value is not None else ""


def _only_turns(move: Move) -> bool:
    """True if a move only changed what an open picker shows."""
    months = ([calendar.month for calendar in calendars(screen)] for screen in (move.before, move.after))
    was, now = months
    turns_the_month = bool(was and now) and was != now
    return _is_on_a_wheel(move) or turns_the_month


def _is_on_a_wheel(move: Move) -> bool:
    return isinstance(move.action, SetTo) and any(wheel.shown is move.target for wheel in wheels(move.before))
