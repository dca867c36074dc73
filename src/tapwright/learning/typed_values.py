"""Turns other ways of entering a value into typing it: a keypad, a field that formats, a start and its suggestion."""

import re
from dataclasses import replace
from itertools import groupby, zip_longest

from tapwright.language import Selector, Set, Tap, Type, words
from tapwright.language.templates import number_in
from tapwright.language.values import numbers_in
from tapwright.learning.datetime_slots import datetime_slots_in
from tapwright.learning.demonstration import Move
from tapwright.learning.slots import Slots
from tapwright.runtime.widgets import keypad
from tapwright.runtime.widgets.field_values import is_reformatted
from tapwright.screen.diff import diff
from tapwright.screen.keypads import figures_shown, keys_of

_FIGURES = r"\+?\d+(?:[ .,-]\d+)*"


def with_values_typed(moves: list[Move], said: Slots) -> list[Move]:
    joined: list[Move] = []
    for is_on_pad, group in groupby(moves, _is_on_a_keypad):
        taps = list(group)
        joined += _as_typing(taps, said) if is_on_pad else taps
    joined = [_as_keyed(move, said) for move in joined]
    return [_completed(move, following, said) for move, following in zip_longest(joined, joined[1:])]


def _as_keyed(move: Move, said: Slots) -> Move:
    """Types the task's figures, where watching gave only what the field made of them, such as "(408) 555-0172"."""
    if not (isinstance(move.action, Type) and move.is_by_point) or said.places(move.entered, may_open=True):
        return move
    figures = (found[0] for found in re.finditer(_FIGURES, said.task))
    keyed = next((text for text in figures if is_reformatted(text, move.entered, "", move.after.locale)), None)
    is_a_moment = any(datetime_slots_in(said.task, move.entered))
    return replace(move, action=replace(move.action, text=keyed)) if keyed and not is_a_moment else move


def _is_on_a_keypad(move: Move) -> bool:
    """The pad's other keys count too, such as the one that takes a digit back, unless they end the entry."""
    keys = keys_of(move.before) if isinstance(move.action, Tap) and move.target else {}
    if not (keys and move.target):
        return False
    is_among_keys = not move.target.texts and any(move.target.bounds.level_with(key.bounds) for key in keys.values())
    is_an_eraser = move.target.label == "⌫" or words.contains(move.target.label, "eraser")
    return move.target in keys.values() or ((is_among_keys or is_an_eraser) and _has_only_a_new_figure(move))


def _has_only_a_new_figure(move: Move) -> bool:
    change = diff(move.before, move.after)
    return len(change.altered) == 1 and not (change.new or change.gone or move.toasts)


def _as_typing(taps: list[Move], said: Slots) -> list[Move]:
    """Makes one move of the taps, if they made one figure, and the task gives that. A timer's keys make several."""
    digits = _digits_left_by(taps)
    figures = figures_shown(taps[0].before, taps[-1].after)
    shown = [figure for figure in figures if _digits_of(figure.text) in (digits, f"{digits}0", f"{digits}00")]
    asked = (number for number in numbers_in(said.task) if any(map(number.is_same, shown)))
    text = next((number_in(number.text) for number in asked), None)
    if text is None:
        return taps
    return [replace(taps[0], action=Type(text, Selector(keypad.NAME)), target=None, after=taps[-1].after)]


def _digits_left_by(taps: list[Move]) -> str:
    typed = ""
    for move in taps:
        key = next((character for character, own in keys_of(move.before).items() if own is move.target), None)
        typed = typed[:-1] if key is None else typed + key
    return _digits_of(typed)


def _digits_of(text: str) -> str:
    return "".join(filter(str.isdecimal, text)).lstrip("0")


def _completed(move: Move, following: Move | None, said: Slots) -> Move:
    """Types the task's whole value, where the lesson typed a part of it and tapped the suggestion that came."""
    chosen = following.target if following and isinstance(following.action, Tap | Set) else None
    typed = words.fold(move.entered)
    if not (isinstance(move.action, Type) and chosen and typed) or said.places(move.entered, may_open=True):
        return move
    values = (run for name in chosen.names for run in said.shared_with(name) if typed in words.fold(run))
    value = max(values, key=len, default=None)
    return replace(move, action=replace(move.action, text=value)) if value else move
