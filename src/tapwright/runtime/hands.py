"""The one place where input reaches a device."""

from collections.abc import Callable

from tapwright.devices import Device
from tapwright.errors import MaybeDelivered
from tapwright.language import Direction, Distance, Key, Point
from tapwright.runtime.poller import ScreenPoller
from tapwright.screen import Bounds, Screen

_HOLD_SECONDS = 0.9
_SECONDS_ACROSS = 1.2  # a quicker swipe flings a list past rows that were never seen
_REACH = {Distance.SHORT: 0.25, Distance.MEDIUM: 0.55, Distance.LONG: 0.8}
_HEADINGS = {Direction.UP: (0, -1), Direction.DOWN: (0, 1), Direction.LEFT: (-1, 0), Direction.RIGHT: (1, 0)}


class Hands:
    def __init__(self, device: Device, poller: ScreenPoller) -> None:
        self._device, self._poller = device, poller
        self.inputs = 0
        self.in_doubt = False
        """Whether the link dropped during the last input. It is not sent again: the screen will tell."""
        self.is_at_top = False
        """Whether the list in view is known to be at its start, as after a search."""
        self._keyboard_is_closed = False

    def tap(self, point: Point, hold: bool = False, is_on_product: bool = False) -> None:
        self._keyboard_is_closed &= is_on_product
        self.is_at_top &= is_on_product
        self._send(lambda: self._device.touch([point], _HOLD_SECONDS if hold else 0))

    def swipe(self, area: Bounds, direction: Direction, distance: Distance = Distance.MEDIUM) -> None:
        self.is_at_top = False
        across, down = _HEADINGS[direction]
        x, y = round(across * area.width * _REACH[distance] / 2), round(down * area.height * _REACH[distance] / 2)
        middle = area.centre
        path = [Point(middle.x - x, middle.y - y), Point(middle.x + x, middle.y + y)]
        self._send(lambda: self._device.touch(path, max(0.3, _REACH[distance] * _SECONDS_ACROSS)))

    def write(self, text: str, replacing: int, slowly: bool) -> None:
        self._keyboard_is_closed = False
        self._send(lambda: self._device.write(text, replacing, slowly))

    def press(self, key: Key) -> None:
        self.forget()
        self._send(lambda: self._device.press(key))

    def launch(self, app_or_url: str) -> None:
        self.forget()
        self._send(lambda: self._device.launch(app_or_url))

    def close_keyboard(self, screen: Screen) -> bool:
        """Whether there was one to close."""
        is_suspected = bool(screen.focused_field or screen.is_from_pixels) and not self._keyboard_is_closed
        is_open = bool(screen.keyboard) or (is_suspected and self._device.keyboard_is_open())
        if is_open:
            self._send(lambda: self._device.press(Key.BACK))
        self._keyboard_is_closed = not (is_open and self.in_doubt)
        return is_open

    def forget(self) -> None:
        """Drops what was known of the keyboard and the list."""
        self._keyboard_is_closed = self.is_at_top = False

    def _send(self, deliver: Callable[[], None]) -> None:
        self._poller.check_cancel()
        self._poller.invalidate()
        self.in_doubt = False
        try:
            deliver()
        except MaybeDelivered:
            self.in_doubt = True
        self.inputs += 1
