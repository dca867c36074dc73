"""What the console keeps from one start to the next."""

import logging
import threading
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any

import tomlkit

from tapwright.errors import StorageError
from tapwright.knowledge.files import read_toml, write_atomically
from tapwright.knowledge.settings import Settings
from tapwright.knowledge.trace import Event

VERSION = 1
_REFUSALS_KEPT = 20


class Memory:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock = threading.RLock()
        self._table = read_toml(path, VERSION).table if path.exists() else {}

    def with_phone(self, settings: Settings) -> Settings:
        """Puts the phone or the website that was last chosen into the settings."""
        phone = self._entry("phone")
        profile = settings.profile or phone.get("profile") or None
        return replace(settings, device=phone.get("device", settings.device), profile=profile)

    def keep_phone(self, settings: Settings) -> None:
        self.keep("phone", {"device": settings.device, "profile": settings.profile or ""})

    @property
    def review(self) -> Event:
        return self._entry("review")

    @property
    def refusals(self) -> list[Event]:
        """The requests that were not started, and so have no trace."""
        return list(self._table.get("refusals", ()))

    def add_refusal(self, task: str, reason: str) -> None:
        refusal = {"task": task, "time": datetime.now().astimezone().isoformat(), "reason": reason}
        with self._lock:
            self.keep("refusals", [*self.refusals, refusal][-_REFUSALS_KEPT:])

    def keep(self, name: str, value: Any) -> None:
        with self._lock:
            self._table[name] = value
            try:
                write_atomically(self._path, tomlkit.dumps({"version": VERSION, **self._table}))
            except StorageError as error:
                logging.getLogger("tapwright").warning("The console will not remember this. %s", error)

    def _entry(self, name: str) -> Event:
        return entry if isinstance(entry := self._table.get(name), dict) else {}
