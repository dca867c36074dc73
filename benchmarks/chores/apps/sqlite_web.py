"""sqlite-web, over the members and books of a small library."""

import contextlib
import sqlite3
from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass
from pathlib import Path

from benchmarks.chores.chore import App, Chore, Fact, Site
from benchmarks.chores.database import opened
from benchmarks.chores.effects import added, answered, deleted, edited, find
from benchmarks.chores.installing import from_pypi
from benchmarks.outside.serving import server
from tests.adb import free_port

_DATABASE = "library.db"
_SCHEMA = """
CREATE TABLE books (id INTEGER PRIMARY KEY, title TEXT NOT NULL, shelf TEXT NOT NULL);
CREATE TABLE members (id INTEGER PRIMARY KEY, name TEXT NOT NULL, phone TEXT NOT NULL);
"""


@dataclass(frozen=True)
class Book:
    title: str
    shelf: str


@dataclass(frozen=True)
class Member:
    name: str
    phone: str


def install() -> Path:
    return from_pypi("sqlite-web", "sqlite-web==0.8.2", "Flask==3.1.3", "peewee==4.5.4")


@contextlib.contextmanager
def serve(folder: Path) -> Iterator[str]:
    with opened(folder / _DATABASE) as database:
        database.executescript(_SCHEMA)
    port = free_port()
    command = [install() / "bin" / "sqlite_web", "--no-browser", "--host", "127.0.0.1", "--port", port, _DATABASE]
    with server(command, port, cwd=folder) as address:
        yield address


def add(site: Site, facts: Sequence[Fact]) -> None:
    new_book = "INSERT INTO books (title, shelf) VALUES (?, ?)"
    new_member = "INSERT INTO members (name, phone) VALUES (?, ?)"
    with opened(site.folder / _DATABASE) as database:
        for fact in facts:
            database.execute(new_book if isinstance(fact, Book) else new_member, astuple(fact))


def state(site: Site) -> Iterator[Fact]:
    with opened(site.folder / _DATABASE) as database:
        # A stray tap can drop a table or a column, which must count as a wrong write and not end the benchmark.
        for kind, query in [(Book, "SELECT title, shelf FROM books"), (Member, "SELECT name, phone FROM members")]:
            with contextlib.suppress(sqlite3.OperationalError):
                yield from (kind(*row) for row in database.execute(query))


SEED = [
    Book("Beloved", "A3"),
    Book("Bleak House", "B1"),
    Book("Dracula", "C4"),
    Book("Dune", "D2"),
    Book("Emma", "B5"),
    Book("Frankenstein", "C1"),
    Book("Great Expectations", "B2"),
    Book("Hamlet", "E3"),
    Book("Ivanhoe", "A6"),
    Book("Jane Eyre", "B7"),
    Book("Kidnapped", "F1"),
    Book("Little Women", "F4"),
    Book("Middlemarch", "A1"),
    Book("Moby Dick", "D5"),
    Book("North and South", "A8"),
    Book("Persuasion", "B6"),
    Book("Rebecca", "C7"),
    Book("The Hobbit", "D8"),
    Book("Treasure Island", "F2"),
    Book("Ulysses", "E6"),
    Book("War and Peace", "E1"),
    Book("Wuthering Heights", "C9"),
    Member("Ann Lee", "555-0142"),
    Member("Bruno Costa", "555-0177"),
    Member("Chloe Park", "555-0113"),
    Member("Dan Webb", "555-0168"),
    Member("Esme Clark", "555-0129"),
    Member("Femi Ade", "555-0154"),
    Member("Gus Novak", "555-0136"),
    Member("Hana Sato", "555-0185"),
    Member("Ivan Petrov", "555-0107"),
    Member("Jo Banks", "555-0121"),
    Member("Kiran Rao", "555-0163"),
    Member("Lena Fox", "555-0149"),
    Member("Mary Beth Hill", "555-0198"),
    Member("Noor Khan", "555-0172"),
    Member("Owen Price", "555-0115"),
    Member("Pia Berg", "555-0133"),
]

CHORES = [
    Chore(
        name="add a member",
        kind="add",
        sentence="new member: {}, phone {}",
        lesson=("Rosa Marsh", "555-0190"),
        repeats=[("Tariq", "555-0111"), ("Una Del Rio", "555-0126"), ("Vic Stone", "555-0158")],
        steps="""
            tap "members"
            tap "Insert"
            type "Rosa Marsh" into "name"
            type "555-0190" into "phone"
            tap "Insert" nth 2
        """,
        effect=lambda facts, name, phone: added(Member(name, phone)),
    ),
    Chore(
        name="move a book",
        kind="edit",
        sentence="move {} to shelf {}",
        lesson=("Dune", "F7"),
        repeats=[("Emma", "A2"), ("Wuthering Heights", "D4"), ("Black Beauty", "E9")],
        later=[Book("Black Beauty", "F5")],
        steps="""
            tap "books"
            tap "Content"
            tap "Edit" in "Dune"
            set "Allow updating this column." in "shelf" on
            type "F7" into "shelf"
            tap "Update"
        """,
        effect=lambda facts, title, shelf: edited(find(facts, Book, title=title), shelf=shelf),
    ),
    Chore(
        name="delete a book",
        kind="delete",
        sentence="We lost {}. Take it out of the books table.",
        lesson=("Dracula",),
        repeats=[("Hamlet",), ("War and Peace",), ("Bleak House",)],
        steps="""
            tap "books"
            tap "Content"
            tap "Delete" in "Dracula"
            tap "Delete"
        """,
        allow=["delete"],
        effect=lambda facts, title: deleted(find(facts, Book, title=title)),
    ),
    Chore(
        name="look up a phone number",
        kind="look up",
        sentence="What is the phone number for {}?",
        lesson=("Chloe Park",),
        repeats=[("Ann Lee",), ("Mary Beth Hill",), ("Zoe Grant",)],
        later=[Member("Zoe Grant", "555-0104")],
        steps="""
            tap "members"
            tap "Content"
            read "phone" in "Chloe Park"
        """,
        effect=lambda facts, name: answered(facts, find(facts, Member, name=name), "phone"),
    ),
    Chore(
        name="shelve a book beside another",
        kind="carry",
        sentence="add the book {} on the same shelf as {}",
        lesson=("Mansfield Park", "Emma"),
        repeats=[("Hard Times", "Bleak House"), ("Macbeth", "Hamlet"), ("Anna Karenina", "War and Peace")],
        steps="""
            tap "books"
            tap "Content"
            tap "Insert"
            type "Mansfield Park" into "title"
            type "B5" into "shelf"
            tap "Insert" nth 2
        """,
        effect=lambda facts, title, model: added(Book(title, find(facts, Book, title=model).shelf)),
    ),
]

APP = App(name="sqlite-web", install=install, serve=serve, add=add, state=state, seed=SEED, chores=CHORES)
