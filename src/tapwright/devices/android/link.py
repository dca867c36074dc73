"""Commands to one phone. A read is repeated after a dropped link; an input never is."""

import contextlib
import socket
import stat
import struct
import time
from collections.abc import Iterator
from functools import cached_property

from tapwright.cancellation import CheckCancel, never_cancelled, run_cancellably
from tapwright.devices.android.adb import AdbServer, ask
from tapwright.devices.android.process import SERVICE, Packet, PacketStream
from tapwright.errors import DeviceError, DeviceLost, MaybeDelivered, NotDelivered

# A stream that is cut looks just like one that has ended, so each command ends by printing this.
_END = "X4EXIT:"
_TIMEOUT = 30.0
_PUSH_TIMEOUT = 3.0
_SYNC_BYTES = 2**16
_ATTEMPTS = 3


class Link:
    reconnect_seconds = 15.0

    def __init__(self, server: AdbServer, serial: str) -> None:
        self.server = server
        self.serial = serial
        self.check_cancel: CheckCancel = never_cancelled

    def read(self, command: str) -> bytes:
        for _ in range(_ATTEMPTS):
            with contextlib.suppress(NotDelivered, MaybeDelivered):
                return self.send(command)
        raise DeviceLost(f"The link to {self.serial} keeps dropping or hanging. Try another cable or port.")

    def text(self, command: str) -> str:
        return self.read(command).decode("utf-8", "replace")

    def send(self, command: str) -> bytes:
        try:
            output, end, _ = self.collect(f"shell:{command}; echo {_END}$?").rpartition(_END.encode())
        except OSError:
            output = end = b""
        if not end:
            raise MaybeDelivered(f"The link to {self.serial} dropped during a command.")
        return output

    def send_unlogged(self, command: str) -> bytes:
        """Gives a command to the shell on its input, since recent phones copy every command line to their log."""
        if not self.has_streams:
            return self.send(command)

        def exchange() -> bytes:
            with self.stream(f"{SERVICE}sh") as connection:
                shell, said = PacketStream(connection), b""
                shell.send(Packet.INPUT, f"{command}\n".encode())
                shell.send(Packet.END_OF_INPUT)
                while (packet := shell.receive())[0] != Packet.EXIT:
                    said += packet[1]
                return said

        try:
            return run_cancellably(exchange, self.check_cancel)
        except OSError:
            raise MaybeDelivered(f"The link to {self.serial} dropped during a command.") from None

    @cached_property
    def has_streams(self) -> bool:
        """Whether the phone has the `shell,v2` service."""
        try:
            return "shell_v2" in self.server.query(f"host-serial:{self.serial}:features").split(",")
        except (OSError, ValueError):
            self._await_return()
            raise NotDelivered(f"The link to {self.serial} was down.") from None

    def is_up(self) -> bool:
        return any(phone.serial == self.serial and not phone.remedy for phone in self.server.attached())

    def push(self, data: bytes, path: str) -> None:
        """Writes a small file that nobody can change. Raises `OSError` if the phone does not take it."""
        header, target = struct.Struct("<4sI"), f"{path},{stat.S_IFREG | 0o444}".encode()
        pieces = (data[at : at + _SYNC_BYTES] for at in range(0, len(data), _SYNC_BYTES))
        request = header.pack(b"SEND", len(target)) + target
        request += b"".join(header.pack(b"DATA", len(piece)) + piece for piece in pieces)
        with self.stream("sync:", _PUSH_TIMEOUT) as connection:
            connection.sendall(request + header.pack(b"DONE", int(time.time())))
            if not (reply := connection.recv(1024)).startswith(b"OKAY"):
                raise ConnectionError(reply[header.size :].decode("utf-8", "replace") or "the phone hung up")

    def collect(self, service: str, timeout: float = _TIMEOUT) -> bytes:
        def receive() -> bytes:
            with self.stream(service, timeout) as stream:
                return b"".join(iter(lambda: stream.recv(2**16), b""))

        return run_cancellably(receive, self.check_cancel)

    @contextlib.contextmanager
    def uninterrupted(self) -> Iterator[None]:
        """Lets the commands that put the phone back as it was go out even after a stop."""
        check_cancel, self.check_cancel = self.check_cancel, never_cancelled
        try:
            yield
        finally:
            self.check_cancel = check_cancel

    @contextlib.contextmanager
    def stream(self, service: str, timeout: float | None = _TIMEOUT) -> Iterator[socket.socket]:
        try:
            connection = self.server.request(f"host:transport:{self.serial}")
        except OSError:
            self._await_return()
            raise NotDelivered(f"The link to {self.serial} was down.") from None
        with connection:
            self.check_cancel()
            ask(connection, service)
            connection.settimeout(timeout)
            yield connection

    def _await_return(self) -> None:
        deadline = time.monotonic() + self.reconnect_seconds
        while True:
            self.check_cancel()
            phone = next((phone for phone in self.server.attached() if phone.serial == self.serial), None)
            if phone and not phone.remedy:
                return
            if time.monotonic() > deadline:
                remedy = phone.remedy if phone else "Plug it in again."
                raise DeviceLost(f"The link to the phone {self.serial} was lost. {remedy}")
            if phone is None and ":" in self.serial:
                with contextlib.suppress(OSError, DeviceError), self.server.request(f"host:connect:{self.serial}"):
                    pass
            time.sleep(0.2)
