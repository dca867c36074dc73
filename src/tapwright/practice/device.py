"""The practice phone as a device in this process. Its clock is simulated, so waiting for it takes no time."""

from collections.abc import Sequence

from tapwright.clock import pause
from tapwright.devices import App, Toast
from tapwright.devices.base import BaseDevice
from tapwright.devices.dump import parse_dump
from tapwright.errors import TargetNotFound
from tapwright.language import Capability, Key, Point
from tapwright.practice.apps.launcher import Launcher
from tapwright.practice.apps.settings import SettingsSearch
from tapwright.practice.dump import dump
from tapwright.practice.phone import PracticePhone
from tapwright.practice.views import SCREEN
from tapwright.screen import Bounds, Tree

_READ_SECONDS = 0.05


class PracticeDevice(BaseDevice):
    name = "practice"
    capabilities = frozenset(Capability)

    def __init__(self, phone: PracticePhone) -> None:
        self.phone = phone
        self.clock = phone.clock

    def tree(self) -> Tree:
        xml = dump(self.phone, is_rich=True)
        self.clock.sleep(_READ_SECONDS)
        return parse_dump(xml)

    def screenshot(self) -> bytes:
        from tapwright.practice.paint import paint

        return paint(self.phone)

    def size(self) -> Bounds:
        return SCREEN

    def changed_at(self) -> None:
        return None

    def front_window(self) -> tuple[str, str]:
        return self.phone.app.package, self.phone.window_name

    def keyboard_is_open(self) -> bool:
        return self.phone.state.has_keyboard

    def toasts(self) -> Sequence[Toast]:
        shown = self.phone.system.toasts
        self.phone.system.toasts = []
        return list(map(Toast, shown))

    def apps(self) -> Sequence[App]:
        launchable = (app for app in self.phone.apps.values() if not isinstance(app, Launcher | SettingsSearch))
        return [App(app.package, app.label) for app in launchable]

    def launch(self, app_or_url: str) -> None:
        if not self.phone.launch(app_or_url):
            raise TargetNotFound(f"The practice phone has nothing that opens {app_or_url}.")

    def touch(self, path: Sequence[Point], seconds: float) -> None:
        pause(self.clock, seconds)
        self.phone.touch(path[0], path[-1], seconds)

    def write(self, text: str, replacing: int, slowly: bool = False) -> None:
        self.phone.erase(replacing)
        self.phone.type(text.removesuffix("\n"))
        if text.endswith("\n"):
            self.phone.press(Key.ENTER)

    def press(self, key: Key) -> None:
        self.phone.press(key)
