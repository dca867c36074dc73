"""All that has been learned: a folder for each app, with its notes and a file for each routine."""

import logging
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from itertools import chain, count
from pathlib import Path
from typing import TypeVar

from tapwright.errors import UsageError
from tapwright.knowledge import grants
from tapwright.knowledge.files import cannot_write, locked, read_text, write_atomically
from tapwright.knowledge.grants import Grants
from tapwright.knowledge.maps import AppMap, load_map
from tapwright.knowledge.notes import Note, Notebook, add_notes, load_notes
from tapwright.knowledge.routines import Routine, Summary, load_routine, load_summary, with_phrases, with_repair
from tapwright.knowledge.versions import keep_version, last_version, versions_of
from tapwright.language import Step, words
from tapwright.language.templates import SLOT

_T = TypeVar("_T")


class Library:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.grants = Grants(folder.with_name(grants.FILE_NAME))
        self.problems: list[str] = []
        """Why each file that was passed over could not be read."""

    def routines(self, app: str | None = None) -> list[Routine]:
        return self.load(self.summaries(app))

    def summaries(self, app: str | None = None) -> list[Summary]:
        found = (summary for _, summary in self._each(self.folder.glob("*/routines/*.toml"), load_summary))
        return [summary for summary in found if app is None or is_called(app, summary.app, summary.package)]

    def load(self, summaries: Iterable[Summary]) -> list[Routine]:
        return [routine for summary in summaries for _, routine in self._each([summary.path], load_routine)]

    def notebooks(self, app: str | None = None) -> list[Notebook]:
        loaded = self._each(self.folder.glob("*/notes.toml"), load_notes)
        books = [book if book.app or book.package else replace(book, app=path.parent.name) for path, book in loaded]
        return [book for book in books if app is None or is_called(app, book.app, book.package)]

    def lock(self) -> AbstractContextManager[object]:
        """Returns the lock to hold while reading and then changing anything, since two runs may learn at once."""
        return locked(self.folder / ".lock")

    def add_notes(self, app: str, package: str, notes: list[Note]) -> None:
        if notes:
            with self.lock():
                add_notes(self._folder_for(app, package) / "notes.toml", app, package, notes)

    def removed(self) -> list[Routine]:
        """Lists the routines that are left only as versions, each as it last was."""
        kept = (folder for folder in sorted(self.folder.glob("*/history/*/")) if not folder.suffix)
        paths = (folder.parent.with_name("routines") / f"{folder.name}.toml" for folder in kept)
        lasts = {last.path: path for path in paths if not path.exists() and (last := last_version(path))}
        return [replace(routine, path=lasts[version]) for version, routine in self._each(lasts, load_routine)]

    def save(self, routine: Routine, text: str = "") -> Routine:
        """Writes a routine to its file, and keeps what the file held as a version. The caller holds the lock.

        `text` is the routine as somebody wrote it, with their comments.
        """
        path = routine.path
        if path is None:
            folder = self._folder_for(routine.app, routine.package) / "routines"
            stem = slug(SLOT.sub("", routine.phrases[0]))
            names = (folder / (f"{stem}-{number}.toml" if number > 1 else f"{stem}.toml") for number in count(1))
            # A removed routine keeps its name, so that a new one gets neither its record nor its grants.
            path = next(name for name in names if not (name.exists() or versions_of(name)))
        _overwrite(path, text or str(routine))
        return replace(routine, path=path)

    def restore(self, path: Path, number: int) -> None:
        """Makes an earlier version the routine. What it replaces becomes a version too."""
        with self.lock():
            versions = {version.number: version for version in versions_of(path)}
            if number not in versions:
                known = ", ".join(map(str, versions)) or "none"
                raise UsageError(f"{path.stem} has no version {number}. Its earlier versions are: {known}.")
            load_routine(versions[number].path)
            _overwrite(path, read_text(versions[number].path))

    def map_of(self, routine: Routine) -> AppMap:
        return self._map_in(routine.path.parent.parent) if routine.path else AppMap()

    def map_for(self, package: str) -> AppMap:
        return self._map_in(folder) if (folder := self._folder_of(package)) else AppMap()

    def extend_map(self, package: str, extend: Callable[[AppMap], AppMap]) -> None:
        """Adds to an app's map. There is none for an app that has been neither shown nor explored."""
        if (folder := self._folder_of(package)) is None:
            return
        with self.lock():
            path = folder / "map.toml"
            old = load_map(path) if path.exists() else AppMap()
            if (new := extend(old)) != old:
                write_atomically(path, str(new), durable=False)

    def remove(self, path: Path) -> Path:
        """Removes a file, and returns where it is kept as a version in case it is wanted back."""
        try:
            with self.lock():
                kept = keep_version(path, read_text(path))
                kept.path.touch()  # it may be an old version with the same text
                path.unlink()
                return kept.path
        except OSError as error:
            raise cannot_write(path, error) from None

    def repair(self, routine: Routine, old: Step, new: Step) -> None:
        """Puts a new step in an old one's place in the file, and keeps the old one as the next to try."""
        assert routine.path
        with self.lock():
            _overwrite(routine.path, with_repair(routine.path, old, new))

    def add_phrases(self, routine: Routine, phrases: Sequence[str]) -> None:
        """Adds wordings to a routine's file. That changes no step, so no version is kept."""
        assert routine.path
        with self.lock():
            write_atomically(routine.path, with_phrases(routine.path, phrases))

    def _map_in(self, folder: Path) -> AppMap:
        return next((found for _, found in self._each(folder.glob("map.toml"), load_map)), AppMap())

    def _folder_for(self, app: str, package: str) -> Path:
        if folder := self._folder_of(package):
            return folder
        folder = self.folder / slug(app or package)
        return self.folder / slug(package) if package and self._package_in(folder) else folder

    def _folder_of(self, package: str) -> Path | None:
        folders = sorted(self.folder.glob("*/"))
        return next((folder for folder in folders if package and self._package_in(folder) == package), None)

    def _package_in(self, folder: Path) -> str:
        routines = (summary.package for _, summary in self._each(folder.glob("routines/*.toml"), load_summary))
        notes = (book.package for _, book in self._each(folder.glob("notes.toml"), load_notes))
        return next(filter(None, chain(routines, notes)), "")

    def _each(self, paths: Iterable[Path], load: Callable[[Path], _T]) -> Iterator[tuple[Path, _T]]:
        for path in sorted(paths):
            try:
                yield path, load(path)
            except UsageError as error:
                if str(error) not in self.problems:
                    self.problems.append(str(error))
                    logging.getLogger("tapwright").warning("Passed over: %s", error)


def _overwrite(path: Path, text: str) -> None:
    if path.exists() and (old := read_text(path)) != text:
        keep_version(path, old)
    write_atomically(path, text)


def is_called(name: str, app: str, package: str) -> bool:
    squashed = "".join(words.split(name))
    if name == package or words.fold(name) == words.fold(app):
        return True
    has_no_label = app in ("", package)
    return has_no_label and squashed in package.lower().split(".")


def slug(text: str) -> str:
    """Returns a name that is safe on every file system."""
    name = "-".join(re.findall(r"[^\W_]+", words.fold(text)))[:60].strip("-") or "unnamed"
    return f"{name}-" if re.fullmatch(r"con|prn|aux|nul|com\d|lpt\d", name) else name
