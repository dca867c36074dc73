"""Collects lists in other people's apps, and compares the rows with those that were stored.

python -m benchmarks.lists [--apks FOLDER] [--rows] [NAME...]
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import product
from pathlib import Path
from types import ModuleType

from benchmarks.android_chores import running
from benchmarks.android_chores.apps import load_apps
from benchmarks.android_phone import booted
from benchmarks.chores import apps
from benchmarks.chores.chore import Fact
from benchmarks.chores.starting import started

_KINDS = ("Amber", "Birch", "Copper", "Dusky", "Early", "Frosted", "Golden")
_THINGS = ("jug", "kettle", "lamp with a long cord and a paper shade", "mirror", "napkins", "oven glove")
UNIQUE = [(f"{kind} {thing}", str(113 + 7 * at)) for at, (kind, thing) in enumerate(product(_KINDS, _THINGS))]
# Three rows read alike, for the apps that allow it.
TWINS = [*UNIQUE[:17], UNIQUE[16], UNIQUE[16], *UNIQUE[17:]]


@dataclass(frozen=True)
class WebList:
    module: ModuleType
    fact: Callable[[str, str], Fact]
    """Makes a record of a name and a number."""
    way: str = ""
    """The list's address, or the steps to it."""
    rows: Sequence[tuple[str, str]] = tuple(TWINS)
    shows_number: bool = True

    def seed(self) -> list[Fact]:
        own = [self.fact(*row) for row in self.rows]
        return [*(fact for fact in self.module.APP.seed if type(fact) is not type(own[0])), *own]


WEB = {
    "buku": WebList(
        apps.buku, lambda name, n: apps.buku.Bookmark(name, f"https://shop.example/{n}", "house"), "/bookmark/", UNIQUE
    ),
    "django-admin": WebList(
        apps.django_admin,
        lambda name, n: apps.django_admin.Product(name, "Acme", int(n)),
        "/stockroom/product/",
        UNIQUE,
    ),
    "django-todo": WebList(
        apps.django_todo, lambda name, _: apps.django_todo.Task(name, "House"), 'tap "House"', shows_number=False
    ),
    "fava": WebList(
        apps.fava,
        lambda name, n: apps.fava.Payment(name, f"Order {n}", Decimal(5), "Expenses:Groceries"),
        "/home/journal/",
    ),
    "fuellhorn": WebList(apps.fuellhorn, lambda name, n: apps.fuellhorn.Item(name, int(n), "Keller"), "/items"),
    "helpdesk": WebList(
        apps.helpdesk,
        lambda name, _: apps.helpdesk.Ticket(name, "Billing", "ann@example.org", "Broken."),
        "/tickets/",
        shows_number=False,
    ),
    "ihatemoney": WebList(apps.ihatemoney, lambda name, n: apps.ihatemoney.Bill(name, f"{n}.00", "Ben")),
    "jotter": WebList(apps.jotter, lambda name, _: apps.jotter.Task(name), shows_number=False),
    "kresus": WebList(apps.kresus, lambda name, n: apps.kresus.Payment(name, f"{n}.00")),
    "machina": WebList(
        apps.machina,
        lambda name, _: apps.machina.Topic(name, "General", "bruno", "For sale."),
        'tap "General"',
        shows_number=False,
    ),
    "mopidy-mobile": WebList(
        apps.mopidy_mobile, lambda name, _: apps.mopidy.Playlist(name), "/mobile/index.html#/playlists", UNIQUE, False
    ),
    "okaasan": WebList(apps.okaasan, lambda name, _: apps.okaasan.Task(name), shows_number=False),
    "oscar": WebList(
        apps.oscar,
        lambda name, n: apps.oscar.Address(name, f"{n} Mill Lane", "Leeds", "LS1 4AP"),
        "/accounts/addresses/",
        UNIQUE,
    ),
    "sqlite-web": WebList(apps.sqlite_web, lambda name, n: apps.sqlite_web.Member(name, n), "/members/content/"),
    "starlette-admin": WebList(
        apps.starlette_admin, lambda name, n: apps.starlette_admin.Plant(name, "A2", int(n)), "/admin/plant/list"
    ),
    "todomvc": WebList(apps.todomvc, lambda name, _: apps.todomvc.Todo(name), shows_number=False),
    "valens": WebList(apps.valens, lambda name, _: apps.valens.Exercise(name), 'tap "Exercises"', UNIQUE, False),
    "wagtail": WebList(
        apps.wagtail,
        lambda name, n: apps.wagtail.Redirect(f"/{name}", f"https://shop.example/{n}"),
        "/admin/redirects/",
        UNIQUE,
    ),
}

# Each statement stores the rows of `given`, whose columns are a name and a number.
ANDROID = {
    "ba_contacts": """DELETE FROM family_list; DELETE FROM friends_list; DELETE FROM contacts;
        INSERT INTO contacts (first_name, last_name, primary_number, secondary_number, email_id, path)
        SELECT column1, '', column2, '', '', '' FROM given""",
    "checklist": """DELETE FROM task; INSERT INTO task (description, createDate, isPin, isHistoryId)
        SELECT column1 || ' ' || column2, '2026-12-20', 0, 0 FROM given""",
    "people": """DELETE FROM people_table; INSERT INTO people_table (NAME, PHONE_NUMBER, TYPE, EMAIL)
        SELECT column1 || ' ' || column2, '(202) 555-0111', 'Mobile', '' FROM given""",
    "tranphucbol_todo": """DELETE FROM MTask; INSERT INTO MTask (name, content, active, createdOn, deadline)
        SELECT column1 || ' ' || column2, '', 0, 1790000000000, 1900000000000 FROM given""",
    "zain_notes": """DELETE FROM notes; INSERT INTO notes (title, subtitle, note_text, color, image_path, date_time)
        SELECT column1, column2, '', '#333333', '', 'Monday, 14 December 2026 09:15 AM' FROM given""",
}


def collect_on_web(listed: WebList, home: Path) -> tuple[dict, list[tuple[str, ...]]]:
    listed.module.APP.install()
    with started(replace(listed.module.APP, seed=listed.seed()), (), home) as (phone, site):
        if listed.way.startswith("/"):
            site.page.goto(site.address + listed.way)
        elif listed.way:
            phone.do(*listed.way.split("; "))
        time.sleep(2)
        return phone.collect().to_dict(), [row if listed.shows_number else row[:1] for row in listed.rows]


def collect_on_android(name: str, apks: Path, home: Path) -> tuple[dict, list[tuple[str, ...]]]:
    (app,) = (app for app in load_apps() if app.name == name)
    given = f"CREATE TEMP TABLE given AS VALUES {', '.join(map(repr, TWINS))};"
    with booted(apks / f"{app.package}.apk") as phone:
        running.set_up(phone, app)
        running.start_afresh(phone, replace(app, seed=given + ANDROID[name]))
        environment = os.environ | phone.environment | {"TAPWRIGHT_HOME": str(home)}
        command = [sys.executable, "-m", "tapwright", "collect", "--json"]
        return json.loads(subprocess.run(command, env=environment, capture_output=True).stdout), TWINS


def fault_of(rows: list[dict[str, str]], stored: Sequence[tuple[str, ...]]) -> str:
    """Each stored record must have a row of its own, with the names in one column, and there may be no other row."""
    found, columns = Counter(), set()
    for row in rows:
        held = [own for own in set(stored) if all(any(_has(cell, value) for cell in row.values()) for value in own)]
        found[held[0] if len(held) == 1 else None] += 1
        columns |= {next(column for column, cell in row.items() if _has(cell, own[0])) for own in held}
    lost, extra = Counter(stored) - found, found - Counter(stored)
    if lost or extra:
        return f"{lost.total()} lost, {extra.total()} too many"
    return f"names in {len(columns)} columns" if len(columns) > 1 else ""


def _has(cell: str, value: str) -> bool:
    return value.casefold() in cell.casefold()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--apks", type=Path, help="the folder of the Android apps, which are skipped without it")
    parser.add_argument("--rows", action="store_true", help="print what was collected")
    given = parser.parse_args()
    totals = Counter()
    for name in given.names or [*WEB, *(ANDROID if given.apks else ())]:
        with tempfile.TemporaryDirectory() as folder:
            home = Path(folder)
            result, stored = (
                collect_on_web(WEB[name], home) if name in WEB else collect_on_android(name, given.apks, home)
            )
        rows = result["answer"] or []
        fault = fault_of(rows, stored)
        outcome = result["status"] if result["status"] != "done" else "wrong and done" if fault else "exact and done"
        totals[outcome] += 1
        print(
            f"{name}: {outcome}. {fault or 'No fault'}. {result['reason']} {list(rows[0]) if rows else ''}", flush=True
        )
        for row in rows if given.rows else ():
            print("   ", *row.values(), sep=" | ")
    print(dict(totals))


if __name__ == "__main__":
    main()
