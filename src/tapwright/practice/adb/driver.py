"""The practice phone as Tapwright's driver would present it."""

import contextlib
import threading
import time
from collections.abc import Iterator, Sequence

from tapwright.devices.android.process import Packet, PacketStream
from tapwright.devices.protocol import LENGTH, fields_in, frame_of, texts_in
from tapwright.practice.adb.shell import Shell
from tapwright.practice.device import PracticeDevice
from tapwright.practice.dump import windows_of
from tapwright.practice.motion import Changes

_FRAME_SECONDS = 0.01
_PATIENCE_SECONDS = 2.5
_READS_BEFORE_DYING = 3


class PracticeDriver:
    def __init__(self, shell: Shell, lock: threading.Lock, stream: PacketStream) -> None:
        self._shell, self._lock, self._stream = shell, lock, stream
        self._device = PracticeDevice(shell.phone)
        self._has_ended = threading.Event()
        self._changes = Changes(shell.phone.clock)
        self._reads = 0

    def run(self) -> int:
        shell = self._shell
        self._device.clock.sleep(shell.quirks.driver_start_seconds)
        if shell.quirks.driver_fault == "is_refused" or not shell.automation.acquire(timeout=_PATIENCE_SECONDS):
            self._stream.send(Packet.ERRORS, b"IllegalStateException: UiAutomationService already registered!\n")
            return 1
        self._device.toasts()
        shell.on_input = self._announce
        threading.Thread(target=self._watch, daemon=True).start()
        try:
            for request in self._requests():
                if shell.quirks.driver_fault == "dies" and self._reads == _READS_BEFORE_DYING:
                    return 137
                with self._lock:
                    self._send(*self._answer(request))
            return 0
        finally:
            self._has_ended.set()
            shell.on_input = lambda: None
            shell.automation.release()

    def _requests(self) -> Iterator[list[str]]:
        data = b""
        while (packet := self._stream.receive())[0] == Packet.INPUT:
            data += packet[1]
            if len(data) == LENGTH.size + int.from_bytes(data[: LENGTH.size]):
                yield texts_in(fields_in(data[LENGTH.size :]))
                data = b""

    def _answer(self, request: list[str]) -> Sequence[object]:
        phone, quirks = self._shell.phone, self._shell.quirks
        match request:
            case ["ping"]:
                return ("ok",)
            case ["windows"] if quirks.driver_fault == "sees_nothing":
                return "ok", "app", b'<hierarchy><node bounds="[0,0][0,0]"/></hierarchy>'
            case ["windows"] if quirks.is_asleep and not quirks.is_always_on:
                return "refused", "The phone reports no window to read. Is its screen on and unlocked?"
            case ["windows"]:
                self._reads += 1
                self._shell.dumps += 1
                phone.clock.sleep(quirks.driver_read_seconds)
                return "ok", *windows_of(phone, quirks.is_asleep)
            case ["apps"]:
                return "ok", *(field for app in self._device.apps() for field in app)
            case ["write", text] if phone.state.focus:
                self._device.write(text, 10**6)
                self._send("text")
                return ("ok",)
            case _:
                return "refused", "No field has the focus, or that is left to the stock commands."

    def _announce(self) -> None:
        self._changes.expect(list(self._shell.phone.system.due.values()))
        for toast in self._device.toasts():
            self._send("toast", toast.text)
        self._send("changed")

    def _watch(self) -> None:
        """Reports a change whenever something that was scheduled comes due."""
        while not self._has_ended.is_set():
            time.sleep(_FRAME_SECONDS)
            if self._changes.are_to_be_told():
                self._send("changed")

    def _send(self, *fields: object) -> None:
        with contextlib.suppress(OSError):
            self._stream.send(Packet.OUTPUT, frame_of(fields))
