"""Joins a recording's gestures with the changes of the screen, to give the steps that they came to."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from tapwright.language import DoubleTap, Hover, Key, Press, Role, Select, Step, Swipe, Tap, Type, quote
from tapwright.policies.teaching.recording import Act
from tapwright.policies.teaching.touches import Reading, is_enter_key, is_on_keyboard, is_second_tap, step_of
from tapwright.runtime import may_commit
from tapwright.screen import Bounds, Element, Screen
from tapwright.screen.diff import diff
from tapwright.screen.gestures import FingerTouch, Keystroke, Unknown
from tapwright.screen.identity import selector_for
from tapwright.screen.keypads import keys_of
from tapwright.screen.looks import is_same_id
from tapwright.screen.steppers import steppers

_PASSWORD = "{secret:PASSWORD}"


@dataclass(frozen=True, slots=True)
class Witnessed:
    step: Step
    target: Element | None
    before: Screen
    after: Screen
    toasts: Sequence[str] = ()
    pointed_at: tuple[Element, str] | None = None
    """The very text that a touch landed on, with its element."""


class Joiner:
    def __init__(self, acts: Sequence[Act], final: Screen, size: Bounds) -> None:
        self.steps: list[Witnessed] = []
        self.missed: list[str] = []
        """What could not be made into a step, in words."""
        self._acts, self._final, self._size = deque(_without_late_frames(acts, final)), final, size
        self._screen = final
        """The latest that was read before the gesture in hand."""
        while self._acts:
            self._join_next()

    @property
    def _after(self) -> Screen:
        """The first screen that was read after the gestures that have been taken."""
        return next((act.before.screen for act in self._acts if act.before), self._final)

    def _join_next(self) -> None:
        act = self._acts[0]
        self._screen = act.before.screen if act.before else self._screen
        field = self._field_for(act)
        if field and self._is_a_key(act, field):
            self._join_typing(field)
            return
        self._acts.popleft()
        match act.gesture:
            case Key() as key:
                self._add((Press(key), None), act)
            case FingerTouch() as touch:
                self._join_touch(touch, act)
            case Unknown(what):
                self._miss(what)
            case Keystroke():
                self._miss("typing that went to no field")

    def _field_for(self, act: Act) -> Element | None:
        """Finds the control that a key would go to."""
        if isinstance(act.gesture, Keystroke) and act.gesture.place:
            under = self._screen.at(act.gesture.place)
            return under if under and under.role is Role.DROPDOWN else self._screen.focused_field or under
        if act.before:
            has_keys = act.before.has_keyboard or isinstance(act.gesture, Keystroke)
            return self._screen.focused_field if has_keys else None
        touched = self.steps[-1].target if self.steps else None  # typing may follow at once, since its field is known
        return touched if touched and touched.role is Role.FIELD else None

    def _is_a_key(self, act: Act, field: Element) -> bool:
        if isinstance(act.gesture, FingerTouch):
            frame = act.before
            screen = frame.screen if frame else self._screen
            return (frame is None or frame.has_keyboard) and is_on_keyboard(act.gesture, screen, field, self._size)
        return isinstance(act.gesture, Keystroke)

    def _keys_into(self, field: Element) -> Iterator[Act]:
        """Takes the keys that went to one field, up to the keyboard's Enter."""
        while self._acts and self._is_a_key(act := self._acts[0], field):
            focused = self._field_for(act) if act.before else field
            if not (focused and _is_same_field(focused, field)):
                return
            yield self._acts.popleft()
            is_whole = field.is_drawn and isinstance(act.gesture, Keystroke)  # as developing has made it
            if is_whole or self._is_enter(act, field):
                return
            field = focused

    def _is_enter(self, act: Act, field: Element) -> bool:
        is_that_key = isinstance(act.gesture, FingerTouch) and is_enter_key(act.gesture, self._size)
        now = _found_again(self._after, field)
        return is_that_key and not (now and now.value.endswith("\n"))

    def _join_typing(self, field: Element) -> None:
        keys = list(self._keys_into(field))
        if self._is_enter(keys[-1], field):
            enter = keys.pop()
            self._acts.appendleft(Act(Key.ENTER, enter.before, enter.toasts))
        if not keys:
            return
        last, now = keys[-1].gesture, _found_again(self._after, field)
        reported = last.text if isinstance(last, Keystroke) else None
        text = now.value if now and now.value not in ("", field.value) else reported
        was_read_in_time = not self._acts or self._acts[0].before is not None
        if text is not None and field.role is Role.DROPDOWN:
            self._add((Select(reported or text, selector_for(self._screen, field)), field), *keys)
        elif text is not None:
            self._add((Type(_PASSWORD if field.password else text, selector_for(self._screen, field)), field), *keys)
        elif isinstance(last, FingerTouch) and len(keys) == 1 and not self._screen.keyboard:
            self._join_touch(last, keys[0])  # it was a control, where a keyboard might have been
        elif not (now and was_read_in_time):
            self._miss(f"what was typed into {quote(field.title)}, which was gone before it could be read")
        elif field.value and not now.value:
            self._add((Type("", selector_for(self._screen, field)), field), *keys)

    def _join_touch(self, touch: FingerTouch, act: Act) -> None:
        screen = self._screen
        size = self._size if screen.is_modal or not screen.frame.holds(touch.start) else screen.frame
        reading = step_of(touch, screen, self._after, size)
        if reading is None:
            self._miss("a touch on the phone's own bar")
        elif act.before is None and not self._needs_no_frame(reading, touch):
            self._miss("a touch that came before the screen could be read")
        elif isinstance(tap := reading[0], Tap) and self._takes_second_tap(touch):
            target = reading[1]
            is_a_habit = target is not None and may_commit(screen, target)  # and a routine must not save twice
            self._add((tap if is_a_habit else DoubleTap(tap.target), target), act)
        else:
            self._hover_for(reading, act)
            self._add(reading, act)

    def _takes_second_tap(self, touch: FingerTouch) -> bool:
        """Takes the next touch if the two are a double tap, and not one key pressed twice."""
        second = self._acts[0] if self._acts else None
        if not (second and isinstance(second.gesture, FingerTouch) and is_second_tap(touch, second.gesture)):
            return False
        has_had_effect = second.before is not None and diff(self._screen, second.before.screen).is_more_than_focus
        if has_had_effect or self._screen.at(touch.start) in _counting_keys(self._screen):
            return False
        self._acts.popleft()
        return True

    def _needs_no_frame(self, reading: Reading, touch: FingerTouch) -> bool:
        """True for a scroll, and where the last step brings nothing new and the target has stayed in its place."""
        step, target = reading
        if isinstance(step, Swipe) and not step.direction.is_sideways:
            return True
        last = self.steps[-1].target if self.steps else None
        is_an_edit = last and (
            last.role is Role.FIELD or last.checked is not None or last in _counting_keys(self._screen)
        )
        now = self._after.at(touch.start)
        return bool(is_an_edit and target and now and (now.title, now.bounds) == (target.title, target.bounds))

    def _hover_for(self, reading: Reading, act: Act) -> None:
        """Adds the hover that brought up a row's button: it came with no touch, while the pointer was moving."""
        screen, (step, button) = self._screen, reading
        row = screen.card_of(button) if screen.url and isinstance(step, Tap) and button else None
        if not (row and button and button.role is Role.BUTTON):
            return
        for earlier in reversed(act.idle):
            same = next((e for e in earlier.elements if e.title == row.title and e.bounds.overlaps(row.bounds)), None)
            if same and all(member.title != button.title for member in earlier.family(same)):
                self.steps.append(Witnessed(Hover(selector_for(earlier, same)), same, earlier, screen))
                return

    def _add(self, reading: Reading, *acts: Act) -> None:
        toasts = [toast for act in acts for toast in act.toasts]
        self.steps.append(Witnessed(*reading, self._screen, self._after, toasts, _text_under(acts[-1], self._screen)))

    def _miss(self, what: str) -> None:
        self.missed.append(f"{what} (after `{self.steps[-1].step}`)" if self.steps else what)


def _without_late_frames(acts: Sequence[Act], final: Screen) -> list[Act]:
    """Trusts a read that a touch overlapped only if the touch hit a control on it, and the page then gave way."""
    kept: list[Act] = []
    following: Screen | None = final
    for act in reversed(acts):
        if act.before and act.before.may_be_late:
            screen = act.before.screen
            hit = screen.at(act.gesture.start) if isinstance(act.gesture, FingerTouch) else None
            is_in_time = hit and hit.is_control and following and diff(screen, following).is_new_screen
            act = act if is_in_time else replace(act, before=None)
        following = act.before.screen if act.before and not act.before.may_be_late else None
        kept.insert(0, act)
    return kept


def _text_under(act: Act, screen: Screen) -> tuple[Element, str] | None:
    if not isinstance(touch := act.gesture, FingerTouch):
        return None
    if (hit := screen.at(touch.start)) and hit.value:
        return hit, hit.value
    written = ((e, span) for e in screen.elements for span in e.spans if span.bounds.holds(touch.start))
    if nearest := min(written, key=lambda pair: pair[1].bounds.area, default=None):
        return nearest[0], nearest[1].text
    return (hit, hit.title) if hit else None


def _counting_keys(screen: Screen) -> list[Element]:
    """Lists the controls that count each tap: a number pad's keys, and a stepper's buttons."""
    return [*keys_of(screen).values(), *(button for found in steppers(screen) for button in (found.more, found.fewer))]


def _is_same_field(one: Element, other: Element) -> bool:
    """The keyboard may move a field up, and its text may take the place of its name."""
    if one.role is not other.role or not is_same_id(one.id, other.id) or not one.bounds.in_line_with(other.bounds):
        return False
    return bool(one.id) or one.bounds.overlaps(other.bounds) or one.label == other.label


def _found_again(screen: Screen, field: Element) -> Element | None:
    same = [element for element in screen.elements if _is_same_field(element, field)]
    if not same and (focused := screen.focused_field) and focused.bounds.in_line_with(field.bounds) and not screen.url:
        return focused
    return min(same, key=lambda element: (not element.bounds.overlaps(field.bounds), not element.focused), default=None)
