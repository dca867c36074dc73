"""Radicale's web page, with one family's calendars, task lists and address books."""

import contextlib
import json
import uuid
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmarks.chores.chore import App, Chore, Fact, Site
from benchmarks.chores.effects import added, answered, deleted, edited, find
from benchmarks.chores.installing import from_pypi
from benchmarks.outside.serving import server
from tests.adb import free_port

_COLLECTIONS = Path("collection-root", "sam")
_PROPERTIES = ".Radicale.props"
_COMPONENTS = "C:supported-calendar-component-set"
_SETTINGS = """
[server]
hosts = 127.0.0.1:{port}
[auth]
type = htpasswd
htpasswd_filename = {folder}/users
htpasswd_encryption = plain
[storage]
filesystem_folder = {folder}
"""
_KINDS = {"VEVENT": "Calendar", "VJOURNAL": "Journal", "VTODO": "Tasks", "VADDRESSBOOK": "Address book"}


@dataclass(frozen=True)
class Collection:
    """Its address and colour are left out, since a new one's are random."""

    title: str
    kind: str
    description: str = ""


def install() -> Path:
    return from_pypi("radicale", "Radicale==3.9.3")


@contextlib.contextmanager
def serve(folder: Path) -> Iterator[str]:
    port = free_port()
    (folder / "users").write_text("sam:family-key\n")
    (folder / "config").write_text(_SETTINGS.format(port=port, folder=folder))
    with server([install() / "bin" / "radicale", "--config", folder / "config"], port) as address:
        yield address


def add(site: Site, facts: Sequence[Fact]) -> None:
    codes = {kind: code for code, kind in _KINDS.items()}
    for fact in facts:
        code = codes[fact.kind]
        if code == "VADDRESSBOOK":
            properties = {"tag": code, "CR:addressbook-description": fact.description}
        else:
            properties = {"tag": "VCALENDAR", _COMPONENTS: code, "C:calendar-description": fact.description}
        folder = site.folder / _COLLECTIONS / str(uuid.uuid5(uuid.NAMESPACE_URL, fact.title))
        folder.mkdir(parents=True)
        (folder / _PROPERTIES).write_text(json.dumps(properties | {"D:displayname": fact.title}))


def state(site: Site) -> Iterator[Fact]:
    for file in sorted((site.folder / _COLLECTIONS).glob(f"*/{_PROPERTIES}")):
        properties = json.loads(file.read_text())
        code = properties.get(_COMPONENTS) or properties["tag"]
        description = properties.get("C:calendar-description") or properties.get("CR:addressbook-description", "")
        yield Collection(properties.get("D:displayname", ""), _KINDS.get(code, code), description)


SEED = [
    Collection("Birthdays", "Calendar", "Cards to post a week ahead"),
    Collection("Book club", "Calendar", "First Monday of the month"),
    Collection("Dream diary", "Journal", "Written before breakfast"),
    Collection("Football", "Calendar", "Home and away matches"),
    Collection("Garden jobs", "Tasks", "Sowing and pruning"),
    Collection("Neighbours", "Address book", "Everyone on Mill Lane"),
    Collection("Packing", "Tasks", "What goes in the suitcase"),
    Collection("School terms", "Calendar", "Holidays and parents evenings"),
    Collection("Tradespeople", "Address book", "Plumbers and electricians"),
    Collection("Work shifts", "Calendar", "Earlies and lates"),
]

# None has rows that come later, since the reload that would show them also signs the user out.
CHORES = [
    Chore(
        name="add a calendar",
        kind="add",
        sentence="make a new calendar called {}",
        lesson=("Swimming",),
        repeats=[("Dentist",), ("Bin days",), ("Summer camp 2027",)],
        steps="""
            tap "➕"
            select "Calendar" from "Type"
            type "Swimming" into "Title"
            tap "Create"
        """,
        effect=lambda facts, title: added(Collection(title, "Calendar")),
    ),
    Chore(
        name="rename a collection",
        kind="edit",
        sentence="Rename {} to {}",
        lesson=("Book club", "Reading group"),
        repeats=[("Birthdays", "Big days"), ("Work shifts", "Rota"), ("Garden jobs", "Allotment plan")],
        steps="""
            tap "✏" in "Book club"
            type "Reading group" into "Title"
            tap "Save"
        """,
        effect=lambda facts, old, new: edited(find(facts, Collection, title=old), title=new),
    ),
    Chore(
        name="delete a collection",
        kind="delete",
        sentence="I don't need {} any more, get rid of it",
        lesson=("Football",),
        repeats=[("Packing",), ("School terms",), ("Tradespeople",)],
        steps="""
            tap "❌" in "Football"
            type "DELETE" into field ""
            tap "Delete"
        """,
        allow=["delete"],
        effect=lambda facts, title: deleted(find(facts, Collection, title=title)),
    ),
    Chore(
        name="look up a description",
        kind="look up",
        sentence="what's {} for?",
        lesson=("Book club",),
        repeats=[("Birthdays",), ("Neighbours",), ("Work shifts",)],
        steps="""
            read "Book club"
        """,
        effect=lambda facts, title: answered(facts, find(facts, Collection, title=title), "description"),
    ),
    Chore(
        name="copy a description",
        kind="carry",
        sentence="give {} the same description as {}",
        lesson=("Football", "Book club"),
        repeats=[("Packing", "Birthdays"), ("Dream diary", "Work shifts"), ("Tradespeople", "Neighbours")],
        steps="""
            tap "✏" in "Football"
            type "First Monday of the month" into "Description"
            tap "Save"
        """,
        effect=lambda facts, title, model: edited(
            find(facts, Collection, title=title), description=find(facts, Collection, title=model).description
        ),
    ),
]

APP = App(
    name="radicale",
    install=install,
    serve=serve,
    add=add,
    state=state,
    seed=SEED,
    chores=CHORES,
    first_page="/.web/",
    set_up=['type "sam" into "Username"', 'type "family-key" into "Password"', 'tap "Next"'],
)
