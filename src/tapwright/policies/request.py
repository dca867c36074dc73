"""What the user asked for besides the task's words, and the goal that every run with an app begins with."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from tapwright.agent import Goal, Plan, Strategy
from tapwright.knowledge.library import Library
from tapwright.knowledge.routines import Summary
from tapwright.policies.skills.controls import open_app
from tapwright.runtime import Actor, Runner, Verdict


@dataclass(frozen=True, slots=True)
class Request:
    app: str | None = None
    also: Sequence[str] = ()
    schema: dict[str, Any] | None = None
    is_trial: bool = False
    """Whether to stop before anything is kept."""
    routine: Path | None = None
    """The file of the only routine that may take the task, since two can have the same sentence."""

    def summaries_in(self, library: Library) -> list[Summary]:
        return [summary for summary in library.summaries() if self.routine in (None, summary.path)]


def in_app(app: str | None, text: str, by: Actor, follow: Callable[[Runner], Verdict]) -> Plan:
    """Makes the plan of a run that has one goal."""
    return lambda run: [[*opening_of(Request(app)), Goal(text, (Strategy(by, follow),))]]


def opening_of(request: Request) -> list[Goal]:
    """Gives the goal that opens the request's app, and keeps the run inside it from then on."""
    if not (app := request.app):
        return []
    strategy = Strategy(Actor.SKILL, partial(open_app, name=app))
    return [Goal(f"open {app}", (strategy,), apps=(app,), also=tuple(request.also))]
