"""Records what a person does, with the screen as it was just before each gesture. It goes by order, and no clock."""

import contextlib
import queue
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from tapwright.errors import DeviceLost, NoTree
from tapwright.runtime import Runner
from tapwright.screen import Screen
from tapwright.screen.gestures import Gesture, Onset, Touches
from tapwright.screen.screen import UNREADABLE

_SECONDS_BETWEEN_READS = 0.08
_IDLE_SCREENS = 4


@dataclass(frozen=True, slots=True)
class Frame:
    screen: Screen
    has_keyboard: bool = False
    may_be_late: bool = False
    """True if the gesture came during its read, so that it may show that gesture's effect."""
    develop: Callable[[], Screen] | None = None
    """Reads a screen of pixels, which is too slow to do while the person goes on. `screen` is empty until then."""


@dataclass(slots=True)
class Act:
    gesture: Gesture
    before: Frame | None
    """None if the screen could not be read between the last gesture and this one."""
    toasts: list[str] = field(default_factory=list)
    """Those that came after it."""
    idle: Sequence[Screen] = ()
    """The last few screens that showed while nothing was touched, before it."""


class Recording:
    def __init__(self, run: Runner) -> None:
        self.acts: list[Act] = []
        self._view = run.view
        first = run.settled()
        self._sees_pixels = first.is_from_pixels
        self._frame: Frame | None = self._next_frame() if self._sees_pixels else self._frame_of(first)
        self._idle = deque([first], maxlen=_IDLE_SCREENS)
        self._has_begun = False
        """Whether a gesture is under way."""
        self._toast_count = len(run.view.collect_toasts())

    def follow(self, touches: Touches, is_over: Callable[[], bool]) -> None:
        while True:
            was_over = is_over()
            self._take_all(touches, _SECONDS_BETWEEN_READS)
            if was_over:
                return
            frame = self._next_frame()
            # A read that a gesture overlaps may show the screen before it, or after it, or a part of each.
            taken = len(self.acts)
            if self._take_all(touches, 0) or self._has_begun:
                self._keep_as_a_last_resort(frame, taken)
            elif frame.develop:
                self._frame = frame
            elif frame.screen.elements:
                self._note_alerts(frame.screen)
                self._frame = frame
                if not self._idle or self._idle[-1].content != frame.screen.content:
                    self._idle.append(frame.screen)
            self._collect_toasts()

    def _keep_as_a_last_resort(self, frame: Frame, place: int) -> None:
        late = replace(frame, may_be_late=True)
        if place < len(self.acts):
            self.acts[place].before = self.acts[place].before or late
        else:
            self._frame = self._frame or late

    def _next_frame(self) -> Frame:
        self._view.invalidate()
        if not self._sees_pixels:
            frame = self._frame_of(self._view.peek())
            self._sees_pixels = frame.screen.is_from_pixels
            return frame
        try:
            return Frame(UNREADABLE, self._view.keyboard_is_open(), develop=self._view.glimpse())
        except NoTree:
            return Frame(UNREADABLE)

    def _frame_of(self, screen: Screen) -> Frame:
        return Frame(screen, bool(screen.keyboard or (screen.focused_field and self._view.keyboard_is_open())))

    def _take_all(self, touches: Touches, pause: float) -> bool:
        """Returns whether anything came."""
        has_come = False
        for event in _waiting(touches, pause):
            has_come = True
            self._has_begun = isinstance(event, Onset)
            if not isinstance(event, Onset):
                self.acts.append(Act(event, self._frame, idle=tuple(self._idle)))
                self._idle.clear()
                self._frame = None
            elif event.tree and not self._sees_pixels:
                self._frame = self._frame_of(self._view.screen_of(event.tree))
        return has_come

    def _note_alerts(self, screen: Screen) -> None:
        """Keeps a message that may pass, as a snackbar does, before the person has ended the lesson."""
        for act in self.acts[-1:]:
            old = act.before.screen.alerts if act.before else ()
            act.toasts += [alert for alert in screen.alerts if alert not in (*old, *act.toasts)]

    def _collect_toasts(self) -> None:
        toasts = self._view.collect_toasts()
        for act in self.acts[-1:]:
            act.toasts += (toast.text for toast in toasts[self._toast_count :])
        self._toast_count = len(toasts)


def _waiting(touches: Touches, pause: float) -> Iterator[Onset | Gesture]:
    with contextlib.suppress(queue.Empty):
        while (event := touches.get(timeout=pause)) is not None:
            yield event
        raise DeviceLost("The link to the phone dropped while it was being watched. Teach it again.")
