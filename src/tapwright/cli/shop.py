"""The `shop` command."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from tapwright.cli import options
from tapwright.cli.progress import Progress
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
    overwrite: options.Overwrite = False,
    voice: options.Voice = False,
    audio: options.Audio = None,
    yes: options.Yes = False,
    device: options.Device = None,
    allow: options.Allow = None,
    fast: options.Fast = None,
    tree: options.Tree = None,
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
    from tapwright.agent.result import purchases_in
    from tapwright.errors import UsageError
    from tapwright.knowledge.files import read_bytes
    from tapwright.knowledge.sheets import as_csv
    from tapwright.shopping.lists import read_list

    terminal = Terminal(as_json)
    with terminal.errors():
        if bool(source) == bool(voice or audio):
            raise UsageError("Give one list: a file, - for standard input, --voice or --audio FILE.")
        if export:
            terminal.check_export(export, overwrite or dry_run, source)
        if source is None:
            listed = read_list(terminal.hear(audio, yes or dry_run).encode(), "What was heard")
        elif str(source) == "-":
            listed = read_list(terminal.read_input(), "Standard input")
        else:
            listed = read_list(read_bytes(source), str(source))
    for line in listed.ignored:
        terminal.say((f"Not an item: {line}", "dim"))
    if dry_run:
        terminal.say("\n".join(f"{item.quantity:3} x {item.name}" for item in listed.items))
        items = [{"name": item.name, "quantity": item.quantity} for item in listed.items]
        terminal.emit({"items": items, "ignored": listed.ignored})
        return
    with terminal.phone(
        device,
        allow=allow or None,
        fast=fast,
        tree=tree,
        show=show,
        profile=profile,
        screenshots=screenshots,
        model=model,
        base_url=base_url,
        max_calls=max_calls,
        max_tokens=max_tokens,
        max_cost=max_cost,
    ) as phone:
        phone.listener = Progress(terminal)
        result = phone.fill_cart(listed.items, app, resume)
    table = [_COLUMNS, *map(_cells, purchases_in(result))]
    terminal.show_table(table)
    if export:
        terminal.save(export, as_csv(table))
    terminal.finish(result)


def _cells(purchase: "Purchase") -> tuple[str, ...]:
    nearest = f"Nearest: {'; '.join(purchase.alternatives)}" if purchase.alternatives else ""
    note = f"{purchase.note} {nearest}".strip()
    return str(purchase.quantity), purchase.name, purchase.status, purchase.product or "", purchase.price, note
