"""The command line. Commands import the API only when they run, which keeps `--help` quick."""

import atexit
import gc
import io
import sys
from typing import Annotated

import typer

from tapwright.cli.batch import batch
from tapwright.cli.bench import bench
from tapwright.cli.collect import collect
from tapwright.cli.companion import companion
from tapwright.cli.console import console
from tapwright.cli.devices import devices
from tapwright.cli.do import do
from tapwright.cli.doctor import doctor
from tapwright.cli.explore import explore
from tapwright.cli.import_ import import_
from tapwright.cli.mcp import mcp
from tapwright.cli.notes import notes
from tapwright.cli.practice import practice
from tapwright.cli.report import report
from tapwright.cli.routines import routines
from tapwright.cli.run import run
from tapwright.cli.screen import screen
from tapwright.cli.shop import shop
from tapwright.cli.teach import teach

app = typer.Typer(no_args_is_help=True, add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)

for command in (
    run,
    do,
    shop,
    collect,
    screen,
    teach,
    explore,
    import_,
    routines,
    notes,
    report,
    console,
    mcp,
    companion,
    batch,
    devices,
    doctor,
    practice,
    bench,
):
    app.command(command.__name__.rstrip("_"))(command)


def _show_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version

        print(f"tapwright {version('tapwright')}")
        raise typer.Exit


@app.callback()
def _tapwright(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """Operates a phone from a sentence, checks the result on screen, and never pays, sends or deletes unasked."""


def main() -> None:
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            # A screen can hold any script. A console may not, and on Windows a pipe is in the ANSI code page.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    gc.set_threshold(20_000)  # loading makes many objects, and no garbage
    atexit.register(gc.freeze)  # which spares a tenth of a second of collecting what is about to go anyway
    app(prog_name="tapwright")
