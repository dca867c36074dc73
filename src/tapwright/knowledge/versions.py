"""The earlier versions of a routine, in `history/NAME/` of its app's folder. They are numbered from the oldest."""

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


def versions_of(routine: Path) -> list[Version]:
    """Lists them, oldest first. A copy that lies beside the routine as `.old` is number 0."""
    kept = [Version(int(path.stem), path) for path in _folder_of(routine).glob("*.toml") if path.stem.isdecimal()]
    beside = routine.with_suffix(".old")
    return sorted([*kept, Version(0, beside)] if beside.exists() else kept)


def keep_version(routine: Path, text: str) -> Version:
    """Keeps a text as the newest version, unless a version has that very text. The caller holds the lock."""
    kept = [version for version in versions_of(routine) if version.number]
    if same := next((version for version in kept if read_text(version.path) == text), None):
        return same
    number = max((version.number for version in kept), default=0) + 1
    newest = Version(number, _folder_of(routine) / f"{number}.toml")
    write_atomically(newest.path, text)
    for version in kept[: 1 - MAX_VERSIONS]:
        version.path.unlink(missing_ok=True)
    return newest


def _folder_of(routine: Path) -> Path:
    return routine.parent.parent / "history" / routine.stem
