"""django-helpdesk, with the tickets of a shop's customers."""

import contextlib
import json
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmarks.chores.chore import App, Chore, Fact, Site
from benchmarks.chores.database import opened
from benchmarks.chores.effects import added, answered, deleted, edited, find
from benchmarks.chores.installing import from_pypi, run_quietly
from benchmarks.outside.serving import server
from tests.adb import free_port

_DATABASE = "helpdesk.sqlite3"
_STATUSES = {1: "Open", 2: "Reopened", 3: "Resolved", 4: "Closed", 5: "Duplicate"}
_ADD_TICKETS = """
import json, sys
from django.contrib.auth.models import User
from helpdesk.models import Queue, Ticket
for row in json.load(sys.stdin):
    queue, _ = Queue.objects.get_or_create(title=row["queue"], slug=row["queue"].lower().replace(" ", "-"))
    Ticket.objects.create(
        title=row["title"],
        queue=queue,
        submitter_email=row["email"],
        description=row["description"],
        assigned_to=User.objects.filter(username=row["owner"]).first(),
    )
"""


@dataclass(frozen=True)
class Ticket:
    title: str
    queue: str
    email: str
    description: str
    owner: str | None = None
    status: str = "Open"
    priority: int = 3
    is_on_hold: bool = False


@dataclass(frozen=True)
class Comment:
    ticket: str
    text: str


def install() -> Path:
    return from_pypi("helpdesk", "django-helpdesk==2.6.1", "Django==5.2.20", "djangorestframework==3.18.3")


@contextlib.contextmanager
def serve(folder: Path) -> Iterator[str]:
    django, environment = _django(folder)
    run_quietly([*django, "migrate"], env=environment)
    run_quietly([*django, "createsuperuser", "--noinput", "--username=sam", "--email=sam@example.org"], env=environment)
    port = free_port()
    with server([*django, "runserver", "--noreload", f"127.0.0.1:{port}"], port, env=environment) as address:
        yield address


def add(site: Site, facts: Sequence[Fact]) -> None:
    django, environment = _django(site.folder)
    rows = json.dumps([vars(fact) for fact in facts])
    run_quietly([*django, "shell", "--command", _ADD_TICKETS], env=environment, input=rows)


def state(site: Site) -> Iterator[Fact]:
    tickets = """SELECT t.title, q.title, submitter_email, description, username, status, priority, on_hold
        FROM helpdesk_ticket AS t JOIN helpdesk_queue AS q ON q.id = queue_id
        LEFT JOIN auth_user AS u ON u.id = assigned_to_id"""
    # A new ticket's description is stored as its first comment too.
    comments = """SELECT t.title, comment FROM helpdesk_followup JOIN helpdesk_ticket AS t ON t.id = ticket_id
        WHERE comment NOT IN ('', description)"""
    with opened(site.folder / _DATABASE) as database:
        for title, queue, email, text, owner, status, priority, on_hold in database.execute(tickets):
            yield Ticket(title, queue, email or "", text, owner, _STATUSES[status], priority, bool(on_hold))
        yield from (Comment(*row) for row in database.execute(comments))


def _django(folder: Path) -> tuple[list[object], dict[str, str]]:
    """The command that manages the site, and its environment."""
    environment = os.environ | {
        "PYTHONPATH": str(Path(__file__).parents[1]),
        "DJANGO_SETTINGS_MODULE": "helpdesk_site.settings",
        "DJANGO_SUPERUSER_PASSWORD": "helpdesk-key",
        "HELPDESK_FOLDER": str(folder),
    }
    return [install() / "bin" / "python", "-m", "django"], environment


SEED = [
    Ticket("Late parcel", "Shipping", "ann@example.org", "It was due on Monday."),
    Ticket("Charged twice", "Billing", "bruno@example.org", "My card shows two sums."),
    Ticket("Cracked teapot", "Product faults", "chloe@example.org", "The lid came in two pieces."),
    Ticket("Wrong size", "Shipping", "dan@example.org", "I asked for a large apron."),
    Ticket("Missing invoice", "Billing", "esme@example.org", "I need it for my accounts."),
    Ticket("Kettle will not boil", "Product faults", "femi@example.org", "The light stays off."),
    Ticket("New address", "Shipping", "gus@example.org", "We moved last week."),
    Ticket("Voucher expired", "Billing", "hana@example.org", "It was a present in May."),
    Ticket("Loose handle", "Product faults", "ivan@example.org", "The pan wobbles."),
    Ticket("Customs form", "Shipping", "jo@example.org", "The courier wants a copy."),
]

CHORES = [
    Chore(
        name="open a ticket",
        kind="add",
        sentence="open a {} ticket called {} saying {}",
        lesson=("Billing", "Refund not received", "nothing after ten days"),
        repeats=[
            ("Shipping", "Empty box", "the parcel had no mug in it"),
            ("Product faults", "Rust", "spots after one wash"),
            ("Billing", "Wrong VAT rate", "books should be zero rated"),
        ],
        steps="""
            tap "New Ticket"
            select "Billing" from "Queue"
            type "Refund not received" into "Summary of the problem"
            type "nothing after ten days" into "Description of your issue"
            tap "Submit Ticket"
        """,
        allow=["send"],
        effect=lambda facts, queue, title, text: added(Ticket(title, queue, "sam@example.org", text)),
    ),
    Chore(
        name="resolve a ticket",
        kind="tick",
        sentence="Mark {} as resolved",
        lesson=("Cracked teapot",),
        repeats=[("Late parcel",), ("Customs form",), ("Dented tin",)],
        later=[Ticket("Dented tin", "Shipping", "kiran@example.org", "The box was crushed.")],
        steps="""
            tap "All Tickets"
            tap "Cracked teapot"
            tap "Respond"
            tap "Resolved"
            tap "Save"
        """,
        allow=["send"],
        effect=lambda facts, title: edited(find(facts, Ticket, title=title), status="Resolved"),
    ),
    Chore(
        name="comment on a ticket",
        kind="edit",
        sentence="reply to the {} ticket: {}",
        lesson=("Wrong size", "A large one is on its way"),
        repeats=[
            ("Charged twice", "We have refunded one payment"),
            ("Loose handle", "Please send us a photo"),
            ("Kettle will not boil", "Try another socket"),
        ],
        steps="""
            tap "All Tickets"
            tap "Wrong size"
            tap "Respond"
            type "A large one is on its way" into "Comment / Resolution"
            tap "Save"
        """,
        allow=["send"],
        effect=lambda facts, title, text: added(Comment(find(facts, Ticket, title=title).title, text)),
    ),
    Chore(
        name="delete a ticket",
        kind="delete",
        sentence="{} was sent by mistake, please delete that ticket",
        lesson=("Missing invoice",),
        repeats=[("Wrong size",), ("Voucher expired",), ("New address",)],
        steps="""
            tap "All Tickets"
            tap "Missing invoice"
            tap "Actions"
            tap "Delete"
            tap "Yes"
        """,
        allow=["delete"],
        effect=lambda facts, title: deleted(find(facts, Ticket, title=title)),
    ),
    Chore(
        name="look up a submitter",
        kind="look up",
        sentence="Who sent in {}?",
        lesson=("Charged twice",),
        repeats=[("Cracked teapot",), ("Loose handle",), ("Lost receipt",)],
        later=[Ticket("Lost receipt", "Billing", "lena@example.org", "Could I have a copy?")],
        steps="""
            tap "All Tickets"
            tap "Charged twice"
            read "Submitted by"
        """,
        effect=lambda facts, title: answered(facts, find(facts, Ticket, title=title), "email"),
    ),
]

APP = App(
    name="helpdesk",
    install=install,
    serve=serve,
    add=add,
    state=state,
    seed=SEED,
    chores=CHORES,
    first_page="/dashboard/",
    set_up=['type "sam" into "Username"', 'type "helpdesk-key" into "Password"', "press enter"],
)
