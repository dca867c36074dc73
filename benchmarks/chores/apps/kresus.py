"""Kresus, a personal finance manager in React, with accounts that are kept by hand."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path

import httpx2

from benchmarks.chores.chore import App, Chore, Fact, Site
from benchmarks.chores.database import opened
from benchmarks.chores.effects import added, answered, deleted, edited, find
from benchmarks.chores.installing import from_npm, run_quietly
from benchmarks.outside.serving import server
from tests.adb import free_port, wait_until

_DATABASE = "kresus.sqlite"


@dataclass(frozen=True)
class Account:
    label: str
    is_left_out: bool = False


@dataclass(frozen=True)
class Category:
    label: str


@dataclass(frozen=True)
class Payment:
    """Its date is left out, since a new payment's is the day of the run."""

    label: str
    amount: str
    category: str | None = None


def install() -> Path:
    """It needs a newer Node.js than Debian's, which comes from conda-forge."""
    folder = from_npm("kresus", "--legacy-peer-deps", "kresus@0.26.0", "better-sqlite3@13.2.0").parent
    if not (folder / "node" / "bin" / "node").exists():
        run_quietly(["micromamba", "create", "--yes", "-p", folder / "node", "-c", "conda-forge", "nodejs=24"])
    return folder


@contextlib.contextmanager
def serve(folder: Path) -> Iterator[str]:
    # Woob would reach banks and update itself. This stand-in only gives the version that Kresus asks for.
    woob = folder / "woob"
    woob.write_text("""#!/bin/sh\necho '{"values": "3.7"}'\n""")
    woob.chmod(0o755)
    port = free_port()
    environment = {
        "NODE_ENV": "production",
        "HOST": "127.0.0.1",
        "PORT": str(port),
        "HOME": str(folder),
        "KRESUS_DB_TYPE": "sqlite",
        "KRESUS_DB_SQLITE_PATH": str(folder / _DATABASE),
        "KRESUS_PYTHON_EXEC": str(woob),
    }
    command = [install() / "node" / "bin" / "node", install() / "node_modules" / "kresus" / "bin" / "kresus.js"]
    with server(command, port, cwd=folder, env=environment) as address:
        # It listens before its database is ready.
        wait_until(lambda: httpx2.get(f"{address}/api/all/", trust_env=False, timeout=60).is_success, 60)
        _post(address, "settings", key="locale", value="en")
        for bank in ["City Bank", "Credit Union"]:  # each comes with three accounts
            _post(
                address, "accesses", vendorId="manual", customLabel=bank, fields=[{"name": "currency", "value": "USD"}]
            )
        yield address


def _post(address: str, path: str, **body: object) -> httpx2.Response:
    return httpx2.post(f"{address}/api/{path}", json=body, trust_env=False, timeout=60).raise_for_status()


def add(site: Site, facts: Sequence[Fact]) -> None:
    accounts, labels, payments = (
        [fact for fact in facts if type(fact) is kind] for kind in (Account, Category, Payment)
    )
    with opened(site.folder / _DATABASE) as database:
        for key, account in enumerate(accounts, 1):
            database.execute("UPDATE account SET label = ? WHERE id = ?", (account.label, key))
            database.execute("UPDATE view SET label = ? WHERE id = ?", (account.label, key))
    keys = {
        fact.label: _post(site.address, "categories", **vars(fact), color="#5b8c5a").json()["id"] for fact in labels
    }
    for place, payment in enumerate(payments, 1):
        # The list is parted by month, so all are dated in the last one, from its end backwards.
        day = f"{date.today().replace(day=1) - timedelta(place)}T12:00:00Z"
        details = {"accountId": 1, "type": "type.card", "categoryId": keys.get(payment.category)}
        _post(site.address, "transactions", label=payment.label, amount=-float(payment.amount), date=day, **details)


def state(site: Site) -> Iterator[Fact]:
    accounts = "SELECT coalesce(nullif(customLabel, ''), label), excludeFromBalance FROM account"
    payments = """SELECT coalesce(nullif(customLabel, ''), payment.label), amount, category.label
        FROM "transaction" AS payment LEFT JOIN category ON category.id = categoryId"""
    with opened(site.folder / _DATABASE) as database:
        for label, is_left_out in database.execute(accounts):
            yield Account(label, bool(is_left_out))
        for (label,) in database.execute("SELECT label FROM category"):
            yield Category(label)
        for label, amount, category in database.execute(payments):
            yield Payment(label, f"{-amount:.2f}", category)


SEED = [
    *(Account(label) for label in ["Checking", "Savings", "Savings Emma", "Holiday fund", "Mortgage", "Wallet"]),
    *(Category(label) for label in ["Eating out", "Groceries", "Health", "Home", "Leisure", "Transport"]),
    Payment("Bakery", "6.40", "Groceries"),
    Payment("Pharmacy", "13.85"),
    Payment("Petrol", "58.20", "Transport"),
    Payment("Cinema", "24.50"),
    Payment("Market", "31.75", "Groceries"),
    Payment("Market cafe", "9.30"),
    Payment("Hardware shop", "42.10"),
    Payment("Bus pass", "49.00"),
    Payment("Bookshop", "17.99", "Leisure"),
    Payment("Dentist", "85.60", "Health"),
    Payment("Florist", "22.45"),
    Payment("Pizzeria", "36.80"),
    Payment("Swimming pool", "7.15", "Leisure"),
    Payment("Vet", "64.90"),
]

CHORES = [
    Chore(
        name="add a payment",
        kind="add",
        sentence="I spent {} on {}, put it under {}",
        lesson=("18.40", "Lunch", "Eating out"),
        repeats=[
            ("52.00", "Train ticket", "Transport"),
            ("7.95", "Light bulbs", "Home"),
            ("26.30", "Vitamins", "Health"),
        ],
        steps="""
            tap "Add a transaction"
            type "18.40" into "Amount"
            type "Lunch" into "Title"
            select "Eating out" from "Category"
            tap "Create"
        """,
        touches="""
            tap 325 144
            tap 200 360
            type 18.40
            tap 200 441
            type Lunch
            tap 200 605
            type Eating
            key Return
            tap 41 749
        """,
        effect=lambda facts, amount, label, category: added(Payment(label, amount, category)),
    ),
    Chore(
        name="rename an account",
        kind="edit",
        sentence="rename the {} account to {}",
        lesson=("Wallet", "Pocket money"),
        repeats=[("Savings", "Rainy day"), ("Holiday fund", "Japan trip"), ("Mortgage", "House loan")],
        touches="""
            tap 380 20
            tap 260 138
            tap 388 429
            tap 200 177
            type Pocket money
            tap 110 57
        """,
        effect=lambda facts, old, new: edited(find(facts, Account, label=old), label=new),
    ),
    Chore(
        name="leave an account out",
        kind="tick",
        sentence="don't count {} in my total balance",
        lesson=("Mortgage",),
        repeats=[("Savings",), ("Wallet",), ("Holiday fund",)],
        steps="""
            tap "Settings"
            tap "Bank accesses"
            tap "Edit" in "Mortgage"
            set "Include in total balance" off
        """,
        touches="""
            tap 380 20
            tap 260 138
            tap 388 388
            tap 384 337
        """,
        effect=lambda facts, label: edited(find(facts, Account, label=label), is_left_out=True),
    ),
    Chore(
        name="delete an account",
        kind="delete",
        sentence="delete the {} account",
        lesson=("Savings",),
        repeats=[("Wallet",), ("Savings Emma",), ("Holiday fund",)],
        touches="""
            tap 380 20
            tap 260 138
            tap 388 198
            tap 68 690
            tap 292 840
        """,
        allow=["delete"],
        effect=lambda facts, label: deleted(find(facts, Account, label=label)),
    ),
    Chore(
        name="look up a payment",
        kind="look up",
        sentence="how much did I pay at the {}?",
        lesson=("Cinema",),
        repeats=[("Market",), ("Vet",), ("Florist",)],
        touches="""
            tap 372 407
        """,
        effect=lambda facts, label: answered(facts, find(facts, Payment, label=label), "amount"),
    ),
]

APP = App(name="kresus", install=install, serve=serve, add=add, state=state, seed=SEED, chores=CHORES)
