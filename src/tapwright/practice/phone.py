"""The simulated hardware: it takes touches and keys, and knows what is on its screen."""

import re
import zlib
from collections import deque
from dataclasses import replace
from pathlib import Path

from tapwright.clock import Clock, VirtualClock
from tapwright.language import Key, Point
from tapwright.practice.apps import APPS
from tapwright.practice.apps.launcher import Launcher
from tapwright.practice.apps.settings import Settings, SettingsSearch
from tapwright.practice.motion import Fling
from tapwright.practice.state import State
from tapwright.practice.system import App, System
from tapwright.practice.views import KEYBOARD, SCREEN, View

_HOLD_SECONDS = 0.5
_TOUCH_SLOP = 24


class PracticePhone:
    def __init__(self, clock: Clock | None = None, *, seed: int | None = None, file: Path | None = None) -> None:
        """Starts the phone. With a seed, delays and popups are random. With a file, the state lasts."""
        self.clock = clock or VirtualClock()
        self._file = file
        self.state = State.load(file) if file else State()
        self.system = System(self.state, self.clock, seed)
        self.apps: dict[str, App] = {app.label: app(self.system) for app in (Launcher, *APPS, Settings, SettingsSearch)}
        self.touched: deque[str] = deque(maxlen=200)
        """What the latest taps really hit, for judging whoever made them."""

    @property
    def app(self) -> App:
        return self.apps[self.state.app]

    @property
    def window_name(self) -> str:
        """It changes when a dialog opens or another app comes, and not with the page, as in an app of one activity."""
        return f"{zlib.crc32(f'{self.app.package} {len(self.windows())}'.encode()):x}"

    def windows(self) -> list[View]:
        windows = self.app.render()
        for field in (view for window in windows for view in window.walk() if view.kind == "EditText"):
            text = self.state.values.get(field.name, "")
            field.text = "•" * len(text) if field.is_password else text
            if field.name.endswith(".phone"):
                field.text = " ".join(re.findall(r"^..|...|.+", text))
        return windows

    def idle_at(self, quiet: float) -> float | None:
        """Returns when the screen will first have been still for this long, or None if it never will."""
        moment = self.clock.now()
        for event in sorted(self.system.due.values()):
            if moment < event <= moment + quiet:
                moment = event
        return None if self.app.is_busy else moment

    def touch(self, start: Point, end: Point, seconds: float) -> None:
        """Takes a touch as its finger lifts."""
        has_stopped_a_list = self._catch_list(start, self.clock.now() - seconds)
        if self.state.has_keyboard and KEYBOARD.holds(start):
            self.touched.append("the keyboard")
            self.type("g")
        elif abs(end.x - start.x) + abs(end.y - start.y) > _TOUCH_SLOP:
            if isinstance(self.app, Launcher):
                self.app.swipe(start.x - end.x, start.y - end.y)
            self._drag(start, start.y - end.y, seconds)
        elif has_stopped_a_list:
            self.touched.append("a moving list")
        else:
            self._tap(start, seconds >= _HOLD_SECONDS)
        self.save()

    def type(self, text: str) -> None:
        if self.state.focus:
            self.state.values[self.state.focus] = self.state.values.get(self.state.focus, "") + text
            self.save()

    def erase(self, count: int) -> None:
        if self.state.focus and count:
            self.state.values[self.state.focus] = self.state.values.get(self.state.focus, "")[:-count]
            self.save()

    def press(self, key: Key) -> None:
        if key is Key.HOME:
            self.launch(Launcher.package)
        elif key is Key.ENTER:
            field = next((view for view in self.windows()[-1].walk() if view.name == self.state.focus != ""), None)
            if field and field.on_enter:
                field.on_enter()
            elif field and field.name.endswith(".label"):
                self.type("\n")
        elif self.state.has_keyboard:
            self.state.has_keyboard = False
        else:
            self.app.back()
        self.save()

    def launch(self, package: str) -> bool:
        """Opens an app on the page where it was left, and returns whether there is such an app."""
        app = next((app for app in self.apps.values() if app.package == package), None)
        if app:
            self.state.pages[Launcher.label] = []
            self.state.app = app.label
            self.state.focus = ""
            self.state.has_keyboard = False
            self.save()
        return app is not None

    def save(self) -> None:
        if self._file:
            self.state.save(self._file)

    def _tap(self, point: Point, is_held: bool) -> None:
        window = self.windows()[-1]
        view = next((view for view in _under(window, point) if view.on_tap or view.kind == "EditText"), None)
        self.touched.append(view.caption if view else "nothing")
        if view is None:
            return
        if view.kind == "EditText":
            self.state.focus = view.name
            self.state.has_keyboard = True
        elif action := (is_held and view.on_hold) or view.on_tap:
            action()

    def _catch_list(self, point: Point, landed_at: float) -> bool:
        """Stops a list that was coasting under the finger, and returns whether there was one."""
        fling = self.system.fling
        under = _under(self.windows()[-1], point) if fling else []
        to_go = sum(fling.to_go(view.name, landed_at) for view in under) if fling else 0
        if fling and to_go:
            self.state.positions[fling.name] -= to_go
            self.system.fling = None
        return bool(to_go)

    def _drag(self, start: Point, by: int, seconds: float) -> None:
        for view in _under(self.windows()[-1], start):
            if view.kind == "RecyclerView":
                self._fling(view, by, seconds)
            if view.kind == "RecyclerView" or (view.on_tap and view.box == SCREEN):
                return

    def _fling(self, listing: View, by: int, seconds: float) -> None:
        """Moves a list with the finger, which lifts at full speed, as that of `input swipe` does."""

        def within(position: int) -> int:
            return max(0, min(position, listing.overflow))

        lifted = within(within(self.state.positions.get(listing.name, 0)) + by)
        fling = Fling.at_speed(listing.name, by / seconds if seconds else 0, self.clock.now())
        self.state.positions[listing.name] = rest = within(lifted + fling.distance)
        if rest != lifted:
            self.system.fling = replace(fling, distance=rest - lifted)
            self.system.due |= {f"coasting {tick}": moment for tick, moment in enumerate(fling.moments())}


def _under(view: View, point: Point) -> list[View]:
    """Returns the views at a point, from the top down."""
    if not view.box.holds(point):
        return []
    return [*(hit for child in reversed(view.children) for hit in _under(child, point)), view]
