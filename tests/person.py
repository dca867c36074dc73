"""A person at a real browser window, who works the X server's own pointer and keys at a person's speed."""

import contextlib
import os
import shutil
import subprocess
import threading
import time
from unittest import mock

from tapwright.errors import TargetNotFound
from tapwright.language import DoubleTap, Hover, Key, LongPress, Press, Read, Role, Select, Set, Swipe, Type, parse_step
from tapwright.runtime.widgets.naming import input_named
from tapwright.screen import Screen
from tapwright.screen.resolve import resolve
from tests.support import absent

_PAUSE = 0.7
_KEY_MILLISECONDS = "110"
_MAX_SCROLLS = 15


@contextlib.contextmanager
def private_display():
    """Starts an X server that listens on no network, and makes it the display of what is started meanwhile."""
    for program in ("Xvfb", "xdotool"):
        if not shutil.which(program):
            absent(program)
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1000x1300x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            with mock.patch.dict(os.environ, DISPLAY=f":{server.stdout.readline().strip()}"):
                yield
        finally:
            server.terminate()


def can_perform(steps):
    """A person needs only a pointer and keys for these. Blocks, skills and pickers' values take more thought."""
    kinds = ("tap", "type", "select", "press", "swipe", "hover", "long press", "double tap", "set", "read")
    lines = [line.strip() for line in steps.strip().splitlines()]
    return all(line.startswith(kinds) and '" to ' not in line and '" as ' not in line for line in lines)


class Person:
    """A teacher who knows the steps, and tells Tapwright none of them.

    Playwright belongs to one thread, so the person acts whenever the lesson asks the browser what has happened.
    """

    def __init__(self, browser, lines):
        self.told = []
        self._browser, self._finished = browser, threading.Event()
        self._pauses = (pause for line in lines for pause in self._perform(line))
        self._due, self._corner, self._hand = 0, None, None
        self._watch, browser.watch_touches = type(browser).watch_touches, self._watching

    def tell(self, message):
        self.told.append(message)

    def read(self):
        self._finished.wait()

    def get(self, *, timeout):
        is_free = self._hand is None or self._hand.poll() is not None
        if not is_free:
            self._due = max(self._due, time.monotonic() + _PAUSE / 2)
        elif time.monotonic() > self._due:
            pause = next(self._pauses, None)
            self._due = time.monotonic() + (pause or 0)
            if pause is None:
                self._finished.set()
        return self._touches.get(timeout=timeout)

    @contextlib.contextmanager
    def _watching(self):
        with self._watch(self._browser) as self._touches:
            self._corner = self._find_corner()
            yield self

    def _find_corner(self):
        """Moves the pointer over the page, which then says where that is in its own terms."""
        page = self._browser.page
        page.evaluate("addEventListener('mousemove', (e) => (window.pointed = [e.clientX, e.clientY]))")
        for y in range(500, 600):  # the window may be slow to appear
            subprocess.run(["xdotool", "mousemove", "200", str(y), "sleep", "0.3"], check=True)
            if (pointed := page.evaluate("window.pointed")) and y > 500:
                return 200 - pointed[0], y - pointed[1]
        raise AssertionError("The browser's window never came under the pointer.")

    def _do(self, *words):
        self._hand = subprocess.Popen(["xdotool", *map(str, words)])
        return _PAUSE

    def _move_to(self, point, across=0):
        scale = self._browser.size().width / self._browser.page.viewport_size["width"]
        return "mousemove", round(point.x / scale + self._corner[0] + across), round(point.y / scale + self._corner[1])

    def _find(self, step):
        """Scrolls down and then up, until the step's target shows."""
        for wheel in [5] * _MAX_SCROLLS + [4] * 2 * _MAX_SCROLLS:
            screen = Screen.of(self._browser.tree())
            with contextlib.suppress(TargetNotFound):
                if step.reads_back:
                    return input_named(screen, step.selector, lambda element: _takes(step, element))
                return resolve(screen, step.selector)
            self._do(*self._move_to(screen.frame.centre), "click", "--repeat", 3, wheel)
            yield _PAUSE
        raise TargetNotFound(f"The person cannot see the target of `{step}`.")

    def _perform(self, line):
        step = parse_step(line)
        target = (yield from self._find(step)) if step.selector else None
        if self._browser._popup:  # the browser's own box, which has the keys
            if isinstance(step, Type):
                yield self._do("type", "--delay", _KEY_MILLISECONDS, step.text)
            else:
                yield self._do("key", "Escape" if target and target.label == "Cancel" else "Return")
            return
        there = (*self._move_to(_point_on(target, step)), "sleep", 0.2) if target else ()
        match step:
            case Press(key):
                yield self._do("key", "Return" if key is Key.ENTER else "alt+Left")
            case Type(text):
                if target:
                    yield self._do(*there, "click", 1)
                yield self._do("key", "ctrl+a", "type", "--delay", _KEY_MILLISECONDS, "--", text)
            case Select(option):
                yield self._do(*there, "click", 1)
                yield self._do("type", "--delay", _KEY_MILLISECONDS, "--", f"{option}\n")
            case Swipe(direction) if direction.is_sideways and Screen.of(self._browser.tree()).sideways:
                yield self._do(*there, "click", "--repeat", 4, 7 if direction == "left" else 6)
            case Swipe(direction) if direction.is_sideways:
                way = -20 if direction == "left" else 20
                moves = (word for n in range(1, 8) for word in (*self._move_to(target.point, n * way), "sleep", 0.02))
                yield self._do(*there, "mousedown", 1, *moves, "mouseup", 1)
            case Swipe(direction):
                centre = self._move_to(self._browser.size().centre)
                yield self._do(*centre, "click", "--repeat", 3, 5 if direction == "up" else 4)
            case Hover():
                yield self._do(*there)
            case LongPress():
                yield self._do(*there, "mousedown", 1, "sleep", 0.9, "mouseup", 1)
            case DoubleTap():
                yield self._do(*there, "click", "--repeat", 2, "--delay", 90, 1)
            case Set(on=on) if bool(target.checked) == on:
                pass
            case _ if isinstance(step, Read) or not step.only_looks:
                yield self._do(*there, "click", 1)


def _point_on(element, step):
    """An answer is pointed at where it is written."""
    spans = element.spans if isinstance(step, Read) else ()
    return next((span.bounds.centre for span in spans if span.text == step.selector.label), element.point)


def _takes(step, element):
    if isinstance(step, Set):
        return element.checked is not None
    return element.role in (Role.FIELD, Role.DROPDOWN)
