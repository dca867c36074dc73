"""A person's fingers, from `getevent`. It needs no UiAutomation, so it runs beside dumps."""

import contextlib
import math
import queue
import re
import socket
import threading
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tapwright.devices.android.link import Link
from tapwright.errors import PhoneNotReady
from tapwright.language import Key, Point
from tapwright.screen.gestures import FingerTouch, Gesture, Keystroke, Onset, Touches

_EVENT = re.compile(r"\[\s*([\d.]+)\]\s+(?:(\S+):\s+)?EV_\w+\s+(\w+)\s+(\w+)")
_KEYS = {"KEY_BACK": Key.BACK, "KEY_HOME": Key.HOME, "KEY_HOMEPAGE": Key.HOME, "KEY_ENTER": Key.ENTER}

_TYPING_KEY = re.compile(r"KEY_(\w|SPACE|BACKSPACE|DELETE|DOT|COMMA|MINUS|EQUAL|SLASH|SEMICOLON|APOSTROPHE|KP\w+)")
_DOUBLE_TAP_SECONDS = 0.3
"""Android's own, from ViewConfiguration."""


class Panel(NamedTuple):
    """A touch screen's raw ranges, which are those of the display when it is upright."""

    xs: range
    ys: range


def panels(listing: str) -> dict[str, Panel]:
    found = {}
    for path, facts in re.findall(r"add device \d+: (\S+)(.*?)(?=add device|\Z)", listing, re.DOTALL):
        axes = [re.search(rf"ABS_MT_POSITION_{axis}\s*:.*?min (-?\d+), max (\d+)", facts) for axis in "XY"]
        if axes[0] and axes[1]:
            found[path] = Panel(*(range(int(axis[1]), int(axis[2]) + 1) for axis in axes if axis))
    return found


def touches(
    lines: Iterable[str], known: dict[str, Panel], width: int, height: int, rotation: int
) -> Iterator[Onset | Gesture]:
    """Yields the first finger's touches, and the keys, from `getevent`'s lines.

    The size is the display's as now turned.
    """
    raw = {"X": 0, "Y": 0}
    slot = 0
    began = None
    start = None
    lifted = -math.inf
    for event in filter(None, map(_EVENT.search, lines)):
        seconds = float(event[1])
        path = event[2] or next(iter(known))
        code = event[3]
        value = event[4]
        if code in _KEYS and value == "UP":
            yield _KEYS[code]
        elif _TYPING_KEY.fullmatch(code) and value == "DOWN":
            yield Keystroke()
        if path not in known:
            continue
        xs, ys = known[path]
        x, y = (raw["X"] - xs.start) / len(xs), (raw["Y"] - ys.start) / len(ys)
        x, y = ((x, y), (y, 1 - x), (1 - x, 1 - y), (1 - y, x))[rotation]
        here = Point(int(x * width), int(y * height))
        if code == "ABS_MT_SLOT":
            slot = int(value, 16)
        elif code.startswith("ABS_MT_POSITION_") and not slot:
            raw[code[-1]] = int(value, 16)  # a value that has not changed is not sent again
        elif code == "SYN_REPORT" and began is not None:
            start = start or here
        elif (code == "ABS_MT_TRACKING_ID" and not slot) or code == "BTN_TOUCH":
            if value not in ("ffffffff", "UP"):
                if began is None:
                    began = seconds
                    yield Onset()
            elif began is not None:
                yield FingerTouch(start or here, here, seconds - began, began - lifted < _DOUBLE_TAP_SECONDS)
                began = start = None
                lifted = seconds


@contextlib.contextmanager
def watching(link: Link, width: int, height: int, rotation: int) -> Iterator[Touches]:
    known = panels(link.text("getevent -lp"))
    if not known:
        raise PhoneNotReady("`getevent` shows no touch screen on this phone. Teach at the prompt, without --finger.")
    arrived: queue.SimpleQueue[Onset | Gesture | None] = queue.SimpleQueue()
    with link.stream("shell:getevent -lt", timeout=None) as stream:

        def forward() -> None:
            with contextlib.suppress(OSError, ValueError), stream.makefile(errors="replace") as lines:
                for touch in touches(lines, known, width, height, rotation):
                    arrived.put(touch)
            arrived.put(None)

        threading.Thread(target=forward, daemon=True).start()
        try:
            yield arrived
        finally:
            with contextlib.suppress(OSError):
                stream.shutdown(socket.SHUT_RDWR)
