"""Fava, over a household's Beancount ledger."""

import contextlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from pathlib import Path

from benchmarks.chores.chore import App, Chore, Fact, Site
from benchmarks.chores.effects import added, answered, deleted, find
from benchmarks.chores.installing import from_pypi
from benchmarks.outside.serving import server
from tests.adb import free_port

_LEDGER = "home.beancount"
_OPTIONS = 'option "title" "Home"\noption "operating_currency" "USD"\n'
_DATED = re.compile(r"\d{4}-\d\d-\d\d ")
_POSTING = re.compile(r"\s+(?P<account>[A-Z]\S+)(\s+(?P<amount>-?\d+(\.\d+)?) USD)?\s*")


@dataclass(frozen=True)
class Payment:
    """A transaction from one account to another. Dates are left out, since a new entry's is the day of the run."""

    payee: str
    narration: str
    amount: Decimal
    account: str
    source: str = "Assets:Checking"
    flag: str = "*"


@dataclass(frozen=True)
class Entry:
    """Anything else in the ledger, as its words with no date."""

    text: str


def install() -> Path:
    return from_pypi("fava", "fava==1.30.16", "beancount==3.2.3", "beanquery==0.2.0", "Flask==3.1.3")


@contextlib.contextmanager
def serve(folder: Path) -> Iterator[str]:
    ledger = folder / _LEDGER
    ledger.write_text(_OPTIONS)
    port = free_port()
    # The polling watcher sees added rows at the next request, where the usual one may lag behind a reload.
    command = [install() / "bin" / "fava", "--poll-watcher", "--host", "127.0.0.1", "--port", port, ledger]
    with server(command, port) as address:
        yield address


def add(site: Site, facts: Sequence[Fact]) -> None:
    with (site.folder / _LEDGER).open("a") as ledger:
        for day, fact in enumerate(facts):
            if isinstance(fact, Entry):
                ledger.write(f"\n2025-01-01 {fact.text}\n")
                continue
            ledger.write(f'\n{date(2025, 3, 1) + timedelta(day)} {fact.flag} "{fact.payee}" "{fact.narration}"\n')
            ledger.write(f"  {fact.account}  {fact.amount} USD\n")
            ledger.write(f"  {fact.source}\n")


def state(site: Site) -> Iterator[Fact]:
    text = (site.folder / _LEDGER).read_text()
    for block in re.split(r"\n(?=\S)", text):
        entry = _DATED.sub("", block, count=1).strip()
        yield _payment(entry) or Entry(" ".join(entry.split()))


def _payment(entry: str) -> Payment | None:
    first_line, *lines = entry.splitlines() or [""]
    heading = re.fullmatch(r'([*!]) "(.*)" "(.*)"', first_line)
    postings = [_POSTING.fullmatch(line) for line in lines]
    if not heading or len(postings) != 2 or not all(postings):
        return None
    # Either posting may come first, and one of them may leave its amount to be worked out.
    source, target = sorted(postings, key=lambda posting: Decimal(posting["amount"] or 0))
    amounts = {abs(Decimal(posting["amount"])) for posting in postings if posting["amount"]}
    if len(amounts) != 1:
        return None
    flag, payee, narration = heading.groups()
    return Payment(payee, narration, amounts.pop(), target["account"], source["account"], flag)


_EXPENSES = ["Books", "Car", "Clothes", "Eating-Out", "Gifts", "Groceries", "Health", "Home", "Pets", "Travel"]
SEED = [
    *(Entry(f"open Assets:{name}") for name in ["Cash", "Checking", "Savings"]),
    *(Entry(f"open Expenses:{name}") for name in _EXPENSES),
    Entry("open Income:Salary"),
    Payment("Northfield", "March wages", Decimal("2900.00"), "Assets:Checking", "Income:Salary"),
    Payment("City Vets", "Vaccination", Decimal("64.50"), "Expenses:Pets"),
    Payment("Rail Link", "Weekend return", Decimal("83.20"), "Expenses:Travel"),
    Payment("Quick Tyres", "Puncture repair", Decimal("27.75"), "Expenses:Car"),
    Payment("Page Turner", "Atlas", Decimal("31.90"), "Expenses:Books"),
    Payment("Green Pharmacy", "Cough syrup", Decimal("8.45"), "Expenses:Health"),
    Payment("Shoe Box", "Winter boots", Decimal("92.10"), "Expenses:Clothes"),
    Payment("Bloom", "Flowers for Nina", Decimal("24.60"), "Expenses:Gifts"),
    Payment("Tool Shed", "Paint", Decimal("43.35"), "Expenses:Home"),
    Payment("Harbour Foods", "Weekly shop", Decimal("76.85"), "Expenses:Groceries"),
    Payment("Noodle Bar", "Dinner", Decimal("38.40"), "Expenses:Eating-Out"),
    Payment("Fuel Stop", "Petrol", Decimal("55.15"), "Expenses:Car"),
    Payment("Pet Pantry", "Cat food", Decimal("19.95"), "Expenses:Pets"),
    Payment("Corner Mill", "Bread", Decimal("4.30"), "Expenses:Groceries"),
    Payment("Sparks", "New kettle", Decimal("29.99"), "Expenses:Home"),
    Payment("Metro", "Bus pass", Decimal("48.70"), "Expenses:Travel"),
    Payment("Sunny Orchard", "Apples", Decimal("6.25"), "Expenses:Groceries"),
    Payment("Luigi", "Lunch", Decimal("17.80"), "Expenses:Eating-Out"),
]

CHORES = [
    Chore(
        name="record an expense",
        kind="add",
        sentence="I spent {} at {} on {}, put it under {}",
        lesson=("12.40", "Bakery", "Rolls", "Groceries"),
        repeats=[
            ("9.99", "Kiosk", "Magazine", "Books"),
            ("140.00", "Hill Top Hotel", "One night", "Travel"),
            ("21.30", "Pet Pantry", "Dog biscuits", "Pets"),
        ],
        steps="""
            tap "+"
            type "Bakery" into "Payee"
            type "Rolls" into "Narration"
            type "Expenses:Groceries" into "Account"
            type "12.40 USD" into "Amount" nth 1
            type "Assets:Checking" into "Account" nth 2
            tap "Save"
        """,
        effect=lambda facts, amount, payee, narration, account: added(
            Payment(payee, narration, Decimal(amount), f"Expenses:{account}")
        ),
    ),
    Chore(
        name="add a note",
        kind="add",
        sentence='Leave a note on {}: "{}"',
        lesson=("Assets:Checking", "New card ordered"),
        repeats=[
            ("Assets:Savings", "Rate goes up in May"),
            ("Expenses:Car", "Tyres are worn"),
            ("Assets:Pension", "Opened today"),
        ],
        later=[Entry("open Assets:Pension")],
        steps="""
            tap "+"
            tap "Note"
            type "Assets:Checking" into "Account"
            type "New card ordered" into "Comment"
            tap "Save"
        """,
        effect=lambda facts, account, comment: added(Entry(f'note {account} "{comment}"')),
    ),
    Chore(
        name="record a balance",
        kind="add",
        sentence="the balance of {} is {} dollars today",
        lesson=("Assets:Checking", "2226.76"),
        repeats=[("Assets:Cash", "35.50"), ("Assets:Savings", "1800.00"), ("Assets:Checking", "2190.15")],
        steps="""
            tap "+"
            tap "Balance"
            type "Assets:Checking" into "Account"
            type "2226.76" into "Number"
            type "USD" into "Currency"
            tap "Save"
        """,
        effect=lambda facts, account, amount: added(Entry(f"balance {account} {amount} USD")),
    ),
    Chore(
        name="delete a payment",
        kind="delete",
        sentence="delete the payment to {}",
        lesson=("Metro",),
        repeats=[("Sparks",), ("Quick Tyres",), ("Corner Mill",)],
        steps="""
            tap "☰"
            tap "Journal"
            tap "☰"
            tap "2025-03-30" in "Metro"
            tap "Delete"
        """,
        allow=["delete"],
        effect=lambda facts, payee: deleted(find(facts, Payment, payee=payee)),
    ),
    Chore(
        name="look up a purchase",
        kind="look up",
        sentence="what did I buy at {}?",
        lesson=("Sparks",),
        repeats=[("Fuel Stop",), ("Page Turner",), ("Key Cutter",)],
        later=[Payment("Key Cutter", "Spare keys", Decimal("11.50"), "Expenses:Home")],
        steps="""
            tap "☰"
            tap "Journal"
            tap "☰"
            read "Sparks"
        """,
        effect=lambda facts, payee: answered(facts, find(facts, Payment, payee=payee), "narration"),
    ),
    Chore(
        name="note a purchase",
        kind="carry",
        sentence="add a note to {} with what I bought at {}",
        lesson=("Expenses:Home", "Sparks"),
        repeats=[("Expenses:Pets", "Pet Pantry"), ("Expenses:Clothes", "Shoe Box"), ("Expenses:Travel", "Metro")],
        steps="""
            tap "☰"
            tap "Journal"
            tap "☰"
            tap "+"
            tap "Note"
            type "Expenses:Home" into "Account"
            type "New kettle" into "Comment"
            tap "Save"
        """,
        effect=lambda facts, account, payee: added(
            Entry(f'note {account} "{find(facts, Payment, payee=payee).narration}"')
        ),
    ),
]

APP = App(name="fava", install=install, serve=serve, add=add, state=state, seed=SEED, chores=CHORES)
