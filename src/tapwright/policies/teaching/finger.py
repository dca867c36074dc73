"""Teaching by finger. Each touch is matched to the screen as it was just before, so it must wait for a fresh one."""

import contextlib
import queue
import re
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager

from tapwright.errors import DeviceLost, StepError
from tapwright.language import Direction, DoubleTap, DragTo, Key, LongPress, Press, Role, Step, Swipe, Tap, Type
from tapwright.policies.teaching.lesson import Lesson, Teacher
from tapwright.runtime import Outcome, Verdict
from tapwright.screen import Bounds, Element, Screen
from tapwright.screen.diff import diff
from tapwright.screen.geometry import FingerTouch
from tapwright.screen.identity import selector_for
from tapwright.screen.obstacles import unseen_bar

READY = "Ready: touch the phone, or press Enter here to finish."

Touches = queue.SimpleQueue[FingerTouch | Key | None]
"""None marks the end of the link."""

_HOLD_SECONDS = 0.5
_DRAG_SECONDS = 0.8
_DOUBLE_TAP_SLOP = 100
_PAUSE_SECONDS = 0.6
"""Typing has paused once no key has been touched for this long."""
_RECENTS_ID = re.compile(r":id/(overview_panel|recents_view|recents_container|clear_all\w*)$")
"""The list of recent apps, in Launcher3, in Android's own and Xiaomi's, and by its button in Samsung's."""


class FingerLesson:
    def __init__(self, lesson: Lesson, teacher: Teacher) -> None:
        self._lesson, self._run, self._teacher = lesson, lesson.run, teacher
        self._is_over = threading.Event()
        self._missed = 0

    def follow(self, watching: AbstractContextManager[Touches]) -> Verdict:
        with watching as touches:
            threading.Thread(target=self._await_the_end, daemon=True).start()
            before = self._run.settled()
            while True:
                has_keyboard = before.focused_field is not None and self._run.view.keyboard_is_open()
                self._teacher.tell(READY)
                if (first := self._next(touches)) is None:
                    break
                before = self._record(before, first, has_keyboard, touches)
        if self._missed:
            raise StepError(
                f"{self._missed} of the touches had no fresh frame, or hit nothing that the screen describes, "
                'so nothing was learned. Teach it again, and wait for "Ready" before each touch.'
            )
        return self._lesson.end()

    def _await_the_end(self) -> None:
        self._teacher.read()
        self._is_over.set()

    def _next(self, touches: Touches) -> FingerTouch | Key | None:
        while True:
            self._run.view.check_cancel()
            is_over = self._is_over.is_set()
            if arrived := next(_waiting(touches, 0.1), None):
                return arrived
            if is_over:
                return None

    def _record(self, before: Screen, first: FingerTouch | Key, has_keyboard: bool, touches: Touches) -> Screen:
        """Records the steps that a touch, and any typing after it, came to.

        Returns the screen once it is still and no touch has come while it was read.
        """
        size = self._run.view.size() if before.is_modal else before.frame  # a dialog's dump ends where it does
        is_typing = has_keyboard and _is_on_keyboard(first, before, size)
        later = list(_waiting(touches, _PAUSE_SECONDS if is_typing else 0))
        while True:
            self._run.view.invalidate()
            after = self._run.settled(1.0)
            if not (more := list(_waiting(touches, 0))):
                break
            later += more
        steps = [] if is_typing else [self._step(first, before, after)]
        if steps and steps[0] and isinstance(tap := steps[0][0], Tap) and _is_second_tap(first, later):
            steps, later = [(DoubleTap(tap.target), steps[0][1])], []
        old = before.focused_field if is_typing else None
        touched = steps[0][1] if steps and steps[0] else None
        if after.focused_field and later and touched and touched.role is Role.FIELD:
            old = touched  # typing may follow at once, since its field is known
        field = _same_field(after, old) if old else None
        unmatched = [first, *later] if is_typing else later
        keys = [touch for touch in unmatched if old and _is_on_keyboard(touch, before, size)]
        has_entered = bool(keys) and _is_enter_key(keys[-1], size)
        has_other_keys = bool(keys[:-1] if has_entered else keys)
        if old and field and field.value != old.value and has_other_keys:
            text = "{secret:PASSWORD}" if field.password else field.value
            steps.append((Type(text, selector_for(before, old)), old))
        elif has_other_keys:  # it was gone again before it could be read, unless it was a control down there
            steps.append(self._step(keys[0], before, after) if len(keys) == 1 else None)
        if has_entered:
            steps.append((Press(Key.ENTER), None))
        missed = steps.count(None) + len(unmatched) - len(keys)
        if missed:
            self._missed += missed
            self._teacher.tell(
                "A touch had no fresh frame, or hit nothing that the screen describes. It is not recorded."
            )
        for step, target in filter(None, steps):
            change = diff(before, after)
            outcome = Outcome(before, after, str(change), target, bool(change))
            self._lesson.annotate(self._run.witness(step, outcome))
        return after

    def _step(self, touch: FingerTouch | Key, screen: Screen, after: Screen) -> tuple[Step, Element | None] | None:
        """Returns the step that a touch stands for, with its target, or None if the touch hit nothing known."""
        if isinstance(touch, Key):
            return Press(touch), None
        size = self._run.view.size() if screen.is_modal or not screen.frame.holds(touch.start) else screen.frame
        across, down = touch.end.x - touch.start.x, touch.end.y - touch.start.y
        element = screen.at(touch.start)
        is_a_swipe = max(abs(across), abs(down)) > size.width * 0.04
        bar = unseen_bar(screen)
        if element and element.area and not is_a_swipe and bar and bar.holds(touch.start):
            return None  # it hit either the row, or a button of the system's that lies over it
        if touch.start.y > size.height * 0.94 and (element is None or is_a_swipe) and after.app != screen.app:
            return self._on_the_bar(touch, size, after, is_a_swipe)
        if is_a_swipe and element and element.role is Role.SLIDER:  # the learner reads the value that it reached
            return Swipe(Direction.RIGHT if across > 0 else Direction.LEFT, selector_for(screen, element)), element
        if is_a_swipe and element and (place := _dropped_on(touch, element, screen, after)):
            return DragTo(selector_for(screen, element), selector_for(screen, place)), element
        if is_a_swipe:
            if abs(across) <= abs(down):
                direction = Direction.DOWN if max(across, down, key=abs) > 0 else Direction.UP
                return Swipe(direction, None), None
            # Android's zone for Back is about 7% wide, and an app may have a row or a drawer there too.
            margin = min(touch.start.x, size.width - touch.start.x) / size.width
            if margin < 0.03 or (margin < 0.08 and diff(screen, after).is_new_screen and not after.is_modal):
                return Press(Key.BACK), None
            direction = Direction.RIGHT if across > 0 else Direction.LEFT
            return Swipe(direction, selector_for(screen, element) if element else None), element
        if element is None:
            is_on_bar = touch.start.y > size.height * 0.94 and abs(touch.start.x - size.centre.x) > size.width / 8
            is_outside_dialog = screen.is_modal and not screen.window.holds(touch.start)
            return (Press(Key.BACK), None) if is_on_bar or is_outside_dialog else None
        selector = selector_for(screen, element)
        return (LongPress(selector) if touch.seconds >= _HOLD_SECONDS else Tap(selector)), element

    def _on_the_bar(
        self, touch: FingerTouch, size: Bounds, after: Screen, is_a_swipe: bool
    ) -> tuple[Step, None] | None:
        """Reads a touch at the foot of the screen that left the app. Makers put Back and Recents on either side."""
        if any(_RECENTS_ID.search(node.id) for window in after.tree.windows for node in window.walk()):
            return None
        is_home = is_a_swipe or abs(touch.start.x - size.centre.x) <= size.width / 8
        return Press(Key.HOME if is_home else Key.BACK), None


def _waiting(touches: Touches, pause: float) -> Iterator[FingerTouch | Key]:
    with contextlib.suppress(queue.Empty):
        while True:
            if (touch := touches.get(timeout=pause)) is None:
                raise DeviceLost("The link to the phone dropped while it was being watched. Teach it again.")
            yield touch


def _is_second_tap(first: FingerTouch | Key, later: list[FingerTouch | Key]) -> bool:
    """Whether one more tap came in the same place, before the screen had settled."""
    second = later[0] if len(later) == 1 else None
    if not (isinstance(first, FingerTouch) and isinstance(second, FingerTouch)):
        return False
    return abs(first.start.x - second.end.x) + abs(first.start.y - second.end.y) < _DOUBLE_TAP_SLOP


def _dropped_on(touch: FingerTouch, dragged: Element, before: Screen, after: Screen) -> Element | None:
    """Finds where a slow move left an element, if it carried that element and did not scroll its list."""
    place = before.at(touch.end)
    if touch.seconds < _DRAG_SECONDS or place is None or place in before.family(dragged):
        return None
    standing = {(element.title, element.bounds) for element in after.elements}
    has_left = (dragged.title, dragged.bounds) not in standing
    others = (element for element in before.elements if element.area == dragged.area)
    is_rest_still = any((element.title, element.bounds) in standing for element in others)
    return place if has_left and is_rest_still else None


def _same_field(screen: Screen, old: Element) -> Element | None:
    """Finds a field again on a later screen, where the keyboard may have moved it up."""
    aligned = (e for e in screen.elements if e.role is Role.FIELD and e.bounds.in_line_with(old.bounds))
    return next((field for field in aligned if field.focused or field.bounds == old.bounds), None)


def _is_on_keyboard(touch: FingerTouch | Key, screen: Screen, size: Bounds) -> bool:
    """Whether a touch landed on the keyboard.

    The stock dump does not say where the keyboard is, but it is never above the field that it serves.
    """
    field = screen.focused_field
    estimated_top = max(
        size.height * 0.6, field.bounds.bottom if field else 0, screen.window.bottom if screen.is_modal else 0
    )
    top = screen.keyboard.top if screen.keyboard else estimated_top
    return isinstance(touch, FingerTouch) and touch.start.y > top


def _is_enter_key(touch: FingerTouch | Key, size: Bounds) -> bool:
    return isinstance(touch, FingerTouch) and touch.start.x > size.width * 0.82 and touch.start.y > size.height * 0.88
