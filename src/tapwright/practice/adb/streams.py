"""What a stream from adb to a phone can be for: a command, a file, a port, or Tapwright's driver."""

import socket
import struct
from abc import ABC, abstractmethod
from collections.abc import Callable

from tapwright.devices.android.driver import MAIN
from tapwright.devices.android.process import Packet, PacketStream


class LinkDropped(Exception):
    """Raised by a command, to cut the link."""


class Streams(ABC):
    def __init__(self, files: dict[str, bytes]) -> None:
        self.files = files
        self.ports: dict[str, Callable[[socket.socket], None]] = {}
        """What listens on the phone's loopback, by names such as "tcp:8770"."""

    @property
    def has_shell_v2(self) -> bool:
        return True

    @abstractmethod
    def run(self, command: str) -> bytes: ...

    @abstractmethod
    def start_driver(self, path: str, stream: PacketStream) -> int:
        """Stands for the dex at a path, and gives its exit code."""

    def offers(self, service: str) -> bool:
        has_it = service.startswith("shell,v2") and self.has_shell_v2
        return has_it or service in self.ports or service.startswith(("shell:", "exec:", "sync:"))

    def serve(self, service: str, stream: socket.socket) -> None:
        kind, _, command = service.partition(":")
        if service in self.ports:
            self.ports[service](stream)
        elif kind == "sync":
            self._receive_files(stream)
        elif kind.startswith("shell,v2"):
            packets = PacketStream(stream)
            packets.send(Packet.EXIT, bytes([self._run_with_streams(command, packets)]))
        else:
            stream.sendall(self.run(command))

    def _run_with_streams(self, command: str, stream: PacketStream) -> int:
        if command.endswith(MAIN):
            return self.start_driver(command.split()[0].removeprefix("CLASSPATH="), stream)
        if command == "sh":
            script = b""
            while (packet := stream.receive())[0] == Packet.INPUT:
                script += packet[1]
            command = script.decode("utf-8", "replace").removesuffix("\n")
        stream.send(Packet.OUTPUT, self.run(command))
        return 0

    def _receive_files(self, stream: socket.socket) -> None:
        path = ""
        reader = stream.makefile("rb")
        while len(header := reader.read(8)) == 8:
            verb, length = struct.unpack("<4sI", header)
            if verb == b"DONE":
                stream.sendall(b"OKAY" + bytes(4))
            elif verb == b"SEND":
                path = reader.read(length).decode().rpartition(",")[0]
                self.files[path] = b""
            elif verb == b"DATA":
                self.files[path] += reader.read(length)[:1]  # what it holds is never looked at
            elif verb == b"STAT":
                is_there = reader.read(length).decode() in self.files
                mode = 0o100644 if is_there else 0
                stream.sendall(struct.pack("<4s3I", b"STAT", mode, 0, 0))
            else:
                return
