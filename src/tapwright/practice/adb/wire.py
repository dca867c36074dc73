"""The phone's side of the adb wire protocol: several streams over one connection."""

import contextlib
import itertools
import socket
import socketserver
import struct
import threading
from dataclasses import dataclass, field

from tapwright.practice.adb.streams import LinkDropped, Streams

_HEADER = struct.Struct("<4s5I")
_VERSION = 0x01000001
_MAX_BYTES = 256 * 1024
_BANNER = b"device::ro.product.name=practice;ro.product.model=Practice_phone;ro.product.device=practice;features="


class WireDaemon(socketserver.ThreadingTCPServer):
    """An adb daemon on loopback only: like a real phone on Wi-Fi, it does whatever a connection asks."""

    daemon_threads = allow_reuse_address = True

    def __init__(self, streams: Streams, port: int = 0) -> None:
        super().__init__(("127.0.0.1", port), _Connection)
        self.streams = streams
        self.links: set[socket.socket] = set()

    @property
    def address(self) -> str:
        return f"127.0.0.1:{self.server_address[1]}"

    def drop_links(self) -> None:
        for link in list(self.links):
            with contextlib.suppress(OSError):
                link.shutdown(socket.SHUT_RDWR)

    def server_close(self) -> None:
        super().server_close()
        self.drop_links()


@dataclass(slots=True)
class _Stream:
    end: socket.socket
    acknowledged: threading.Semaphore = field(default_factory=lambda: threading.Semaphore(0))


class _Connection(socketserver.StreamRequestHandler):
    server: WireDaemon
    disable_nagle_algorithm = True

    def handle(self) -> None:
        self._streams: dict[int, _Stream] = {}
        self._sending = threading.Lock()
        self._numbers = itertools.count(1)
        self.server.links.add(self.request)
        with contextlib.suppress(OSError):
            while len(header := self.rfile.read(_HEADER.size)) == _HEADER.size:
                command, theirs, ours, length, _, _ = _HEADER.unpack(header)
                if length > 4 * _MAX_BYTES:
                    break
                self._dispatch(command, theirs, ours, self.rfile.read(length))
        self.server.links.discard(self.request)
        for ours in list(self._streams):
            self._close(ours)

    def _dispatch(self, command: bytes, theirs: int, ours: int, data: bytes) -> None:
        stream = self._streams.get(ours)
        if command == b"CNXN":
            features = b"shell_v2" if self.server.streams.has_shell_v2 else b""
            self._send(b"CNXN", _VERSION, _MAX_BYTES, _BANNER + features)
        elif command == b"OPEN":
            self._open(theirs, data.rstrip(b"\0").decode("utf-8", "replace"))
        elif stream and command == b"OKAY":
            stream.acknowledged.release()
        elif stream and command == b"WRTE":
            with contextlib.suppress(OSError):
                stream.end.sendall(data)
            self._send(b"OKAY", ours, theirs)
        elif command == b"CLSE":
            self._close(ours)

    def _open(self, theirs: int, service: str) -> None:
        if not self.server.streams.offers(service):
            self._send(b"CLSE", 0, theirs)
            return
        ours = next(self._numbers)
        (near, far) = socket.socketpair()
        stream = self._streams[ours] = _Stream(near)
        self._send(b"OKAY", ours, theirs)
        threading.Thread(target=self._serve, args=(service, far), daemon=True).start()
        threading.Thread(target=self._forward, args=(stream, ours, theirs), daemon=True).start()

    def _serve(self, service: str, end: socket.socket) -> None:
        with end, contextlib.suppress(OSError):
            try:
                self.server.streams.serve(service, end)
            except LinkDropped:
                self.server.drop_links()

    def _forward(self, stream: _Stream, ours: int, theirs: int) -> None:
        with stream.end, contextlib.suppress(OSError):
            while ours in self._streams and (data := stream.end.recv(_MAX_BYTES)):
                self._send(b"WRTE", ours, theirs, data)
                stream.acknowledged.acquire()
        if self._streams.pop(ours, None):
            with contextlib.suppress(OSError):
                self._send(b"CLSE", ours, theirs)

    def _close(self, ours: int) -> None:
        if stream := self._streams.pop(ours, None):
            stream.acknowledged.release()
            with contextlib.suppress(OSError):
                stream.end.shutdown(socket.SHUT_RDWR)

    def _send(self, command: bytes, first: int, second: int, data: bytes = b"") -> None:
        magic = int.from_bytes(command, "little") ^ 0xFFFFFFFF
        with self._sending:
            self.request.sendall(_HEADER.pack(command, first, second, len(data), sum(data), magic) + data)
