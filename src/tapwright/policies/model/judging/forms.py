"""Compares a form with the task's values, just before it is committed."""

import re
from collections.abc import Iterator, Sequence
from datetime import date, time
from difflib import SequenceMatcher

from tapwright.language import Role, quote, words
from tapwright.language.values.spoken_dates import WEEK
from tapwright.policies.model.judging.demands import State
from tapwright.policies.model.judging.readings import numbers_in, shows_moment
from tapwright.policies.model.judging.values import Kind, TaskValue
from tapwright.policies.model.judging.work import Move, texts_of_moves, texts_of_page
from tapwright.screen import Element, Screen
from tapwright.screen.time_pickers import time_picker

_NEAR_MISS = 0.6


def differences(
    screen: Screen, edits: Sequence[Move], values: Sequence[TaskValue], states: Sequence[State], task: str
) -> Iterator[str]:
    """Says where the form differs from the task. `values` are those that nothing before this form has used."""
    held = [*texts_of_page(screen), *texts_of_moves(edits)]
    missing = [value for value in values if not value.is_among(held)]
    picker = time_picker(screen)
    times = [value for value in values if value.kind is Kind.TIME]
    if picker and picker.value is not None and times and set(times) <= set(missing):
        yield f"The task says {quote(times[0].text)}, and the form has {picker.value:%I:%M %p}."
    parts = (picker.hour.label, picker.minute.label) if picker else ()
    for edit in edits:
        control, text = edit.outcome.target, edit.entered
        is_still_there = text and text in held and control and control.label not in parts
        if control and is_still_there and not words.has_words(task, text) and not any(v.is_in(text) for v in values):
            rivals = (value for value in missing if _is_a_rival(text, value))
            yield from (
                f"The task says {quote(value.text)}, and {control.brief()} has {quote(text)}." for value in rivals
            )
    yield from _misplaced(screen, values)
    yield from _other_days(screen, edits, values, task)
    for state in states:
        if (switch := state.switch_on(screen)) and switch.checked is not state.on:
            yield f"The task wants {state}, and {switch.brief()} is not."


def day_switches(screen: Screen) -> dict[str, Element]:
    """Gives the switch for each day of the week, by its first three letters, if the screen has a week of them."""
    switches = [element for element in screen.elements if element.checked is not None and not element.card]
    named = (
        (day, switch)
        for day in WEEK
        for switch in switches
        if not words.group("same_name", day).isdisjoint(words.split(switch.label))
    )
    days = dict(named)
    return days if len(set(days.values())) >= 5 else {}


def field_for(screen: Screen, value: TaskValue) -> Element | None:
    """Finds the one field that the word before a value names."""
    caption = set(words.split(value.caption)) - words.phrases("filler") - words.phrases("command")
    fields = [e for e in screen.elements if e.role is Role.FIELD and not caption.isdisjoint(words.split(e.label))]
    return fields[0] if len(fields) == 1 else None


def _is_a_rival(text: str, value: TaskValue) -> bool:
    """Whether an entered text stands where the value should: it is of the same kind, or nearly the same."""
    if value.kind is Kind.TIME:
        return shows_moment(text, time()) is not None
    if value.kind is Kind.DATE:
        return shows_moment(text, date.today()) is not None
    if value.kind is Kind.NUMBER:
        return bool(numbers_in(text))
    return value.kind is not Kind.DAY and SequenceMatcher(None, text.lower(), value.text.lower()).ratio() > _NEAR_MISS


def _misplaced(screen: Screen, values: Sequence[TaskValue]) -> Iterator[str]:
    fields = [element for element in screen.elements if element.role is Role.FIELD]
    for value in values:
        own = field_for(screen, value)
        other = next((field for field in fields if value.is_in(field.value)), None)
        holds_another = own and any(v.is_in(own.value) and field_for(screen, v) is not own for v in values)
        if own and other and holds_another and not value.is_in(own.value):
            yield f"The task gives {quote(value.text)} for {own.brief()}, and it is in {other.brief()}."


def _other_days(screen: Screen, edits: Sequence[Move], values: Sequence[TaskValue], task: str) -> Iterator[str]:
    wanted = {value.text[:3].lower() for value in values if value.kind is Kind.DAY}
    may_turn_off = words.contains(task, "denial") or re.search(r"(?i)\b(remove|off|skip|from|instead)\b", task)
    touched = {edit.outcome.target.label for edit in edits if edit.outcome.target}
    for day, switch in day_switches(screen).items() if wanted and not may_turn_off else ():
        if day in wanted and not switch.checked:
            yield f"The task names {switch.brief()}, which is off."
        elif day not in wanted and switch.checked and switch.label in touched:
            yield f"The task does not name {switch.brief()}, which is on."
