"""One run of Tapwright's own driver: a small dex that speaks the companion's protocol on its input and output."""

import contextlib
import queue
import secrets
import threading
from collections.abc import Callable
from importlib.resources import files

from tapwright.cancellation import run_cancellably
from tapwright.devices.android.link import Link
from tapwright.devices.android.process import SERVICE, Packet, PacketStream
from tapwright.devices.protocol import LENGTH, MAX_FRAME_BYTES, REPLIES, fields_in, frame_of, texts_in
from tapwright.errors import DeviceError, StepError

MAIN = "dev.tapwright.driver.Main"
_FOLDER = "/data/local/tmp"
_EXIT_SECONDS = 1.0


class DriverFailed(DeviceError):
    """A failure whose message completes "The driver is not used, because"."""

    def __init__(self, reason: str, is_lasting: bool = True) -> None:
        super().__init__(reason)
        self.is_lasting = is_lasting
        """False where the link or another tool may be the cause."""


class DriverCutOff(DriverFailed):
    """The link dropped, which says nothing against the driver."""


def dex() -> bytes:
    return files(__package__).joinpath("driver.dex").read_bytes()


class Driver:
    def __init__(self, link: Link, hear: Callable[[list[str]], None]) -> None:
        """Starts the driver without waiting for it. `hear` is called on another thread with each event."""
        self._link = link
        self._hear = hear
        self._name = f"tapwright-{secrets.token_hex(4)}"
        self._path = f"{_FOLDER}/{self._name}.dex"
        self._replies = queue.SimpleQueue[list[bytes] | DriverFailed]()
        self._has_ended = threading.Event()
        self._has_answered = False
        self._cleanup = contextlib.ExitStack()
        self._cleanup.callback(self._remove_file)
        try:
            link.push(dex(), self._path)
            command = f"{SERVICE}CLASSPATH={self._path} app_process / {MAIN}"
            self._stream = PacketStream(self._cleanup.enter_context(link.stream(command, timeout=None)))
        except BaseException as error:
            self._cleanup.close()
            if isinstance(error, OSError) and not link.is_up():
                raise DriverCutOff("the link dropped") from None
            if isinstance(error, OSError):
                raise DriverFailed(
                    f"it could not be copied or started ({error})", not isinstance(error, TimeoutError)
                ) from None
            raise
        self._cleanup.callback(self._end)
        threading.Thread(target=self._listen, daemon=True).start()

    def ask(self, *request: object, timeout: float) -> list[bytes]:
        """Sends a request once. It raises `StepError` if the driver refuses, and must be stopped after any other."""
        with contextlib.suppress(OSError):  # its last words say more
            self._stream.send(Packet.INPUT, frame_of(request))
        try:
            reply = run_cancellably(lambda: self._replies.get(timeout=timeout), self._link.check_cancel)
        except queue.Empty:
            raise DriverFailed(f"it did not answer within {timeout:g} s") from None
        if isinstance(reply, DriverFailed):
            raise reply
        self._has_answered = True
        said = " ".join(texts_in(reply[1:2]))
        if reply[0] == b"ok":
            return reply[1:]
        raise StepError(said) if reply[0] == b"refused" else DriverFailed(f"it failed ({said.rstrip('.')})")

    def stop(self) -> None:
        self._cleanup.close()

    def _end(self) -> None:
        """Waits for the driver to exit, since the stock dump cannot run until it has."""
        with contextlib.suppress(OSError):
            self._stream.send(Packet.END_OF_INPUT)
            self._has_ended.wait(_EXIT_SECONDS if self._has_answered else 0)
        self._stream.close()

    def _remove_file(self) -> None:
        """A driver that has run has removed its own. Before Android 10, a compiled copy is made beside it."""
        if not self._has_answered:
            with contextlib.suppress(DeviceError), self._link.uninterrupted():
                self._link.read(f"rm -f {self._path} {_FOLDER}/oat/*/{self._name}.*")

    def _listen(self) -> None:
        try:
            self._read_frames()
        except DriverFailed as failure:
            self._replies.put(failure)
        except (OSError, ValueError):
            self._replies.put(DriverCutOff("the link dropped"))
        self._has_ended.set()

    def _read_frames(self) -> None:
        output, errors = bytearray(), b""
        while (packet := self._stream.receive())[0] != Packet.EXIT:
            if packet[0] == Packet.OUTPUT:
                output += packet[1]
            else:
                errors = (errors + packet[1])[-2000:]
            while len(output) >= LENGTH.size:
                end = LENGTH.size + int.from_bytes(output[: LENGTH.size])
                if not LENGTH.size < end <= MAX_FRAME_BYTES:
                    raise DriverFailed("what it said is not its protocol")
                if len(output) < end:
                    break
                self._take(fields_in(bytes(output[LENGTH.size : end])))
                del output[:end]
        last_words = errors.decode("utf-8", "replace").strip().rpartition("\n")[2][:200]
        raise DriverFailed(f"it ended ({last_words or 'without a word'})", "already registered" not in last_words)

    def _take(self, fields: list[bytes]) -> None:
        if fields[0] in REPLIES:
            self._replies.put(fields)
        else:
            self._hear(texts_in(fields))
