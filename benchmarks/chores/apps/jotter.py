"""Jotter, a kanban board in Vue."""

import contextlib
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import httpx2

from benchmarks.chores.chore import App, Chore, Effect, Fact, Site
from benchmarks.chores.effects import added, answered, deleted, edited, find
from benchmarks.chores.installing import from_pypi_with_newer_python
from benchmarks.outside.serving import server
from tests.adb import free_port


@dataclass(frozen=True)
class Task:
    title: str
    bucket: str = "backlog"
    body: str = ""
    priority: str | None = None
    tags: tuple[str, ...] = ()
    due_date: str | None = None


def install() -> Path:
    return from_pypi_with_newer_python("jotter", "jotter-app==6.2.1")


@contextlib.contextmanager
def serve(folder: Path) -> Iterator[str]:
    environment = {"PATH": os.environ["PATH"], "HOME": str(folder)}
    port = free_port()
    command = [install() / "bin" / "jotter", "--host", "127.0.0.1", "--port", port, "--no-browser"]
    with server(command, port, cwd=folder, env=environment) as address:
        httpx2.patch(f"{address}/api/settings", json={"isSidebarOpen": False}, trust_env=False).raise_for_status()
        yield address


def add(site: Site, tasks: Sequence[Task]) -> None:
    for task in tasks:
        site.page.request.post(f"{site.address}/api/projects/default/tasks", data=vars(task), fail_on_status_code=True)


def state(site: Site) -> Iterator[Fact]:
    for row in site.page.request.get(f"{site.address}/api/tasks").json():
        yield Task(
            row["title"], row["bucket"], row["body"].strip(), row["priority"], tuple(row["tags"]), row["due_date"]
        )


SEED = [
    Task("Service the boiler", body="Ask for Martin"),
    Task("Paint the fence", body="Use the green tin", tags=("garden",)),
    Task("Paint the fence gate", tags=("garden",)),
    Task("Renew car insurance", body="Quote was 412 a year", priority="high"),
    Task("Book the dentist", body="Mornings only"),
    Task("Clear the gutters", body="Borrow the long ladder"),
    Task("Frame the photos"),
    Task("Descale the kettle"),
    Task("Return the parcel", body="Label is in the drawer"),
    Task("Prune the apple tree", body="Wait for a dry day", tags=("garden",)),
    Task("Sort the loft"),
    Task("Learn to make bread"),
    Task("Tax return", "in-progress"),
    Task("Fix the doorbell", "todo"),
]


def _note(tasks: Sequence[Task], title: str) -> Effect:
    noted = [task for task in tasks if task.body]
    return answered(noted, find(noted, Task, title=title), "body")


CHORES = [
    Chore(
        name="add a task",
        kind="add",
        sentence="add a task {} tagged {}",
        lesson=("Oil the hinges", "diy"),
        repeats=[("Order compost", "garden"), ("Cancel the magazine", "money"), ("Wash the windows", "cleaning")],
        touches="""
            tap 205 882
            type Oil the hinges
            tap 300 170
            type diy
            tap 378 887
        """,
        effect=lambda facts, title, tag: added(Task(title, "todo", tags=(tag,))),
    ),
    Chore(
        name="set a priority",
        kind="edit",
        sentence="set the priority of {} to {}",
        lesson=("Book the dentist", "High"),
        repeats=[("Paint the fence", "Low"), ("Learn to make bread", "Medium"), ("Return the parcel", "Urgent")],
        steps="""
            tap "Book the dentist"
            tap "Edit"
            select "High" from "Priority"
            tap "Save"
        """,
        touches="""
            tap 90 420
            tap 377 887
            tap 200 185
            type High
            key Return
            tap 378 887
        """,
        effect=lambda facts, title, level: edited(find(facts, Task, title=title), priority=level.lower()),
    ),
    Chore(
        name="finish a task",
        kind="tick",
        sentence="mark {} as done",
        lesson=("Clear the gutters",),
        repeats=[("Learn to make bread",), ("Paint the fence",), ("Descale the kettle",)],
        touches="""
            tap 374 471
        """,
        effect=lambda facts, title: edited(find(facts, Task, title=title), bucket="done"),
    ),
    Chore(
        name="delete a task",
        kind="delete",
        sentence="delete the task {}",
        lesson=("Frame the photos",),
        repeats=[("Sort the loft",), ("Paint the fence",), ("Service the boiler",)],
        touches="""
            tap 90 528
            tap 35 887
            tap 278 527
        """,
        allow=["delete"],
        effect=lambda facts, title: deleted(find(facts, Task, title=title)),
    ),
    Chore(
        name="look up a note",
        kind="look up",
        sentence="what did I note on {}?",
        lesson=("Service the boiler",),
        repeats=[("Paint the fence",), ("Prune the apple tree",), ("Clear the gutters",)],
        steps="""
            tap "Service the boiler"
            read "Notes & description"
        """,
        touches="""
            tap 90 128
            tap 70 123
        """,
        effect=_note,
    ),
]

APP = App(
    name="jotter",
    install=install,
    serve=serve,
    add=add,
    state=state,
    seed=SEED,
    chores=CHORES,
    first_page="/#/project/default/board",
)
