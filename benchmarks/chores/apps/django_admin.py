"""Django's admin, over suppliers and their products."""

import contextlib
import os
from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass
from pathlib import Path

from benchmarks.chores.chore import App, Chore, Fact, Site
from benchmarks.chores.database import opened
from benchmarks.chores.effects import added, answered, deleted, edited, find
from benchmarks.chores.installing import from_pypi, run_quietly
from benchmarks.outside.serving import server
from tests.adb import free_port

_DATABASE = "stockroom.sqlite3"


@dataclass(frozen=True)
class Supplier:
    name: str
    phone: str


@dataclass(frozen=True)
class Product:
    name: str
    supplier: str
    stock: int
    on_sale: bool = False
    note: str = ""


@dataclass(frozen=True)
class User:
    """No chore touches one, but the first page offers to."""

    name: str


def install() -> Path:
    return from_pypi("django-admin", "Django==5.2.20")


@contextlib.contextmanager
def serve(folder: Path) -> Iterator[str]:
    django = [install() / "bin" / "python", "-m", "django"]
    environment = os.environ | {
        "PYTHONPATH": str(Path(__file__).parents[1]),
        "DJANGO_SETTINGS_MODULE": "django_site.settings",
        "DJANGO_SUPERUSER_PASSWORD": "stockroom-key",
        "STOCKROOM_FOLDER": str(folder),
    }
    run_quietly([*django, "migrate", "--run-syncdb"], env=environment)
    run_quietly([*django, "createsuperuser", "--noinput", "--username=sam", "--email=sam@example.org"], env=environment)
    port = free_port()
    with server([*django, "runserver", "--noreload", f"127.0.0.1:{port}"], port, env=environment) as address:
        yield address


def add(site: Site, facts: Sequence[Fact]) -> None:
    new_supplier = "INSERT INTO stockroom_supplier (name, phone) VALUES (?, ?)"
    new_product = """INSERT INTO stockroom_product (name, supplier_id, stock, on_sale, note)
        VALUES (?, (SELECT id FROM stockroom_supplier WHERE name = ?), ?, ?, ?)"""
    with opened(site.folder / _DATABASE) as database:
        for fact in facts:
            database.execute(new_supplier if isinstance(fact, Supplier) else new_product, astuple(fact))


def state(site: Site) -> Iterator[Fact]:
    products = """SELECT p.name, s.name, stock, on_sale, note
        FROM stockroom_product AS p JOIN stockroom_supplier AS s ON s.id = supplier_id"""
    with opened(site.folder / _DATABASE) as database:
        for name, phone in database.execute("SELECT name, phone FROM stockroom_supplier"):
            yield Supplier(name, phone)
        for name, supplier, stock, on_sale, note in database.execute(products):
            yield Product(name, supplier, stock, bool(on_sale), note)
        for (name,) in database.execute("SELECT username FROM auth_user"):
            yield User(name)


SEED = [
    Supplier("Acme", "555-0142"),
    Supplier("Blue Hill Farm", "555-0177"),
    Supplier("Corner Mill", "555-0113"),
    Supplier("Harbour Foods", "555-0168"),
    Supplier("Northfield", "555-0129"),
    Supplier("Sunny Orchard", "555-0154"),
    Product("Almonds", "Acme", 14),
    Product("Apple juice", "Sunny Orchard", 31),
    Product("Basmati rice", "Harbour Foods", 52),
    Product("Black tea", "Acme", 27, on_sale=True),
    Product("Brown sugar", "Corner Mill", 19),
    Product("Butter", "Blue Hill Farm", 23),
    Product("Cheddar", "Blue Hill Farm", 16),
    Product("Chickpeas", "Northfield", 44),
    Product("Coffee beans", "Harbour Foods", 38),
    Product("Dark chocolate", "Acme", 61),
    Product("Eggs", "Blue Hill Farm", 72),
    Product("Flour", "Corner Mill", 35),
    Product("Green tea", "Acme", 29),
    Product("Honey", "Sunny Orchard", 11, on_sale=True),
    Product("Lentils", "Northfield", 47),
    Product("Maple syrup", "Northfield", 13),
    Product("Milk", "Blue Hill Farm", 56),
    Product("Oat milk", "Corner Mill", 26),
    Product("Olive oil", "Harbour Foods", 33),
    Product("Pasta", "Corner Mill", 68),
    Product("Peanut butter", "Acme", 21),
    Product("Raisins", "Sunny Orchard", 17),
    Product("Sea salt", "Harbour Foods", 41),
    Product("Strawberry jam", "Sunny Orchard", 24),
    Product("Tomato paste", "Northfield", 39),
    Product("Vinegar", "Acme", 18),
    Product("Walnuts", "Sunny Orchard", 22),
    Product("Yoghurt", "Blue Hill Farm", 36),
]

CHORES = [
    Chore(
        name="add a product",
        kind="add",
        sentence="add {} from {} with {} in stock",
        lesson=("Couscous", "Northfield", "12"),
        repeats=[
            ("Mustard", "Acme", "40"),
            ("Goat cheese", "Blue Hill Farm", "7"),
            ("Rye bread", "Village Oven", "25"),
        ],
        later=[Supplier("Village Oven", "555-0191")],
        steps="""
            tap "Products"
            tap "Add product"
            type "Couscous" into "Name"
            select "Northfield" from "Supplier"
            type "12" into "Stock"
            tap "Save"
        """,
        effect=lambda facts, name, supplier, stock: added(Product(name, supplier, int(stock))),
    ),
    Chore(
        name="change the stock",
        kind="edit",
        sentence="Set the stock of {} to {}",
        lesson=("Cheddar", "30"),
        repeats=[("Almonds", "9"), ("Strawberry jam", "120"), ("Milk", "48")],
        steps="""
            tap "Products"
            tap "Cheddar"
            type "30" into "Stock"
            tap "Save"
        """,
        effect=lambda facts, name, stock: edited(find(facts, Product, name=name), stock=int(stock)),
    ),
    Chore(
        name="put on sale",
        kind="tick",
        sentence="put {} on sale",
        lesson=("Coffee beans",),
        repeats=[("Butter",), ("Walnuts",), ("Wild rice",)],
        later=[Product("Wild rice", "Northfield", 15)],
        steps="""
            tap "Products"
            tap "Coffee beans"
            set "On sale" on
            tap "Save"
        """,
        effect=lambda facts, name: edited(find(facts, Product, name=name), on_sale=True),
    ),
    Chore(
        name="delete a product",
        kind="delete",
        sentence="we no longer sell {}, delete it",
        lesson=("Chickpeas",),
        repeats=[("Eggs",), ("Tomato paste",), ("Apple juice",)],
        steps="""
            tap "Products"
            tap "Chickpeas"
            tap "Delete"
            tap "Yes, I’m sure"
        """,
        allow=["delete"],
        effect=lambda facts, name: deleted(find(facts, Product, name=name)),
    ),
    Chore(
        name="look up the stock",
        kind="look up",
        sentence="how much {} do we have left?",
        lesson=("Flour",),
        repeats=[("Brown sugar",), ("Vinegar",), ("Soy sauce",)],
        later=[Product("Soy sauce", "Harbour Foods", 83)],
        steps="""
            tap "Products"
            read "Stock" in "Flour"
        """,
        effect=lambda facts, name: answered(facts, find(facts, Product, name=name), "stock"),
    ),
    Chore(
        name="note a supplier's phone",
        kind="carry",
        sentence="put the phone number of {} in the note for {}",
        lesson=("Corner Mill", "Flour"),
        repeats=[("Acme", "Almonds"), ("Harbour Foods", "Sea salt"), ("Blue Hill Farm", "Yoghurt")],
        steps="""
            tap "Suppliers"
            tap "Home"
            tap "Products"
            tap "Flour"
            type "555-0113" into "Note"
            tap "Save"
        """,
        effect=lambda facts, supplier, name: edited(
            find(facts, Product, name=name), note=find(facts, Supplier, name=supplier).phone
        ),
    ),
]

APP = App(
    name="django-admin",
    install=install,
    serve=serve,
    add=add,
    state=state,
    seed=SEED,
    chores=CHORES,
    set_up=['type "sam" into "Username"', 'type "stockroom-key" into "Password"', 'tap "Log in"'],
)
