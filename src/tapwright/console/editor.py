"""Editing routines and notes as text. Only a file that loads is saved, and never over someone else's change."""

import re
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

from tapwright.errors import UsageError
from tapwright.knowledge.files import decode, read_text, write_atomically
from tapwright.knowledge.library import Library
from tapwright.knowledge.notes import load_notes
from tapwright.knowledge.routines import Routine, load_routine
from tapwright.knowledge.versions import keep_version
from tapwright.runtime.secrets import Secrets


@dataclass(frozen=True, slots=True)
class Editor:
    library: Library

    def names(self) -> list[str]:
        """Lists the routine and notes files. Broken ones are included, so that they can be mended."""
        folder = self.library.folder
        paths = [*sorted(folder.glob("*/routines/*.toml")), *sorted(folder.glob("*/notes.toml"))]
        return [path.relative_to(folder).as_posix() for path in paths]

    def read(self, name: str) -> str:
        return Secrets().scrub(read_text(self._path(name)))

    def save(self, name: str, was: str, text: str) -> None:
        with tempfile.TemporaryDirectory() as folder:
            draft = Path(folder, "draft.toml")
            write_atomically(draft, text, durable=False)
            try:
                if "/routines/" in name:
                    _check_braces(text, load_routine(draft))
                else:
                    load_notes(draft)
            except UsageError as error:
                raise UsageError(f"Not saved. {_by_line(str(error), draft, text)}") from None
        with self.library.lock():
            if self.read(name) != was:
                raise UsageError(
                    "Not saved, since the file has changed meanwhile. Copy your text, and reload the page."
                )
            path = self._path(name)
            keep_version(path, read_text(path))
            write_atomically(path, text)

    def add(self, data: bytes, source: str) -> Routine:
        """Takes in a routine that was exported, unless the same one is there."""
        text = decode(data, source)
        with tempfile.TemporaryDirectory() as folder:
            write_atomically(draft := Path(folder, "draft.toml"), text, durable=False)
            try:
                routine = load_routine(draft)
            except UsageError as error:
                raise UsageError(f"{source} is not a routine. {_by_line(str(error), draft, text)}") from None
        with self.library.lock():
            same = (own for own in self.library.routines() if own == routine)
            return next(same, None) or self.library.save(replace(routine, path=None))

    def remove(self, name: str) -> None:
        self.library.remove(self._path(name))

    def _path(self, name: str) -> Path:
        if name not in self.names():
            raise UsageError(f"There is no routine or notebook called {name!r}.")
        return self.library.folder / name


def _check_braces(text: str, routine: Routine) -> None:
    """Refuses a value's name with only one of its braces. The file would load, and type those very letters."""
    names = "|".join(routine.program.bound_names())
    for number, line in enumerate(text.splitlines(), 1) if names else ():
        if half := re.search(rf"\{{({names})\b(?!(:\w+)?\}})|(?<![{{\w])({names})\}}", line):
            raise UsageError(f"Line {number}: {half[0]} needs both of its braces, as in {{{half[1] or half[3]}}}.")


def _by_line(message: str, draft: Path, text: str) -> str:
    """Puts the line first, and a parser's own terms into plain words."""
    if "cannot be read" in message:
        place = re.search(r"at line (\d+)", message)
        number = place[1] if place else len(text.splitlines())
        is_twice = "overwrite" in message or "twice" in message
        cause = (
            "this name is given twice" if is_twice else "a quotation mark, a bracket or an = is missing or out of place"
        )
        return f"Line {number}: {cause}."
    return message.replace(f"{draft}, line", "Line").replace(str(draft), "The file")
