"""A table into Django's admin from one lesson, killed at random moments, and then read back out.

With --flat, it shows instead whether time and memory for each row stay flat over 10,000 rows.
"""

import argparse
import contextlib
import csv
import json
import os
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from itertools import pairwise
from pathlib import Path

from benchmarks.chores.apps import django_admin
from benchmarks.chores.database import opened
from tapwright.report import write_report
from tests.policies.tables import contacts

TASK = "add the supplier {name}, phone {phone}"
LESSON = """
tap "Suppliers"
tap "Add supplier"
type "Ann Lee" into "Name"
type "555-0101" into "Phone"
tap "Save"
"""
_FIRST = ("Ana", "Bo", "Chloé", "Dev", "Eli", "Farid", "Gus", "Hana", "Ivo", "June")
_LAST = ("Okafor", "Li", "O'Neil", "Smith, Jr.", "Müller", "and Sons", "Park", "Roy", "Novak", "de la Cruz")


def suppliers(count: int, seed: int) -> list[tuple[str, str]]:
    """Names that hold commas and "and", in no order, with one row that is there twice."""
    chance = random.Random(seed)
    rows = [(f"{chance.choice(_FIRST)} {chance.choice(_LAST)}", f"555-{1000 + at}") for at in range(count - 1)]
    rows.insert(count // 2, rows[count // 2 - 1])
    return rows


def killed_and_resumed(count: int, kills: int, seed: int) -> None:
    rows, chance = suppliers(count, seed), random.Random(seed)
    with tempfile.TemporaryDirectory() as name, django_admin.serve(folder := Path(name)) as address:
        database = folder / "stockroom.sqlite3"

        def command(*words: object, page: str = "/") -> list[str]:
            device = ["--device", f"browser:{address}{page}", "--profile", "admin", "--json"]
            return [sys.executable, "-m", "tapwright", *map(str, words), *device]

        def held() -> list[tuple[str, str]]:
            with opened(database) as connection:
                return connection.execute("SELECT name, phone FROM stockroom_supplier").fetchall()

        def finish(*words: object, page: str = "/") -> dict:
            result = json.loads(subprocess.run(command(*words, page=page), capture_output=True).stdout)
            print(f"{words[0]}: {result['status']}. {result['reason'][:300]}", flush=True)
            return result

        os.environ["TAPWRIGHT_HOME"] = str(folder / "home")
        (folder / "lesson.txt").write_text(LESSON)
        with (table := folder / "suppliers.csv").open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([("name", "phone"), *rows])
        finish("do", *django_admin.APP.set_up)
        finish("teach", "add the supplier Ann Lee, phone 555-0101", "--steps", folder / "lesson.txt")
        with opened(database) as connection:
            connection.execute("DELETE FROM stockroom_supplier")
        began = time.monotonic()
        for row in sorted(chance.sample(range(1, count), kills)):
            resuming = command("run", TASK, "--each", table, "--resume")
            with subprocess.Popen(
                resuming, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, process_group=0
            ) as run:
                while len(held()) < row and run.poll() is None:
                    time.sleep(0.01)
                time.sleep(chance.choice([0, chance.uniform(0, 3)]))  # half die just as the app has saved a row
                with contextlib.suppress(ProcessLookupError):
                    os.killpg(run.pid, 9)
        result = finish("run", TASK, "--each", table, "--resume")
        found = sum("earlier run" in item["reason"] for item in result["items"])
        print(f"{time.monotonic() - began:.0f} s, {kills} kills, {found} rows found to be done already")
        print("the database has exactly those rows:", Counter(held()) == Counter(rows))
        collected = finish("collect", page="/stockroom/supplier/")["answer"]
        print("collect reads them back:", Counter((own["Name"], own["Phone"]) for own in collected) == Counter(rows))


class NewestFirst(contacts.Contacts):
    """It sorts nothing, so that its own time does not grow with its rows."""

    def listed(self, start: int, end: int) -> list[tuple[str, str]]:
        return [self.rows[-1 - place] for place in range(start, min(end, len(self.rows)))]


def flat(count: int) -> None:
    marks = []

    def mark(event: dict) -> None:
        if event["event"] == "progress":
            marks.append((time.process_time(), _peak_megabytes()))

    with tempfile.TemporaryDirectory() as folder:
        os.environ["TAPWRIGHT_HOME"] = folder
        app, phone = contacts.taught(NewestFirst())
        phone.listener = mark
        rows = [(f"Aa {at:05}", f"555-{at:05}") for at in range(count)]
        result = phone.run(contacts.TASK, each=contacts.table(*rows))
        print(f"{result.status}, with exactly its rows added: {contacts.added(app) == rows}")
        for start in count // 10, count - count // 10:
            part = marks[start : start + count // 10]
            each = statistics.median(later[0] - earlier[0] for earlier, later in pairwise(part))
            print(f"from row {start + 1}: {1000 * each:.0f} ms of CPU each, and {part[-1][1]:.0f} MB at the peak")
        json.dumps(result.to_dict())
        write_report([result.trace], report := Path(folder, "report.html"))
        print(f"{_peak_megabytes():.0f} MB at the peak, with the result as JSON and the report")
        for file in result.trace, report, Path(folder, "ledger.sqlite3"):
            print(f"{file.name}: {file.stat().st_size / 2**20:.1f} MB")
        began = time.process_time()
        skipped = sum(item.skipped for item in phone.run(contacts.TASK, each=contacts.table(*rows)).items)
        print(f"a second run skips {skipped} rows in {time.process_time() - began:.0f} s of CPU")


def _peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--flat", action="store_true")
    parser.add_argument("--rows", type=int)
    parser.add_argument("--kills", type=int, default=10)
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    if given.flat:
        flat(given.rows or 10_000)
    else:
        killed_and_resumed(given.rows or 100, given.kills, given.seed)


if __name__ == "__main__":
    main()
