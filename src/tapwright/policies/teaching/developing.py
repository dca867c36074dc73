"""Reads the pictures of a recording. A picture shows no focus, so what the keys changed says where they went."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby

from tapwright.language import Point, Role
from tapwright.policies.teaching.recording import Act, Frame
from tapwright.policies.teaching.touches import is_a_swipe, is_enter_key, is_on_keyboard
from tapwright.runtime import Runner
from tapwright.screen import Bounds, Element, Screen
from tapwright.screen.element import HOLDERS, Span
from tapwright.screen.geometry import NOWHERE
from tapwright.screen.gestures import FingerTouch, Keystroke, Unknown
from tapwright.screen.typed_fields import new_texts, paragraphs, reads_as, shift_between

_DOTS = "•"
"""What a browser reports for a password."""
_FEWEST_ON_A_PAGE = 3
"""So many new texts show that a tap did more than give the focus, as one on a search box may."""


def developed(run: Runner, acts: Sequence[Act], last: Frame) -> tuple[list[Act], Screen]:
    """Gives the acts with their screens, and the screen at the end."""
    darkroom = _Darkroom(run)
    runs = [(is_typing, part) for is_typing, own in groupby(acts, darkroom.is_a_key) for part in _by_field(own)]
    done: list[Act] = []
    for place, (is_typing, own) in enumerate(runs):
        later = (act.before for _, others in runs[place + 1 :] for act in others if act.before)
        done = darkroom.typing(own, next(later, last), done) if is_typing else [*done, *map(darkroom.act, own)]
    return done, _screen_of(last)


def _by_field(acts: Iterable[Act]) -> list[list[Act]]:
    """Parts the keys that a browser says went to different places, since a menu or Tab needs no touch between."""
    parts: list[list[Act]] = []
    for act in acts:
        if not parts or _is_in_another_field(act, parts[-1][-1]):
            parts.append([])
        parts[-1].append(act)
    return parts


def _is_in_another_field(act: Act, previous: Act) -> bool:
    now, last = act.gesture, previous.gesture
    if not (isinstance(now, Keystroke) and isinstance(last, Keystroke)) or now.place == last.place:
        return False
    return not (now.text or "").startswith((last.text or "")[:-1])  # a field may move or grow meanwhile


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
        """Gives the acts so far, with one keystroke for the keys and for the taps that gave their field the focus."""
        frame = keys[0].before or next((act.before for act in reversed(earlier) if act.before), None)
        if not (frame and frame.develop):
            return [*earlier, *keys]
        last = keys[-1].gesture
        told = last if isinstance(last, Keystroke) else Keystroke()
        touches = (act.gesture.start for act in reversed(earlier) if isinstance(act.gesture, FingerTouch))
        now, focused = _screen_of(after), frame.develop()
        echo = self._echo(focused, now, told, told.place or next(touches, self._size.centre), len(keys))
        field = echo and _field_at(focused, now, echo.bounds)
        before, kept = focused, list(earlier)
        # A routine must find the field as it is before it has the focus, when it may have another name and shape.
        while echo and kept and (tapped := _field_tapped(kept[-1], focused, now, echo.bounds)):
            before, field = tapped
            kept.pop()
        if not (echo and field):
            return [*earlier, Act(Unknown("where some typing went"), replace(frame, screen=before))]
        text = echo.text if told.text is None else told.text
        # A choice from a browser's menu is one event, whereas typing is one for each letter.
        shown = (field, _field_at(now, now, echo.bounds))
        is_a_choice = len(keys) == 1 < len(text) and any(one and one.role is Role.DROPDOWN for one in shown)
        if not is_a_choice:
            self._run.view.note_typing(_field_at(focused, now, echo.bounds) or field, text)
        role = Role.DROPDOWN if is_a_choice else Role.FIELD
        typed_into = replace(field, role=role, focused=True, password=told.text == _DOTS)
        fields = (typed_into if e is field else replace(e, focused=False) for e in before.elements)
        screen = replace(before, elements=tuple(fields))
        keystroke = Keystroke(text=text, place=field.bounds.centre if is_a_choice else None)
        return [*kept, Act(keystroke, Frame(screen, has_keyboard=True), [t for key in keys for t in key.toasts])]

    def _echo(self, before: Screen, after: Screen, told: Keystroke, near: Point, keys: int) -> Span | None:
        """Finds the new text that the keys made. One that the task has is likelier than a counter or a suggestion."""
        new = [
            Span(" ".join(line.text for line in lines), lines[0].bounds)
            for lines in paragraphs(new_texts(before, after))
        ]
        spot = Bounds(near.x, near.y, near.x, near.y)
        if told.text is not None:
            new = [span for span in new if reads_as(span.text, told.text)] or [Span(told.text, spot)]
        said = [span._replace(text=part) for span in new if (part := self._in_the_task(span.text, keys))]
        whole = [one for one in said if not any(one.text != other.text and one.text in other.text for other in said)]
        return min(whole or new, key=lambda span: span.bounds.gap_to(spot), default=None)

    def _in_the_task(self, seen: str, keys: int) -> str:
        """Gives the task's own spelling. Where only a text's end shows, the number of keys says how long it is."""
        said = self._run.task.split()
        runs = (" ".join(said[start:end]) for end in range(len(said) + 1) for start in range(end))
        parts = [own for run in runs for own in (run, run.strip("\"'“”,.?!"))]
        whole = (part for part in parts if reads_as(seen, part, may_be_cut_off=False))
        cut_off = (part for part in parts if reads_as(seen, part))
        return next(whole, "") or min(cut_off, key=lambda part: abs(len(part) - keys), default="")


def _screen_of(frame: Frame) -> Screen:
    return frame.develop() if frame.develop else frame.screen


def _field_tapped(act: Act, focused: Screen, after: Screen, echo: Bounds) -> tuple[Screen, Element] | None:
    """Gives the screen and the field of a tap that only gave the focus. A picture may show no more than its text."""
    touch = act.gesture
    if not (isinstance(touch, FingerTouch) and (act.before or touch.is_repeat)) or is_a_swipe(touch, focused.frame):
        return None
    screen = act.before.screen if act.before else focused
    field = _field_at(screen, after, echo) if screen.is_modal == focused.is_modal else None
    if field is None or (hit := screen.at(touch.start)) not in (None, field):
        return None
    is_a_field = field.role is Role.FIELD and hit is field and len(new_texts(screen, focused)) < _FEWEST_ON_A_PAGE
    return (screen, field) if is_a_field or not new_texts(screen, focused) else None


def _field_at(before: Screen, after: Screen, echo: Bounds) -> Element | None:
    """Finds what was in a text's place, allowing for how far the page has moved since."""
    shift = shift_between(before, after, echo)
    place = echo._replace(top=echo.top - shift, bottom=echo.bottom - shift)
    there = (e for e in before.elements if e.bounds.level_with(place) and not e.bounds.gap_to(place))
    there = (element for element in there if element.role in HOLDERS or element.texts)
    return min(there, key=lambda element: (element.role not in HOLDERS, element.bounds.area), default=None)
