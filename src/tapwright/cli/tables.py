"""The parts of `run` that only a table needs."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

from tapwright.cli.terminal import Terminal

if TYPE_CHECKING:
    from tapwright.agent.result import Result, RowResult
    from tapwright.policies.tables.table import Table


def read(terminal: Terminal, path: Path, task: str, export: Path | None) -> "Table":
    from tapwright.knowledge.files import check_output, read_bytes
    from tapwright.policies.tables.table import read_table

    if export:
        check_output(export, path)
    if str(path) == "-":
        return read_table(terminal.read_input(), "Standard input", task)
    return read_table(read_bytes(path), str(path), task)


def show_check(terminal: Terminal, table: "Table", bad_rows: Sequence["RowResult"]) -> None:
    for note in table.notes:
        terminal.say((f"Passed over: {note}", "dim"))
    for row in bad_rows:
        terminal.say(f"row {row.row}: ", (row.reason, "red"))
    terminal.say(f"{len(table.rows) - len(bad_rows):,} of {len(table.rows):,} rows can be done. Nothing was touched.")
    terminal.emit({"rows": len(table.rows), "bad_rows": [asdict(row) for row in bad_rows], "ignored": table.notes})


def save_results(terminal: Terminal, result: "Result", export: Path | None) -> None:
    from tapwright.agent.result import rows_in
    from tapwright.api.tables import RESULTS_FILE, results_as_csv

    is_saved = export is not None and terminal.save(export, results_as_csv(rows_in(result)))
    terminal.say((f"Results: {export if is_saved else result.trace.with_name(RESULTS_FILE)}", "dim"))
