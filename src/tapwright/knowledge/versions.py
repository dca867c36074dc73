"""The earlier versions of a routine or a notebook, in `history/NAME/` of its app's folder, numbered from the oldest."""

from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from tapwright.knowledge.files import read_text, write_atomically

MAX_VERSIONS = 20


class Version(NamedTuple):
    number: int
    path: Path

    @property
    def saved_at(self) -> datetime:
        return datetime.fromtimestamp(self.path.stat().st_mtime)


def versions_of(file: Path) -> list[Version]:
    """Lists a file's versions, oldest first."""
    return sorted(Version(int(path.stem), path) for path in _folder_of(file).glob("*.toml") if path.stem.isdecimal())


def last_version(file: Path) -> Version | None:
    return max(versions_of(file), key=lambda version: (version.saved_at, version.number), default=None)


def keep_version(file: Path, text: str) -> Version:
    """Keeps a text as the newest version, unless a version has that very text. The caller holds the lock."""
    kept = versions_of(file)
    if same := next((version for version in kept if read_text(version.path) == text), None):
        return same
    number = max((version.number for version in kept), default=0) + 1
    newest = Version(number, _folder_of(file) / f"{number}.toml")
    write_atomically(newest.path, text)
    for version in kept[: 1 - MAX_VERSIONS]:
        version.path.unlink(missing_ok=True)
    return newest


def _folder_of(file: Path) -> Path:
    if file.parent.name == "routines":
        return file.parent.parent / "history" / file.stem
    return file.parent / "history" / file.name  # with its suffix, since a routine may be called "notes"
