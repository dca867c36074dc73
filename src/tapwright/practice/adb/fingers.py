"""Simulated fingers, which `getevent` reports as a real panel would."""

import contextlib
import socket

from tapwright.language import Key, Point
from tapwright.practice.phone import PracticePhone
from tapwright.practice.views import SCREEN
from tapwright.screen import Bounds

_PATH = "/dev/input/event2"
_RAW = 4096

LISTING = f"""add device 1: /dev/input/event0
  name:     "gpio-keys"
  events:
    KEY (0001): KEY_VOLUMEDOWN        KEY_POWER
add device 2: {_PATH}
  name:     "practice_touch"
  events:
    ABS (0003): ABS_MT_POSITION_X     : value 0, min 0, max {_RAW - 1}, fuzz 0, flat 0, resolution 0
                ABS_MT_POSITION_Y     : value 0, min 0, max {_RAW - 1}, fuzz 0, flat 0, resolution 0
"""


class TouchPanel:
    def __init__(self, size: Bounds) -> None:
        self._size = size
        self.listeners: list[socket.socket] = []

    def serve(self, stream: socket.socket) -> None:
        """Reports to one `getevent`, until it hangs up."""
        self.listeners.append(stream)
        stream.recv(1)
        self.listeners.remove(stream)

    def report(self, start: Point, end: Point, now: float, seconds: float) -> None:
        lines = []
        for moment, point, tracking in (now, start, 7), (now + seconds, end, None), (now + seconds, None, 2**32 - 1):
            values = {"TRACKING_ID": tracking}
            if point:
                values |= {
                    "POSITION_X": point.x * _RAW // self._size.width,
                    "POSITION_Y": point.y * _RAW // self._size.height,
                }
            events = [
                f"EV_ABS       ABS_MT_{name:14}{value:08x}" for name, value in values.items() if value is not None
            ]
            lines += [
                f"[{moment:15.6f}] {_PATH}: {event}\n" for event in (*events, "EV_SYN       SYN_REPORT    00000000")
            ]
        for listener in self.listeners:
            with contextlib.suppress(OSError):
                listener.sendall("".join(lines).encode())


class Fingers(TouchPanel):
    def __init__(self, phone: PracticePhone) -> None:
        super().__init__(SCREEN)
        self._phone = phone

    def touch(self, start: Point, end: Point | None = None, seconds: float = 0.05) -> None:
        self.report(start, end or start, self._phone.clock.now(), seconds)
        self._phone.touch(start, end or start, seconds)

    def type(self, text: str) -> None:
        """Types a text on the keyboard, where a newline is its Enter key."""
        for character in text:
            key = Point(980, 2250) if character == "\n" else Point(100 + ord(character) % 9 * 100, 1850)
            self.report(key, key, self._phone.clock.now(), 0.05)
            if character == "\n":
                self._phone.press(Key.ENTER)
            else:
                self._phone.type(character)
