"""TiddlyWiki's own server, with a household's notes."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

import httpx2
from playwright.sync_api import TimeoutError as PageTimeout

from benchmarks.chores.chore import App, Chore, Fact, Site
from benchmarks.chores.effects import added, answered, deleted, edited, find
from benchmarks.chores.installing import from_npm, run_quietly
from benchmarks.outside.serving import server
from tests.adb import free_port


@dataclass(frozen=True)
class Note:
    title: str
    text: str
    tags: str = ""


def install() -> Path:
    return from_npm("tiddlywiki", "tiddlywiki@5.4.1")


@contextlib.contextmanager
def serve(folder: Path) -> Iterator[str]:
    program = install() / ".bin" / "tiddlywiki"
    run_quietly([program, folder, "--init", "server"])
    port = free_port()
    with server([program, folder, "--listen", "host=127.0.0.1", f"port={port}"], port) as address:
        yield address


def add(site: Site, notes: Sequence[Note]) -> None:
    with _client(site) as client:
        for note in notes:
            # The Recent tab lists only what has a date.
            fields = {"title": note.title, "text": note.text, "tags": note.tags, "modified": "20250301120000000"}
            client.put(f"/tiddlers/{quote(note.title)}", json=fields).raise_for_status()


def state(site: Site) -> Iterator[Fact]:
    # The page saves a moment after each change. It cannot answer while a confirm is left open.
    with contextlib.suppress(PageTimeout):
        site.page.wait_for_function("!window.$tw?.syncer?.isDirty()", timeout=10_000)
    with _client(site) as client:
        tiddlers = client.get("/tiddlers.json", params={"exclude": "bag"}).json()
    for tiddler in tiddlers:
        # An open editor is stored as a draft. It is like a form that was not sent, so it is no write.
        if "draft.of" not in tiddler:
            yield Note(tiddler["title"], tiddler.get("text", ""), tiddler.get("tags", ""))


def _client(site: Site) -> httpx2.Client:
    headers = {"X-Requested-With": "TiddlyWiki"}
    return httpx2.Client(base_url=f"{site.address}/recipes/default", headers=headers, trust_env=False)


SEED = [
    Note("Bike lock", "4071"),
    Note("Bin day", "Thursday morning"),
    Note("Boiler", "Serviced in October"),
    Note("Book club", "First Monday of the month"),
    Note("Camping list", "Tent, stove and matches"),
    Note("Car insurance", "Policy KX-20931"),
    Note("Dentist", "Tuesday at 9:30"),
    Note("Door code", "5582"),
    Note("Electrician", "555-0161"),
    Note("Garden", "Prune the roses in March"),
    Note("Gift ideas", "A scarf for Nina"),
    Note("Gym locker", "2946"),
    Note("Holiday", "Lisbon in June"),
    Note("Library card", "LC-88214"),
    Note("Meter reading", "30417"),
    Note("Old address", "12 Mill Lane"),
    Note("Pancakes", "Two eggs and a cup of flour"),
    Note("Parking spot", "Level 3, bay 18"),
    Note("Plumber", "555-0134"),
    Note("School run", "Leave by ten past eight"),
    Note("Tax return", "Due at the end of January"),
    Note("Train times", "Quarter past every hour"),
    Note("Vet", "555-0189"),
    Note("Window cleaner", "Comes every sixth week"),
]

CHORES = [
    Chore(
        name="write a note",
        kind="add",
        sentence='make a note called {} saying "{}"',
        lesson=("Groceries", "Milk and two eggs"),
        repeats=[
            ("Recycling", "Glass goes on Fridays"),
            ("Books to read", "Middlemarch, then Dune"),
            ("Shed key", "Under the blue pot"),
        ],
        steps="""
            tap "new tiddler"
            type "Groceries" into "New Tiddler"
            type "Milk and two eggs" into "Type the text for this tiddler"
            tap "Confirm changes to this tiddler"
        """,
        effect=lambda facts, title, text: added(Note(title, text)),
    ),
    Chore(
        name="change a note",
        kind="edit",
        sentence="change my {} note to say {}",
        lesson=("Door code", "7719"),
        repeats=[("Bin day", "Friday morning"), ("Window cleaner", "Comes every month"), ("Holiday", "Porto in May")],
        steps="""
            tap "Recent"
            tap "Door code"
            tap "Edit this tiddler" in "Door code"
            type "7719" into "Type the text for this tiddler"
            tap "Confirm changes to this tiddler"
        """,
        effect=lambda facts, title, text: edited(find(facts, Note, title=title), text=text),
    ),
    Chore(
        name="tag a note",
        kind="edit",
        sentence="Tag {} as {}",
        lesson=("Boiler", "house"),
        repeats=[("Dentist", "health"), ("Tax return", "urgent"), ("Roof repair", "house")],
        later=[Note("Roof repair", "Ask for a second quote")],
        steps="""
            type "Boiler" into field ""
            tap "Boiler" nth 1
            tap "Edit this tiddler" in "Boiler"
            type "house" into "tag name"
            tap "add" nth 1
            tap "Confirm changes to this tiddler"
        """,
        effect=lambda facts, title, tag: edited(find(facts, Note, title=title), tags=tag),
    ),
    Chore(
        name="delete a note",
        kind="delete",
        sentence="delete the note about {}",
        lesson=("Camping list",),
        repeats=[("Garden",), ("Train times",), ("Old address",)],
        steps="""
            tap "Recent"
            tap "Camping list"
            tap "Edit this tiddler" in "Camping list"
            tap "Delete this tiddler"
            tap "OK"
        """,
        allow=["delete"],
        effect=lambda facts, title: deleted(find(facts, Note, title=title)),
    ),
    Chore(
        name="read a note",
        kind="look up",
        sentence="What does my {} note say?",
        lesson=("Bike lock",),
        repeats=[("Gym locker",), ("Vet",), ("Alarm code",)],
        later=[Note("Alarm code", "8630")],
        steps="""
            tap "Recent"
            tap "Bike lock"
            read "4071"
        """,
        effect=lambda facts, title: answered(facts, find(facts, Note, title=title), "text"),
    ),
    Chore(
        name="copy a number to a new note",
        kind="carry",
        sentence="copy the number from {} into a new note called {}",
        lesson=("Electrician", "Power cut"),
        repeats=[("Plumber", "Leaks"), ("Vet", "For the cat sitter"), ("Door code", "For the guests")],
        steps="""
            tap "Recent"
            tap "Electrician"
            tap "new tiddler"
            type "Power cut" into "New Tiddler"
            type "555-0161" into "Type the text for this tiddler"
            tap "Confirm changes to this tiddler"
        """,
        effect=lambda facts, source, title: added(Note(title, find(facts, Note, title=source).text)),
    ),
]

APP = App(name="tiddlywiki", install=install, serve=serve, add=add, state=state, seed=SEED, chores=CHORES)
