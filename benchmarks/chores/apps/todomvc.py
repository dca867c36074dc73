"""TodoMVC's plain JavaScript example. Its state is in the page's localStorage."""

import contextlib
import json
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmarks.chores.chore import App, Chore, Effect, Fact, Site
from benchmarks.chores.effects import added, edited, find
from benchmarks.chores.installing import from_npm
from benchmarks.outside.serving import server
from tests.adb import free_port

_KEY = "todos-vanillajs"


@dataclass(frozen=True)
class Todo:
    title: str
    completed: bool = False


def install() -> Path:
    return from_npm("todomvc", "todomvc@0.1.1")


@contextlib.contextmanager
def serve(_folder: Path) -> Iterator[str]:
    example = install() / "todomvc" / "examples" / "vanillajs"
    port = free_port()
    with server([sys.executable, "-m", "http.server", "--bind", "127.0.0.1", port], port, cwd=example) as address:
        yield address


def add(site: Site, todos: Sequence[Todo]) -> None:
    rows = _stored(site)
    for todo in todos:
        last_id = max((row["id"] for row in rows), default=0)
        rows.append({"id": last_id + 1, "title": todo.title, "completed": todo.completed})
    site.page.evaluate("([key, text]) => localStorage.setItem(key, text)", [_KEY, json.dumps({"todos": rows})])


def state(site: Site) -> list[Fact]:
    return [Todo(row["title"], bool(row["completed"])) for row in _stored(site)]


def _stored(site: Site) -> list[dict]:
    # Asked of the browser, since the page may have left the app by a link.
    for origin in site.page.context.storage_state()["origins"]:
        for entry in origin["localStorage"]:
            if entry["name"] == _KEY:
                return json.loads(entry["value"])["todos"]
    return []


SEED = [
    Todo("Buy milk"),
    Todo("Walk the dog"),
    Todo("Laundry", completed=True),
    Todo("Dentist on Tuesday at 9:30"),
    Todo("Water the plants"),
    Todo("Book flights"),
    Todo("Renew passport", completed=True),
    Todo("Vacuum"),
    Todo("Buy milk for Gran"),
    Todo("Haircut on Friday at 4:15"),
    Todo("Return library books"),
    Todo("Clean the oven", completed=True),
    Todo("Fix the bike"),
    Todo("Mow the lawn"),
    Todo("Piano lesson on Monday at 6:00"),
    Todo("Wash the car", completed=True),
    Todo("Defrost the freezer"),
    Todo("Pick up the parcel"),
    Todo("Ironing", completed=True),
    Todo("Vet on Saturday at 11:45"),
    Todo("Change the light bulb"),
    Todo("Take out the recycling"),
]


def _cleared(todos: Sequence[Todo], title: str) -> Effect:
    finished = [todo for todo in todos if todo.completed]
    return Effect(go=[find(todos, Todo, title=title, completed=False), *finished])


def _appointment(todos: Sequence[Todo], what: str) -> Effect:
    times = dict(todo.title.split(" on ", 1) for todo in todos if " on " in todo.title)
    answer = times.pop(what)
    return Effect(answer=answer, decoys=list(times.values()))


CHORES = [
    Chore(
        name="add a todo",
        kind="add",
        sentence="remind me to {}",
        lesson=("feed the cat",),
        repeats=[("stretch",), ("charge the camera",), ("buy stamps and envelopes",)],
        steps="""
            type "feed the cat" into "What needs to be done?"
            press enter
        """,
        effect=lambda facts, title: added(Todo(title)),
    ),
    Chore(
        name="add a finished todo",
        kind="add",
        sentence="Add {} to my list and mark it done",
        lesson=("Sweep the yard",),
        repeats=[("Dishes",), ("Bake a cake",), ("Sort the socks",)],
        steps="""
            type "Sweep the yard" into "What needs to be done?"
            press enter
            set "Sweep the yard" on
        """,
        effect=lambda facts, title: added(Todo(title, completed=True)),
    ),
    Chore(
        name="tick a todo",
        kind="tick",
        sentence="tick off {}",
        lesson=("Walk the dog",),
        repeats=[("Change the light bulb",), ("Buy milk",), ("Oil the gate",)],
        later=[Todo("Oil the gate")],
        steps="""
            tap "Walk the dog"
        """,
        effect=lambda facts, title: edited(find(facts, Todo, title=title), completed=True),
    ),
    Chore(
        name="untick a todo",
        kind="tick",
        sentence="{} isn't done after all",
        lesson=("Laundry",),
        repeats=[("Renew passport",), ("Ironing",), ("Clean the oven",)],
        steps="""
            set "Laundry" off
        """,
        effect=lambda facts, title: edited(find(facts, Todo, title=title), completed=False),
    ),
    Chore(
        name="finish and clear",
        kind="delete",
        sentence="finish {} and clear the completed ones",
        lesson=("Vacuum",),
        repeats=[("Book flights",), ("Pick up the parcel",), ("Water the plants",)],
        steps="""
            set "Vacuum" on
            scroll to "Completed"
            swipe left
            tap "Clear completed"
        """,
        allow=["delete"],
        effect=_cleared,
    ),
    Chore(
        name="look up an appointment",
        kind="look up",
        sentence="when is my {} appointment?",
        lesson=("Dentist",),
        repeats=[("Haircut",), ("Vet",), ("Eye test",)],
        later=[Todo("Eye test on Wednesday at 2:20")],
        steps="""
            read "Dentist on Tuesday at 9:30"
        """,
        effect=_appointment,
    ),
]

APP = App(name="todomvc", install=install, serve=serve, add=add, state=state, seed=SEED, chores=CHORES)
