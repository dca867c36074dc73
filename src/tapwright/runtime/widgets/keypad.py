"""An app's own number pad. Its keys are tapped one by one, and the figure is read back where it shows."""

import re

from tapwright.errors import Impossible, NotEntered
from tapwright.language import Type, quote, words
from tapwright.language.values import Value
from tapwright.runtime.context import StepContext
from tapwright.runtime.effects import await_effect
from tapwright.runtime.outcome import Outcome
from tapwright.runtime.stability import BRIEF
from tapwright.runtime.widgets.field_values import missing_cents
from tapwright.screen import Screen
from tapwright.screen.keypads import DECIMAL_MARK, figures_shown, keys_of

NAME = "Keypad"
"""What a step calls the pad, which has no label."""

_KEY_TIMEOUT = 1.5


def is_meant(screen: Screen, step: Type) -> bool:
    if step.selector:
        return words.fold(step.selector.label) == words.fold(NAME) and bool(keys_of(screen))
    return bool(keys_of(screen)) and screen.focused_field is None


def type_number(context: StepContext, text: str) -> Outcome:
    before = context.poller.settled(BRIEF)
    wanted = Value.parse(text, before.locale)
    if not re.fullmatch(r"\d+([.,]\d+)?", text):
        raise Impossible(f"This keypad takes a plain number, and {quote(text)} is not one.")
    _tap_keys(context, text.replace(",", DECIMAL_MARK))
    shown = figures_shown(before, context.poller.settled(BRIEF))
    if not any(map(wanted.is_same, shown)):
        _tap_keys(context, next(filter(None, (missing_cents(text, figure) for figure in shown)), ""))
        shown = figures_shown(before, context.poller.settled(BRIEF))
    if not any(map(wanted.is_same, shown)):
        now = f"It shows {quote(shown[0].text)}" if shown else "Nothing shows it"
        raise NotEntered(f"{quote(text)} was tapped on the keypad. {now}, so nothing was committed.")
    return Outcome(before, context.poller.current(), f"it reads {quote(text)}", value=text)


def _tap_keys(context: StepContext, characters: str) -> None:
    """A pad that fills from the cents has no key for the decimal mark."""
    for character in characters:
        if character in keys_of(context.poller.current()) or character != DECIMAL_MARK:
            before = context.tap_part(lambda screen: keys_of(screen).get(character), quote(character))  # noqa: B023
            await_effect(context.gate, before, timeout=_KEY_TIMEOUT)
