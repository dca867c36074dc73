"""The touches that the companion catches during a lesson. Each is passed on once the screen has been read."""

import queue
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
    heard: queue.SimpleQueue[list[str]] = field(default_factory=queue.SimpleQueue)
    _ready: deque[Onset | Gesture | None] = field(default_factory=deque)

    def get(self, *, timeout: float) -> Onset | Gesture | None:
        while not self._ready:
            self._ready += self._gestures_in(self.heard.get(timeout=timeout))
            timeout = 0
        return self._ready.popleft()

    def _gestures_in(self, event: list[str]) -> Iterator[Onset | Gesture | None]:
        match event:
            case ["touched", *numbers]:
                from_x, from_y, to_x, to_y, milliseconds = map(int, numbers)
                touch = FingerTouch(Point(from_x, from_y), Point(to_x, to_y), milliseconds / 1000)
                yield Onset(self.read_tree())
                self.pass_on(touch)
                yield touch
            case ["keyed"]:
                yield Keystroke()
            case ["went-back"]:
                yield Key.BACK
            case ["slipped"]:
                yield Unknown("a touch that came too soon after another, or that the phone took for itself")
            case ["lost"]:
                yield None
