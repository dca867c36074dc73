"""One owner at a time for each phone, across processes. The system lets go for one that is killed."""

import contextlib
import getpass
import hashlib
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

from filelock import FileLock, Timeout

from tapwright.errors import PhoneInUse
from tapwright.knowledge.files import cannot_write
from tapwright.knowledge.home import Home

TIMEOUT = 10.0


class Ownership:
    def __init__(self, name: str = "", lock: Path | None = None) -> None:
        """Takes the phone's lock file. With none, the phone is one that nobody else can reach."""
        self._name = name
        self._lock = lock and FileLock(lock)

    @classmethod
    def of(cls, name: str, home: Home) -> "Ownership":
        if name == "practice":
            return cls(name, home.practice.with_suffix(".lock"))
        # Not under the home, since two programs with homes of their own still share their phones.
        digest = hashlib.sha256(name.encode("utf-8", "replace")).hexdigest()[:16]
        return cls(name, Path(_common_folder(), f"tapwright-{_user()}", f"{digest}.lock"))

    @contextlib.contextmanager
    def held(self, timeout: float = TIMEOUT) -> Iterator[None]:
        """Holds the phone's lock, or raises `PhoneInUse` after the timeout.

        The thread that holds it may take it again.
        """
        with contextlib.ExitStack() as stack:
            if self._lock:
                try:
                    Path(self._lock.lock_file).parent.mkdir(parents=True, exist_ok=True, mode=0o700)
                    stack.enter_context(self._lock.acquire(timeout))
                except Timeout:
                    raise PhoneInUse(f"Another Tapwright is using {self._name}. Wait for it, or stop it.") from None
                except OSError as error:
                    raise cannot_write(Path(self._lock.lock_file), error) from None
            yield


def _common_folder() -> str:
    """Gives a folder that all of a user's processes agree on. MCP clients do not pass TMPDIR on."""
    return "/tmp" if os.name == "posix" and os.access("/tmp", os.W_OK) else tempfile.gettempdir()


def _user() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # as in a container with a bare user id
        return "user"
