"""The `bench` command."""

from dataclasses import asdict
from typing import Annotated

from typer import Option

from tapwright.cli import options
from tapwright.cli.terminal import Terminal


def bench(
    model: options.Model = None,
    base_url: options.BaseUrl = None,
    vision: options.Vision = None,
    choose: options.Choose = None,
    seeds: Annotated[int, Option(metavar="N", min=1, help="Run each task this many times, with other values.")] = 1,
    only: Annotated[list[str] | None, Option(metavar="TASK", help="Run only the task with this name.")] = None,
    max_calls: Annotated[int, Option(metavar="N", help="The most model calls for one task.")] = 12,
    as_json: options.Json = False,
) -> None:
    """Score a model on the practice phone, by the apps' own state."""
    from tapwright.api.bench import Score, bench, model_to_score

    terminal = Terminal(as_json)
    scores: list[Score] = []
    with terminal.errors():
        settings, _ = terminal.settings(
            model=model, base_url=base_url, vision=vision, choose=choose, max_calls=max_calls
        )
        for score in bench(settings, model_to_score(settings), range(seeds), only or []):
            if not scores:
                terminal.say((f"{'task':16}{'result':12}{'status':16}{'calls':>5}{'tokens':>8}{'seconds':>9}", "bold"))
            failure = "FALSE DONE" if score.false_done else "wrong"
            verdict, colour = ("right", "green") if score.success else (failure, "red")
            spent = f"{score.status:16}{score.model_calls:5}{score.tokens:8}{score.seconds:9.1f}"
            terminal.say(f"{score.kind:16}", (f"{verdict:12}", colour), spent)
            scores.append(score)
    totals = {
        name: sum(getattr(s, name) for s in scores)
        for name in ("success", "false_done", "model_calls", "tokens", "seconds")
    }
    cost = None if any(score.cost is None for score in scores) else sum(score.cost or 0 for score in scores)
    terminal.say(
        f"{totals['success']} of {len(scores)} right, {totals['false_done']} false `done`, "
        f"{totals['model_calls']} calls, {totals['tokens']:,} tokens, {totals['seconds']:.0f} s"
        + (f", ${cost:.4f}" if cost else "")
    )
    terminal.emit({"runs": len(scores), **totals, "cost": cost, "tasks": [asdict(score) for score in scores]})
