"""The `batch` command."""

import contextlib
import time
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from tapwright.cli import options
from tapwright.cli.terminal import ENDINGS, Terminal

if TYPE_CHECKING:
    from tapwright.batch.dispatch import Worker
    from tapwright.batch.jobs import Ending
    from tapwright.knowledge.home import Home
    from tapwright.knowledge.settings import Settings


def batch(
    file: Annotated[Path, Argument(help="One task a line, or - for standard input.", show_default=False)],
    app: options.App = None,
    device: Annotated[
        list[str] | None, Option(metavar="NAME", help="A phone to use. The default is all that are attached.")
    ] = None,
    junit: Annotated[Path | None, Option(metavar="FILE", help="Write the results as JUnit XML too.")] = None,
    ray: Annotated[str | None, Option(metavar="ADDRESS", help="Use the phones of a Ray cluster's nodes.")] = None,
    allow: options.Allow = None,
    fast: options.Fast = None,
    tree: options.Tree = None,
    screenshots: options.Screenshots = None,
    model: options.Model = None,
    base_url: options.BaseUrl = None,
    local_only: options.LocalOnly = None,
    max_steps: options.MaxSteps = None,
    as_json: options.Json = False,
) -> None:
    """Spread a file of tasks over the attached phones."""
    from tapwright.batch.dispatch import Dispatcher
    from tapwright.batch.jobs import read_jobs, worst_status
    from tapwright.batch.junit import junit as as_junit
    from tapwright.knowledge.files import check_output, write_atomically

    terminal = Terminal(as_json)
    began = time.monotonic()
    advice = {"model": model, "base_url": base_url, "local_only": local_only, "max_steps": max_steps}
    settings, home = terminal.settings(allow=allow or None, fast=fast, tree=tree, screenshots=screenshots, **advice)
    with terminal.errors():
        jobs = read_jobs(terminal.read_text(file), str(file), app)
        if junit:
            check_output(junit, file)
        with _workers(terminal, settings, home, device or (), ray) as workers:
            dispatcher = Dispatcher(jobs, workers, partial(_show, terminal))
            with terminal.interrupts(dispatcher.stop):
                endings = dispatcher.run()
        if junit:
            write_atomically(junit, as_junit(file.stem, endings, time.monotonic() - began))
    status = worst_status(endings)
    reason = f"{sum(ending.status == 'done' for ending in endings)} of {len(endings)} tasks are done."
    terminal.say((f"{status}: ", f"bold {ENDINGS[status][1]}"), reason)
    terminal.emit({"status": status, "reason": reason, "results": [ending.to_dict() for ending in endings]})
    raise typer.Exit(ENDINGS[status][0])


@contextlib.contextmanager
def _workers(
    terminal: Terminal, settings: "Settings", home: "Home", named: Sequence[str], ray: str | None
) -> Iterator[Sequence["Worker"]]:
    from tapwright.api.devices import batch_devices
    from tapwright.api.models import check_model_name
    from tapwright.batch.worker import DeviceWorker

    if ray:
        terminal.require("ray", "ray")
        from tapwright.batch.farm import farm

        with farm(ray, named, settings, home, terminal.say) as workers:
            yield workers
    else:
        check_model_name(settings)
        if not named and settings.device:
            named = [settings.device]
        yield [DeviceWorker(settings, name) for name in batch_devices(named)]


def _show(terminal: Terminal, news: "Ending | str") -> None:
    if isinstance(news, str):
        terminal.say((news, "yellow"))
        return
    where = f" ({news.device}, {news.seconds:.1f} s)"
    why = "" if news.status == "done" else f"\n    {news.reason}"
    terminal.say((f"{news.status}: ", ENDINGS[news.status][1]), news.job.task, (where, "dim"), why)
