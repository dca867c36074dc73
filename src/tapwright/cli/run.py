"""The `run` command."""

import json
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from tapwright.cli import options, tables
from tapwright.cli.progress import Progress
from tapwright.cli.terminal import Terminal


def run(
    task: Annotated[str, Argument(help="What to do, in a sentence.", show_default=False)] = "",
    app: options.App = None,
    also: Annotated[list[str] | None, Option(metavar="NAME", help="Another app that the run may use.")] = None,
    device: options.Device = None,
    allow: options.Allow = None,
    fast: options.Fast = None,
    tree: options.Tree = None,
    show: options.Show = None,
    profile: options.Profile = None,
    screenshots: options.Screenshots = None,
    model: options.Model = None,
    base_url: options.BaseUrl = None,
    vision: options.Vision = None,
    choose: options.Choose = None,
    local_only: options.LocalOnly = None,
    each: Annotated[
        Path | None,
        Option(metavar="TABLE", help="Do it for each row of a CSV, TSV or xlsx file. Braces in the task name columns."),
    ] = None,
    from_screen: Annotated[bool, Option("--from-screen", help="Do it for each row of the list on the screen.")] = False,
    where: Annotated[list[str] | None, Option(metavar="COLUMN=VALUE", help="Only for rows with this value.")] = None,
    resume: Annotated[bool, Option("--resume", help="Skip rows that are done, even in a mostly new table.")] = False,
    again: Annotated[bool, Option("--again", help="Repeat the rows that are done.")] = False,
    export: Annotated[Path | None, Option("--csv", metavar="FILE", help="Write each row's result here.")] = None,
    overwrite: options.Overwrite = False,
    dry_run: Annotated[bool, Option("--dry-run", help="Show how the task would be taken, and touch nothing.")] = False,
    trial: Annotated[bool, Option("--trial", help="Follow a routine, and stop before it saves anything.")] = False,
    voice: options.Voice = False,
    audio: options.Audio = None,
    yes: options.Yes = False,
    schema: Annotated[
        str | None, Option(metavar="FILE", help="A JSON schema, or its file, for the answer to fit.")
    ] = None,
    max_steps: options.MaxSteps = None,
    max_calls: options.MaxCalls = None,
    max_tokens: options.MaxTokens = None,
    max_cost: options.MaxCost = None,
    max_seconds: Annotated[float | None, Option(metavar="N", help="Stop after this long.")] = None,
    as_json: options.Json = False,
) -> None:
    """Carry out a task, and check the result on screen."""
    from tapwright.errors import UsageError

    terminal = Terminal(as_json)
    with terminal.errors():
        if bool(task) == bool(voice or audio):
            raise UsageError('Say what to do in one way: as in "search for rice", or with --voice or --audio FILE.')
        task = task or terminal.hear(audio, yes)
        table = tables.read(terminal, each, task) if each else None
        rows: dict[str, Any] = {"each": table, "from_screen": from_screen, "resume": resume, "again": again}
        rows["where"] = tables.conditions(where or ())
        order = tables.order(task, rows)
        if export and not order:
            raise UsageError("--csv writes the results of a table. Name the table with --each.")
        if export:
            terminal.check_export(export, overwrite or dry_run, each)
        if trial and order:
            raise UsageError("A trial is of one task. Leave out the table, and write one row's values in the task.")
    advice = {"model": model, "base_url": base_url, "vision": vision, "choose": choose, "local_only": local_only}
    budgets = {"max_calls": max_calls, "max_tokens": max_tokens, "max_cost": max_cost, "max_seconds": max_seconds}
    with terminal.phone(
        device,
        allow=allow or None,
        fast=fast,
        tree=tree,
        show=show,
        profile=profile,
        screenshots=screenshots,
        **advice,
        **budgets,
    ) as phone:
        if dry_run and order:
            tables.show_preview(terminal, phone.preview(task, order, app), table.notes if table else ())
            return
        if dry_run:
            terminal.show_plan(phone.plan(task, app=app))
            return
        if trial:
            terminal.finish(phone.try_out(task, app))
        if order:
            phone.listener = Progress(terminal)
        given: dict[str, Any] = {"schema": _schema(schema), "max_steps": max_steps}
        result = phone.run(task, app=app, also=also or (), **rows, **given)
    if result.items:
        tables.save_results(terminal, result, export)
    terminal.finish(result)


def _schema(given: str | None) -> Any:
    from tapwright.errors import UsageError
    from tapwright.knowledge.files import read_text

    if given is None:
        return None
    try:
        return json.loads(given if given.lstrip().startswith("{") else read_text(Path(given)))
    except ValueError as error:
        raise UsageError(f"The schema is not JSON: {error}.") from None
