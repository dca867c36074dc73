"""The step that types: focus the field, replace its text, and read it back."""

import re
from dataclasses import replace

from tapwright.errors import StepError
from tapwright.language import Key, Role, Selector, quote, words
from tapwright.runtime import guard, locators
from tapwright.runtime.outcome import Outcome
from tapwright.runtime.rig import Rig
from tapwright.screen import Element, Screen
from tapwright.screen.diff import diff
from tapwright.screen.element import shorten
from tapwright.screen.geometry import NOWHERE
from tapwright.screen.identity import selector_for

_FOCUS_TIMEOUT = 2.0
_ECHO_TIMEOUT = 1.5
_MAX_PASSWORD_LENGTH = 64


def type_text(rig: Rig, text: str, target: Selector | None) -> Outcome:
    text = re.sub(r"\r\n?", "\n", text)
    real = rig.secrets.fill(text)
    rig.device.prepare_to_write(real)
    before, named = rig.finder.find(target, locators.field) if target else _only_field(rig)
    if (
        real.endswith("\n")
        and named.role is Role.FIELD
        and not guard.judge_enter(before, named)
        and _is_search_box(before, named)
    ):
        return _submit(rig, text, real, target or selector_for(before, named))
    if named.password and text == real and text:
        rig.secrets.passwords.add(text)
    screen, field = _focus(rig, target or selector_for(before, named), before, named)
    if "\n" in real:  # which is typed with the Enter key
        rig.clear(lambda now: rig.judge_enter(now, _field_after(now, field) or field))
    rig.poller.keep_hint(screen, field, words.tidy(text))
    held = field
    for slowly in False, True:
        rig.hands.write(real, _length(rig, held), slowly)
        outcome = rig.conclude(screen, named, lambda now: _shows(now, field, text, len(real)), _ECHO_TIMEOUT)
        outcome = replace(outcome, before=before, report=str(diff(screen, outcome.after) or "it already read so"))
        now = _field_after(outcome.after, field)
        if outcome.is_proven or now is None:
            has_submitted = real.endswith("\n") and not rig.hands.in_doubt and bool(diff(screen, outcome.after).new)
            return replace(outcome, is_proven=outcome.is_proven or has_submitted)
        if "\n" in real and not (now.value and words.tidy(text).startswith(now.value)):  # its Enter may have sent it
            is_shown = any(
                words.has_words(e.label, text.strip().split("\n")[0]) for e in diff(screen, outcome.after).new
            )
            return replace(outcome, is_proven=is_shown)
        if not now.focused and outcome.after.focused_field:  # typing again would land somewhere else
            return outcome
        held = now
    raise StepError(
        f"{field.brief()} shows {quote(shorten(held.value, 60))}, not what was typed. It may not accept that."
    )


def _is_search_box(screen: Screen, field: Element) -> bool:
    is_alone = sum(element.role is Role.FIELD for element in screen.elements) == 1
    return is_alone and field.bounds.bottom < screen.frame.height * 0.25 and not field.password


def _submit(rig: Rig, text: str, real: str, target: Selector) -> Outcome:
    """A query and its Enter, with one read. There is no other field for it to go into."""
    screen, field = rig.aim(target, locators.field)
    if not field.focused:
        rig.tap(screen, field)
        rig.device.keyboard_is_open()  # which takes long enough for the focus to arrive
    rig.poller.keep_hint(screen, field, words.tidy(text))
    if not rig.hands.in_doubt:
        rig.hands.write(real[:-1], _length(rig, field), False)
    if not rig.hands.in_doubt:
        rig.hands.press(Key.ENTER)
    was_cut = rig.hands.in_doubt
    outcome = rig.conclude(screen, field)
    now = _field_after(outcome.after, field)
    return replace(outcome, is_proven=outcome.is_proven and not was_cut and (not now or now.value == words.tidy(text)))


def _only_field(rig: Rig) -> tuple[Screen, Element]:
    def the_field(screen: Screen) -> tuple[Screen, Element] | None:
        fields = [element for element in screen.elements if element.role is Role.FIELD]
        field = screen.focused_field or (fields[0] if len(fields) == 1 else None)
        return (screen, field) if field else None

    screen = rig.poller.current()
    if not screen.focused_field and (screen.is_from_pixels or screen.is_blank) and rig.device.keyboard_is_open():
        return screen, Element(0, Role.FIELD, "", (), NOWHERE, focused=True)  # one that nothing describes
    if found := rig.poller.until(the_field):
        return found
    raise StepError('No field has the focus. Name one, as in: type "12" into "Hour"')


def _focus(rig: Rig, target: Selector, screen: Screen, element: Element) -> tuple[Screen, Element]:
    """Typing begins by erasing, so it waits until the focus is seen to be in the right place."""
    if element.role is Role.FIELD and element.focused:
        rig.check_fence(screen)
        rig.announce(screen, element)
        return screen, element
    stands_in = words.contains(f"{element.label} {words.id_words(element.id)}", "search")
    may_open_one = element.is_control and element.role in (Role.BUTTON, Role.ITEM) and not screen.is_product(element)
    if element.role is not Role.FIELD and not (stands_in or may_open_one or screen.is_from_pixels):
        raise StepError(f"{element.brief()} is not a field, so nothing can be typed into it.")
    screen, element = rig.aim(target, locators.field)
    rig.tap(screen, element)
    if screen.is_from_pixels and element.role is not Role.FIELD:  # where the keyboard is the only sign of a focus
        if not rig.poller.until(lambda _: rig.device.keyboard_is_open(), _FOCUS_TIMEOUT):
            raise StepError(f"{element.brief()} was tapped, but no keyboard opened, so nothing was typed.")
        rig.is_in_search = stands_in
        return rig.poller.current(), replace(element, value=element.label)

    def focused(now: Screen) -> tuple[Screen, Element] | None:
        field, old = now.focused_field, screen.focused_field
        is_old = old and field and _field_after(now, old) is field and not diff(screen, now).is_new_screen
        return (now, field) if field and not is_old else None

    if found := rig.poller.until(focused, _FOCUS_TIMEOUT if element.role is Role.FIELD else 2 * _FOCUS_TIMEOUT):
        return found
    now = rig.poller.current()
    if element.role is Role.FIELD and not now.focused_field and not diff(screen, now).new and not rig.hands.in_doubt:
        return now, element  # some toolkits never report the focus
    raise StepError(f"{element.brief()} was tapped, but no field took the focus, so nothing was typed.")


def _length(rig: Rig, field: Element) -> int:
    if field.password:
        return max(len(field.value), _MAX_PASSWORD_LENGTH)
    held = [text for text in field.texts if words.tidy(text) == field.value]
    return max(map(len, held), default=0) + rig.secrets.longest * field.value.count("{secret:")


def _field_after(screen: Screen, field: Element) -> Element | None:
    """The same field on a later screen. It may have moved, or handed the focus on once it was full."""
    fields = [element for element in screen.elements if element.role is Role.FIELD and element.id == field.id]
    named = [other for other in fields if field.label and other.label == field.label]
    in_place = [other for other in fields if other.bounds.holds(field.bounds.centre)]
    return next(iter(named if len(named) == 1 else in_place), screen.focused_field)


def _shows(screen: Screen, field: Element, text: str, length: int) -> bool:
    typed, now = words.tidy(text), _field_after(screen, field)
    if now is None:
        return screen.is_from_pixels and any(words.has_words(element.label, typed) for element in screen.elements)
    if not typed:  # an emptied field may show its hint
        return now.value != field.value or not now.value or now.has_inferred_label
    if re.fullmatch(r"[•●∙*·]+.?", now.value) and now.value != typed:
        return len(now.value) == length
    if now.value == typed or (now.password and not now.value):
        return True
    return not typed.startswith(now.value) and _is_reformatted(typed, now.value, field.value)


def _is_reformatted(typed: str, shown: str, earlier: str) -> bool:
    """As 0501234567 is by "05 012 34567", 5 by "05" or "$5.00", and an emoji by the dots that a dump makes of it."""
    loose = r"[\s().,/+-]" if not any(map(str.isalpha, typed)) else r"[\s-]|\.\.|[\U00010000-\U0010ffff]"
    wanted, got, old = (re.sub(loose, "", words.fold(text)) for text in (typed, shown, earlier))
    if old and wanted and got in (old + wanted, wanted + old) and old.strip("0"):
        return False
    if re.fullmatch(r"[\d.]+", typed) and (number := re.fullmatch(r"\D*(\d[\d,]*\.?\d*)\D*", shown)):
        return _plain_number(number[1]) == _plain_number(typed)
    return got == wanted or (len(wanted) > 5 and wanted.lstrip("0") in got and shown != earlier)


def _plain_number(text: str) -> tuple[str, str]:
    whole, _, fraction = text.replace(",", "").partition(".")
    return whole.lstrip("0"), fraction.rstrip("0")
