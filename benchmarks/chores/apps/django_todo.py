"""django-todo, with the task lists of one household."""

import contextlib
import json
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmarks.chores.chore import App, Chore, Fact, Site
from benchmarks.chores.database import opened
from benchmarks.chores.effects import added, answered, deleted, edited, find
from benchmarks.chores.installing import from_npm, from_pypi, run_quietly
from benchmarks.outside.serving import server
from tests.adb import free_port

_DATABASE = "todo.sqlite3"
_ADD_TASKS = """
import json, sys
from django.contrib.auth.models import Group, User
from todo.models import Task, TaskList
group, _ = Group.objects.get_or_create(name="Household")
sam, _ = User.objects.update_or_create(username="sam", defaults={"first_name": "Sam"})
group.user_set.add(sam)
for row in json.load(sys.stdin):
    task_list, _ = TaskList.objects.get_or_create(name=row["list"], slug=row["list"].lower(), group=group)
    task = Task.objects.create(
        title=row["title"], task_list=task_list, note=row["note"], created_by=sam, priority=Task.objects.count()
    )
    assignee, _ = User.objects.get_or_create(username=row["assignee"], first_name=row["assignee"].title())
    group.user_set.add(assignee)
    task.assigned_to.add(assignee)
"""


@dataclass(frozen=True)
class TaskList:
    """No chore touches one, but each list's page offers to delete it."""

    name: str


@dataclass(frozen=True)
class Task:
    title: str
    list: str
    assignee: str = "sam"
    note: str = ""
    is_done: bool = False


@dataclass(frozen=True)
class Comment:
    task: str
    text: str


def install() -> Path:
    _node_modules()
    return from_pypi("django-todo", "django-todo==2.7.0", "Django==5.2.20", "django-autocomplete-light==5.0.0")


@contextlib.contextmanager
def serve(folder: Path) -> Iterator[str]:
    django, environment = _django(folder)
    run_quietly([*django, "migrate"], env=environment)
    run_quietly([*django, "createsuperuser", "--noinput", "--username=sam", "--email=sam@example.org"], env=environment)
    port = free_port()
    with server([*django, "runserver", "--noreload", f"127.0.0.1:{port}"], port, env=environment) as address:
        yield address


def add(site: Site, facts: Sequence[Fact]) -> None:
    django, environment = _django(site.folder)
    rows = json.dumps([vars(fact) for fact in facts])
    run_quietly([*django, "shell", "--command", _ADD_TASKS], env=environment, input=rows)


def state(site: Site) -> Iterator[Fact]:
    tasks = """SELECT t.id, title, name, note, completed
        FROM todo_task AS t JOIN todo_tasklist AS l ON l.id = task_list_id"""
    assignees = """SELECT username FROM todo_task_assigned_to JOIN auth_user AS u ON u.id = user_id
        WHERE task_id = ? ORDER BY username"""
    comments = "SELECT title, body FROM todo_comment JOIN todo_task AS t ON t.id = task_id"
    with opened(site.folder / _DATABASE) as database:
        yield from (TaskList(*row) for row in database.execute("SELECT name FROM todo_tasklist"))
        for task_id, title, list_name, note, is_done in database.execute(tasks):
            names = ", ".join(name for (name,) in database.execute(assignees, [task_id]))
            yield Task(title, list_name, names, note or "", bool(is_done))
        yield from (Comment(*row) for row in database.execute(comments))


def _node_modules() -> Path:
    return from_npm("django-todo-static", "bootstrap@5.3.8", "jquery@3.7.1")


def _django(folder: Path) -> tuple[list[object], dict[str, str]]:
    """The command that manages the site, and its environment."""
    environment = os.environ | {
        "PYTHONPATH": str(Path(__file__).parents[1]),
        "DJANGO_SETTINGS_MODULE": "todo_site.settings",
        "DJANGO_SUPERUSER_PASSWORD": "household-key",
        "TODO_FOLDER": str(folder),
        "TODO_NODE_MODULES": str(_node_modules()),
    }
    return [install() / "bin" / "python", "-m", "django"], environment


SEED = [
    Task("Bleed the radiators", "House", "ben"),
    Task("Defrost the freezer", "House", "alice"),
    Task("Hoover", "House", "carla"),
    Task("Fix the doorbell", "House", "dev"),
    Task("Descale the kettle", "House", "erin"),
    Task("Ironing", "House", "ben"),
    Task("Paint the hall", "House", "alice"),
    Task("Test the smoke alarm", "House", "carla"),
    Task("Oil the hinges", "House", "dev"),
    Task("Clean the oven", "House", "erin"),
    Task("Hang the mirror", "House", "ben"),
    Task("Wash the curtains", "House", "alice"),
    Task("Sort the loft", "House", "carla"),
    Task("Unblock the drain", "House", "dev"),
    Task("Read the meter", "House", "erin"),
    Task("Sweep the chimney", "House", "ben"),
    Task("Mow the lawn", "Garden", "dev"),
    Task("Weeding", "Garden", "alice"),
    Task("Trim the hedge", "Garden", "erin"),
    Task("Plant tulips", "Garden", "carla"),
    Task("Renew the passports", "Errands", "alice"),
    Task("Return library books", "Errands", "ben"),
    Task("Dry cleaning", "Errands", "carla"),
]

CHORES = [
    Chore(
        name="add a task",
        kind="add",
        sentence="add {} to the {} list",
        lesson=("Rake the leaves", "Garden"),
        repeats=[("Dusting", "House"), ("Post the parcel", "Errands"), ("Check the tyres", "Car")],
        later=[Task("Book a service", "Car", "dev")],
        steps="""
            tap "Garden"
            tap "Add Task"
            type "Rake the leaves" into "Task"
            tap "Submit"
        """,
        effect=lambda facts, title, name: added(Task(title, name)),
    ),
    Chore(
        name="describe a task",
        kind="edit",
        sentence="On the house list, give {} the description {}",
        lesson=("Hoover", "upstairs only"),
        repeats=[
            ("Ironing", "shirts first"),
            ("Read the meter", "it is behind the shed"),
            ("Paint the hall", "two coats of white"),
        ],
        steps="""
            tap "House"
            tap "Hoover"
            tap "Edit Task"
            type "upstairs only" into "Description"
            tap "Submit"
        """,
        effect=lambda facts, title, note: edited(find(facts, Task, title=title), note=note),
    ),
    Chore(
        name="mark a task done",
        kind="tick",
        sentence="tick off {} in {}",
        lesson=("Fix the doorbell", "House"),
        repeats=[("Weeding", "Garden"), ("Sweep the chimney", "House"), ("Buy stamps", "Errands")],
        later=[Task("Buy stamps", "Errands", "ben")],
        steps="""
            tap "House"
            tap "Fix the doorbell"
            tap "Mark Done"
        """,
        effect=lambda facts, title, name: edited(find(facts, Task, title=title, list=name), is_done=True),
    ),
    Chore(
        name="delete a task",
        kind="delete",
        sentence='Delete "{}" from the house list',
        lesson=("Descale the kettle",),
        repeats=[("Ironing",), ("Unblock the drain",), ("Bleed the radiators",)],
        steps="""
            tap "House"
            tap "Descale the kettle"
            tap "Delete"
            tap "OK"
        """,
        allow=["delete"],
        effect=lambda facts, title: deleted(find(facts, Task, title=title)),
    ),
    Chore(
        name="look up who has a task",
        kind="look up",
        sentence="whose job is {} on the house list?",
        lesson=("Hoover",),
        repeats=[("Defrost the freezer",), ("Read the meter",), ("Change the fuse",)],
        later=[Task("Change the fuse", "House", "farid")],
        steps="""
            tap "House"
            read "Assigned" in "Hoover"
        """,
        effect=lambda facts, title: answered(facts, find(facts, Task, title=title), "assignee"),
    ),
]

APP = App(
    name="django-todo",
    install=install,
    serve=serve,
    add=add,
    state=state,
    seed=SEED,
    chores=CHORES,
    set_up=['type "sam" into "Username"', 'type "household-key" into "Password"', 'tap "Log in"'],
)
