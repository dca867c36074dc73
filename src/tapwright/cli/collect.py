"""The `collect` command."""

from pathlib import Path
from typing import Annotated

from typer import Option

from tapwright.cli import options
from tapwright.cli.terminal import Terminal


def collect(
    export: Annotated[Path | None, Option("--csv", metavar="FILE", help="Write the rows as CSV.")] = None,
    overwrite: options.Overwrite = False,
    max_rows: Annotated[int, Option(metavar="N", min=1, help="Stop after this many rows.")] = 10_000,
    app: options.App = None,
    device: options.Device = None,
    fast: options.Fast = None,
    tree: options.Tree = None,
    show: options.Show = None,
    profile: options.Profile = None,
    as_json: options.Json = False,
) -> None:
    """Read the list on the screen to its end, as a table."""
    from tapwright.knowledge.sheets import as_csv

    terminal = Terminal(as_json)
    with terminal.errors():
        if export:
            terminal.check_export(export, overwrite)
    with terminal.phone(device, fast=fast, tree=tree, show=show, profile=profile) as phone:
        result = phone.collect(app=app, max_rows=max_rows)
    if result.answer:
        table = [list(result.answer[0]), *(list(row.values()) for row in result.answer)]
        is_saved = export is not None and terminal.save(export, as_csv(table))
        if not (is_saved or as_json):
            terminal.show_table(table)
    terminal.finish(result, shows_answer=False)
