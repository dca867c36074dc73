"""The adb server on this computer, and the phones that it knows.

adbutils only finds adb and starts its server. Its client would cost each command a quarter of a second to import, and
each request a 10 ms sleep as it closes. It also sends a request with one `send`, which may deliver only a part of it.
"""

import os
import re
import shutil
import socket
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass

from tapwright.errors import PhoneNotReady, UsageError
from tapwright.remedies import Remedy

_REMEDIES = {
    "unauthorized": 'Unlock the phone and accept "Allow USB debugging?". If it does not ask, plug it in again.',
    "offline": "Plug it in again or run `{adb} reconnect offline`. Over Wi-Fi, run `{adb} connect` again.",
    "no permissions": "Give your user access to USB: on Debian and Ubuntu, install android-sdk-platform-tools-common.",
    "authorizing": "Wait a moment, then try again.",
    "connecting": "Wait a moment, then try again.",
}
NO_PHONE = (
    "No phone is attached. Turn on USB debugging in the phone's Developer options and plug it in. On a Samsung, turn "
    f"off Auto Blocker first, and on Windows you may need the maker's USB driver. {Remedy.PRACTICE}"
)


@dataclass(frozen=True, slots=True)
class Attached:
    serial: str
    state: str

    @property
    def remedy(self) -> str:
        """What to do to make the phone ready. It is empty for one that is."""
        if self.state == "device":
            return ""
        return _REMEDIES.get(self.state, "Restart the phone into Android.").format(adb=adb_command())

    def __str__(self) -> str:
        return f"{self.serial} is {self.state}. {self.remedy}" if self.remedy else f"{self.serial} is ready."


@dataclass(frozen=True, slots=True)
class AdbServer:
    host: str = "127.0.0.1"
    port: int = 5037

    @classmethod
    def from_environment(cls, environment: Mapping[str, str] = os.environ) -> "AdbServer":
        host = environment.get("ANDROID_ADB_SERVER_ADDRESS") or environment.get("ANDROID_ADB_SERVER_HOST")
        port = environment.get("ANDROID_ADB_SERVER_PORT")
        if named := re.fullmatch(r"tcp:(?:(.+):)?(\w+)", environment.get("ADB_SERVER_SOCKET", "")):
            host, port = named[1], named[2]
        if port and not (port.isdecimal() and 0 < int(port) < 2**16):
            raise UsageError(f"The adb server's port is set to {port!r}. Set ANDROID_ADB_SERVER_PORT to a port number.")
        return cls(host or "127.0.0.1", int(port or 5037))

    def request(self, service: str, timeout: float = 10) -> socket.socket:
        """Returns a connection on which the server has accepted the service. Starts the server if none answers."""
        try:
            connection = socket.create_connection((self.host, self.port), timeout)
        except OSError:
            connection = self._start(timeout)
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or a body waits 40 ms behind its headers
        ask(connection, service)
        return connection

    def query(self, service: str) -> str:
        with self.request(service) as connection:
            return _read_block(connection)

    def attached(self) -> list[Attached]:
        try:
            rows = [line.split("\t", 1) for line in self.query("host:devices").splitlines() if "\t" in line]
        except (OSError, ValueError) as error:
            raise PhoneNotReady(
                f"What answers at {self.host}:{self.port} is not a working adb server: {error}"
            ) from None
        return [Attached(serial, re.split(r" \(|;", state)[0]) for serial, state in rows]

    def choose(self, serial: str | None) -> str:
        """Returns the serial of the phone that is named, or else of the only one attached.

        Raises if it is not ready.
        """
        attached = self.attached()
        chosen = [phone for phone in attached if serial in (None, phone.serial)]
        if len(chosen) == 1 and not chosen[0].remedy:
            return chosen[0].serial
        listed = "".join(f"\n  {phone}" for phone in attached)
        if len(chosen) == 1:
            raise UsageError(f"The phone {chosen[0]}")
        if chosen:
            raise UsageError(f"{len(chosen)} phones are attached. {Remedy.PHONE} They are:{listed}")
        if serial is None:
            raise UsageError(NO_PHONE)
        if serial.lower().startswith("prac"):
            hint = str(Remedy.PRACTICE)
        elif attached:
            hint = f"These are:{listed}"
        else:
            hint = f"Plug it in, or run `{adb_command()} connect HOST:PORT` for one on Wi-Fi."
        raise UsageError(f"No phone with the serial {serial!r} is attached. {hint}")

    def _start(self, timeout: float) -> socket.socket:
        import adbutils

        try:
            adbutils.AdbClient(self.host, self.port).make_connection(timeout).close()
            return socket.create_connection((self.host, self.port), timeout)
        except (adbutils.AdbError, OSError, subprocess.SubprocessError) as error:
            raise PhoneNotReady(
                f"No adb server answers at {self.host}:{self.port}, and none could be started ({error}). "
                "Install Android's platform-tools, then run `adb start-server`."
            ) from None


def adb_command() -> str:
    """Gives what the user must type to run adb. The one that comes with the install is not on their path."""
    if shutil.which("adb"):
        return "adb"
    import adbutils

    try:
        return str(adbutils.adb_path())
    except adbutils.AdbError:
        return "adb"


def ask(connection: socket.socket, service: str) -> None:
    """Requests a service on a connection. Raises OSError, and closes the connection, if it is refused."""
    request = service.encode("utf-8", "replace")
    try:
        connection.sendall(b"%04x%s" % (len(request), request))
        if (status := _read(connection, 4)) != b"OKAY":
            raise ConnectionError(_read_block(connection) if status == b"FAIL" else f"it said {status!r}")
    except (OSError, ValueError) as error:
        connection.close()
        raise ConnectionError(str(error)) from None


def _read_block(connection: socket.socket) -> str:
    return _read(connection, int(_read(connection, 4), 16)).decode("utf-8", "replace")


def _read(connection: socket.socket, length: int) -> bytes:
    data = b""
    while len(data) < length and (chunk := connection.recv(length - len(data))):
        data += chunk
    return data
