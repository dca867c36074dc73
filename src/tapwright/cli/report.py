"""The `report` command."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from tapwright.cli import options
from tapwright.cli.terminal import Terminal


def report(
    output: Annotated[Path, Option("--output", "-o", metavar="FILE", help="An .html page, or a .gif.")],
    run: Annotated[str | None, Argument(help="A trace, or a run's name. The default is the latest.")] = None,
    as_json: options.Json = False,
) -> None:
    """Make one page, or a GIF, of a run."""
    from tapwright.knowledge.home import Home
    from tapwright.report import find_run, write_report

    terminal = Terminal(as_json)
    with terminal.errors():
        trace = find_run(Home.locate().runs, run)
        write_report([trace], output)
    terminal.say(f"Wrote {output}, of the run {trace.parent.name}.")
    terminal.emit({"report": str(output), "trace": str(trace)})
