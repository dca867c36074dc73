"""The parts of `run` that only a table needs."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tapwright.cli.terminal import Terminal

if TYPE_CHECKING:
    from tapwright.agent.result import Result
    from tapwright.policies.tables.planning import Order, Preview
    from tapwright.policies.tables.table import Table


def read(terminal: Terminal, path: Path, task: str) -> "Table":
    from tapwright.knowledge.files import read_bytes
    from tapwright.policies.tables.table import read_table

    if str(path) == "-":
        return read_table(terminal.read_input(), "Standard input", task)
    return read_table(read_bytes(path), str(path), task)


def conditions(given: Iterable[str]) -> dict[str, list[str]]:
    from tapwright.errors import UsageError

    where: dict[str, list[str]] = {}
    for condition in given:
        column, sign, value = (part.strip() for part in condition.partition("="))
        if not (column and sign) or column.endswith(("!", "<", ">")):
            raise UsageError(f"--where takes a column and its value, as in State=Overdue, and not {condition!r}.")
        where.setdefault(column, []).append(value)
    return where


def order(task: str, rows: Mapping[str, Any]) -> "Order | None":
    if not any(rows.values()):  # the rest of Tapwright is slow to load, and the phone's driver starts meanwhile
        return None
    from tapwright.api.tables import order_of

    return order_of(task, **rows)


def show_preview(terminal: Terminal, preview: "Preview", notes: Sequence[str]) -> None:
    for note in notes:
        terminal.say((f"Passed over: {note}", "dim"))
    for row in preview.bad_rows:
        terminal.say(f"row {row.row}: ", (row.reason, "red"))
    terminal.say(f"{preview} Nothing was touched.")
    bad_rows = [asdict(row) for row in preview.bad_rows]
    terminal.emit({"rows": preview.rows, "bad_rows": bad_rows, "done_rows": preview.done_rows, "ignored": notes})


def save_results(terminal: Terminal, result: "Result", export: Path | None) -> None:
    from tapwright.agent.result import rows_in
    from tapwright.api.tables import RESULTS_FILE, results_as_csv

    is_saved = export is not None and terminal.save(export, results_as_csv(rows_in(result)))
    terminal.say((f"Results: {export if is_saved else result.trace.with_name(RESULTS_FILE)}", "dim"))
