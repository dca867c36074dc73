"""What a stream to the practice phone can be for: a command, a file, or Tapwright's driver."""

import socket
import struct
import threading
from collections.abc import Callable

from tapwright.devices.android.driver import MAIN
from tapwright.devices.android.process import Packet, PacketStream
from tapwright.practice.adb.driver import PracticeDriver
from tapwright.practice.adb.fingers import Fingers
from tapwright.practice.adb.shell import Shell


class Services:
    def __init__(self, shell: Shell) -> None:
        self.shell = shell
        self.fingers = Fingers(shell.phone)
        self.lock = threading.Lock()
        """The phone does one thing at a time."""
        self.streams = 0
        self.log: list[str] = []
        """The latest services that were asked for, as recent phones log them."""
        self.ports: dict[str, Callable[[socket.socket], None]] = {}
        """What listens on the phone's loopback, by names such as "tcp:8770"."""
        self.run_driver: Callable[[PacketStream], int] = lambda stream: PracticeDriver(shell, self.lock, stream).run()
        """Stands for the dex, and gives its exit code."""

    def offers(self, service: str) -> bool:
        has_it = service.startswith("shell,v2") and self.shell.quirks.has_streams
        return has_it or service in self.ports or service.startswith(("shell:", "exec:", "sync:"))

    def serve(self, service: str, stream: socket.socket) -> None:
        self.streams += 1
        self.log = [*self.log[-999:], service]
        kind, _, command = service.partition(":")
        if service in self.ports:
            self.ports[service](stream)
        elif kind == "sync":
            self._receive_files(stream)
        elif kind.startswith("shell,v2"):
            packets = PacketStream(stream)
            packets.send(Packet.EXIT, bytes([self._run_with_streams(command, packets)]))
        elif command.startswith("getevent -lt"):
            self.fingers.listeners.append(stream)
            stream.recv(1)
            self.fingers.listeners.remove(stream)
        else:
            stream.sendall(self._run(command))

    def _run(self, command: str) -> bytes:
        with self.lock:
            return self.shell.run(command)

    def _run_with_streams(self, command: str, stream: PacketStream) -> int:
        if command.endswith(MAIN):
            return self._start_driver(command.split()[0].removeprefix("CLASSPATH="), stream)
        if command == "sh":
            script = b""
            while (packet := stream.receive())[0] == Packet.INPUT:
                script += packet[1]
            command = script.decode("utf-8", "replace").removesuffix("\n")
        stream.send(Packet.OUTPUT, self._run(command))
        return 0

    def _start_driver(self, path: str, stream: PacketStream) -> int:
        fault = self.shell.quirks.driver_fault
        if fault == "hangs":
            while True:
                stream.receive()  # until the client hangs up
        if fault == "exits" or self.shell.files.pop(path, None) is None:
            stream.send(Packet.ERRORS, b"Aborted\n")
            return 134
        return self.run_driver(stream)

    def _receive_files(self, stream: socket.socket) -> None:
        path = ""
        reader = stream.makefile("rb")
        while len(header := reader.read(8)) == 8:
            verb, length = struct.unpack("<4sI", header)
            if verb == b"DONE":
                stream.sendall(b"OKAY" + bytes(4))
            elif verb == b"SEND":
                path = reader.read(length).decode().rpartition(",")[0]
                self.shell.files[path] = b""
            elif verb == b"DATA":
                self.shell.files[path] += reader.read(length)[:1]  # what it holds is never looked at
            elif verb == b"STAT":
                is_there = reader.read(length).decode() in self.shell.files
                mode = 0o100644 if is_there else 0
                stream.sendall(struct.pack("<4s3I", b"STAT", mode, 0, 0))
            else:
                return
