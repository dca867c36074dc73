"""Reads what release 4076baa knew of a table's rows. It had no ledger, and kept that in the run's trace."""

from collections import Counter
from collections.abc import Callable
from itertools import islice
from pathlib import Path

from tapwright.knowledge.ledger import State
from tapwright.knowledge.trace import Event, earlier_runs
from tapwright.policies.tables.keys import digest_of
from tapwright.policies.tables.table import Table

_EVENTS_BEFORE_TABLE = 10


def states_in_traces(
    runs: Path, table: Table, job: tuple[str | None, str], is_its_run: Callable[[Event], bool]
) -> dict[int, tuple[State, float, str | None]]:
    """Gives the state, the time and the answer of each row that was begun, by its number.

    `job` is the routine's package and first phrase, or else the app and the task. `is_its_run` is given a run's start.
    """
    numbers = _numbers_by_key(table)
    found: dict[int, tuple[State, float, str | None]] = {}
    for folder, start, events in earlier_runs(runs, "run"):
        head = next((event for event in islice(events, _EVENTS_BEFORE_TABLE) if event["event"] == "table"), None)
        if not (head and head["job"] == digest_of(job) and is_its_run(start)):
            continue
        states = dict(head["earlier"])
        for event in events:
            if event["event"] in ("row_commits", "row"):
                states[event["key"]] = event.get("state", ("", "", None, True))
        time = (folder / "trace.jsonl").stat().st_mtime
        for key, (status, _, answer, may_be_done) in states.items():
            if key in numbers and (may_be_done or status == "done"):
                found.setdefault(numbers[key], (State.DONE if status == "done" else State.SENT, time, answer))
    return found


def _numbers_by_key(table: Table) -> dict[str, int]:
    columns = sorted(set(table.columns.values()))
    seen: Counter[str] = Counter()
    numbers = {}
    for row in table.rows:
        seen[digest := digest_of([row.cells[column] for column in columns])] += 1
        numbers[f"{digest}-{seen[digest]}"] = row.number
    return numbers
