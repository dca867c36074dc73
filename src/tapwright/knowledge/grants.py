"""What the user has allowed for good. It is kept outside `apps/`, so that no shared file can bring its own."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from tapwright.errors import UsageError
from tapwright.knowledge.files import locked, read_toml, write_atomically

VERSION = 1
FILE_NAME = "grants.toml"


@dataclass(frozen=True, slots=True)
class Grants:
    path: Path

    def is_harmless(self, app: str, control: str) -> bool:
        return control in self._read("harmless").get(app, ())

    def mark_harmless(self, app: str, control: str) -> None:
        self._add("harmless", app, [control])

    def powers_of(self, routine: str) -> list[str]:
        return self._read("routines").get(routine, [])

    def grant(self, routine: str, powers: Iterable[str]) -> None:
        self._add("routines", routine, powers)

    def _read(self, table: str) -> dict[str, list[str]]:
        entries = read_toml(self.path, VERSION).table.get(table, {}) if self.path.exists() else {}
        if not isinstance(entries, dict) or not all(isinstance(listed, list) for listed in entries.values()):
            raise UsageError(f"{self.path}: each entry under [{table}] must be a list. Mend it, or remove the file.")
        return entries

    def _add(self, table: str, key: str, texts: Iterable[str]) -> None:
        import tomlkit

        with locked(self.path.with_suffix(".lock")):
            tables = {name: self._read(name) for name in ("routines", "harmless")}
            tables[table][key] = sorted({*tables[table].get(key, ()), *texts})
            write_atomically(self.path, tomlkit.dumps({"version": VERSION, **tables}))
