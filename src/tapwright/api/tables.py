"""Wiring a table to a run: reading it as it is given, and writing its results."""

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from tapwright.agent.result import RowResult
from tapwright.errors import UsageError
from tapwright.knowledge.files import read_bytes
from tapwright.knowledge.sheets import as_csv
from tapwright.policies.tables.history import Repeat
from tapwright.policies.tables.planning import Order
from tapwright.policies.tables.selection import Where, conditions_of
from tapwright.policies.tables.table import PLACE, Table, read_table, table_of

Each = str | os.PathLike[str] | Iterable[Mapping[str, object]]
RESULTS_FILE = "results.csv"


def order_of(
    task: str, each: "Each | Table | None", from_screen: bool, where: Where | None, resume: bool, again: bool
) -> Order | None:
    """Returns None for a task that is to be done just once."""
    if each is None and not from_screen:
        if resume or again or where:
            raise UsageError("--resume, --again and --where are for rows. Name those with --each or --from-screen.")
        return None
    if each is not None and from_screen:
        raise UsageError("The rows come from one place. Leave out --each or --from-screen.")
    if resume and again:
        raise UsageError("--resume skips the rows that are done, and --again repeats them. Leave out one.")
    if not PLACE.search(task):
        raise UsageError('The task names no column. Put each in braces, as in "renew {Title}".')
    repeat = Repeat.AGAIN if again else Repeat.SKIP if resume else Repeat.UNSAID
    return Order(None if each is None else _table_from(each, task), conditions_of(where or {}), repeat)


def _table_from(each: "Each | Table", task: str) -> Table:
    if isinstance(each, Table):
        return each
    if isinstance(each, str | os.PathLike):
        return read_table(read_bytes(Path(each)), os.fspath(each), task)
    return table_of(each, task)


def results_as_csv(results: Sequence[RowResult]) -> str:
    """Gives the table's own columns, and after them each row's status, answer and reason."""
    columns = list(results[0].values)
    added = [f"run {name}" if name in map(str.lower, columns) else name for name in ("status", "answer", "reason")]
    rows = ([*own.values.values(), own.status, own.answer, own.reason] for own in results)
    return as_csv([[*columns, *added], *rows])
