"""The practice phone's end of each stream from adb."""

import socket
import threading
from collections.abc import Callable

from tapwright.devices.android.process import Packet, PacketStream
from tapwright.practice.adb.driver import PracticeDriver
from tapwright.practice.adb.fingers import Fingers
from tapwright.practice.adb.shell import Shell
from tapwright.practice.adb.streams import Streams


class Services(Streams):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell.files)
        self.shell = shell
        self.fingers = Fingers(shell.phone)
        self.lock = threading.Lock()
        """The phone does one thing at a time."""
        self.streams = 0
        self.log: list[str] = []
        """The latest services that were asked for, as recent phones log them."""
        self.run_driver: Callable[[PacketStream], int] = lambda stream: PracticeDriver(shell, self.lock, stream).run()
        """Stands for the dex, and gives its exit code."""

    @property
    def has_shell_v2(self) -> bool:
        return self.shell.quirks.has_streams

    def serve(self, service: str, stream: socket.socket) -> None:
        self.streams += 1
        self.log = [*self.log[-999:], service]
        if service.startswith("shell:getevent -lt"):
            self.fingers.serve(stream)
        else:
            super().serve(service, stream)

    def run(self, command: str) -> bytes:
        with self.lock:
            return self.shell.run(command)

    def start_driver(self, path: str, stream: PacketStream) -> int:
        fault = self.shell.quirks.driver_fault
        if fault == "hangs":
            while True:
                stream.receive()  # until the client hangs up
        if fault == "exits" or self.shell.files.pop(path, None) is None:
            stream.send(Packet.ERRORS, b"Aborted\n")
            return 134
        return self.run_driver(stream)
