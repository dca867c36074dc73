"""Editing routines and notes as text. Only a file that loads is saved, and never over someone else's change."""

import contextlib
import re
import tempfile
import tomllib
from dataclasses import dataclass, replace
from pathlib import Path

from tapwright.errors import UsageError
from tapwright.knowledge.files import decode, read_text, write_atomically
from tapwright.knowledge.library import Library
from tapwright.knowledge.notes import load_notes
from tapwright.knowledge.routines import Routine, load_routine
from tapwright.knowledge.versions import keep_version, versions_of
from tapwright.runtime.secrets import Secrets

_CAUSES = {
    "overwrite|twice": "this name is given twice",
    "Unescaped": "a backslash between double quotes must be written twice",
    "Invalid value": "the entry that begins here has a text with no quotation marks round it, or a bracket is missing",
}
_USUAL_CAUSE = "in the entry that begins here, a quotation mark, a bracket, a comma or an = is missing or out of place"
_MAX_LINES_TRIED = 500


class BadFile(UsageError):
    """Its message quotes the file, so its braces are shown as they are."""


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

    def read_version(self, name: str, number: int) -> str:
        for version in versions_of(self._path(name)):
            if version.number == number:
                return Secrets().scrub(read_text(version.path))
        raise UsageError("That version is no longer kept.")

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
                raise BadFile(f"Not saved. {_by_line(str(error), draft, text)}") from None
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
                raise BadFile(f"{source} is not a routine. {_by_line(str(error), draft, text)}") from None
        with self.library.lock():
            same = (own for own in self.library.routines() if own == routine)
            return next(same, None) or self.library.save(replace(routine, path=None), text)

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
        cause = next((cause for sign, cause in _CAUSES.items() if re.search(sign, message)), _USUAL_CAUSE)
        return f"Line {_sound_lines(text) + 1}: {cause}."
    return message.replace(f"{draft}, line", "Line").replace(str(draft), "The file")


def _sound_lines(text: str) -> int:
    """Counts the lines before the entry that cannot be read. A parser may give up only much later."""
    lines = text.splitlines()[:_MAX_LINES_TRIED]
    for count in range(len(lines), 0, -1):
        with contextlib.suppress(tomllib.TOMLDecodeError):
            tomllib.loads("\n".join(lines[:count]))
            return count
    return 0
