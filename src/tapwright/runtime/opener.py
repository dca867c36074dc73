"""Opening an app by its label or its package."""

import contextlib
import re

from tapwright.devices import App, Device
from tapwright.errors import StepError, TargetNotFound
from tapwright.knowledge.phones import PhoneMemory
from tapwright.language import Direction, Distance, Key, Open, quote, words
from tapwright.runtime.hands import Hands
from tapwright.runtime.poller import ScreenPoller
from tapwright.screen import Element, Screen
from tapwright.screen.resolve import Match, match

_MAX_PAGES = 12
_START_SECONDS = 12


class Opener:
    def __init__(self, device: Device, poller: ScreenPoller, hands: Hands, memory: PhoneMemory) -> None:
        self._device, self._poller, self._hands, self._memory = device, poller, hands, memory
        self._installed: list[App] | None = None

    def is_in_front(self, name: str, screen: Screen) -> bool:
        return screen.app in (name, self._memory.package_of(name)) or self.candidates(name) == [screen.app]

    def candidates(self, name: str) -> list[str]:
        """The apps that the name may mean, as far as is known without looking through the launcher."""
        if package := self._memory.package_of(name):
            return [package]
        if self._installed is None:
            self._installed = list(self._device.apps())
        squashed = "".join(words.split(name))
        tests = (
            lambda app: app.id == name,
            lambda app: bool(app.label) and words.fold(app.label) == words.fold(name),
            lambda app: not app.label and _segments(app)[-1] == squashed,
            lambda app: not app.label and squashed in _segments(app)[1:] and squashed not in ("android", "app", "apps"),
        )
        fitting = ([app.id for app in self._installed if test(app)] for test in tests)
        return next(filter(None, fitting), [])

    def open(self, name: str, before: Screen) -> Screen:
        if Open(name).is_url:
            self._hands.launch(name)
            self._poller.until(lambda screen: screen.content != before.content)
            return self._poller.current()
        if len(candidates := self.candidates(name)) == 1:
            with contextlib.suppress(TargetNotFound):  # it has no launcher entry, or is no longer installed
                self._hands.launch(candidates[0])
                screen = self._await_start(name, before, candidates[0])
                if screen.app == candidates[0] != name:
                    self._memory.remember_app(name, screen.app)
                return screen
        if re.fullmatch(r"[a-z]\w*(\.\w+){2,}", name):
            raise TargetNotFound(f"No app with the package {name} can be opened on this phone.")
        launcher, icon = self._find_icon(name)
        self._hands.tap(icon.point)
        screen = self._await_start(name, launcher, None)
        if not screen.is_system:
            self._memory.remember_app(name, screen.app)
        return screen

    def _await_start(self, name: str, before: Screen, package: str | None) -> Screen:
        def has_started(screen: Screen) -> bool:
            return screen.app == package or (screen.app not in ("", before.app) and (screen.is_system or not package))

        if not self._poller.until(has_started, _START_SECONDS):
            if self._hands.in_doubt and package:  # opening twice does no harm
                return self.open(name, before)
            now = self._poller.current()
            if now.content == before.content or (now.app == before.app and not before.elements):
                raise StepError(f"{quote(name)} did not open. Try opening it by hand.")
        return self._poller.current()

    def _find_icon(self, name: str) -> tuple[Screen, Element]:
        """Through the app drawer, which a swipe up opens and scrolls, and then through the home screen's pages."""
        for direction in Direction.UP, Direction.LEFT:
            self._hands.press(Key.HOME)
            screen = self._poller.settled(0.5)
            for _ in range(_MAX_PAGES):
                icons = [e for e in screen.elements if e.is_control and match(e.names, name) < Match.PART]
                if icons:
                    return screen, icons[0]
                self._hands.swipe(screen.frame, direction, Distance.MEDIUM)
                before, screen = screen, self._poller.settled(0.5)
                if screen.content == before.content:
                    break
        known = ", ".join(app.label for app in self._installed or () if app.label)
        remedy = f"The apps here are: {known}." if known else "Give its label as the launcher shows it, or its package."
        raise TargetNotFound(f"No app called {quote(name)} was found. {remedy}")


def _segments(app: App) -> list[str]:
    return app.id.lower().replace("_", "").split(".")
