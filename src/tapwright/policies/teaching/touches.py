"""Reads one touch as a step, by where it landed and what came of it."""

import re

from tapwright.language import Direction, DragTo, Key, LongPress, Press, Role, Step, Swipe, Tap
from tapwright.screen import Bounds, Element, Screen
from tapwright.screen.diff import diff
from tapwright.screen.gestures import FingerTouch
from tapwright.screen.identity import selector_for
from tapwright.screen.obstacles import unseen_bar

Reading = tuple[Step, Element | None]
"""A step, with its target."""

_HOLD_SECONDS = 0.5
_DRAG_SECONDS = 0.8
_DOUBLE_TAP_SLOP = 100
_RECENTS_ID = re.compile(r":id/(overview_panel|recents_view|recents_container|clear_all\w*)$")
"""The list of recent apps, in Launcher3, in Android's own and Xiaomi's, and by its button in Samsung's."""


def step_of(touch: FingerTouch, screen: Screen, after: Screen, size: Bounds) -> Reading | None:
    """Returns None if there is no telling what the touch hit."""
    element = screen.at(touch.start)
    has_moved = is_a_swipe(touch, size)
    is_at_the_foot = not screen.url and touch.start.y > size.height * 0.94  # a browser has no bar of the system's
    bar = unseen_bar(screen)
    if element and element.area and not has_moved and bar and bar.holds(touch.start):
        return None  # it hit either the row, or a button of the system's that lies over it
    if is_at_the_foot and (element is None or has_moved) and after.app != screen.app:
        return _on_the_bar(touch, size, after, has_moved)
    if has_moved:
        return _swipe(touch, screen, after, size)
    if element and not (screen.canvas and element.bounds.contains(screen.canvas)):  # a canvas has parts of its own
        selector = selector_for(screen, element)
        return (LongPress(selector) if touch.seconds >= _HOLD_SECONDS else Tap(selector)), element
    is_on_back = is_at_the_foot and abs(touch.start.x - size.centre.x) > size.width / 8
    is_outside_dialog = screen.is_modal and not screen.window.holds(touch.start)
    return (Press(Key.BACK) if is_on_back or is_outside_dialog else Tap(touch.start)), None


def is_a_swipe(touch: FingerTouch, size: Bounds) -> bool:
    return max(abs(touch.end.x - touch.start.x), abs(touch.end.y - touch.start.y)) > size.width * 0.04


def is_second_tap(first: FingerTouch, second: FingerTouch) -> bool:
    distance = abs(first.start.x - second.end.x) + abs(first.start.y - second.end.y)
    return second.is_repeat and distance < _DOUBLE_TAP_SLOP


def is_on_keyboard(touch: FingerTouch, screen: Screen, field: Element, size: Bounds) -> bool:
    """The stock dump does not say where the keyboard is, but it is never above the field that it serves."""
    if screen.keyboard:
        return screen.keyboard.holds(touch.start)
    top = max(size.height * 0.6, field.bounds.bottom, screen.window.bottom if screen.is_modal else 0)
    return not screen.url and touch.start.y > top


def is_enter_key(touch: FingerTouch, size: Bounds) -> bool:
    return touch.start.x > size.width * 0.82 and touch.start.y > size.height * 0.88


def _swipe(touch: FingerTouch, screen: Screen, after: Screen, size: Bounds) -> Reading:
    across, down = touch.end.x - touch.start.x, touch.end.y - touch.start.y
    element = screen.at(touch.start)
    sideways = Direction.RIGHT if across > 0 else Direction.LEFT
    if element and element.role is Role.SLIDER:  # the learner reads the value that it reached
        return Swipe(sideways, selector_for(screen, element)), element
    if element and (place := _dropped_on(touch, element, screen, after)):
        return DragTo(selector_for(screen, element), selector_for(screen, place)), element
    if abs(across) <= abs(down):
        return Swipe(Direction.DOWN if down > 0 else Direction.UP, None), None
    # Android's zone for Back is about 7% wide, and an app may have a row or a drawer there too.
    margin = min(touch.start.x, size.width - touch.start.x) / size.width
    has_left_the_page = diff(screen, after).is_new_screen and not after.is_modal
    if not screen.url and (margin < 0.03 or (margin < 0.08 and has_left_the_page)):
        return Press(Key.BACK), None
    return Swipe(sideways, selector_for(screen, element) if element else None), element


def _on_the_bar(touch: FingerTouch, size: Bounds, after: Screen, has_moved: bool) -> Reading | None:
    """Reads a touch at the foot of the screen that left the app. Makers put Back and Recents on either side."""
    if any(_RECENTS_ID.search(node.id) for window in after.tree.windows for node in window.walk()):
        return None
    is_home = has_moved or abs(touch.start.x - size.centre.x) <= size.width / 8
    return Press(Key.HOME if is_home else Key.BACK), None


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
