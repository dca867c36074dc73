"""The touches that the companion catches during a lesson. Each is passed on once the screen has been read."""

import queue
import threading
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from tapwright.language import Key, Point
from tapwright.screen import Tree
from tapwright.screen.gestures import FingerTouch, Gesture, Keystroke, Onset, Unknown


@dataclass(slots=True)
class CaughtTouches:
    read_tree: Callable[[], Tree]
    pass_on: Callable[[FingerTouch], None]
    _heard: queue.SimpleQueue[list[str]] = field(default_factory=queue.SimpleQueue)
    _is_holding: threading.Event = field(default_factory=threading.Event)
    """Whether a touch is still to be passed on."""
    _ready: deque[Onset | Gesture | None] = field(default_factory=deque)

    def hear(self, event: list[str]) -> None:
        """Drops a touch that follows one which has not reached the app yet. It would land on a page not yet seen."""
        if event[0] == "touched":
            if self._is_holding.is_set():
                return
            self._is_holding.set()
        self._heard.put(event)

    def get(self, *, timeout: float) -> Onset | Gesture | None:
        while not self._ready:
            self._ready += self._gestures_in(self._heard.get(timeout=timeout))
            timeout = 0
        return self._ready.popleft()

    def _gestures_in(self, event: list[str]) -> Iterator[Onset | Gesture | None]:
        match event:
            case ["touched", *numbers]:
                from_x, from_y, to_x, to_y, milliseconds = map(int, numbers)
                touch = FingerTouch(Point(from_x, from_y), Point(to_x, to_y), milliseconds / 1000)
                yield Onset(self.read_tree())
                self.pass_on(touch)
                self._is_holding.clear()
                yield touch
            case ["keyed"]:
                yield Keystroke()
            case ["went-back"]:
                yield Key.BACK
            case ["slipped"]:
                yield Unknown("a touch that came too soon after another, or that the phone took for itself")
            case ["lost"]:
                yield None
