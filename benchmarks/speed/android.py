"""A routine against a script that uses the same driver, on the Android test phone, in real time."""

import argparse
import csv
import os
import tempfile
import time
from functools import partial
from pathlib import Path

from benchmarks.android_phone import BUILT, Phone, booted
from benchmarks.chores.database import opened
from benchmarks.speed.timing import HEADER, Spent, print_race, timed

_SENTENCE = "stock {1} of {0}"
_STEPS = 'tap "Add item"\ntype "Rice" into "Name"\ntype "3" into "Quantity"\ntap "Save"'
_FOODS = ("Oats", "Beans", "Tea", "Figs", "Salt", "Corn", "Peas", "Leeks", "Honey", "Yeast")
_KINDS = ("large", "small")
_SECONDS_TO_OPEN = 3


def race(phone: Phone, count: int, is_script: bool) -> Spent:
    rows = [(f"{food} {kind}", 10 + len(food)) for kind in _KINDS for food in _FOODS][:count]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (lesson := folder / "lesson.txt").write_text(_STEPS)
        with (table := folder / "table.csv").open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([("name", "count"), *rows])
        _start_afresh(phone)
        timed(["tapwright", "teach", _SENTENCE.format("Rice", 3), "--steps", str(lesson)], folder)
        if is_script:
            command = ["benchmarks.speed.pantry_script", phone.ready["serial"], str(table)]
        elif count == 1:
            command = ["tapwright", "run", _SENTENCE.format(*rows[0])]
        else:
            command = ["tapwright", "run", _SENTENCE.format("{name}", "{count}"), "--each", str(table)]
        spent = timed(command, folder)
    with opened(phone.data / "databases" / "pantry.db") as database:
        assert database.execute("SELECT name, quantity FROM items ORDER BY _id").fetchall() == [("Rice", 3), *rows]
    return spent


def _start_afresh(phone: Phone) -> None:
    with opened(phone.data / "databases" / "pantry.db") as database:
        database.execute("DELETE FROM items")
    phone.ask("reset dev.tapwright.pantry")
    time.sleep(_SECONDS_TO_OPEN)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", nargs="+", type=int, choices=range(1, 21), default=(1, 20), metavar="N")
    parser.add_argument("--runs", type=int, default=3, help="how many to take the median of")
    given = parser.parse_args()
    with booted(BUILT / "pantry.apk") as phone:
        os.environ.update(phone.environment)
        time.sleep(_SECONDS_TO_OPEN)  # the app makes its table when it first shows it
        print(HEADER)
        for count in given.rows:
            print_race("test phone", count, given.runs, partial(race, phone, count))


if __name__ == "__main__":
    main()
