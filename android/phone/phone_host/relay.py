"""Carries streams between this machine's loopback and the sandbox, which has no network."""

import contextlib
import socket
import threading
from collections.abc import Callable


def in_background(job: Callable[..., object], *arguments: object) -> None:
    threading.Thread(target=job, args=arguments, daemon=True).start()


def listen(connect: Callable[[], socket.socket]) -> int:
    """Opens a port whose every connection is joined to a new one from `connect`. Returns its number."""
    listener = socket.create_server(("127.0.0.1", 0))

    def accept() -> None:
        while True:
            client, _ = listener.accept()
            client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            in_background(join, client, connect())

    in_background(accept)
    return listener.getsockname()[1]


def join(outer: socket.socket, inner: socket.socket) -> None:
    with outer, inner:
        in_background(_copy, outer, inner)
        _copy(inner, outer)


def _copy(source: socket.socket, sink: socket.socket) -> None:
    with contextlib.suppress(OSError):
        while data := source.recv(2**16):
            sink.sendall(data)
    with contextlib.suppress(OSError):
        sink.shutdown(socket.SHUT_WR)
