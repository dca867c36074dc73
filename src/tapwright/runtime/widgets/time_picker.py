"""Pickers of the time: fields, wheels, or a dial. A minute that the dial lacks is typed in its text mode."""

import re
from collections.abc import Callable
from datetime import time

from tapwright.errors import StepError
from tapwright.language import Role, Select, Selector, Type
from tapwright.runtime.context import StepContext
from tapwright.runtime.outcome import Outcome
from tapwright.runtime.widgets import dropdown, field
from tapwright.runtime.widgets.wheel import turn_to, wheel_at
from tapwright.screen import Element
from tapwright.screen.identity import selector_for
from tapwright.screen.resolve import matches
from tapwright.screen.time_pickers import TimePicker, half_of, number_of, time_picker

_TIMEOUT = 3.0


def set_time(context: StepContext, wanted: time) -> bool:
    """Sets the open picker. Returns False if it does not show which half of the day it is on."""
    picker = _picker(context)
    if picker.value == wanted:
        return True
    hour = (wanted.hour % 12 or 12) if picker.halves else wanted.hour
    if picker.dial:
        _set_dial(context, hour, wanted.minute)
    else:  # a wheel of minutes that comes round moves the hour, and that one moves the half
        _set_part(context, picker.minute, wanted.minute, 60)
        _set_part(context, _picker(context).hour, hour, 12 if picker.halves else 24)
    _set_half(context, "am" if wanted.hour < 12 else "pm")
    picker = _picker(context)
    if (number_of(picker.hour), number_of(picker.minute)) != (hour, wanted.minute) or picker.value not in (
        wanted,
        None,
    ):
        raise StepError(f"The picker could not be set to {wanted:%H:%M}.")
    return picker.value == wanted


def unmarked_minute(context: StepContext, selector: Selector) -> int | None:
    """Gives the minute that a selector names, such as "23", if a dial is open that marks only every fifth."""
    named = re.fullmatch(r"([0-5]\d)|(\d|[1-5]\d) minutes?", selector.label)
    minute = int(named[1] or named[2]) if named else 0
    picker = time_picker(context.poller.peek()) if minute % 5 else None
    if not (picker and picker.dial and _shows_minutes(_picker(context))):
        return None
    last = context.gate.history.last_tapped
    follows_its_hour = last is not None and number_of(last) is not None  # the hour's display may have that number
    return minute if follows_its_hour or not matches(context.poller.current(), selector) else None


def type_minute(context: StepContext, minute: int) -> Outcome:
    """Types a minute in the dial's text mode, and leaves the dial as it was found."""
    before = context.poller.current()
    if _picker(context).mode_button is None:
        raise StepError(f"This dial has no mark for minute {minute}, and no button for typing the time.")
    _tap(context, lambda picker: picker.mode_button, lambda picker: not picker.dial, "a text mode")
    _set_part(context, _picker(context).minute, minute, 60)
    context.finder.scroller.close_keyboard(context.poller.current())
    _tap(context, lambda picker: picker.mode_button, lambda picker: bool(picker.dial), "its dial again")
    if number_of(_picker(context).minute) != minute:
        raise StepError(f"The dial did not keep the minute {minute}.")
    return Outcome(before, context.poller.current(), f"the minute reads {minute:02}")


def _set_dial(context: StepContext, hour: int, minute: int) -> None:
    if number_of(_picker(context).hour) != hour:
        if _shows_minutes(_picker(context)):
            _tap(context, lambda picker: picker.hour, lambda picker: not _shows_minutes(picker), "its hours")
        _tap(context, _mark(hour), lambda picker: number_of(picker.hour) == hour, f"the hour {hour}")
    if number_of(_picker(context).minute) == minute:
        return
    if minute % 5:
        type_minute(context, minute)
        return
    if not _shows_minutes(_picker(context)):
        _tap(context, lambda picker: picker.minute, _shows_minutes, "its minutes")
    _tap(context, _mark(minute), lambda picker: number_of(picker.minute) == minute, f"the minute {minute}")


def _set_part(context: StepContext, part: Element, number: int, period: int) -> None:
    screen = context.poller.current()
    if wheel_at(screen, part):
        turn_to(context, part, str(number), period)
    elif number_of(part) != number:
        if part.role is not Role.FIELD:
            raise StepError("The app does not describe this picker's dial, so it cannot be set. Use its text mode.")
        field.type_text(context, Type(f"{number:02}" if period == 60 else str(number), selector_for(screen, part)))


def _set_half(context: StepContext, half: str) -> None:
    picker, screen = _picker(context), context.poller.current()
    if not picker.halves or picker.half == half:
        return
    control = picker.halves[0]
    if wheel_at(screen, control):
        turn_to(context, control, half.upper())
    elif control.role is Role.DROPDOWN:
        dropdown.select(context, Select(half.upper(), selector_for(screen, control)))
    else:
        _tap(
            context,
            lambda now: next((own for own in now.halves if half_of(own) == half), now.halves[0]),
            lambda now: now.half in (half, None),
            half.upper(),
        )


def _tap(
    context: StepContext,
    pick: Callable[[TimePicker], Element | None],
    has_worked: Callable[[TimePicker], bool],
    name: str,
) -> None:
    context.tap_part(lambda screen: pick(picker) if (picker := time_picker(screen)) else None, name)
    if not context.poller.until(lambda screen: (picker := time_picker(screen)) and has_worked(picker), _TIMEOUT):
        raise StepError(f"The picker was tapped, but does not show {name}.")


def _mark(number: int) -> Callable[[TimePicker], Element | None]:
    return lambda picker: next((mark for mark in picker.dial if number_of(mark) == number), None)


def _shows_minutes(picker: TimePicker) -> bool:
    return any((number_of(mark) or 0) > 24 for mark in picker.dial)


def _picker(context: StepContext) -> TimePicker:
    if (picker := time_picker(context.poller.settled())) is None:
        raise StepError("The picker of the time is no longer on the screen.")
    return picker
