"""Text fields. Typing focuses the field, replaces its text, and reads it back."""

import re
from dataclasses import dataclass, replace

from tapwright.errors import Impossible, NoEffect, StepError
from tapwright.language import Key, Role, Selector, Type, quote, words
from tapwright.language.values import numbers_in
from tapwright.runtime import guard
from tapwright.runtime.context import StepContext
from tapwright.runtime.effects import await_effect
from tapwright.runtime.inputs import KeyPress, Write
from tapwright.runtime.outcome import Outcome
from tapwright.runtime.secret_patterns import is_password_label
from tapwright.runtime.stability import BRIEF
from tapwright.runtime.widgets import keypad
from tapwright.runtime.widgets.field_values import length_of, missing_cents, same_field, shows, text_in
from tapwright.runtime.widgets.naming import input_named
from tapwright.screen import Element, Screen
from tapwright.screen.diff import diff
from tapwright.screen.element import shorten
from tapwright.screen.geometry import NOWHERE
from tapwright.screen.identity import selector_for
from tapwright.screen.prices import is_priced

_FOCUS_TIMEOUT = 2.0
_ECHO_TIMEOUT = 1.5
_UNSEEN_LETTERS = 8
"""So many more are erased from a drawn field than were read in it."""


def locate(screen: Screen, selector: Selector) -> Element:
    """Finds the field, or else the button that stands in for it until it is tapped, as many search boxes do."""
    return input_named(screen, selector, lambda element: element.role is Role.FIELD)


def type_text(context: StepContext, step: Type) -> Outcome:
    text = re.sub(r"\r\n?", "\n", step.text)
    secrets = context.gate.secrets
    real = secrets.preview(text)
    if real.replace(".", "").replace(",", "").isdecimal() and keypad.is_meant(context.poller.peek(), step):
        if real != text:  # each key would be in the trace
            raise Impossible("A secret cannot be tapped on an app's own keypad. Enter it yourself, and run the rest.")
        return keypad.type_number(context, text)
    context.poller.device.prepare_to_write(real)
    try:
        before, named = context.finder.find(step.selector, locate) if step.selector else _only_field(context)
    except StepError:
        if any(element.password for element in context.poller.current().elements):  # which it may have been meant for
            secrets.add_passwords([text.rstrip("\n")])
        raise
    if named.password or (named.role is Role.FIELD and is_password_label(named.label)):
        secrets.add_passwords([text.rstrip("\n")])
    typing = _Typing(context, text, len(real), step.selector or selector_for(before, named))
    if named.is_drawn:
        tapped = context.tap(step.selector, locate)[1] if step.selector else named
        return replace(typing.fill_drawn(tapped), before=before)
    if text.endswith("\n") and _is_lone_search_box(before, named):
        return typing.submit()
    return replace(typing.fill(before, named), before=before)


@dataclass(frozen=True, slots=True)
class _Typing:
    context: StepContext
    text: str
    length: int
    """Of the text once its secrets are filled in."""
    selector: Selector

    def fill(self, before: Screen, named: Element) -> Outcome:
        """Types the text, and once more slowly if the field lost some of it."""
        screen, field = self._focus(before, named)
        self.context.poller.hints.keep(screen, field, words.tidy(self.text))
        expected = self.context.gate.secrets.as_shown(self.text)
        held, text = field, self.text
        for slowly in False, True:
            replace(self, text=text)._write(screen, held, slowly)
            outcome = await_effect(
                self.context.gate, screen, named, lambda now: shows(now, field, expected, self.length), _ECHO_TIMEOUT
            )
            now = same_field(outcome.after, field)
            report = str(diff(screen, outcome.after) or "it already read so")
            outcome = replace(outcome, report=report, value=text_in(outcome.after, field))
            if ending := self._ending(outcome, now):
                return ending
            assert now
            if _was_handed_on(expected, outcome, now):
                raise StepError(f"{field.brief()} did not keep the text, which now shows outside it. Check it there.")
            held, text = now, _with_cents(self.text, now.value, screen.locale)
        shown = quote(shorten(held.value, 60))
        error = StepError if "\n" in self.text else NoEffect  # an Enter is never sent again
        raise error(f"{field.brief()} shows {shown}, not what was typed. It may not accept that.")

    def fill_drawn(self, field: Element) -> Outcome:
        """Sends keys to what has been tapped as a field, and reads them back from the picture."""
        context, poller = self.context, self.context.poller
        if not poller.current().url and not poller.until(lambda _: poller.keyboard_is_open(), _FOCUS_TIMEOUT):
            raise StepError(f"{field.brief()} was tapped, but no keyboard opened, so nothing was typed.")
        screen, text, held = poller.settled(BRIEF), self.text.removesuffix("\n"), field.value or field.label
        expected = context.gate.secrets.as_shown(text)
        for _ in range(2):
            aimed = Write(screen, text, len(held) + _UNSEEN_LETTERS, slowly=True, element=field)
            context.gate.send(lambda: aimed)  # noqa: B023  (it is called at once)
            poller.note_typing(field, text)
            outcome = await_effect(
                context.gate, screen, field, lambda now: _echoes(now, field, expected, self.length), _ECHO_TIMEOUT
            )
            now = outcome.after.focused_field
            if outcome.is_proven:
                return self._with_its_enter(replace(outcome, value=now.value if now else None))
            if now is None or now.value in ("", held):  # the keys may have gone anywhere, so no more follow
                break
            held, text = now.value, _with_cents(text, now.value, screen.locale)
        shown = quote(shorten(now.value, 60)) if now and now.value else "nothing"
        raise StepError(f"{field.brief()} shows {shown}, not what was typed. It may not be a field.")

    def _with_its_enter(self, typed: Outcome) -> Outcome:
        if not self.text.endswith("\n"):
            return typed
        gate, poller = self.context.gate, self.context.poller
        gate.send(lambda: KeyPress(poller.current(), Key.ENTER, element=poller.current().focused_field))
        return await_effect(gate, typed.after, typed.target)

    def submit(self) -> Outcome:
        """Sends a query and its Enter with one read. There is no other field for it to go into."""
        context = self.context
        screen, field = context.finder.reach(self.selector, locate)
        was_cut_off = False
        if not context.poller.hints.takes_focus_in_place(screen, field):
            screen, field = self._focus(screen, field)
        elif not field.focused:
            screen, field = context.tap(self.selector, locate)
            was_cut_off = context.in_doubt
            context.poller.front_app()  # which takes long enough for the focus to arrive
        context.poller.hints.keep(screen, field, words.tidy(self.text))
        for aimed in (
            Write(screen, self.text[:-1], self._length_of(field), element=field),
            KeyPress(screen, Key.ENTER, element=field),
        ):
            if not was_cut_off:
                context.gate.send(lambda: aimed)  # noqa: B023  (it is called at once)
                was_cut_off = context.in_doubt
        outcome = await_effect(context.gate, screen, field)
        now = same_field(outcome.after, field)
        is_intact = now is None or now.value == words.tidy(self.text)
        return replace(outcome, is_proven=outcome.is_proven and is_intact and not was_cut_off)

    def _write(self, screen: Screen, field: Element, slowly: bool) -> None:
        def aim() -> Write:
            is_judged = "\n" in self.text  # its Enter is judged on the screen as it is now
            now = self.context.poller.peek() if is_judged else screen
            target = same_field(now, field) or field
            return Write(now, self.text, self._length_of(field), slowly, element=target)

        self.context.gate.send(aim)

    def _ending(self, outcome: Outcome, field: Element | None) -> Outcome | None:
        """Gives the step's outcome, or None if the text is to be typed again."""
        arrivals = diff(outcome.before, outcome.after).new
        if outcome.is_proven or field is None:
            has_submitted = self.text.endswith("\n") and not self.context.in_doubt and bool(arrivals)
            return replace(outcome, is_proven=outcome.is_proven or has_submitted)
        holds_its_start = bool(field.value) and words.tidy(self.text).startswith(field.value)
        if "\n" in self.text and not holds_its_start:  # its Enter may have sent it
            first_line = self.text.strip().split("\n")[0]
            return replace(outcome, is_proven=any(words.has_words(new.label, first_line) for new in arrivals))
        if arrivals and _speaks_its_hint(outcome.before.focused_field, field):  # so only the page can answer
            return outcome
        if not field.focused and outcome.after.focused_field:  # typing again would land somewhere else
            return outcome
        return None

    def _focus(self, screen: Screen, element: Element, may_follow: bool = True) -> tuple[Screen, Element]:
        """Returns once the focus is seen to be in the right place, since typing begins by erasing."""
        is_field = element.role is Role.FIELD
        if is_field and element.focused:
            return screen, element
        if not (is_field or _may_open_a_field(screen, element)):
            raise StepError(f"{element.brief()} is not a field, so nothing can be typed into it.")
        poller = self.context.poller
        screen, element = self.context.tap(self.selector, locate)
        if is_field and element.focused:  # its dialog gave it the focus as it opened
            return poller.current(), element
        timeout = _FOCUS_TIMEOUT if is_field else 2 * _FOCUS_TIMEOUT
        if found := poller.until(lambda now: _newly_focused(screen, now), timeout):
            if found[1].bounds == element.bounds and not diff(screen, found[0]).is_new_screen:
                poller.hints.note_focus_in_place(*found)
            return found
        now = poller.current()
        if is_field and not (now.focused_field or diff(screen, now).new or self.context.in_doubt):
            return now, element  # some toolkits never report the focus
        fields = [other for other in now.elements if other.role is Role.FIELD]
        is_its_own_page = len(fields) == 1 and fields[0] in diff(screen, now).new and not self.context.in_doubt
        if is_its_own_page and may_follow:  # a search page, whose box waits for a tap of its own
            return replace(self, selector=selector_for(now, fields[0]))._focus(now, fields[0], may_follow=False)
        raise NoEffect(f"{element.brief()} was tapped, but no field took the focus, so nothing was typed.")

    def _length_of(self, field: Element) -> int:
        return length_of(field, self.context.gate.secrets.longest)


def _echoes(screen: Screen, field: Element, text: str, length: int) -> bool:
    """A drawn field has the focus once it has been typed into. A password's dots cannot be counted."""
    now = screen.focused_field
    return now is not None and (now.password or shows(screen, replace(now, value=field.value), text, length))


def _was_handed_on(text: str, typed: Outcome, field: Element) -> bool:
    """True if the app has moved the text out of the field, as a terminal does. Typing again would double it."""

    def times_shown(screen: Screen) -> int:
        return sum(words.has_words(element.label, text) for element in screen.elements)

    return text.endswith(field.value) and times_shown(typed.after) > times_shown(typed.before)


def _with_cents(text: str, shown: str, locale: str) -> str:
    """Writes an amount with all its decimals, if the field has taken its last digits for those."""
    for figure in numbers_in(shown, locale)[:1]:
        if zeros := missing_cents(text, figure):
            return text + ("" if re.search("[.,]", text) else re.findall("[.,]", figure.text)[-1]) + zeros
    return text


def _speaks_its_hint(before: Element | None, now: Element) -> bool:
    """True if a field gives its hint in the place of its text, whatever is typed into it."""
    return before is not None and len(before.label.split()) > 1 and now.value.startswith(before.label)


def _is_lone_search_box(screen: Screen, field: Element) -> bool:
    fields = [element for element in screen.elements if element.role is Role.FIELD]
    is_alone_at_top = fields == [field] and screen.is_in_top_bar(field)
    return is_alone_at_top and not field.password and not guard.judge_enter(screen, field)


def _may_open_a_field(screen: Screen, element: Element) -> bool:
    """True for a search box's stand-in, or a plain button. A card with a price is neither."""
    is_plain = element.is_control and element.role in (Role.BUTTON, Role.ITEM) and not is_priced(screen, element)
    return is_plain or guard.is_about_search(element)


def _newly_focused(before: Screen, now: Screen) -> tuple[Screen, Element] | None:
    field, old = now.focused_field, before.focused_field
    if field is None:
        return None
    is_old = old and same_field(now, old) is field and not diff(before, now).is_new_screen
    return None if is_old else (now, field)


def _only_field(context: StepContext) -> tuple[Screen, Element]:
    def the_field(screen: Screen) -> tuple[Screen, Element] | None:
        fields = [element for element in screen.elements if element.role is Role.FIELD]
        field = screen.focused_field or (fields[0] if len(fields) == 1 and not fields[0].is_drawn else None)
        return (screen, field) if field else None

    screen, tapped = context.poller.current(), context.gate.history.last_tapped
    if tapped and tapped.is_drawn:  # a picture shows no focus, and not every field
        return screen, tapped
    is_undescribed = not screen.focused_field and all(element.role is not Role.FIELD for element in screen.elements)
    if is_undescribed and context.poller.keyboard_is_open():
        return screen, Element(0, Role.FIELD, "", (), NOWHERE, focused=True)
    if found := context.poller.until(the_field):
        return found
    raise StepError('No field has the focus. Name one, as in: type "12" into "Hour"')
