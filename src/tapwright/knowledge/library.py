"""All that has been learned: a folder for each app, with its notes and a file for each routine."""

import logging
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import TypeVar

from tapwright.errors import UsageError
from tapwright.knowledge.files import cannot_write, locked, read_text, write_atomically
from tapwright.knowledge.notes import Note, Notebook, add_notes, load_notes
from tapwright.knowledge.routines import Routine, load_routine, with_repair
from tapwright.language import Step, words
from tapwright.language.templates import SLOT

_T = TypeVar("_T")


class Library:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.problems: list[str] = []
        """Why each file that was passed over could not be read."""

    def routines(self, app: str | None = None) -> list[Routine]:
        loaded = self._each(self.folder.glob("*/routines/*.toml"), load_routine)
        return [routine for _, routine in loaded if app is None or is_called(app, routine.app, routine.package)]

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

    def save(self, routine: Routine) -> Routine:
        """Writes a routine to its file, and keeps what the file held before beside it. The caller holds the lock."""
        path = routine.path
        if path is None:
            folder = self._folder_for(routine.app, routine.package) / "routines"
            stem = slug(SLOT.sub("", routine.phrases[0]))
            names = (folder / (f"{stem}-{number}.toml" if number > 1 else f"{stem}.toml") for number in count(1))
            path = next(name for name in names if not name.exists())
        elif path.exists():
            write_atomically(path.with_suffix(".old"), read_text(path))
        write_atomically(path, str(routine))
        return replace(routine, path=path)

    def remove(self, path: Path) -> Path:
        """Sets a file aside, and returns where it is kept in case it is wanted back."""
        try:
            with self.lock():
                return path.replace(path.with_suffix(".old"))
        except OSError as error:
            raise cannot_write(path, error) from None

    def repair(self, routine: Routine, old: Step, new: Step) -> None:
        """Puts a new step in an old one's place in the file, and keeps the old one as the next to try."""
        assert routine.path
        with self.lock():
            write_atomically(routine.path, with_repair(routine.path, old, new))

    def _folder_for(self, app: str, package: str) -> Path:
        known = [(path.parent, book.package) for path, book in self._each(self.folder.glob("*/notes.toml"), load_notes)]
        known += [(routine.path.parent.parent, routine.package) for routine in self.routines() if routine.path]
        if folder := next((folder for folder, own in known if package and own == package), None):
            return folder
        folder = self.folder / slug(app or package)
        is_anothers = any(place == folder and own and package and own != package for place, own in known)
        return self.folder / slug(package) if is_anothers else folder

    def _each(self, paths: Iterable[Path], load: Callable[[Path], _T]) -> Iterator[tuple[Path, _T]]:
        for path in sorted(paths):
            try:
                yield path, load(path)
            except UsageError as error:
                if str(error) not in self.problems:
                    self.problems.append(str(error))
                    logging.getLogger("tapwright").warning("Passed over: %s", error)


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
