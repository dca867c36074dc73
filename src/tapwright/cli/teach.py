"""The `teach` command."""

import contextlib
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from tapwright.cli import options
from tapwright.cli.terminal import Terminal

if TYPE_CHECKING:
    from tapwright.api.public import Screen
    from tapwright.api.session import Session


def teach(
    task: Annotated[str, Argument(help="What you are about to show, as you would ask for it.", show_default=False)],
    app: options.App = None,
    steps: Annotated[Path | None, Option(metavar="FILE", help="Take the steps from a file, not the prompt.")] = None,
    finger: Annotated[
        bool, Option("--finger", help="Show it by doing it, on the phone or in the browser's window.")
    ] = False,
    device: options.Device = None,
    allow: options.Allow = None,
    fast: options.Fast = None,
    tree: options.Tree = None,
    show: options.Show = None,
    profile: options.Profile = None,
    model: options.Model = None,
    base_url: options.BaseUrl = None,
    as_json: options.Json = False,
) -> None:
    """Learn a routine and notes from a demonstration."""
    from tapwright.errors import UsageError

    terminal = Terminal(as_json)
    with terminal.errors():
        if steps and finger:
            raise UsageError("Teach either with --steps or with --finger, not both.")
        script = terminal.read_program(steps) if steps else None
    with terminal.phone(
        device,
        allow=allow or None,
        fast=fast,
        tree=tree,
        show=show or finger or None,
        profile=profile,
        model=model,
        base_url=base_url,
    ) as phone:
        result = phone.take_lesson(task, app, script or _AtTerminal(terminal, phone), finger)
        if result.status == "done" and terminal.can_ask and not as_json:
            terminal.report(result)
            _offer_trial(terminal, phone, app)
            return
    terminal.finish(result)


def _offer_trial(terminal: Terminal, phone: "Session", app: str | None) -> None:
    if task := terminal.prompt("To try it without saving anything, give the task with other values. Or press Enter:"):
        terminal.finish(phone.try_out(task, app))


class _AtTerminal:
    def __init__(self, terminal: Terminal, phone: "Session") -> None:
        self._terminal = terminal
        self._phone = phone

    def tell(self, message: str) -> None:
        self._terminal.say((message, "bold"))

    def show(self, screen: "Screen") -> None:
        self._terminal.say(f"\n{screen}")
        with contextlib.suppress(OSError):
            if self._terminal.can_ask:
                path = self._phone.home.data / "teaching.png"
                path.touch(0o600)
                path.write_bytes(self._phone.picture(screen).numbered().encode())
                self._terminal.say((f"The numbered picture is {path}", "dim"))

    def read(self) -> str | None:
        if self._terminal.can_ask:
            print("> ", end="", file=sys.stderr, flush=True)
        return self._terminal.read_line()
