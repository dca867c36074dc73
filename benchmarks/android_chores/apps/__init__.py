"""Reads the apps and their chores from the TOML files in this folder."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

REPEATS = 3


@dataclass(frozen=True, kw_only=True)
class Chore:
    """One task. Each set of values fills the sentence's braces, and ?1, ?2 and so on in its SQL."""

    name: str
    kind: str
    sentence: str
    lesson: Sequence[str]
    repeats: Sequence[Sequence[str]]
    # The lesson as written steps. Without them, it is shown by doing.
    steps: str = ""
    # The lesson as a finger does it, in the pixels of the picture. finger.py has the forms.
    touches: str = ""
    # The statement that has the chore's effect. It is only ever run on a copy of the database.
    change: str = ""
    # For a look-up: a query that gives each row's name, and the answer for it.
    answers: str = ""
    allow: Sequence[str] = ()

    def __post_init__(self) -> None:
        if len(self.repeats) != REPEATS or bool(self.change) == bool(self.answers):
            raise ValueError(f"{self.name!r} needs {REPEATS} repeats, and either `change` or `answers`.")


@dataclass(frozen=True, kw_only=True)
class App:
    name: str
    package: str
    # Whose it is: the repository on GitHub, and the APK's path there.
    repository: str
    commit: str
    apk: str
    # Within the app's folder.
    database: str
    # Queries for everything that the user has stored, without the ids and times that the app makes up.
    records: Sequence[str]
    # A script that replaces those records, before each chore.
    seed: str
    chores: Sequence[Chore]
    # Its other databases, which no chore should change, each with a query for its records.
    untouched: Mapping[str, str] = field(default_factory=dict)
    # Apps that were first tried together are totalled together.
    group: str = "android-0"
    # Commands for the test phone, which get past what the app asks once.
    set_up: Sequence[str] = ()


def load_apps(folder: Path = Path(__file__).parent) -> list[App]:
    apps = []
    for file in sorted(folder.glob("*.toml")):
        fields = tomllib.loads(file.read_text(encoding="utf-8"))
        chores = [Chore(**chore) for chore in fields.pop("chores")]
        apps.append(App(name=file.stem, chores=chores, **fields))
    return apps
