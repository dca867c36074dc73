"""The `doctor` command."""

from collections.abc import Iterable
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
    deep: Annotated[
        bool, Option("--deep", help="Also try reading, tapping, typing and scrolling, harmlessly, inside Settings.")
    ] = False,
    as_json: options.Json = False,
) -> None:
    """Check the set-up, and say how to mend what is wrong."""
    from tapwright.api.doctor import Finding, check_phone, check_storage
    from tapwright.api.model_setup import check_model

    terminal = Terminal(as_json)
    findings: list[Finding] = []
    settings, home = terminal.settings(device=device, model=model, base_url=base_url)

    def show(checks: Iterable[Finding]) -> None:
        for finding in checks:
            terminal.say(_MARKS[finding.ok], (f"{finding.check:9}", "bold"), finding.detail)
            findings.append(finding)

    with terminal.errors():
        ask = terminal.confirm if terminal.can_ask else None
        show([check_storage(home)])
        show(check_phone(settings))
        if deep and all(finding.ok is not False for finding in findings):
            from tapwright.api.self_test import check_deeply

            with terminal.phone(device, fast=settings.fast is not False, model="none", learn=False, allow=[]) as phone:
                phone.listener = None
                show(check_deeply(phone))
        show(check_model(settings, home, ask, save))
    is_ready = all(finding.ok is not False for finding in findings)
    terminal.emit({"ok": is_ready, "checks": [asdict(finding) for finding in findings]})
    raise typer.Exit(0 if is_ready else 2)
