"""A real adb server of the phone's own, with every way of discovering other phones turned off."""

import contextlib
import os
import socket
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

import adbutils

from tapwright.devices.android import AdbServer

_PATIENCE_SECONDS = 20


@contextlib.contextmanager
def serving(address: str, home: Path) -> Iterator[int]:
    """Yields the server's port, once the phone at an address is attached to it."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    quiet = {"ADB_EMU": "0", "ADB_MDNS": "0", "ADB_USB": "0", "HOME": str(home), "TMPDIR": str(home)}
    command = [adbutils.adb_path(), "-P", str(port), "server", "nodaemon"]
    with subprocess.Popen(command, env=os.environ | quiet, stderr=subprocess.DEVNULL) as process:
        try:
            _attach(address, port)
            yield port
        finally:
            process.kill()


def _attach(address: str, port: int) -> None:
    server = AdbServer("127.0.0.1", port)
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while time.monotonic() < deadline:
        # The probe comes first, or the query would start a second server.
        with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            server.query(f"host:connect:{address}")
            if any(not phone.remedy for phone in server.attached()):
                return
        time.sleep(0.05)
    raise SystemExit("The adb server did not attach the test phone.")
