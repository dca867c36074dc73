"""Other people's servers on loopback, and a browser that can reach nothing else."""

import contextlib
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from tapwright.api.session import Session
from tapwright.devices.browser import Browser
from tapwright.knowledge.home import Home
from tapwright.knowledge.settings import Settings
from tapwright.language import Danger
from tests.adb import is_listening, wait_until


@contextlib.contextmanager
def server(command: Sequence[object], port: int, **options: object) -> Iterator[str]:
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(list(map(str, command)), **quiet, **options) as process:
        try:
            wait_until(lambda: is_listening(port), 60)
            yield f"http://127.0.0.1:{port}"
        finally:
            process.kill()


@contextlib.contextmanager
def phone_at(address: str, *allow: Danger) -> Iterator[Session]:
    with tempfile.TemporaryDirectory() as folder:
        browser = Browser(address, stays_local=True)
        with Session(browser, Settings(ocr=False, allow=frozenset(allow)), Home(Path(folder), Path(folder))) as phone:
            yield phone
