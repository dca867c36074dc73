"""The `doctor` command."""

from dataclasses import asdict
from typing import Annotated

import typer
from typer import Option

from tapwright.cli import options
from tapwright.cli.terminal import Terminal

_MARKS = {True: ("ok      ", "green"), False: ("problem ", "bold red"), None: ("note    ", "yellow")}


def doctor(
    device: options.Device = None,
    model: options.Model = None,
    base_url: options.BaseUrl = None,
    save: Annotated[bool, Option("--save", help="Save the model as the default, if it works.")] = False,
    as_json: options.Json = False,
) -> None:
    """Check the set-up, and say how to mend what is wrong."""
    from tapwright.api.doctor import check_phone, check_storage
    from tapwright.api.model_setup import check_model

    terminal = Terminal(as_json)
    findings = []
    settings, home = terminal.settings(device=device, model=model, base_url=base_url)
    with terminal.errors():
        ask = terminal.confirm if terminal.can_ask else None
        for checks in [check_storage(home)], check_phone(settings), check_model(settings, home, ask, save):
            for finding in checks:
                terminal.say(_MARKS[finding.ok], (f"{finding.check:9}", "bold"), finding.detail)
                findings.append(finding)
    is_ready = all(finding.ok is not False for finding in findings)
    terminal.emit({"ok": is_ready, "checks": [asdict(finding) for finding in findings]})
    raise typer.Exit(0 if is_ready else 2)
