"""The companion as a device."""

import contextlib
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tapwright.cancellation import CheckCancel
from tapwright.clock import Clock
from tapwright.devices import App, Toast
from tapwright.devices.base import DRAG_SECONDS, BaseDevice
from tapwright.devices.companion.link import Address, Link
from tapwright.devices.companion.watching import CaughtTouches
from tapwright.devices.events import QUIET_SECONDS, Events
from tapwright.devices.protocol import apps_in, tree_in
from tapwright.errors import BadDump, NoPicture, NoTree, PhoneNotReady, StepError, TapwrightError, TargetNotFound
from tapwright.language import Capability, Key, Point
from tapwright.screen import Bounds, Tree
from tapwright.screen.gestures import Touches
from tapwright.screen.tree import Action

_WAIT_GAP = 2.0
"""Calls of `tree` that come closer together than this belong to one wait."""


class _Status(NamedTuple):
    is_ready: bool
    has_keyboard: bool
    size: Bounds


class Companion(BaseDevice):
    capabilities = frozenset(Capability)
    launch_remedy = (
        'On a Xiaomi, turn on "Display pop-up windows while running in the background" '
        "in the companion's App info, under Other permissions."
    )

    def __init__(self, address: Address, secret: str) -> None:
        self.name = str(address)
        self._events = Events()
        self.clock: Clock = self._events
        self._caught: CaughtTouches | None = None
        self._link = Link(address, secret, self._hear)
        self._tree: Tree | None = None
        self._asked_at = 0.0

    def set_cancel_check(self, check_cancel: CheckCancel) -> None:
        self._link.check_cancel = check_cancel

    def is_awake(self) -> bool:
        return self._status().is_ready

    def wake(self) -> None:
        if not self.is_awake():
            raise PhoneNotReady("The phone's screen is off or locked. Unlock it, then try again.")

    def tree(self) -> Tree:
        """Returns the screen's tree. During a wait on a quiet screen, the phone is asked again only after an event."""
        is_waiting = self.clock.now() - self._asked_at < _WAIT_GAP
        tree = self._tree
        if tree is None or self._events.has_changed.is_set() or not is_waiting:
            self._events.has_changed.clear()
            self._tree = None
            is_quiet = self._events.quiet_for >= QUIET_SECONDS
            tree = self._read()
            self._tree = tree if is_quiet else None
        self._asked_at = self.clock.now()
        return tree

    def screenshot(self) -> bytes:
        try:
            return self._link.read("screenshot")[0]
        except StepError as refusal:
            raise NoPicture(str(refusal)) from None

    def size(self) -> Bounds:
        return self._status().size

    def keyboard_is_open(self) -> bool:
        return self._status().has_keyboard

    def toasts(self) -> Sequence[Toast]:
        return self._events.take_toasts()

    def apps(self) -> Sequence[App]:
        return apps_in(self._link.read("apps"))

    def launch(self, app_or_url: str) -> None:
        try:
            self._input("launch", app_or_url)
        except StepError as refusal:
            raise TargetNotFound(str(refusal)) from None

    def touch(self, path: Sequence[Point], seconds: float) -> None:
        self._input("touch", path[0].x, path[0].y, path[-1].x, path[-1].y, round(seconds * 1000))

    def double_tap(self, point: Point) -> None:
        self._input("double-tap", point.x, point.y)

    def drag(self, start: Point, end: Point) -> None:
        self._input("drag", start.x, start.y, end.x, end.y, round(DRAG_SECONDS * 1000))

    def act(self, key: str, action: Action, value: float) -> None:
        self._input("act", key, action, value)

    def clicks(self) -> Sequence[str]:
        return self._events.clicks()

    def write(self, text: str, replacing: int, slowly: bool = False) -> None:
        self._input("write", text.removesuffix("\n"))
        if text.endswith("\n"):
            self.press(Key.ENTER)

    def press(self, key: Key) -> None:
        self._input("press", key)

    @contextlib.contextmanager
    def watch_touches(self) -> Iterator[Touches]:
        self._caught = CaughtTouches(self._read, lambda touch: self.touch((touch.start, touch.end), touch.seconds))
        self._link.send("watch")
        try:
            yield self._caught
        finally:
            self._caught = None
            with contextlib.suppress(TapwrightError):  # its Stop button also ends the watch
                self._link.send("show", "ready", "")

    def close(self) -> None:
        self._link.close()

    def _hear(self, event: list[str]) -> None:
        self._events.hear(event)
        if caught := self._caught:
            caught.hear(event)

    def _input(self, *request: object) -> None:
        self._tree = None
        self._events.note_input()
        self._link.send(*request)

    def _status(self) -> _Status:
        is_ready, has_keyboard, width, height, *_ = self._link.read("status")
        return _Status(is_ready == b"true", has_keyboard == b"true", Bounds(0, 0, int(width), int(height)))

    def _read(self) -> Tree:
        try:
            return tree_in(self._link.read("windows"))
        except (StepError, BadDump) as error:
            raise NoTree(str(error)) from None
