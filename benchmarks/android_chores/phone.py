"""Boots the test phone with one app, and reaches it past the agent."""

import contextlib
import json
import os
import subprocess
import tempfile
import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

_SCRIPTS = Path(__file__).parents[2] / "android" / "phone"


@dataclass(frozen=True)
class Phone:
    folder: Path
    # The app's own folder.
    data: Path
    # What Tapwright needs to reach the phone.
    environment: Mapping[str, str]

    def ask(self, command: str) -> str:
        environment = os.environ | {"FOLDER": str(self.folder)}
        return subprocess.check_output([_SCRIPTS / "ask", command], env=environment, text=True)


@contextlib.contextmanager
def booted(apk: Path) -> Iterator[Phone]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        ready, log = folder / "ready.json", folder / "log"
        environment = os.environ | {"FOLDER": name, "VIA": "driver"}
        with log.open("w") as output:
            process = subprocess.Popen([_SCRIPTS / "run", apk], env=environment, stdout=output, stderr=output)
        try:
            while not ready.exists():
                if process.poll() is not None:
                    raise RuntimeError(f"The test phone did not start:\n{log.read_text()}")
                time.sleep(0.2)
            facts = json.loads(ready.read_text())
            phone = Phone(folder, Path(facts["data"]), facts["env"])
            phone.ask("bars on")
            yield phone
        finally:
            process.terminate()
            process.wait()
