"""An app's SQLite file, opened behind the app's back."""

import contextlib
import sqlite3
from collections.abc import Iterator
from pathlib import Path


@contextlib.contextmanager
def opened(file: Path) -> Iterator[sqlite3.Connection]:
    """A connection that is committed and closed at the end."""
    with contextlib.closing(sqlite3.connect(file)) as connection, connection:
        yield connection
