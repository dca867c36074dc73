"""Notes on what an app's controls do, and their file."""

import re
import zlib
from collections.abc import Iterable
from dataclasses import asdict, dataclass, fields, replace
from pathlib import Path

import tomlkit

from tapwright.errors import UsageError
from tapwright.knowledge.files import read_text, read_toml, write_atomically
from tapwright.language import quote, words
from tapwright.screen import Element, Screen
from tapwright.screen.pages import page_name

VERSION = 1

_RANKS = {"observation": 0, "import": 1, "model": 2}


@dataclass(frozen=True, slots=True)
class Note:
    """What one control does. It names its element by words alone, so that it holds on a screen of any size."""

    page: str = ""
    label: str = ""
    id: str = ""
    appagent_id: str = ""
    action: str = "tap"
    text: str = ""
    leads_to: str = ""
    useless_for: tuple[str, ...] = ()
    """The goals that it did not help with, on this page."""
    by: str = ""
    seal: str = ""
    """A checksum of the text as it was learned. Any other text is a person's."""

    @classmethod
    def on(cls, screen: Screen, element: Element, action: str) -> "Note":
        label = "" if element.has_inferred_label and element.id else element.title
        return cls(page_name(screen), label, "" if label else element.id, action=action)

    @property
    def key(self) -> tuple[str, ...]:
        return _plain(self.page), _plain(self.label), self.id, self.appagent_id, self.action

    @property
    def is_a_persons(self) -> bool:
        return bool(self.text) and self.seal != _seal(self.text)

    def describes(self, element: Element, page: str) -> bool:
        is_named = bool(self.label) and any(_plain(name) == _plain(self.label) for name in element.names)
        has_same_id = bool(self.id) and self.id == element.id
        return _plain(self.page) in ("", _plain(page)) and (is_named or has_same_id)

    def refined_by(self, newer: "Note") -> "Note":
        is_better = newer.text and not self.is_a_persons and _RANKS.get(newer.by, 0) >= _RANKS.get(self.by, 0)
        told = replace(self, text=newer.text, by=newer.by, seal=_seal(newer.text)) if is_better else self
        useless = dict.fromkeys((*self.useless_for, *newer.useless_for))
        return replace(told, leads_to=newer.leads_to or self.leads_to, useless_for=tuple(useless)[-10:])

    def __str__(self) -> str:
        arrow = f" -> {quote(self.leads_to)}" if self.leads_to else ""
        return f"{self.action} {quote(self.label or self.id or self.appagent_id)}{arrow}: {self.text}"


@dataclass(frozen=True, slots=True)
class Notebook:
    app: str
    package: str
    notes: tuple[Note, ...]


def load_notes(path: Path) -> Notebook:
    table = read_toml(path, VERSION).table
    known = {part.name for part in fields(Note)}
    entries = table.get("note", [])
    notes = []
    starts = [number for number, line in enumerate(read_text(path).split("\n"), 1) if line.strip() == "[[note]]"]
    for index, entry in enumerate(entries if isinstance(entries, list) else [None]):
        if not isinstance(entry, dict) or any(
            isinstance(entry[key], list) != (key == "useless_for") for key in known & set(entry)
        ):
            line = starts[index] if index < len(starts) else 1
            raise UsageError(f"{path}, line {line}: each [[note]] holds texts in quotes, and a list in `useless_for`.")
        plain = {key: str(entry[key]) for key in known & set(entry) if key != "useless_for"}
        notes.append(Note(**plain, useless_for=tuple(map(str, entry.get("useless_for", ())))))
    return Notebook(str(table.get("app", "")), str(table.get("package", "")), tuple(notes))


def add_notes(path: Path, app: str, package: str, notes: Iterable[Note]) -> None:
    """Merges notes into a file. It changes only the values that it must, so a person's comments and layout stay."""
    old = list(load_notes(path).notes) if path.exists() else []
    document = tomlkit.parse(read_toml(path, VERSION).text if path.exists() else f"version = {VERSION}\n")
    for key, value in ("app", app), ("package", package):
        if value and not document.get(key):
            document[key] = value
    tables = document.setdefault("note", tomlkit.aot())
    places = {note.key: index for index, note in enumerate(old)}
    for note in notes:
        if note.key not in places:
            places[note.key] = len(old)
            old.append(Note())
            tables.append(tomlkit.table())
        index = places[note.key]
        was = old[index]
        is_new = was == Note()
        base = replace(note, text="", by="") if is_new else was
        old[index] = base.refined_by(note)
        for key, value in asdict(old[index]).items():
            if value != getattr(was, key) or (key == "action" and is_new):
                tables[index][key] = value
    write_atomically(path, tomlkit.dumps(document))


def _plain(text: str) -> str:
    """Folds a label and drops a count from its end, as on "Cart 2"."""
    return re.sub(r"[\s(]*\d+\)?$", "", words.fold(text)) or words.fold(text)


def _seal(text: str) -> str:
    return f"{zlib.crc32(text.encode('utf-8', 'replace')):08x}"
