"""Wiring a table to a run: reading it as it is given, and writing its results."""

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from tapwright.agent.result import RowResult
from tapwright.knowledge.files import read_bytes
from tapwright.knowledge.sheets import as_csv
from tapwright.policies.tables.table import Table, read_table, table_of

Each = str | os.PathLike[str] | Iterable[Mapping[str, object]]
RESULTS_FILE = "results.csv"


def table_from(each: "Each | Table", task: str) -> Table:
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
