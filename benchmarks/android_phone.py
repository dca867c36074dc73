"""Boots the Android test phone with one app, and reaches it past the agent."""

import contextlib
import json
import os
import shutil
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

SCRIPTS = Path(__file__).parents[1] / "android" / "phone"
BUILT = Path(__file__).parents[1] / "build" / "phone"


@dataclass(frozen=True)
class Phone:
    ready: dict[str, Any]
    """What its ready.json holds."""

    @property
    def data(self) -> Path:
        """The app's own folder."""
        return Path(self.ready["data"])

    @property
    def environment(self) -> dict[str, str]:
        """What Tapwright needs to reach it."""
        return self.ready["env"]

    def ask(self, command: str) -> str:
        return self.ask_for_bytes(command).decode()

    def ask_for_bytes(self, command: str) -> bytes:
        with socket.create_connection(("127.0.0.1", self.ready["port"]), 60) as console:
            console.sendall(f"{command}\n".encode())
            with console.makefile("rb") as reply:
                heading, _, answer = reply.read().partition(b"\n")
        if heading != b"ok":
            raise RuntimeError(f"{command}: {answer.decode()}")
        return answer


@contextlib.contextmanager
def booted(apk: Path, coverage: Path | None = None) -> Iterator[Phone]:
    """With `coverage`, JaCoCo's record of the run is kept in that file."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        ready, log = folder / "ready.json", folder / "log"
        environment = os.environ | {"FOLDER": name, "VIA": "driver", "COVERAGE": "1" if coverage else ""}
        with log.open("w") as output:
            process = subprocess.Popen([SCRIPTS / "run", apk], env=environment, stdout=output, stderr=output)
        try:
            while not ready.exists():
                if process.poll() is not None:
                    raise RuntimeError(f"The test phone did not start:\n{log.read_text()}")
                time.sleep(0.2)
            yield (phone := Phone(json.loads(ready.read_text())))
            if coverage:  # which is written as the JVM exits
                phone.ask("quit")
                process.wait(30)
                shutil.copy(folder / "storage" / "jacoco.exec", coverage)
        finally:
            process.terminate()
            process.wait()
