"""The `import` command."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument

from tapwright.cli import options
from tapwright.cli.terminal import Terminal


def import_(
    folder: Annotated[
        Path, Argument(help="AppAgent's folder, its apps folder, or one app in that.", show_default=False)
    ],
    as_json: options.Json = False,
) -> None:
    """Read the documents, demonstrations and settings of AppAgent."""
    from tapwright.knowledge.home import Home
    from tapwright.learning.appagent import import_folder

    terminal = Terminal(as_json)
    with terminal.errors():
        imported = import_folder(folder, Home.locate())
    for skipped in imported.skipped:
        terminal.say(("Skipped ", "yellow"), f"{skipped['path']}: {skipped['reason']}")
    for name, value in imported.settings.items():
        terminal.say(f"Set {name} to {value}.")
    terminal.say(f"Imported {imported.notes} notes and {len(set(imported.routines))} routines.")
    terminal.emit(asdict(imported))
