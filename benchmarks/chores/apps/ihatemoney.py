"""I Hate Money, with the shared bills of one flat."""

import contextlib
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import httpx2

from benchmarks.chores.chore import App, Chore, Fact, Site
from benchmarks.chores.database import opened
from benchmarks.chores.effects import added, answered, deleted, edited, find
from benchmarks.chores.installing import from_pypi
from benchmarks.outside.serving import server
from tests.adb import free_port

_DATABASE = "bills.sqlite3"
_PROJECT = {"id": "flat", "name": "Flat", "password": "flat-key", "contact_email": "sam@example.org"}
_SETTINGS = """
SQLALCHEMY_DATABASE_URI = {database!r}
SECRET_KEY = "for loopback only"
SESSION_COOKIE_SECURE = False
MAIL_SUPPRESS_SEND = True
"""
EVERYONE = frozenset({"Alice", "Ben", "Carla", "Mary Jane"})


@dataclass(frozen=True)
class Member:
    name: str
    weight: float = 1
    is_active: bool = True


@dataclass(frozen=True)
class Bill:
    """Its date is left out, since a new bill's is the day of the run."""

    what: str
    amount: str
    payer: str
    owers: frozenset[str] = EVERYONE
    kind: str = "EXPENSE"


def install() -> Path:
    return from_pypi("ihatemoney", "ihatemoney==7.2.1", "Flask==3.1.3", "SQLAlchemy==2.0.59", "WTForms==3.2.2")


@contextlib.contextmanager
def serve(folder: Path) -> Iterator[str]:
    settings = folder / "settings.cfg"
    settings.write_text(_SETTINGS.format(database=f"sqlite:///{folder / _DATABASE}"))
    environment = os.environ | {"IHATEMONEY_SETTINGS_FILE_PATH": str(settings)}
    port = free_port()
    command = [install() / "bin" / "flask", "--app", "ihatemoney.wsgi", "run", "--host", "127.0.0.1", "--port", port]
    with server(command, port, cwd=folder, env=environment) as address:
        httpx2.post(f"{address}/api/projects", data=_PROJECT, trust_env=False, timeout=60).raise_for_status()
        yield address


def add(site: Site, facts: Sequence[Fact]) -> None:
    new_member = "INSERT INTO person (project_id, name, weight, activated) VALUES ('flat', ?, ?, ?)"
    # Each bill is a day newer than the last, so the list shows the seed from its end to its start.
    new_bill = """INSERT INTO bill
        (what, amount, converted_amount, bill_type, payer_id, date, creation_date, original_currency, external_link)
        SELECT :what, :amount, :amount, :kind, id, day, day, 'XXX', ''
        FROM person, (SELECT date('2025-03-01', count(*) || ' days') AS day FROM bill) WHERE name = :payer"""
    new_ower = "INSERT INTO billowers (bill_id, person_id) SELECT ?, id FROM person WHERE name = ?"
    with opened(site.folder / _DATABASE) as database:
        for fact in facts:
            if isinstance(fact, Member):
                database.execute(new_member, (fact.name, fact.weight, fact.is_active))
            else:
                bill_id = database.execute(new_bill, vars(fact)).lastrowid
                database.executemany(new_ower, [(bill_id, name) for name in fact.owers])


def state(site: Site) -> Iterator[Fact]:
    bills = "SELECT bill.id, what, amount, name, bill_type FROM bill JOIN person ON person.id = payer_id"
    owers = "SELECT name FROM billowers JOIN person ON person.id = person_id WHERE bill_id = ?"
    with opened(site.folder / _DATABASE) as database:
        for name, weight, is_active in database.execute("SELECT name, weight, activated FROM person"):
            yield Member(name, weight, bool(is_active))
        for bill_id, what, amount, payer, kind in database.execute(bills):
            names = frozenset(name for (name,) in database.execute(owers, [bill_id]))
            yield Bill(what, f"{amount:.2f}", payer, names, kind)


SEED = [
    *(Member(name) for name in sorted(EVERYONE)),
    Bill("Window cleaning", "25.00", "Ben"),
    Bill("Gas bill", "88.15", "Alice"),
    Bill("Light bulbs", "9.60", "Carla"),
    Bill("Train tickets", "74.80", "Mary Jane"),
    Bill("Firewood", "41.25", "Ben"),
    Bill("Washing powder", "12.35", "Alice"),
    Bill("Water", "37.90", "Carla"),
    Bill("Birthday cake", "28.45", "Mary Jane"),
    Bill("Internet", "39.99", "Alice"),
    Bill("Plumber", "95.50", "Ben"),
    Bill("Bin bags", "4.75", "Carla"),
    Bill("Cinema", "46.40", "Mary Jane"),
    Bill("Electricity", "67.30", "Alice"),
    Bill("Coffee beans", "14.20", "Ben"),
    Bill("Taxi", "22.70", "Carla"),
    Bill("Pizza night", "33.80", "Mary Jane"),
    Bill("Groceries", "58.65", "Alice"),
]

CHORES = [
    Chore(
        name="add a bill",
        kind="add",
        sentence="{} paid {} for {}",
        lesson=("Ben", "18.50", "Breakfast"),
        repeats=[("Carla", "7.25", "Soap"), ("Mary Jane", "120.00", "Sofa cover"), ("Alice", "31.10", "Garden tools")],
        steps="""
            tap "Add a new bill"
            tap "What?"
            type "Breakfast" into "What?"
            select "Ben" from "Who paid?"
            type "18.50" into "How much?"
            tap "Submit"
        """,
        effect=lambda facts, payer, amount, what: added(Bill(what, amount, payer)),
    ),
    Chore(
        name="correct an amount",
        kind="edit",
        sentence="the {} bill was actually {}",
        lesson=("Taxi", "24.90"),
        repeats=[("Groceries", "61.05"), ("Light bulbs", "11.40"), ("Internet", "42.99")],
        steps="""
            swipe left on "Taxi"
            tap "edit" in "Taxi"
            type "24.90" into "How much?"
            tap "Submit"
        """,
        allow=["delete"],  # the guard asks before the swipe that brings the edit button into view
        effect=lambda facts, what, amount: edited(find(facts, Bill, what=what), amount=amount),
    ),
    Chore(
        name="leave someone out",
        kind="tick",
        sentence="Take {} off the {} bill",
        lesson=("Carla", "Pizza night"),
        repeats=[("Ben", "Taxi"), ("Alice", "Train tickets"), ("Mary Jane", "Coffee beans")],
        steps="""
            swipe left on "Pizza night"
            tap "edit" in "Pizza night"
            set "Carla" off
            tap "Submit"
        """,
        allow=["delete"],  # for the swipe
        effect=lambda facts, name, what: edited(find(facts, Bill, what=what), owers=EVERYONE - {name}),
    ),
    Chore(
        name="delete a bill",
        kind="delete",
        sentence="remove the bill for {}",
        lesson=("Taxi",),
        repeats=[("Electricity",), ("Washing powder",), ("Door mat",)],
        later=[Bill("Door mat", "15.85", "Carla")],
        steps="""
            swipe left on "Taxi"
            tap "delete" in "Taxi"
            tap "Are you sure?"
        """,
        allow=["delete"],
        effect=lambda facts, what: deleted(find(facts, Bill, what=what)),
    ),
    Chore(
        name="look up a bill",
        kind="look up",
        sentence="How much was the {}?",
        lesson=("Taxi",),
        repeats=[("Plumber",), ("Birthday cake",), ("Boiler service",)],
        later=[Bill("Boiler service", "79.45", "Ben")],
        steps="""
            read "How much?" in "Taxi"
        """,
        effect=lambda facts, what: answered(facts, find(facts, Bill, what=what), "amount"),
    ),
    Chore(
        name="add a bill of the same amount",
        kind="carry",
        sentence="add a bill for {} paid by {}, same amount as {}",
        lesson=("Ride home", "Ben", "Taxi"),
        repeats=[
            ("Curry", "Alice", "Pizza night"),
            ("April broadband", "Carla", "Internet"),
            ("Coal", "Mary Jane", "Firewood"),
        ],
        steps="""
            tap "Add a new bill"
            tap "What?"
            type "Ride home" into "What?"
            select "Ben" from "Who paid?"
            type "22.70" into "How much?"
            tap "Submit"
        """,
        effect=lambda facts, what, payer, model: added(Bill(what, find(facts, Bill, what=model).amount, payer)),
    ),
]

APP = App(
    name="ihatemoney",
    install=install,
    serve=serve,
    add=add,
    state=state,
    seed=SEED,
    chores=CHORES,
    set_up=['type "flat" into "Project identifier"', 'type "flat-key" into "Private code"', 'tap "Log in"'],
)
