"""Editing routines and notes as text. Only a file that loads is saved, and never over someone else's change."""

import tempfile
from dataclasses import dataclass
from pathlib import Path

from tapwright.errors import UsageError
from tapwright.knowledge.files import read_text, write_atomically
from tapwright.knowledge.library import Library
from tapwright.knowledge.notes import load_notes
from tapwright.knowledge.routines import load_routine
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
            load = load_routine if "/routines/" in name else load_notes
            try:
                load(draft)
            except UsageError as error:
                raise UsageError(f"Not saved. {str(error).replace(str(draft), name)}") from None
        with self.library.lock():
            if self.read(name) != was:
                raise UsageError(f"Not saved, since {name} has changed meanwhile. Copy your text, and reload the page.")
            path = self._path(name)
            if "/routines/" in name:
                keep_version(path, read_text(path))
            else:
                write_atomically(path.with_suffix(".old"), read_text(path))
            write_atomically(path, text)

    def remove(self, name: str) -> None:
        self.library.remove(self._path(name))

    def _path(self, name: str) -> Path:
        if name not in self.names():
            raise UsageError(f"There is no routine or notebook called {name!r}.")
        return self.library.folder / name
