"""TimeTagger, a time tracker that draws its main page on a canvas."""

import base64
import contextlib
import json
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from pathlib import Path

from benchmarks.chores.chore import App, Chore, Effect, Fact, Site
from benchmarks.chores.effects import added, deleted, edited, find
from benchmarks.chores.installing import from_pypi
from benchmarks.outside.serving import server
from tests.adb import free_port

_AT_EACH_LOAD = """
const signIn = {{ ...JSON.parse(atob("{token}".split(".")[1].replaceAll("_", "/"))), token: "{token}" }};
localStorage.setItem("timetagger_auth_info", JSON.stringify(signIn));
// This size ignores an emulated pixel ratio, so the canvas would be drawn larger than it takes touches.
delete ResizeObserverEntry.prototype.devicePixelContentBoxSize;
// A new service worker would reload the page in the middle of a lesson.
delete Navigator.prototype.serviceWorker;
"""


@dataclass(frozen=True)
class Record:
    description: str
    minutes: int


def install() -> Path:
    # Later versions ask GitHub for updates, and cannot be told not to.
    return from_pypi("timetagger", "timetagger==24.12.2")


@contextlib.contextmanager
def serve(folder: Path) -> Iterator[str]:
    port = free_port()
    command = [install() / "bin" / "python", "-m", "timetagger", f"--bind=127.0.0.1:{port}", f"--datadir={folder}"]
    with server(command, port, cwd=folder) as address:
        yield f"{address}/timetagger"


def _token(site: Site) -> str:
    request = base64.b64encode(b'{"method": "localhost"}')
    return site.page.request.post(f"{site.address}/api/v2/bootstrap_authentication", data=request).json()["token"]


def add(site: Site, records: Sequence[Record]) -> None:
    """They follow each other through yesterday, from seven in the morning."""
    start = datetime.fromisoformat(f"{date.today() - timedelta(1)}T07:00").timestamp()
    rows = []
    for place, record in enumerate(records):
        end = start + 60 * record.minutes
        rows.append({"key": f"seed{place}", "mt": time.time(), "t1": start, "t2": end, "ds": record.description})
        start = end
    token = _token(site)
    site.page.request.put(f"{site.address}/api/v2/records", data=json.dumps(rows), headers={"authtoken": token})
    site.page.add_init_script(_AT_EACH_LOAD.format(token=token))


def state(site: Site) -> list[Fact]:
    # The page sends its changes a moment after they are made.
    site.page.wait_for_function("() => !['pending', 'sync'].includes(window.store?.state)")
    rows = site.page.request.get(f"{site.address}/api/v2/updates?since=0", headers={"authtoken": _token(site)}).json()
    kept = [row for row in rows["records"] if not row["ds"].startswith("HIDDEN")]
    return [Record(row["ds"], round((row["t2"] - row["t1"]) / 60)) for row in kept]


SEED = [
    Record("Morning run", 35),
    Record("Emails", 40),
    Record("Team meeting", 55),
    Record("Team meeting notes", 25),
    Record("Logo sketches", 95),
    Record("Lunch", 45),
    Record("Invoices", 50),
    Record("Website copy", 110),
    Record("Client call", 30),
    Record("Piano practice", 65),
]


def _corrected(records: Sequence[Record], what: str, length: str) -> Effect:
    return edited(find(records, Record, description=what), minutes=int(length.removesuffix("m")))


def _length(records: Sequence[Record], what: str) -> Effect:
    lengths = {record.description: f"{record.minutes}m" for record in records if record.minutes < 60}
    return Effect(answer=lengths.pop(what), decoys=list(lengths.values()))


CHORES = [
    Chore(
        name="log some time",
        kind="add",
        sentence="log {} of {}",
        lesson=("20m", "Reading"),
        repeats=[("45m", "Gardening"), ("15m", "Stretching"), ("50m", "Spanish lesson")],
        steps="""
            tap "Record"
            type "Reading" into "Description"
            tap "Already done"
            type "20m" into "Duration"
            tap "Create"
        """,
        touches="""
            tap 95 96
            tap 200 154
            type Reading
            tap 293 334
            tap 290 470
            key ctrl+a
            type 20m
            tap 338 536
        """,
        effect=lambda facts, length, what: added(Record(what, int(length.removesuffix("m")))),
    ),
    Chore(
        name="rename a record",
        kind="edit",
        sentence="rename the {} entry to {}",
        lesson=("Emails", "Inbox clean-up"),
        repeats=[("Team meeting", "Weekly review"), ("Lunch", "Lunch with Ana"), ("Website copy", "Blog post")],
        touches="""
            tap 25 28
            tap 112 205
            tap 200 221
            type Emails
            key Return
            tap 190 436
            tap 250 154
            key ctrl+a
            type Inbox clean-up
            tap 344 478
        """,
        effect=lambda facts, old, new: edited(find(facts, Record, description=old), description=new),
    ),
    Chore(
        name="correct a length",
        kind="edit",
        sentence="{} actually took {}",
        lesson=("Client call", "45m"),
        repeats=[("Morning run", "25m"), ("Team meeting", "40m"), ("Piano practice", "50m")],
        touches="""
            tap 25 28
            tap 112 205
            tap 200 221
            type Client call
            key Return
            tap 190 436
            tap 290 413
            key ctrl+a
            type 45m
            key Return
            tap 344 478
        """,
        effect=_corrected,
    ),
    Chore(
        name="delete a record",
        kind="delete",
        sentence="delete the {} entry",
        lesson=("Lunch",),
        repeats=[("Piano practice",), ("Team meeting",), ("Emails",)],
        touches="""
            tap 25 28
            tap 112 205
            tap 200 221
            type Lunch
            key Return
            tap 190 436
            tap 175 478
            tap 278 517
        """,
        allow=["delete"],
        effect=lambda facts, what: deleted(find(facts, Record, description=what)),
    ),
    Chore(
        name="look up a length",
        kind="look up",
        sentence="how long did I spend on {}?",
        lesson=("Invoices",),
        repeats=[("Morning run",), ("Team meeting",), ("Client call",)],
        steps="""
            tap "Menu"
            tap "Search"
            type "Invoices" into "Tags or text to search for"
            press enter
            tap "Invoices"
            read "0h 50m"
        """,
        touches="""
            tap 25 28
            tap 112 205
            tap 200 221
            type Invoices
            key Return
            tap 190 436
            tap 250 413
        """,
        effect=_length,
    ),
]

APP = App(
    name="timetagger", install=install, serve=serve, add=add, state=state, seed=SEED, chores=CHORES, first_page="/app/"
)
