"""django-oscar's account pages, with a customer's address book, wish lists and orders."""

import contextlib
import json
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from benchmarks.chores.chore import App, Chore, Effect, Fact, Site
from benchmarks.chores.database import opened
from benchmarks.chores.effects import added, answered, deleted, edited, find
from benchmarks.chores.installing import from_pypi, run_quietly
from benchmarks.outside.serving import server
from tests.adb import free_port

_DATABASE = "shop.sqlite3"
_ADD_ROWS = """
import json, sys
from django.contrib.auth.models import User
from django.utils import timezone
from oscar.apps.address.models import Country
uk, _ = Country.objects.get_or_create(iso_3166_1_a2="GB", printable_name="United Kingdom", is_shipping_country=True)
sam = User.objects.filter(username="sam").first() or User.objects.create_user("sam", "sam@example.org", "oscar-key")
for kind, row in json.load(sys.stdin):
    if kind == "Address":
        first, last = row["name"].split(" ", 1)
        sam.addresses.create(
            first_name=first,
            last_name=last,
            line1=row["street"],
            line4=row["city"],
            postcode=row["postcode"],
            country=uk,
            is_default_for_shipping=row["is_for_shipping"],
        )
    elif kind == "WishList":
        sam.wishlists.create(name=row["name"])
    else:
        total = row.pop("total")
        sam.orders.create(**row, total_incl_tax=total, total_excl_tax=total, date_placed=timezone.now())
"""


@dataclass(frozen=True)
class Address:
    name: str
    street: str
    city: str
    postcode: str
    is_for_shipping: bool = False
    is_for_billing: bool = False


@dataclass(frozen=True)
class WishList:
    name: str


@dataclass(frozen=True)
class Order:
    number: str
    total: str


def install() -> Path:
    return from_pypi("oscar", "django-oscar==4.2.1", "Django==5.2.20", "sorl-thumbnail==12.11.0")


@contextlib.contextmanager
def serve(folder: Path) -> Iterator[str]:
    django, environment = _django(folder)
    run_quietly([*django, "migrate"], env=environment)
    port = free_port()
    with server([*django, "runserver", "--noreload", f"127.0.0.1:{port}"], port, env=environment) as address:
        yield address


def add(site: Site, facts: Sequence[Fact]) -> None:
    django, environment = _django(site.folder)
    rows = json.dumps([(type(fact).__name__, vars(fact)) for fact in facts])
    run_quietly([*django, "shell", "--command", _ADD_ROWS], env=environment, input=rows)


def state(site: Site) -> Iterator[Fact]:
    addresses = """SELECT first_name || ' ' || last_name, line1, line4, postcode,
        is_default_for_shipping, is_default_for_billing FROM address_useraddress"""
    orders = "SELECT number, printf('%.2f', total_incl_tax) FROM order_order"
    with opened(site.folder / _DATABASE) as database:
        for *texts, shipping, billing in database.execute(addresses):
            yield Address(*texts, bool(shipping), bool(billing))
        yield from (WishList(*row) for row in database.execute("SELECT name FROM wishlists_wishlist"))
        yield from (Order(*row) for row in database.execute(orders))


def _django(folder: Path) -> tuple[list[object], dict[str, str]]:
    """The command that manages the site, and its environment."""
    environment = os.environ | {
        "PYTHONPATH": str(Path(__file__).parents[1]),
        "DJANGO_SETTINGS_MODULE": "account_site.settings",
        "OSCAR_FOLDER": str(folder),
    }
    return [install() / "bin" / "python", "-m", "django"], environment


def _ship_to(facts: Sequence[Fact], name: str) -> Effect:
    old, new = find(facts, Address, is_for_shipping=True), find(facts, Address, name=name)
    return Effect(come=[replace(old, is_for_shipping=False), replace(new, is_for_shipping=True)], go=[old, new])


SEED = [
    Address("Sam Reed", "4 Mill Lane", "Leeds", "LS1 4AP", is_for_shipping=True),
    Address("Ann Lee", "18 Park Road", "Bristol", "BS1 5TR"),
    Address("Bruno Costa", "7 Castle Street", "Cardiff", "CF10 1BS"),
    Address("Chloe Park", "52 High Street", "Oxford", "OX1 4AH"),
    Address("Dan Webb", "9 Quay Side", "Exeter", "EX2 4AN"),
    Address("Mary Beth Hill", "31 Abbey Walk", "York", "YO1 7HH"),
    Address("Femi Ade", "66 Canal Row", "Manchester", "M1 3HE"),
    Address("Hana Sato", "2 Orchard Close", "Norwich", "NR2 1TF"),
    WishList("Birthday"),
    WishList("Camping trip"),
    WishList("Kitchen"),
    WishList("Books to read"),
    WishList("Garden"),
    WishList("New flat"),
    WishList("Winter clothes"),
    WishList("Presents for Mum"),
    Order("100231", "18.50"),
    Order("100248", "42.99"),
    Order("100305", "7.25"),
    Order("100377", "120.00"),
    Order("100412", "33.40"),
    Order("100466", "64.10"),
    Order("100520", "12.75"),
    Order("100583", "89.95"),
    Order("100619", "25.60"),
    Order("100674", "51.30"),
]

CHORES = [
    Chore(
        name="add an address",
        kind="add",
        sentence="Put {} {} in my address book: {}, {}, {}",
        lesson=("Rosa", "Marsh", "12 Station Road", "Derby", "DE1 2RU"),
        repeats=[
            ("Tariq", "Aziz", "5 Bridge Street", "Bath", "BA2 4AS"),
            ("Una", "Del Rio", "140 Silbury Boulevard", "Milton Keynes", "MK9 1LT"),
            ("Vic", "Stone", "3 The Green", "Durham", "DH1 3RN"),
        ],
        steps="""
            tap "Address Book"
            tap "Add a new address"
            type "Rosa" into "First name"
            type "Marsh" into "Last name"
            type "12 Station Road" into "First line of address"
            type "Derby" into "City"
            type "DE1 2RU" into "Post/Zip-code"
            select "United Kingdom" from "Country"
            tap "Save"
        """,
        effect=lambda facts, first, last, *place: added(Address(f"{first} {last}", *place)),
    ),
    Chore(
        name="choose the shipping address",
        kind="tick",
        sentence="make {} my default shipping address",
        lesson=("Ann Lee",),
        repeats=[("Chloe Park",), ("Mary Beth Hill",), ("Zoe Grant",)],
        later=[Address("Zoe Grant", "27 Sea View", "Brighton", "BN2 1TB")],
        steps="""
            tap "Address Book"
            tap "secondary dropdown toggle" in "Ann Lee"
            tap "Set as default shipping address"
        """,
        effect=_ship_to,
    ),
    Chore(
        name="rename a wish list",
        kind="edit",
        sentence="rename my {} wish list to {}",
        lesson=("Kitchen", "Baking things"),
        repeats=[("Birthday", "Fortieth"), ("Presents for Mum", "Family gifts"), ("Garden", "Spring planting")],
        steps="""
            tap "Wish Lists"
            tap "secondary dropdown toggle" in "Kitchen"
            tap "Wish list settings"
            type "Baking things" into "Name"
            tap "Save"
        """,
        effect=lambda facts, name, new_name: edited(find(facts, WishList, name=name), name=new_name),
    ),
    Chore(
        name="delete an address",
        kind="delete",
        sentence="I don't need the address for {} any more, delete it",
        lesson=("Bruno Costa",),
        repeats=[("Ann Lee",), ("Hana Sato",), ("Dan Webb",)],
        steps="""
            tap "Address Book"
            tap "secondary dropdown toggle" in "Bruno Costa"
            tap "Delete"
            tap "Delete"
        """,
        allow=["delete"],
        effect=lambda facts, name: deleted(find(facts, Address, name=name)),
    ),
    Chore(
        name="look up an order's total",
        kind="look up",
        sentence="How much was order {}?",
        lesson=("100583",),
        repeats=[("100619",), ("100248",), ("100702",)],
        later=[Order("100702", "76.80")],
        steps="""
            tap "Order History"
            read "Total inc tax" in "100583"
        """,
        effect=lambda facts, number: answered(facts, find(facts, Order, number=number), "total"),
    ),
]

APP = App(
    name="oscar",
    install=install,
    serve=serve,
    add=add,
    state=state,
    seed=SEED,
    chores=CHORES,
    first_page="/accounts/",
    set_up=[
        'type "sam@example.org" into "Email address" nth 1',
        'type "oscar-key" into "Password" nth 1',
        "press enter",
    ],
)
