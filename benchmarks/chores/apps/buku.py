"""buku's web server, with one person's bookmarks."""

import contextlib
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import httpx2

from benchmarks.chores.chore import App, Chore, Effect, Fact, Site
from benchmarks.chores.database import opened
from benchmarks.chores.effects import added, answered, deleted, edited, find
from benchmarks.chores.installing import from_pypi
from benchmarks.outside.serving import server
from tests.adb import free_port

_DATABASE = "bookmarks.db"
# buku fetches each new bookmark's page, and has no setting against it. Here every fetch finds nothing.
_OFFLINE_SERVER = """
import buku
buku.fetch_data = lambda url, *args, **options: buku.FetchResult(url)
from bukuserver.server import cli
cli()
"""


@dataclass(frozen=True)
class Bookmark:
    title: str
    url: str
    tags: str = ""
    description: str = ""


def install() -> Path:
    # The wheel of 5.1 lacks a file that its server needs.
    return from_pypi("buku", "buku[server]==5.0", "Flask==3.1.3", "Flask-Admin==1.6.1", "WTForms==3.1.2")


@contextlib.contextmanager
def serve(folder: Path) -> Iterator[str]:
    environment = os.environ | {
        "BUKUSERVER_DB_FILE": str(folder / _DATABASE),
        "BUKUSERVER_PER_PAGE": "20",
        "XDG_DATA_HOME": str(folder),
    }
    port = free_port()
    command = [install() / "bin" / "python", "-c", _OFFLINE_SERVER, "run", "--host", "127.0.0.1", "--port", port]
    with server(command, port, cwd=folder, env=environment) as address:
        yield address


def add(site: Site, facts: Sequence[Fact]) -> None:
    new_bookmark = """INSERT INTO bookmarks (metadata, URL, tags, desc)
        VALUES (:title, :url, ',' || :tags || ',', :description)"""
    with opened(site.folder / _DATABASE) as database:
        database.executemany(new_bookmark, map(vars, facts))
    # The server keeps its own list of tags.
    httpx2.post(f"{site.address}/tag/refresh", trust_env=False, follow_redirects=True, timeout=60).raise_for_status()


def state(site: Site) -> Iterator[Fact]:
    with opened(site.folder / _DATABASE) as database:
        for title, url, tags, description in database.execute("SELECT metadata, URL, tags, desc FROM bookmarks"):
            yield Bookmark(title, url, tags.strip(","), description)


def _retagged(facts: Sequence[Fact], old: str, new: str) -> Effect:
    tagged = [fact for fact in facts if fact.tags == old]
    return Effect(come=[replace(fact, tags=new) for fact in tagged], go=tagged)


SEED = [
    Bookmark("Bus times", "https://buses.example/times", "travel"),
    Bookmark("Sourdough starter", "https://bread.example/starter", "baking"),
    Bookmark("Tide tables", "https://tides.example/harbour", "sailing"),
    Bookmark("Tax return", "https://tax.example/return", "money"),
    Bookmark("Guitar chords", "https://chords.example/easy", "music"),
    Bookmark("Lentil soup", "https://soups.example/lentil", "recipes"),
    Bookmark("Crossword", "https://puzzles.example/daily", "games"),
    Bookmark("Pruning roses", "https://roses.example/pruning", "garden"),
    Bookmark("Cheap flights", "https://flights.example/deals", "travel"),
    Bookmark("Bike repair", "https://spokes.example/repair", "cycling"),
    Bookmark("Spanish verbs", "https://verbs.example/spanish", "study"),
    Bookmark("Yoga for beginners", "https://stretch.example/start", "fitness"),
    Bookmark("Bin collection", "https://council.example/bins", "house"),
    Bookmark("Night sky", "https://stars.example/tonight", "weekend plans"),
]

CHORES = [
    Chore(
        name="add a bookmark",
        kind="add",
        sentence="bookmark {} as {}, tagged {}",
        lesson=("https://knots.example/bowline", "Knots", "sailing"),
        repeats=[
            ("https://buns.example/cinnamon", "Cinnamon buns", "baking"),
            ("https://trains.example/live", "Departures", "travel"),
            ("https://walks.example/coast", "Coast path walk", "weekend plans"),
        ],
        steps="""
            tap "Bookmarks"
            tap "Create"
            tap "URL"
            type "https://knots.example/bowline" into "URL"
            type "Knots" into "Title"
            tap "Tags"
            swipe up on "house"
            tap "sailing"
            tap "Save"
        """,
        effect=lambda facts, url, title, tag: added(Bookmark(title, url, tag)),
    ),
    Chore(
        name="correct an address",
        kind="edit",
        sentence="{} has moved to {}, update my bookmark",
        lesson=("Tide tables", "https://port.example/tides"),
        repeats=[
            ("Crossword", "https://clues.example/today"),
            ("Bin collection", "https://town.example/waste"),
            ("Pool hours", "https://baths.example/open"),
        ],
        later=[Bookmark("Pool hours", "https://swim.example/hours", "fitness")],
        steps="""
            tap "Bookmarks"
            tap "Edit Record" in "Tide tables"
            tap "URL"
            type "https://port.example/tides" into "URL"
            tap "Save"
        """,
        effect=lambda facts, title, url: edited(find(facts, Bookmark, title=title), url=url),
    ),
    Chore(
        name="rename a tag",
        kind="edit",
        sentence='rename the tag "{}" to "{}"',
        lesson=("games", "puzzles"),
        repeats=[("baking", "bread"), ("travel", "getting about"), ("weekend plans", "days out")],
        steps="""
            tap "Tags"
            tap "Edit Record" in "games"
            type "puzzles" into "Name"
            tap "Save"
        """,
        effect=lambda facts, old, new: _retagged(facts, old, new),
    ),
    Chore(
        name="delete a bookmark",
        kind="delete",
        sentence="Remove {} from my bookmarks",
        lesson=("Tax return",),
        repeats=[("Bus times",), ("Yoga for beginners",), ("Ferry fares",)],
        later=[Bookmark("Ferry fares", "https://ferries.example/fares", "travel")],
        steps="""
            tap "Bookmarks"
            tap "Delete record" in "Tax return"
            tap "OK"
        """,
        allow=["delete"],
        effect=lambda facts, title: deleted(find(facts, Bookmark, title=title)),
    ),
    Chore(
        name="look up an address",
        kind="look up",
        sentence="what was the link for {}",
        lesson=("Guitar chords",),
        repeats=[("Crossword",), ("Night sky",), ("Pancake batter",)],
        later=[Bookmark("Pancake batter", "https://pans.example/batter", "recipes")],
        steps="""
            tap "Bookmarks"
            tap "Edit Record" in "Guitar chords"
            read "URL"
        """,
        effect=lambda facts, title: answered(facts, find(facts, Bookmark, title=title), "url"),
    ),
]

APP = App(name="buku", install=install, serve=serve, add=add, state=state, seed=SEED, chores=CHORES)
