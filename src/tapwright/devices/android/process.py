"""A command on the phone with its three streams kept apart, through adb's `shell,v2` service of Android 7 and later."""

import contextlib
import socket
import struct
import sys
import threading
from enum import IntEnum

SERVICE = "shell,v2,raw:"
_HEADER = struct.Struct("<BI")
_MAX_PACKET = 4000
"""Older phones take 4,096 bytes with the header."""


class Packet(IntEnum):
    INPUT = 0
    OUTPUT = 1
    ERRORS = 2
    EXIT = 3
    END_OF_INPUT = 4


class PacketStream:
    def __init__(self, connection: socket.socket) -> None:
        self._socket = connection
        self._reader = connection.makefile("rb")
        self._sending = threading.Lock()

    def send(self, kind: Packet, data: bytes = b"") -> None:
        pieces = [data[at : at + _MAX_PACKET] for at in range(0, len(data), _MAX_PACKET)] or [b""]
        with self._sending:
            self._socket.sendall(b"".join(_HEADER.pack(kind, len(piece)) + piece for piece in pieces))

    def receive(self) -> tuple[int, bytes]:
        if sys.platform == "linux" and self._socket.family != socket.AF_UNIX:
            # The adb server holds a reply back until the event before it is acknowledged, which can take 40 ms.
            self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_QUICKACK, 1)
        kind, length = _HEADER.unpack(self._read(_HEADER.size))
        return kind, self._read(length)

    def close(self) -> None:
        """Hangs up, at which the phone ends the command."""
        with self._socket, contextlib.suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)  # which wakes a thread that is reading

    def _read(self, length: int) -> bytes:
        data = self._reader.read(length) if length < 2**24 else b""
        if len(data) < length:
            raise ConnectionError("the stream was cut")
        return data
