"""The `shop` command."""

import csv
import io
import sys
import time
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from tapwright.cli import options
from tapwright.cli.terminal import Terminal

if TYPE_CHECKING:
    from tapwright.agent.result import Purchase

_COLUMNS = ("quantity", "name", "status", "product", "price", "note")


def shop(
    source: Annotated[
        Path | None,
        Argument(metavar="LIST", help="Text, CSV, TSV or xlsx, or - for standard input.", show_default=False),
    ] = None,
    app: options.App = None,
    resume: Annotated[bool, Option("--resume", help="Skip what the last run of this list added.")] = False,
    dry_run: Annotated[bool, Option("--dry-run", help="Show how the list was read, and touch nothing.")] = False,
    export: Annotated[Path | None, Option("--csv", metavar="FILE", help="Write the result as CSV too.")] = None,
    voice: options.Voice = False,
    audio: options.Audio = None,
    yes: options.Yes = False,
    device: options.Device = None,
    allow: options.Allow = None,
    fast: options.Fast = None,
    show: options.Show = None,
    profile: options.Profile = None,
    screenshots: options.Screenshots = None,
    model: options.Model = None,
    base_url: options.BaseUrl = None,
    max_calls: options.MaxCalls = None,
    max_tokens: options.MaxTokens = None,
    max_cost: options.MaxCost = None,
    as_json: options.Json = False,
) -> None:
    """Fill a cart from a list, and stop short of paying."""
    from tapwright.errors import UsageError
    from tapwright.knowledge.files import check_output, read_bytes, write_atomically
    from tapwright.policies.shopping.lists import read_list

    terminal = Terminal(as_json)
    with terminal.errors():
        if bool(source) == bool(voice or audio):
            raise UsageError("Give one list: a file, - for standard input, --voice or --audio FILE.")
        if export:
            check_output(export, source)
        if source is None:
            listed = read_list(terminal.hear(audio, yes or dry_run).encode(), "What was heard")
        elif str(source) == "-":
            listed = read_list(sys.stdin.buffer.read(), "Standard input")
        else:
            listed = read_list(read_bytes(source), str(source))
    for line in listed.ignored:
        terminal.say((f"Not an item: {line}", "dim"))
    if dry_run:
        terminal.say("\n".join(f"{item.quantity:3} x {item.name}" for item in listed.items))
        terminal.emit({"items": [asdict(item) for item in listed.items], "ignored": listed.ignored})
        return
    with terminal.phone(
        device,
        allow=allow or None,
        fast=fast,
        show=show,
        profile=profile,
        screenshots=screenshots,
        model=model,
        base_url=base_url,
        max_calls=max_calls,
        max_tokens=max_tokens,
        max_cost=max_cost,
    ) as phone:
        phone.listener = _Progress(terminal)
        result = phone.fill_cart(listed.items, app, resume)
    table = [_COLUMNS, *(_cells(purchase) for purchase in result.items or ())]
    widths = [max(len(row[column]) for row in table) for column in range(len(_COLUMNS))]
    terminal.say(*(f"\n{'  '.join(map(str.ljust, row, widths))}".rstrip() for row in table), "\n")
    with terminal.errors():
        if export:
            write_atomically(export, _as_csv(table))
    terminal.finish(result)


class _Progress:
    def __init__(self, terminal: Terminal) -> None:
        self._terminal = terminal
        self._began = time.monotonic()
        self._fetched = 0

    def __call__(self, event: dict[str, Any]) -> None:
        if event["event"] == "item" and event["by"] == "list":
            self._fetched += 1
        if event["event"] == "purchase" and event["news"]:
            item = event["item"]
            left = event["of"] - event["place"]
            seconds = round((time.monotonic() - self._began) / max(1, self._fetched) * left)
            duration = f"{seconds} s" if seconds < 90 else f"{round(seconds / 60)} min"
            estimate = f"  about {duration} left" if left and self._fetched else ""
            outcome = (item["product"] or "added", "green") if item["status"] == "added" else (item["status"], "red")
            said = f"[{event['place']}/{event['of']}] {item['quantity']} x {item['name']}: "
            self._terminal.say(said, outcome, (estimate, "dim"))


def _cells(purchase: "Purchase") -> tuple[str, ...]:
    nearest = f"Nearest: {'; '.join(purchase.alternatives)}" if purchase.alternatives else ""
    note = f"{purchase.note} {nearest}".strip()
    return str(purchase.quantity), purchase.name, purchase.status, purchase.product or "", purchase.price, note


def _as_csv(table: list[tuple[str, ...]]) -> str:
    """Returns a table as CSV that is safe to open in Excel.

    It starts with a BOM, by which Excel knows UTF-8, and has a quote before whatever would run as a formula.
    """
    text = io.StringIO()
    csv.writer(text).writerows(
        [f"'{cell}" if cell.lstrip()[:1] in tuple("=+-@") else cell for cell in row] for row in table
    )
    return f"\ufeff{text.getvalue()}"
