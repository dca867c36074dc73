"""Seeds an app's database, reads it, and works out what a chore should do to it."""

import contextlib
import sqlite3
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from benchmarks.android_chores.apps import App, Chore
from benchmarks.chores.chore import Effect, Fact
from benchmarks.chores.database import opened


def seed(data: Path, app: App) -> None:
    with opened(data / app.database) as database:
        database.executescript(app.seed)


def settled_state(data: Path, app: App) -> list[Fact]:
    """The records once they have stopped changing, since an app may write on another thread."""
    earlier = None
    while (facts := state(data, app)) != earlier:
        earlier = facts
        time.sleep(0.4)
    return facts


def state(data: Path, app: App) -> list[Fact]:
    with opened(data / app.database) as database:
        facts = _records(database, app)
    for file, query in app.untouched.items():
        with opened(data / file) as database:
            facts += database.execute(query)
    return facts


def effect_of(data: Path, app: App, chore: Chore, values: Sequence[str]) -> Effect | None:
    """None if the chore's row is gone, or there is nothing left to do."""
    with opened(data / app.database) as database, contextlib.closing(sqlite3.connect(":memory:")) as copy:
        database.backup(copy)
        if chore.answers:
            answers = {name: str(answer) for name, answer in copy.execute(chore.answers)}
            answer = answers.get(values[0])
            return None if answer is None else Effect(answer=answer, decoys=sorted({*answers.values()} - {answer}))
        before = Counter(_records(copy, app))
        copy.execute(chore.change, values)
        after = Counter(_records(copy, app))
    if after == before:
        return None
    return Effect(come=list((after - before).elements()), go=list((before - after).elements()))


def _records(database: sqlite3.Connection, app: App) -> list[Fact]:
    return [row for query in app.records for row in database.execute(query)]
