"""Compares a form with the task's values, just before it is committed."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from tapwright.language import Role, quote, words
from tapwright.language.spec import Effect, SwitchState, TaskSpec, TaskValue
from tapwright.language.values import Value, ValueKind
from tapwright.runtime import Transition
from tapwright.screen import Element, Screen
from tapwright.screen.time_pickers import time_picker
from tapwright.verify.trail import texts_of_page, texts_of_steps

_NEAR_MISS = 0.6


def differences(
    spec: TaskSpec, screen: Screen, edits: Sequence[Transition], values: Sequence[TaskValue]
) -> Iterator[str]:
    """Says where the form differs from the task. `values` are those that nothing before this form has used."""
    held = [*texts_of_page(screen), *texts_of_steps(edits)]
    missing = [value for value in values if not value.is_among(held)]
    picker = time_picker(screen)
    times = [value for value in values if value.value.kind is ValueKind.TIME]
    if picker and picker.value is not None and times and set(times) <= set(missing):
        yield f"The task says {quote(times[0].text)}, and the form has {picker.value:%I:%M %p}."
    parts = (picker.hour.label, picker.minute.label) if picker else ()
    for edit in edits:
        text, control = edit.entered, edit.target
        if text and control and text in held and control.label not in parts and not is_from_task(spec, text):
            for value in (value for value in missing if _is_a_rival(text, value)):
                yield f"The task says {quote(value.text)}, and {control.brief()} has {quote(text)}."
    yield from _misplaced(screen, values)
    yield from _other_options(spec, screen, edits, values)
    yield from unmet_states(spec, [screen])


def is_from_task(spec: TaskSpec, text: str) -> bool:
    return words.has_words(spec.text, text) or any(value.is_in(text) for value in spec.values)


def unmet_states(spec: TaskSpec, screens: Sequence[Screen]) -> Iterator[str]:
    """Says which switches are not as the task wants, on the last of the screens that shows each."""
    for state in spec.states:
        switches = filter(None, (switch_for(screen, state) for screen in reversed(screens)))
        switch = min(switches, key=lambda own: own.card is not None, default=None)  # a row may only mention it
        if switch and switch.checked is not state.on:
            yield f"The task wants {state}, and {switch.brief()} is not."


def switch_for(screen: Screen, state: SwitchState) -> Element | None:
    """Finds the one switch whose label has the most of a state's words."""
    wanted = set(map(words.root, words.split(state.name))) - words.phrases("filler")
    switches = [e for e in screen.elements if e.checked is not None and e.role is not Role.TAB]
    shares = [len(wanted.intersection(map(words.root, words.split(e.label)))) for e in switches]
    best = max(shares, default=0)
    return switches[shares.index(best)] if best and shares.count(best) == 1 else None


def field_for(screen: Screen, value: TaskValue) -> Element | None:
    """Finds the one field that the word before a value names."""
    caption = set(words.split(value.caption)) - words.phrases("filler") - words.phrases("command")
    fields = [e for e in screen.elements if e.role is Role.FIELD and not caption.isdisjoint(words.split(e.label))]
    return fields[0] if len(fields) == 1 else None


def option_for(screen: Screen, value: TaskValue) -> Element | None:
    """Finds the switch that is called by a value, as a day of the week's is."""
    switches = (e for e in screen.elements if e.checked is not None and not e.card and e.role is not Role.TAB)
    return next((switch for switch in switches if any(map(value.value.equals, switch.names))), None)


def _is_a_rival(text: str, value: TaskValue) -> bool:
    """True if an entered text stands where the value should: it is of the same kind, or nearly the same."""
    entered, wanted = Value.parse(text), value.value
    if wanted.kind is ValueKind.TEXT:
        return SequenceMatcher(None, text.lower(), value.text.lower()).ratio() > _NEAR_MISS
    return entered.kind is wanted.kind or None not in (entered.number, wanted.number)


def _misplaced(screen: Screen, values: Sequence[TaskValue]) -> Iterator[str]:
    fields = [element for element in screen.elements if element.role is Role.FIELD]
    for value in values:
        own = field_for(screen, value)
        other = next((field for field in fields if value.is_in(field.value)), None)
        holds_another = own and any(v.is_in(own.value) and field_for(screen, v) is not own for v in values)
        if own and other and holds_another and not value.is_in(own.value):
            yield f"The task gives {quote(value.text)} for {own.brief()}, and it is in {other.brief()}."


def _other_options(
    spec: TaskSpec, screen: Screen, edits: Sequence[Transition], values: Sequence[TaskValue]
) -> Iterator[str]:
    """Among options of which the task names some, those must be on, and no other may have been turned on."""
    if words.contains(spec.text, "denial") or spec.effect is Effect.DELETE:
        return
    turned_off = " ".join(state.name for state in spec.states if not state.on)
    values = [value for value in values if not value.is_in(turned_off)]
    named = [option for value in values if (option := option_for(screen, value))]
    yield from (f"The task names {option.brief()}, which is off." for option in named if not option.checked)
    touched = {edit.target.label for edit in edits if edit.target}
    for other in (e for e in screen.elements if e.checked and e.label in touched and e not in named):
        is_a_fellow = any(other.role is option.role and other.bounds.level_with(option.bounds) for option in named)
        if is_a_fellow and not any(is_from_task(spec, name) for name in other.names):
            yield f"The task does not name {other.brief()}, which is on."
