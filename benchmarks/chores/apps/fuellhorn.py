"""Füllhorn, a larder's stock list in NiceGUI and Quasar. It speaks only German."""

import contextlib
import json
import os
import subprocess
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from benchmarks.chores.chore import App, Chore, Effect, Fact, Site
from benchmarks.chores.database import opened
from benchmarks.chores.effects import added, answered, deleted, edited, find
from benchmarks.chores.installing import from_pypi_with_newer_python, run_quietly
from benchmarks.outside.serving import server
from tests.adb import free_port

_DATABASE = "data/fuellhorn.db"
_PASSWORD = "for loopback only"
_SIGN = """import base64, sys, itsdangerous
print(itsdangerous.TimestampSigner(sys.argv[1]).sign(base64.b64encode(b'{"id": "sam"}')).decode())"""
_PLACES = {"Kühlschrank": "CHILLED", "Keller": "AMBIENT", "Speisekammer": "AMBIENT", "Garage": "AMBIENT"}


@dataclass(frozen=True)
class Item:
    name: str
    quantity: float
    place: str
    unit: str = "Stück"
    notes: str = ""


def install() -> Path:
    return from_pypi_with_newer_python("fuellhorn", "fuellhorn==1.0.0a12", "sqlmodel==0.0.27", "nicegui==4.2.0")


@contextlib.contextmanager
def serve(folder: Path) -> Iterator[str]:
    port = free_port()
    settings = {"HOST": "127.0.0.1", "PORT": str(port), "FUELLHORN_SECRET": _PASSWORD, "ADMIN_PASSWORD": _PASSWORD}
    options = {"cwd": folder, "env": settings | {"PATH": os.environ["PATH"], "NICEGUI_STORAGE_PATH": "sessions"}}
    program = install() / "bin" / "fuellhorn"
    with server([program], port, **options) as address:
        run_quietly([program, "create-admin"], **options)
        yield address


def add(site: Site, items: Sequence[Item]) -> None:
    new_category = "INSERT INTO category (name, sort_order, created_at, created_by) VALUES ('Alltag', 0, datetime(), 1)"
    new_place = """INSERT INTO location (name, location_type, is_active, created_at, created_by)
        VALUES (?, ?, 1, datetime(), 1)"""
    new_item = """INSERT INTO item (product_name, quantity, unit, notes, location_id, item_type, best_before_date,
            category_id, best_before_month_only, freeze_date_month_only, is_consumed, created_at, created_by)
        SELECT :name, :quantity, :unit, :notes, id, 'PURCHASED_FRESH', date('now', (30 + rows) || ' days'),
            1, 0, 0, 0, datetime('now', '-9 days', rows || ' minutes'), 1
        FROM location, (SELECT count(*) AS rows FROM item) WHERE name = :place"""
    with opened(site.folder / _DATABASE) as database:
        database.execute(new_category)
        database.executemany(new_place, _PLACES.items())
        database.executemany(new_item, map(vars, items))
    _sign_in(site)


def _sign_in(site: Site) -> None:
    """Stores a session and its signed cookie, since typing a password would bring up the browser's offer to save it."""
    session = {"authenticated": True, "user_id": 1, "username": "admin", "session_version": 1}
    file = site.folder / "sessions" / "storage-user-sam.json"
    file.parent.mkdir(exist_ok=True)
    file.write_text(json.dumps(session | {"last_seen": datetime.now().isoformat()}))
    cookie = subprocess.check_output([install() / "bin" / "python", "-c", _SIGN, _PASSWORD], text=True).strip()
    site.page.context.add_cookies([{"name": "session", "value": cookie, "url": site.address}])
    site.page.goto(f"{site.address}/dashboard")


def state(site: Site) -> list[Fact]:
    items = """SELECT product_name, quantity, name, unit, coalesce(notes, '')
        FROM item JOIN location ON location.id = location_id WHERE NOT is_consumed"""
    with opened(site.folder / _DATABASE) as database:
        return [Item(*row) for row in database.execute(items)]


SEED = [
    Item("Eier", 10, "Kühlschrank"),
    Item("Joghurt", 6, "Kühlschrank"),
    Item("Joghurt Vanille", 4, "Kühlschrank"),
    Item("Zitronen", 5, "Speisekammer"),
    Item("Äpfel", 14, "Keller"),
    Item("Mozzarella", 3, "Kühlschrank"),
    Item("Zwiebeln", 12, "Speisekammer"),
    Item("Kürbis", 2, "Garage"),
    Item("Orangen", 9, "Keller"),
    Item("Paprika", 7, "Kühlschrank"),
    Item("Knoblauch", 8, "Speisekammer"),
    Item("Birnen", 11, "Garage"),
]


def _taken(items: Sequence[Item], count: str, name: str) -> Effect:
    item = find(items, Item, name=name)
    return edited(item, quantity=item.quantity - int(count))


CHORES = [
    Chore(
        name="put something away",
        kind="add",
        sentence="I put {} {} in the {}",
        lesson=("4", "Kohlrabi", "Keller"),
        repeats=[("6", "Bananen", "Speisekammer"), ("2", "Gurken", "Kühlschrank"), ("15", "Kartoffeln", "Garage")],
        steps="""
            tap "Schnell erfassen"
            tap "Keller"
            type "Kohlrabi" into "Produktname"
            type "4" into "Menge"
            tap "Frisch eingekauft"
            tap "Erfassen und weiter"
        """,
        touches="""
            tap 120 157
            tap 240 191
            tap 150 365
            type Kohlrabi
            tap 150 493
            key ctrl+a
            type 4
            scroll 200 600 10
            tap 130 577
            tap 198 715
        """,
        effect=lambda facts, count, name, place: added(Item(name, int(count), place)),
    ),
    Chore(
        name="take some out",
        kind="edit",
        sentence="I used {} of the {}",
        lesson=("3", "Eier"),
        repeats=[("2", "Joghurt"), ("5", "Zwiebeln"), ("4", "Birnen")],
        touches="""
            tap 336 882
            tap 327 496
            tap 291 805
            tap 180 474
            key ctrl+a
            type 3
            tap 273 557
        """,
        effect=_taken,
    ),
    Chore(
        name="use something up",
        kind="tick",
        sentence="we finished the {}",
        lesson=("Joghurt Vanille",),
        repeats=[("Mozzarella",), ("Joghurt",), ("Knoblauch",)],
        touches="""
            tap 336 882
            swipe 280 795 100 795
            tap 296 519
        """,
        effect=lambda facts, name: deleted(find(facts, Item, name=name)),
    ),
    Chore(
        name="move something",
        kind="edit",
        sentence="I moved the {} to the {}",
        lesson=("Eier", "Keller"),
        repeats=[("Zitronen", "Kühlschrank"), ("Orangen", "Garage"), ("Joghurt", "Speisekammer")],
        touches="""
            tap 336 882
            tap 327 496
            tap 198 875
            scroll 200 600 10
            tap 250 530
            tap 280 803
        """,
        effect=lambda facts, name, place: edited(find(facts, Item, name=name), place=place),
    ),
    Chore(
        name="look up a place",
        kind="look up",
        sentence="where do we keep the {}?",
        lesson=("Eier",),
        repeats=[("Kürbis",), ("Orangen",), ("Zwiebeln",)],
        steps="""
            tap "Vorrat"
            read "Kühlschrank" in "Eier"
        """,
        touches="""
            tap 336 882
            tap 113 523
        """,
        effect=lambda facts, name: answered(facts, find(facts, Item, name=name), "place"),
    ),
]

APP = App(
    name="fuellhorn",
    install=install,
    serve=serve,
    add=add,
    state=state,
    seed=SEED,
    chores=CHORES,
    first_page="/dashboard",
)
