"""What has been done for each row of each table. It is kept apart from the traces, and is never pruned unasked."""

import contextlib
import sqlite3
from collections.abc import Iterable, Iterator
from dataclasses import astuple, dataclass
from enum import StrEnum
from pathlib import Path

from filelock import FileLock, Timeout

from tapwright.errors import StorageError, UsageError
from tapwright.knowledge.files import cannot_write, check_version

VERSION = 1

_BUSY_SECONDS = 60
_SCHEMA = f"""
CREATE TABLE IF NOT EXISTS entries (
    account TEXT NOT NULL,
    job TEXT NOT NULL,
    key TEXT NOT NULL,
    copy INTEGER NOT NULL,
    likeness TEXT NOT NULL,
    record TEXT NOT NULL,
    subject TEXT NOT NULL,
    batch TEXT NOT NULL,
    state TEXT NOT NULL,
    time REAL NOT NULL,
    twins INTEGER,
    answer TEXT,
    PRIMARY KEY (account, job, key, copy)
) WITHOUT ROWID;
PRAGMA user_version = {VERSION};
"""
_COLUMNS = "key, copy, likeness, record, subject, batch, state, time, twins, answer"


class State(StrEnum):
    WAITING = "waiting"
    """The app has kept nothing of the row."""
    BEGUN = "begun"
    """Values were entered, and nothing was committed. An app may keep a draft by itself."""
    PARTLY_SENT = "partly sent"
    SENT = "sent"
    """Its last commit was on its way, and there is no sure answer."""
    ACCEPTED = "accepted"
    """The app took its last commit with no complaint, and its record was not found."""
    READ = "read"
    """It is done, and changed nothing."""
    DONE = "done"

    @property
    def may_be_done(self) -> bool:
        return self not in (State.WAITING, State.BEGUN, State.READ)


@dataclass(slots=True)
class Entry:
    """One row. Its values are kept only as digests."""

    key: str
    copy: int = 1
    """Tells identical rows apart."""
    likeness: str = ""
    """The same for rows that differ only as a spreadsheet may change them."""
    record: str = ""
    """The same for rows that the app's list cannot tell apart, which are called twins."""
    subject: str = ""
    """The same for rows that set the values of one record, so that a later one undoes an earlier."""
    batch: str = ""
    """The run that last had it in its table."""
    state: State = State.WAITING
    time: float = 0.0
    """When its state was set, in seconds since 1970."""
    twins: int | None = 0
    """How many records like its own the app held before it was sent. None if that is not known."""
    answer: str | None = None


class Ledger:
    """The entries of one job. Each change is on the disk by the time that its call returns."""

    def __init__(self, database: sqlite3.Connection, path: Path, account: str, job: str) -> None:
        self._database, self._path, self._job = database, path, (account, job)

    @classmethod
    @contextlib.contextmanager
    def of(cls, path: Path, account: str, job: str) -> Iterator["Ledger"]:
        """Holds a job for this process alone. The system lets go for one that is killed."""
        with contextlib.ExitStack() as stack:
            try:
                path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
                stack.enter_context(FileLock(path.parent / "locks" / f"{job}.lock", timeout=0))
            except Timeout:
                raise UsageError("Another Tapwright is doing this task for a list. Wait for it, or stop it.") from None
            except OSError as error:
                raise cannot_write(path, error) from None
            yield cls(stack.enter_context(_opened(path)), path, account, job)

    def entries(self) -> list[Entry]:
        with _transaction(self._database, self._path):
            query = f"SELECT {_COLUMNS} FROM entries WHERE account = ? AND job = ?"
            entries = [Entry(*columns) for columns in self._database.execute(query, self._job)]
        for entry in entries:
            entry.state = State(entry.state)
        return entries

    def save(self, entries: Iterable[Entry]) -> None:
        """Writes all of the entries, or none."""
        with _transaction(self._database, self._path):
            statement = f"REPLACE INTO entries (account, job, {_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
            self._database.executemany(statement, ((*self._job, *astuple(entry)) for entry in entries))

    def remove(self, entries: Iterable[Entry]) -> None:
        with _transaction(self._database, self._path):
            statement = "DELETE FROM entries WHERE account = ? AND job = ? AND key = ? AND copy = ?"
            self._database.executemany(statement, ((*self._job, entry.key, entry.copy) for entry in entries))

    def clear(self) -> None:
        with _transaction(self._database, self._path):
            self._database.execute("DELETE FROM entries WHERE account = ? AND job = ?", self._job)


def forget_account(path: Path, account: str) -> None:
    if path.exists():
        with _opened(path) as database, _transaction(database, path):
            database.execute("DELETE FROM entries WHERE account = ?", (account,))


@contextlib.contextmanager
def _opened(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        path.touch(mode=0o600)
    except OSError as error:
        raise cannot_write(path, error) from None
    with contextlib.closing(sqlite3.connect(path, timeout=_BUSY_SECONDS)) as database:
        with _transaction(database, path):
            if version := database.execute("PRAGMA user_version").fetchone()[0]:
                check_version(version, VERSION, path)
            else:
                database.executescript(_SCHEMA)
        yield database


@contextlib.contextmanager
def _transaction(database: sqlite3.Connection, path: Path) -> Iterator[None]:
    try:
        with database:
            yield
    except sqlite3.OperationalError as error:
        raise StorageError(f"Cannot use {path}: {error}. Free some space, and check its permissions.") from None
    except sqlite3.DatabaseError as error:
        raise StorageError(
            f"{path} is damaged: {error}. It says which rows of tables are done, so restore it from a backup, "
            "or remove it and take the rows that are done out of your tables."
        ) from None
