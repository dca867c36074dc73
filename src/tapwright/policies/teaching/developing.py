"""Reads the pictures of a recording. A picture shows no focus, so what the keys changed says where they went."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from tapwright.language import Point, Role, words
from tapwright.policies.teaching.recording import Act, Frame
from tapwright.policies.teaching.touches import is_enter_key, is_on_keyboard
from tapwright.runtime import Runner
from tapwright.screen import Bounds, Element, Screen
from tapwright.screen.element import Span
from tapwright.screen.geometry import NOWHERE
from tapwright.screen.gestures import FingerTouch, Keystroke, Unknown
from tapwright.screen.typed_fields import new_texts, reads_as

_DOTS = "•"
"""What a browser reports for a password."""


def developed(run: Runner, acts: Sequence[Act], last: Frame) -> tuple[list[Act], Screen]:
    """Gives the acts with their screens, and the screen at the end."""
    darkroom = _Darkroom(run)
    runs = [(is_typing, list(own)) for is_typing, own in groupby(acts, darkroom.is_a_key)]
    done: list[Act] = []
    for place, (is_typing, own) in enumerate(runs):
        later = (act.before for _, others in runs[place + 1 :] for act in others if act.before)
        done += darkroom.typing(own, next(later, last), done) if is_typing else map(darkroom.act, own)
    return done, _screen_of(last)


class _Darkroom:
    def __init__(self, run: Runner) -> None:
        self._run, self._size = run, run.view.size()
        self._keyboard: Screen | None = None
        """The first screen since the keyboard came, if it is showing."""

    def is_a_key(self, act: Act) -> bool:
        """The keyboard's Enter is none, since the screen before it is needed."""
        if act.before:
            self._keyboard = (self._keyboard or _screen_of(act.before)) if act.before.has_keyboard else None
        if not (isinstance(touch := act.gesture, FingerTouch) and self._keyboard):
            return isinstance(act.gesture, Keystroke)
        nowhere = Element(0, Role.FIELD, "", (), NOWHERE)
        return is_on_keyboard(touch, self._keyboard, nowhere, self._size) and not is_enter_key(touch, self._size)

    def act(self, act: Act) -> Act:
        before = act.before and replace(act.before, screen=_screen_of(act.before))
        self._run.view.note_typing(None)
        return replace(act, before=before, idle=())

    def typing(self, keys: list[Act], after: Frame, earlier: list[Act]) -> list[Act]:
        """Makes one keystroke of the keys, on a screen where their field has the focus."""
        frame = keys[0].before or next((act.before for act in reversed(earlier) if act.before), None)
        if not (frame and frame.develop):
            return keys
        last = keys[-1].gesture
        told = last if isinstance(last, Keystroke) else Keystroke()
        touches = (act.gesture.start for act in reversed(earlier) if isinstance(act.gesture, FingerTouch))
        now, before = _screen_of(after), frame.develop()
        echo = self._echo(before, now, told, told.place or next(touches, self._size.centre))
        field = echo and _field_at(before, now, echo.bounds)
        if not (echo and field):
            return [Act(Unknown("where some typing went"), replace(frame, screen=before))]
        text = told.text if told.text is not None else self._as_in_the_task(echo.text)
        self._run.view.note_typing(field, text)
        typed_into = replace(field, role=Role.FIELD, focused=True, password=told.text == _DOTS)
        fields = (typed_into if e is field else replace(e, focused=False) for e in before.elements)
        screen = replace(before, elements=tuple(fields))
        return [Act(Keystroke(text=text), Frame(screen, has_keyboard=True), [t for key in keys for t in key.toasts])]

    def _echo(self, before: Screen, after: Screen, told: Keystroke, near: Point) -> Span | None:
        """Finds the new text that the keys made. One that the task has is likelier than a counter or a suggestion."""
        new = new_texts(before, after)
        spot = Bounds(near.x, near.y, near.x, near.y)
        if told.text is not None:
            new = [span for span in new if reads_as(span.text, told.text)] or [Span(told.text, spot)]

        def unlikeliness(span: Span) -> tuple[bool, int]:
            return not words.has_words(self._run.task, self._as_in_the_task(span.text)), span.bounds.gap_to(spot)

        return min(new, key=unlikeliness, default=None)

    def _as_in_the_task(self, seen: str) -> str:
        said = self._run.task.split()
        parts = (" ".join(said[start:end]) for end in range(len(said) + 1) for start in range(end))
        parts = (own for part in parts for own in (part, part.strip("\"'“”,.?!")))
        return next((part for part in parts if reads_as(seen, part)), seen)


def _screen_of(frame: Frame) -> Screen:
    return frame.develop() if frame.develop else frame.screen


def _field_at(before: Screen, after: Screen, echo: Bounds) -> Element | None:
    """Finds the field by its name, since a page may move as it is typed into, or else what was in the text's place."""
    names = {e.label for e in after.elements if e.role is Role.FIELD and e.label and not e.bounds.gap_to(echo)}
    named = [element for element in before.elements if element.role is Role.FIELD and element.label in names]
    there = (
        element for element in before.elements if element.bounds.level_with(echo) and not element.bounds.gap_to(echo)
    )
    there = (element for element in there if element.role is Role.FIELD or element.texts)
    return min(named or there, key=lambda element: (element.role is not Role.FIELD, element.bounds.area), default=None)
