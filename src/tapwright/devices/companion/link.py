"""Requests to the companion, and its events. A read is repeated after a dropped link; an input never is."""

import contextlib
import queue
import re
import socket
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

from tapwright.cancellation import CheckCancel, never_cancelled, run_cancellably
from tapwright.devices.android.adb import AdbServer, ask
from tapwright.devices.companion.channel import Channel, Unproven
from tapwright.devices.protocol import REPLIES, texts_in
from tapwright.errors import DeviceLost, MaybeDelivered, NotDelivered, PhoneNotReady, StepError, UsageError

PORT = 8770
_REPLY_SECONDS = 30


class WrongSecret(UsageError):
    pass


@dataclass(frozen=True, slots=True)
class Address:
    port: int = PORT
    serial: str | None = None
    """With one, adb carries the connection, and no port is opened on this machine."""

    @classmethod
    def of(cls, device: str) -> "Address":
        """Reads `companion`, `companion:PORT` or `companion:SERIAL`."""
        where = device.partition(":")[2]
        if re.fullmatch(r"[0-9]{1,5}", where) and int(where) < 2**16:
            return cls(int(where))
        return cls(serial=AdbServer.from_environment().choose(where) if where else None)

    def __str__(self) -> str:
        return self.serial or ("companion" if self.port == PORT else f"companion:{self.port}")

    def connect(self) -> socket.socket:
        if self.serial is None:
            return socket.create_connection(("127.0.0.1", self.port), 5)
        connection = AdbServer.from_environment().request(f"host:transport:{self.serial}")
        ask(connection, f"tcp:{self.port}")
        return connection


class Link:
    check_cancel: CheckCancel = staticmethod(never_cancelled)
    reconnect_seconds = 15.0

    def __init__(self, address: Address, secret: str, hear: Callable[[list[str]], None]) -> None:
        """Connects. `hear` is called on another thread with each event, and with `lost` when the link drops."""
        self._address = address
        self._secret = secret
        self._hear = hear
        self._asking = threading.RLock()
        try:
            self._connect()
        except OSError as error:
            raise PhoneNotReady(
                f"The companion does not answer on port {address.port} ({error.strerror or error}). Open the "
                "Tapwright app on the phone, and turn its accessibility service on. From a computer, name the phone "
                "with --device companion:SERIAL."
            ) from None

    def read(self, *request: object) -> list[bytes]:
        problem = ""
        for _ in range(3):
            try:
                return self.send(*request)
            except (NotDelivered, MaybeDelivered) as error:
                problem = str(error)
        raise DeviceLost(f"{problem} It keeps happening, so turn the companion off and on.")

    def send(self, *request: object) -> list[bytes]:
        """Sends a request once, and returns the fields of its reply. Raises `StepError` if the companion refuses."""
        self.check_cancel()
        with self._asking:
            if self._is_down.is_set():
                self._await_return()
                raise NotDelivered("The link to the companion was down.")
            reply = None
            try:
                with contextlib.suppress(OSError, queue.Empty):
                    self._channel.send(*request)
                    replies = self._replies
                    reply = run_cancellably(lambda: replies.get(timeout=_REPLY_SECONDS), self.check_cancel)
            finally:
                if reply is None:  # a late reply would be taken for the next request's
                    self.close()
        if reply is None:
            raise MaybeDelivered("The link to the companion dropped during a request.")
        if reply[0] != b"ok":
            said = b" ".join(reply[1:]).decode("utf-8", "replace")
            raise StepError(said) if reply[0] == b"refused" else MaybeDelivered(said)
        return reply[1:]

    def close(self) -> None:
        self._is_down.set()
        self._channel.close()

    def _connect(self) -> None:
        try:
            self._channel = Channel(self._address.connect(), self._secret)
        except Unproven:
            raise WrongSecret(
                "The pairing secret is missing or wrong, or what answers is not the companion. "
                "Run `tapwright companion` on a terminal to type the one that the app shows, or set TAPWRIGHT_PAIRING."
            ) from None
        self._replies = queue.SimpleQueue[list[bytes] | None]()
        self._is_down = threading.Event()
        threading.Thread(target=self._listen, args=(self._channel, self._replies, self._is_down), daemon=True).start()

    def _listen(self, channel: Channel, replies: queue.SimpleQueue[list[bytes] | None], down: threading.Event) -> None:
        with contextlib.suppress(OSError):
            while fields := channel.receive():
                if fields[0] in REPLIES:
                    replies.put(fields)
                else:
                    self._hear(texts_in(fields))
        down.set()
        channel.close()
        replies.put(None)
        self._hear(["lost"])

    def _await_return(self) -> None:
        deadline = time.monotonic() + self.reconnect_seconds
        while True:
            self.check_cancel()
            with contextlib.suppress(OSError):
                return self._connect()
            if time.monotonic() > deadline:
                raise DeviceLost("The link to the companion was lost. See that its accessibility service is on.")
            time.sleep(0.2)
