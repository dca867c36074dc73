"""What is remembered about each phone: the packages of its apps, whether the driver starts, and its pairing."""

from pathlib import Path
from typing import Any

import tomlkit

from tapwright.errors import UsageError
from tapwright.knowledge.files import locked, read_toml, write_atomically
from tapwright.language import words

VERSION = 1


class PhoneMemory:
    def __init__(self, path: Path, phone: str) -> None:
        self._path = path
        self._phone = phone

    def package_of(self, label: str) -> str | None:
        package = self._section(self._load(), "apps").get(words.fold(label))
        return str(package) if package else None

    def remember_app(self, label: str, package: str) -> None:
        self._remember("apps", words.fold(label), package)

    def failed_driver(self) -> str:
        """Names the build of the driver that would not run on it, if there is one."""
        return str(self._section(self._load(), "driver").get("failed", ""))

    def remember_failed_driver(self, build: str) -> None:
        if build != self.failed_driver():
            self._remember("driver", "failed", build)

    def working_driver(self) -> str:
        """Names the build of the driver that has started on it, if there is one."""
        return str(self._section(self._load(), "driver").get("started", ""))

    def remember_working_driver(self, build: str) -> None:
        if build != self.working_driver():
            self._remember("driver", "started", build)

    def pairing_secret(self) -> str:
        return str(self._section(self._load(), "companion").get("secret", ""))

    def remember_pairing(self, secret: str) -> None:
        self._remember("companion", "secret", secret)

    def _remember(self, section: str, key: str, value: object) -> None:
        if self._section(self._load(), section).get(key) == value:
            return
        with locked(self._path.with_suffix(".lock")):
            stored = self._load()
            self._section(stored, section)[key] = value
            write_atomically(self._path, tomlkit.dumps({"version": VERSION, **stored}))

    def _load(self) -> dict[str, Any]:
        return read_toml(self._path, VERSION).table if self._path.exists() else {}

    def _section(self, stored: dict[str, Any], section: str) -> dict[str, Any]:
        for name in "phones", self._phone, section:
            stored = stored.setdefault(name, {})
            if not isinstance(stored, dict):
                raise UsageError(f"In {self._path}, {name!r} must be a table. Mend it, or remove the file.")
        return stored
