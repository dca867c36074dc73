"""The practice phone as the companion app would present it, bubble and all."""

import contextlib
import socket
import socketserver
import threading
from collections.abc import Callable, Sequence
from typing import Any

from tapwright.devices.companion.channel import Channel
from tapwright.devices.protocol import texts_in
from tapwright.errors import StepError
from tapwright.language import Key, Point
from tapwright.practice.device import PracticeDevice
from tapwright.practice.dump import windows_of
from tapwright.practice.motion import Changes
from tapwright.practice.phone import PracticePhone
from tapwright.practice.views import SCREEN

_FRAME_SECONDS = 0.02


class PracticeCompanion(socketserver.ThreadingTCPServer):
    daemon_threads = allow_reuse_address = True

    def __init__(self, phone: PracticePhone, secret: str, panel: Callable[[list[str]], None], port: int = 0) -> None:
        """Listens on loopback. `panel` is given each request to show or ask something."""
        super().__init__(("127.0.0.1", port), socketserver.BaseRequestHandler)
        self.secret = secret
        self._device = PracticeDevice(phone)
        self._panel = panel
        self.channels: list[Channel] = []
        self.engine: Channel | None = None
        self._lock = threading.Lock()
        self._changes = Changes(phone.clock)

    def serve_forever(self, poll_interval: float = _FRAME_SECONDS) -> None:
        super().serve_forever(poll_interval)

    def service_actions(self) -> None:
        """Broadcasts a change whenever something that was scheduled comes due."""
        phone = self._device.phone
        with self._lock:
            self._changes.expect(list(phone.system.due.values()))
            if self._changes.are_to_be_told():
                self._broadcast("changed")

    def finish_request(self, request: socket.socket | tuple[bytes, socket.socket], client_address: Any) -> None:
        assert isinstance(request, socket.socket)
        with (
            contextlib.suppress(OSError),
            contextlib.closing(Channel(request, self.secret, is_client=False)) as channel,
        ):
            self.channels.append(channel)
            try:
                while fields := texts_in(channel.receive()):
                    with self._lock:
                        channel.send(*self.answer(channel, fields))
            finally:
                self.channels.remove(channel)
                if self.engine is channel:
                    self.engine = None

    def answer(self, channel: Channel, request: list[str]) -> Sequence[object]:
        device = self._device
        match request:
            case ["status"]:
                return "ok", True, device.keyboard_is_open(), SCREEN.width, SCREEN.height
            case ["windows"]:
                return "ok", *windows_of(device.phone)
            case ["screenshot"]:
                return "ok", device.screenshot()
            case ["apps"]:
                return "ok", *(field for app in device.apps() for field in app)
            case ["serve"] if self.engine:
                return "refused", "Another `tapwright companion` is serving the bubble. Stop it first."
            case ["serve"]:
                self.engine = channel
                self._panel(["show", "ready", ""])
            case ["show" | "ask", *_]:
                self._panel(request)
            case _:
                try:
                    self._act(request)
                except StepError as refusal:
                    return "refused", refusal
        return ("ok",)

    def server_close(self) -> None:
        super().server_close()
        for channel in list(self.channels):
            channel.close()

    def _act(self, request: list[str]) -> None:
        device = self._device
        match request:
            case ["launch", target]:
                device.launch(target)
            case ["touch", x, y, to_x, to_y, milliseconds]:
                device.touch([Point(int(x), int(y)), Point(int(to_x), int(to_y))], int(milliseconds) / 1000)
            case ["double-tap", x, y]:
                device.double_tap(Point(int(x), int(y)))
            case ["drag", x, y, to_x, to_y, _]:
                device.drag(Point(int(x), int(y)), Point(int(to_x), int(to_y)))
            case ["write", _] | ["press", "enter"] if not device.phone.state.focus:
                raise StepError("No field has the focus. Tap one first.")
            case ["write", text]:
                device.write(text, 10**6)
            case ["press", key]:
                device.press(Key(key))
            case _:
                raise StepError(f"This companion does not know `{request[0]}`.")
        self._changes.expect(list(device.phone.system.due.values()))
        for toast in device.toasts():
            self._broadcast("toast", toast.text)
        self._broadcast("changed")

    def _broadcast(self, *event: str) -> None:
        for channel in list(self.channels):
            with contextlib.suppress(OSError):
                channel.send(*event)
