"""The `explore` command."""

from typing import Annotated

from typer import Argument, Option

from tapwright.cli import options
from tapwright.cli.terminal import Terminal


def explore(
    task: Annotated[str, Argument(help="A task to explore towards.", show_default=False)] = "",
    app: options.App = None,
    max_steps: Annotated[int, Option(metavar="N", min=1, help="Stop after this many steps.")] = 40,
    yes: Annotated[bool, Option("--yes", help="Do not ask before starting.")] = False,
    device: options.Device = None,
    fast: options.Fast = None,
    tree: options.Tree = None,
    show: options.Show = None,
    profile: options.Profile = None,
    model: options.Model = None,
    base_url: options.BaseUrl = None,
    as_json: options.Json = False,
) -> None:
    """Learn an app by trying it. It never pays, sends or deletes, whatever is allowed."""
    from tapwright.errors import UsageError

    terminal = Terminal(as_json)
    with terminal.errors():
        if not app:
            raise UsageError("Name the app to explore with --app.")
        question = f"It will tap around in {app} for up to {max_steps} steps, and may mark things as read. Start?"
        if terminal.can_ask and not yes and not terminal.confirm(question):
            raise UsageError("Nothing was touched.")
    with terminal.phone(
        device, fast=fast, tree=tree, show=show, profile=profile, model=model, base_url=base_url
    ) as phone:
        result = phone.explore(task, app=app, max_steps=max_steps)
    terminal.finish(result)
