"""The step `set … to`. It finds what kind of control is named, and opens its picker if it has one."""

from dataclasses import replace
from datetime import date, time

from tapwright.errors import StepError
from tapwright.language import Fit, Role, Select, Selector, Set, SetTo, Type, quote, words
from tapwright.language.values import Value, find_values
from tapwright.language.values.formats import as_field_wants, date_or_time_of
from tapwright.runtime.context import StepContext
from tapwright.runtime.effects import await_effect
from tapwright.runtime.outcome import Outcome
from tapwright.runtime.stability import BRIEF
from tapwright.runtime.widgets import date_picker, dropdown, field, time_picker, toggle
from tapwright.runtime.widgets.field_values import same_field
from tapwright.runtime.widgets.naming import input_named
from tapwright.runtime.widgets.slider import slide_to
from tapwright.runtime.widgets.wheel import turn_to, wheel_at
from tapwright.screen import Element, Screen
from tapwright.screen.diff import diff
from tapwright.screen.identity import selector_for
from tapwright.screen.layout import is_just_under
from tapwright.screen.resolve import matches, surroundings
from tapwright.screen.sliders import value_of_slider
from tapwright.screen.steppers import steppers
from tapwright.screen.time_pickers import time_picker as time_picker_on
from tapwright.screen.wheels import wheels

_HOLDERS = (Role.SLIDER, Role.FIELD, Role.DROPDOWN)
_FIELD_TIMEOUT = 1.0
"""For a field's own calendar to open. Most fields have none."""
_PICKER_TIMEOUT = 4.0


def locate(screen: Screen, selector: Selector) -> Element:
    """Finds the control that holds the value, or else the one that opens its picker."""
    counters = [stepper.counter for stepper in steppers(screen)]
    named = input_named(screen, selector, lambda element: element.role is Role.SLIDER or element in counters)
    if named.role is not Role.SLIDER and named not in counters:
        named = input_named(screen, selector, lambda element: element.role in _HOLDERS)
    if named.caption and (wheel := next((wheel for wheel in wheels(screen) if wheel.before is named), None)):
        return wheel.shown
    if named.is_control or named in counters:
        return named
    beside = [element for element in surroundings(screen, named) if element.is_control]
    beside = beside or [wheel.shown for wheel in wheels(screen) if is_just_under(wheel.before or wheel.shown, named)]
    return beside[0] if len(beside) == 1 else named


def read(screen: Screen, selector: Selector) -> str | None:
    """Reads what a control holds, or returns None if that cannot be told."""
    try:
        control = locate(screen, selector)
    except StepError:
        return None
    if control.role is Role.SLIDER:
        return None if (number := value_of_slider(screen, control)) is None else str(number)
    if wheel := wheel_at(screen, control):
        return wheel.value
    return control.value if control.role in _HOLDERS else None


def set_value(context: StepContext, step: SetTo) -> Outcome:
    selector, text = step.selector, step.text
    assert selector
    when = date_or_time_of(text)
    if when is not None and _names_open_picker(before := context.poller.settled(BRIEF), selector, when):
        is_proven = _set_picker(context, when)
        return _outcome(context, before, None, text, is_proven or _read_back(context, before, None, when))
    screen, control = context.finder.reach(selector, locate)
    if control.role is Role.SLIDER:
        return slide_to(context, screen, control, text)
    if wheel_at(screen, control):
        turn_to(context, control, text)
        return _outcome(context, screen, control, text, is_proven=True)
    if control.role is Role.DROPDOWN and when is None:
        return dropdown.select(context, Select(text, selector))
    if control.role is Role.FIELD and when is None:
        return field.type_text(context, Type(text, selector))
    if isinstance(state := Value.parse(text).meaning, bool) and toggle.read(screen, selector) is not None:
        return toggle.set_state(context, Set(selector, state))
    if control.checked is not None or not control.is_control:
        raise StepError(f"{control.brief()} holds no value, so it cannot be set to {quote(text)}.")
    return _through_picker(context, step, when)


def _through_picker(context: StepContext, step: SetTo, when: date | time | None) -> Outcome:
    """Opens a control's picker, sets it and confirms it. A field that opens none is typed into."""
    assert step.selector
    before, control = context.tap(step.selector, locate)
    is_a_field = control.role is Role.FIELD

    def has_opened(screen: Screen) -> bool:
        return _is_open(screen, when) if when is not None else _lone_new_control(before, screen) is not None

    if not context.poller.until(has_opened, _FIELD_TIMEOUT if is_a_field else _PICKER_TIMEOUT):
        if control.role is Role.DROPDOWN:
            await_effect(context.gate, *context.tap(Selector(step.text), dropdown.locate_option))
            return _outcome(
                context, before, control, step.text, read(context.poller.current(), step.selector) == step.text
            )
        if not is_a_field or when is None:
            raise StepError(f"{control.brief()} was tapped, but opened no picker that takes {quote(step.text)}.")
        typed = as_field_wants(when, " ".join(control.texts), control.value, step.text)
        return replace(field.type_text(context, Type(typed, step.selector)), before=before, target=control)
    opened = context.poller.settled(BRIEF)
    inner = _lone_new_control(before, opened) if when is None else None
    if when is not None:
        is_proven = _set_picker(context, when)
    else:
        assert inner
        is_proven = set_value(context, SetTo(selector_for(opened, inner), step.text)).is_proven
    if has_opened(now := context.poller.settled(BRIEF)) and (button := _confirming_button(before, now)):
        await_effect(context.gate, *context.tap(selector_for(now, button)))
    if when is not None:
        is_proven = _read_back(context, before, control, when) or (is_proven and has_opened(context.poller.current()))
    return _outcome(context, before, control, step.text, is_proven)


def _names_open_picker(screen: Screen, selector: Selector, when: date | time) -> bool:
    """True if a picker is open, and the selector is its heading or only says "Time" or "Date"."""
    if not _is_open(screen, when):
        return False
    is_its_kind = words.fold(selector.label) in words.group("alike", "time" if isinstance(when, time) else "date")
    if not matches(screen, replace(selector, fit=Fit.EXACT) if is_its_kind else selector):
        return is_its_kind
    named = locate(screen, replace(selector, nth=selector.nth or 1))
    return not named.is_control or wheel_at(screen, named) is not None


def _is_open(screen: Screen, when: date | time) -> bool:
    return time_picker_on(screen) is not None if isinstance(when, time) else date_picker.is_open(screen)


def _set_picker(context: StepContext, when: date | time) -> bool:
    return time_picker.set_time(context, when) if isinstance(when, time) else date_picker.set_date(context, when)


def _lone_new_control(before: Screen, now: Screen) -> Element | None:
    """Finds the one wheel or slider that a dialog has brought."""
    settable = [*(wheel.shown for wheel in wheels(now)), *(e for e in now.elements if e.role is Role.SLIDER)]
    old = {(element.role, element.bounds) for element in before.elements}
    new = [control for control in settable if (control.role, control.bounds) not in old]
    return new[0] if len(new) == 1 else None


def _confirming_button(before: Screen, now: Screen) -> Element | None:
    """Finds the picker's own OK. The form's Save was there before it opened, and is not this step's to tap."""
    old = {(element.label, element.bounds) for element in before.elements}
    new = (e for e in now.elements if e.role is Role.BUTTON and (e.label, e.bounds) not in old)
    return next((button for button in new if words.equals(button.label, "picker_ok")), None)


def _read_back(context: StepContext, before: Screen, control: Element | None, when: date | time) -> bool:
    """True if the page now shows the date or time: in the field, or else in a text that is new."""
    after = context.poller.settled()
    now = same_field(after, control) if control and control.role is Role.FIELD else None
    value = Value.of(when)
    if now and any(found.value.kind is value.kind for found in find_values(now.value, after.locale)):
        if not value.is_in(now.value, after.locale):
            raise StepError(f"{now.brief()} shows {quote(now.value)}, which is not what was chosen.")
        return True
    old = {text for element in before.elements for text in element.contents}
    in_place = [element for element in after.elements if control and element.bounds.overlaps(control.bounds)]
    texts = (text for element in after.elements for text in element.contents if text not in old or element in in_place)
    return not _is_open(after, when) and any(value.is_in(text, after.locale) for text in texts)


def _outcome(context: StepContext, before: Screen, control: Element | None, text: str, is_proven: bool) -> Outcome:
    after = context.poller.current()
    change = diff(before, after)
    report = f"it reads {quote(text)}" if is_proven else f"nothing shows {quote(text)}: {change}"
    return Outcome(before, after, report, control, is_proven)
