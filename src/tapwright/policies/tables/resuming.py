"""What an earlier run of a table had done, read from its trace."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from tapwright.agent import Status
from tapwright.knowledge.trace import Event, earlier_runs

_EVENTS_BEFORE_TABLE = 10


class RowState(NamedTuple):
    status: str = ""
    """Empty while the row has not ended."""
    reason: str = ""
    answer: str | None = None
    may_be_done: bool = False
    """True if a step that may have committed the row was on its way."""


@dataclass(slots=True)
class EarlierRun:
    folder: Path
    rows: dict[str, RowState]
    is_over: bool = False
    """True if the run reached its last row."""

    @property
    def has_done_any(self) -> bool:
        return any(row.may_be_done or row.status == Status.DONE for row in self.rows.values())


def keys_of(rows: Iterable[object]) -> list[str]:
    """Names each row by its values, so that it is known again once the table has been sorted or corrected."""
    seen: Counter[str] = Counter()
    keys = []
    for row in rows:
        seen[digest := digest_of(row)] += 1
        keys.append(f"{digest}-{seen[digest]}")
    return keys


def digest_of(value: object) -> str:
    return hashlib.sha256(repr(value).encode("utf-8", "replace")).hexdigest()[:16]


def earlier_run(runs: Path, job: str, keys: Sequence[str]) -> EarlierRun | None:
    """Finds the latest run of this job whose table was mostly this one."""
    for folder, _, events in earlier_runs(runs, "run"):
        table = next((event for event in islice(events, _EVENTS_BEFORE_TABLE) if event["event"] == "table"), None)
        if table and table["job"] == job:
            shared = len(set(table["keys"]).intersection(keys))
            if shared and shared * 2 >= min(len(table["keys"]), len(keys)):
                return _replayed(folder, table, events)
    return None


def _replayed(folder: Path, table: Event, events: Iterator[Event]) -> EarlierRun:
    run = EarlierRun(folder, {key: RowState(*state) for key, state in table["earlier"].items()})
    for event in events:
        if event["event"] == "row_commits":
            run.rows[event["key"]] = RowState(may_be_done=True)
        elif event["event"] == "row":
            run.rows[event["key"]] = RowState(*event["state"])
        run.is_over |= event["event"] == "table_ends"
    return run
