"""The `do` command."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from tapwright.cli import options
from tapwright.cli.terminal import Terminal


def do(
    steps: Annotated[list[str] | None, Argument(help="""Steps, such as 'tap "Save"'.""", show_default=False)] = None,
    file: Annotated[
        Path | None, Option(metavar="FILE", help="A file with one step a line, or - for standard input.")
    ] = None,
    app: Annotated[str | None, Option(metavar="NAME", help="An app to open first.")] = None,
    device: options.Device = None,
    allow: options.Allow = None,
    fast: options.Fast = None,
    tree: options.Tree = None,
    show: options.Show = None,
    profile: options.Profile = None,
    screenshots: options.Screenshots = None,
    as_json: options.Json = False,
) -> None:
    """Perform steps, and stop at the first that fails."""
    from tapwright.errors import UsageError
    from tapwright.language import Open, Program, parse_arguments

    terminal = Terminal(as_json)
    with terminal.errors():
        if file and steps:
            raise UsageError("Give the steps either as arguments or with --file, not both.")
        if not (file or steps):
            raise UsageError("""There are no steps. Give one, as in: tapwright do 'open "Clock"'""")
        program = terminal.read_program(file) if file else parse_arguments(steps or ())
    with terminal.phone(
        device,
        allow=allow or None,
        fast=fast,
        tree=tree,
        show=show,
        profile=profile,
        screenshots=screenshots,
        model="none",
    ) as phone:
        result = phone.perform(Program((Open(app), *program.body)) if app else program)
    terminal.finish(result)
