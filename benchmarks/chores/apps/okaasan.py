"""Okaasan, a household organiser in React and Chakra UI."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmarks.chores.chore import App, Chore, Effect, Fact, Site
from benchmarks.chores.database import opened
from benchmarks.chores.effects import edited, find
from benchmarks.chores.installing import from_pypi
from benchmarks.outside.serving import server
from tests.adb import free_port


@dataclass(frozen=True)
class Task:
    title: str
    price_budget: float = 0
    description: str = ""
    done: bool = False


def install() -> Path:
    return from_pypi("okaasan", "okaasan==0.0.8")


@contextlib.contextmanager
def serve(folder: Path) -> Iterator[str]:
    """Its updates and its links to other services are off until they are set up."""
    port = free_port()
    uvicorn = install() / "bin" / "uvicorn"
    command = [uvicorn, "--factory", "okaasan.server.run:entry", "--host", "127.0.0.1", "--port", port]
    with server(command, port, cwd=folder, env={"OKAASAN_DATA": str(folder), "HOME": str(folder)}) as address:
        yield address


def add(site: Site, facts: Sequence[Fact]) -> None:
    for fact in facts:
        site.page.request.post(f"{site.address}/api/tasks", data=vars(fact), fail_on_status_code=True)


def state(site: Site) -> Iterator[Fact]:
    with opened(site.folder / "database.db") as database:
        for title, budget, text, done in database.execute("SELECT title, price_budget, description, done FROM tasks"):
            yield Task(title, budget or 0, text or "", bool(done))


SEED = [
    Task("Change the sheets"),
    Task("Clean the fridge"),
    Task("Clean the fridge filter", 18),
    Task("Hem the curtains", 35),
    Task("Pack school bags"),
    Task("Polish the shoes"),
    Task("Repot the basil", 12),
    Task("Sharpen the knives", 16),
    Task("Sweep the porch"),
    Task("Test the smoke alarm"),
    Task("Wrap the presents", 24),
    Task("Write to Grandma"),
]


def _budget(tasks: Sequence[Task], title: str) -> Effect:
    budgets = {task.title: f"{task.price_budget:g}" for task in tasks if task.price_budget}
    return Effect(answer=budgets.pop(title), decoys=list(budgets.values()))


CHORES = [
    Chore(
        name="tick a task",
        kind="tick",
        sentence="{} is done",
        lesson=("Hem the curtains",),
        repeats=[("Write to Grandma",), ("Clean the fridge",), ("Sweep the porch",)],
        touches="""
            tap 92 539
        """,
        effect=lambda facts, title: edited(find(facts, Task, title=title), done=True),
    ),
    Chore(
        name="set a budget",
        kind="edit",
        sentence="set the budget for {} to {}",
        lesson=("Pack school bags", "40"),
        repeats=[("Wrap the presents", "30"), ("Clean the fridge", "8"), ("Test the smoke alarm", "15")],
        steps="""
            tap "Edit" in "Pack school bags"
            type "40" into "Budget"
            tap "Save Changes"
        """,
        touches="""
            tap 285 671
            tap 110 520
            key ctrl+a
            type 40
            tap 304 760
        """,
        effect=lambda facts, title, budget: edited(find(facts, Task, title=title), price_budget=int(budget)),
    ),
    Chore(
        name="add a note",
        kind="add",
        sentence="add the note {} to {}",
        lesson=("Use the brown polish", "Polish the shoes"),
        repeats=[
            ("Send the school photo", "Write to Grandma"),
            ("Defrost it first", "Clean the fridge"),
            ("Needs a bigger pot", "Repot the basil"),
        ],
        steps="""
            tap "Edit" in "Polish the shoes"
            type "Use the brown polish" into "Description"
            tap "Save Changes"
        """,
        touches="""
            tap 283 781
            tap 200 330
            type Use the brown polish
            tap 304 760
        """,
        effect=lambda facts, note, title: edited(find(facts, Task, title=title), description=note),
    ),
    Chore(
        name="rename a task",
        kind="edit",
        sentence="rename {} to {}",
        lesson=("Change the sheets", "Change the towels"),
        repeats=[
            ("Sweep the porch", "Mop the porch"),
            ("Clean the fridge", "Clean the freezer"),
            ("Write to Grandma", "Phone Grandma"),
        ],
        touches="""
            tap 295 207
            tap 260 232
            key ctrl+a
            type Change the towels
            tap 304 760
        """,
        effect=lambda facts, old, new: edited(find(facts, Task, title=old), title=new),
    ),
    Chore(
        name="look up a budget",
        kind="look up",
        sentence="what's the budget for {}?",
        lesson=("Hem the curtains",),
        repeats=[("Wrap the presents",), ("Clean the fridge filter",), ("Repot the basil",)],
        touches="""
            tap 295 561
            tap 66 520
        """,
        effect=_budget,
    ),
]

APP = App(
    name="okaasan", install=install, serve=serve, add=add, state=state, seed=SEED, chores=CHORES, first_page="/#/tasks"
)
