"""starlette-admin, over the plants and suppliers of a nursery."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass
from pathlib import Path

from benchmarks.chores.chore import App, Chore, Fact, Site
from benchmarks.chores.database import opened
from benchmarks.chores.effects import added, answered, deleted, edited, find
from benchmarks.chores.installing import from_pypi
from benchmarks.outside.serving import server
from tests.adb import free_port

_DATABASE = "nursery.sqlite3"


@dataclass(frozen=True)
class Plant:
    name: str
    bed: str
    stock: int
    is_on_sale: bool = False


@dataclass(frozen=True)
class Supplier:
    name: str
    phone: str


def install() -> Path:
    pins = ["starlette-admin==1.0.3", "starlette==1.11.2", "SQLAlchemy[asyncio]==2.1.10", "uvicorn==0.58.0"]
    return from_pypi("starlette-admin", *pins)


@contextlib.contextmanager
def serve(folder: Path) -> Iterator[str]:
    port = free_port()
    uvicorn = [install() / "bin" / "uvicorn", "--app-dir", Path(__file__).parents[1]]
    with server([*uvicorn, "--host", "127.0.0.1", "--port", port, "nursery_site:app"], port, cwd=folder) as address:
        yield address


def add(site: Site, facts: Sequence[Fact]) -> None:
    new_plant = "INSERT INTO plant (name, bed, stock, on_sale) VALUES (?, ?, ?, ?)"
    new_supplier = "INSERT INTO supplier (name, phone) VALUES (?, ?)"
    with opened(site.folder / _DATABASE) as database:
        for fact in facts:
            database.execute(new_plant if isinstance(fact, Plant) else new_supplier, astuple(fact))


def state(site: Site) -> Iterator[Fact]:
    with opened(site.folder / _DATABASE) as database:
        for name, bed, stock, on_sale in database.execute("SELECT name, bed, stock, on_sale FROM plant"):
            yield Plant(name, bed, stock, bool(on_sale))
        yield from (Supplier(*row) for row in database.execute("SELECT name, phone FROM supplier"))


SEED = [
    Plant("Lavender", "A2", 40),
    Plant("Foxglove", "C1", 25),
    Plant("Sweet pea", "B4", 60),
    Plant("Rosemary", "A5", 18),
    Plant("Japanese maple", "E3", 14),
    Plant("Hosta", "D6", 32),
    Plant("Snowdrop", "C7", 90, is_on_sale=True),
    Plant("Lily of the valley", "D2", 27),
    Supplier("Greenfield Seeds", "555-0142"),
    Supplier("Potworks", "555-0177"),
    Supplier("Hill Farm Compost", "555-0113"),
    Supplier("Bulbco", "555-0168"),
    Supplier("Webb and Sons", "555-0129"),
    Supplier("Rainmaker", "555-0154"),
    Supplier("Northern Bark", "555-0136"),
    Supplier("The Label Shop", "555-0185"),
]

CHORES = [
    Chore(
        name="correct the stock",
        kind="edit",
        sentence="we have {} {} left, update the stock",
        lesson=("21", "Foxglove"),
        repeats=[("35", "Lavender"), ("9", "Lily of the valley"), ("48", "Bleeding heart")],
        later=[Plant("Bleeding heart", "F1", 55)],
        steps="""
            tap "all records" in "Plants"
            tap "Edit" in "Foxglove"
            type "21" into "Stock"
            tap "Save"
        """,
        effect=lambda facts, stock, name: edited(find(facts, Plant, name=name), stock=int(stock)),
    ),
    Chore(
        name="put a plant on sale",
        kind="tick",
        sentence="Put {} on sale",
        lesson=("Rosemary",),
        repeats=[("Hosta",), ("Japanese maple",), ("Sweet pea",)],
        steps="""
            tap "all records" in "Plants"
            tap "Edit" in "Rosemary"
            set "On sale" on
            tap "Save"
        """,
        effect=lambda facts, name: edited(find(facts, Plant, name=name), is_on_sale=True),
    ),
    Chore(
        name="delete a supplier",
        kind="delete",
        sentence="remove {} from our suppliers",
        lesson=("Potworks",),
        repeats=[("Bulbco",), ("The Label Shop",), ("Webb and Sons",)],
        steps="""
            tap "all records" in "Suppliers"
            tap "Delete" in "Potworks"
            tap "Yes, delete"
        """,
        allow=["delete"],
        effect=lambda facts, name: deleted(find(facts, Supplier, name=name)),
    ),
    Chore(
        name="look up a supplier's number",
        kind="look up",
        sentence="what number do I ring for {}",
        lesson=("Hill Farm Compost",),
        repeats=[("Rainmaker",), ("Northern Bark",), ("Acme Glass",)],
        later=[Supplier("Acme Glass", "555-0104")],
        steps="""
            tap "all records" in "Suppliers"
            tap "View" in "Hill Farm Compost"
            read "Phone"
        """,
        effect=lambda facts, name: answered(facts, find(facts, Supplier, name=name), "phone"),
    ),
    Chore(
        name="plant beside another",
        kind="carry",
        sentence="Add {} {} in the same bed as {}",
        lesson=("30", "Thyme", "Rosemary"),
        repeats=[("12", "Fern", "Hosta"), ("45", "Wild garlic", "Lily of the valley"), ("20", "Catmint", "Lavender")],
        steps="""
            tap "all records" in "Plants"
            tap "View" in "Rosemary"
            tap "Plants"
            tap "New Plant"
            type "Thyme" into "Name"
            type "A5" into "Bed"
            type "30" into "Stock"
            tap "Save"
        """,
        effect=lambda facts, stock, name, model: added(Plant(name, find(facts, Plant, name=model).bed, int(stock))),
    ),
]

APP = App(
    name="starlette-admin",
    install=install,
    serve=serve,
    add=add,
    state=state,
    seed=SEED,
    chores=CHORES,
    first_page="/admin/",
)
