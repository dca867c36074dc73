"""The `console` command."""

import os
from typing import Annotated

from typer import Option

from tapwright.cli import options
from tapwright.cli.terminal import Terminal


def console(
    port: Annotated[int, Option(min=0, max=65535, metavar="N", help="On loopback. 0 picks a free one.")] = 8765,
    device: options.Device = None,
    allow: options.Allow = None,
    fast: options.Fast = None,
    tree: options.Tree = None,
    show: options.Show = None,
    profile: options.Profile = None,
    model: options.Model = None,
    base_url: options.BaseUrl = None,
    local_only: options.LocalOnly = None,
    as_json: options.Json = False,
) -> None:
    """Watch, command and teach the phone from a web page."""
    terminal = Terminal(as_json)
    phone = {"device": device, "allow": allow or None, "fast": fast, "tree": tree, "show": show, "profile": profile}
    settings, home = terminal.settings(**phone, model=model, base_url=base_url, local_only=local_only, screenshots=True)

    def announce(url: str) -> None:
        terminal.say(url)
        terminal.emit({"url": url})
        terminal.say(("Open that address, and keep it to yourself. Ctrl-C ends the console.", "dim"), is_error=True)

    with terminal.errors():
        terminal.require("console", "fastapi", "uvicorn")
        from tapwright.console import serve

        serve(settings, home, bool(device or os.environ.get("TAPWRIGHT_DEVICE")), port, announce)
