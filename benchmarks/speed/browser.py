"""A routine against a Playwright script. Each is a process with its own Chromium, on a site with fresh state."""

import argparse
import csv
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from benchmarks.speed.sites import SITES, Site

_LESSON = 999
"""The number of the lesson's row, which no table reaches."""
_STEPS_IN_A_ROW = 4


class Spent(NamedTuple):
    seconds: float
    cpu_seconds: float
    """Of the process and of those that it waited for, which are Playwright's driver and Chromium."""
    megabytes: float
    """The peak of the largest of them."""


def race(site: Site, count: int, is_script: bool) -> Spent:
    rows = [site.row(number) for number in range(count)]
    with tempfile.TemporaryDirectory() as name, site.serve(folder := Path(name)) as origin:
        address = origin + site.first_page

        def tapwright(*words: object) -> list[str]:
            return ["tapwright", *map(str, words), "--device", f"browser:{address}", "--profile", "race"]

        (lesson := folder / "lesson.txt").write_text(site.steps.format(*site.row(_LESSON)), "utf-8")
        with (table := folder / "table.csv").open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([("first", "second"), *rows])
        if site.sign_in:
            _timed(tapwright("do", *site.sign_in), folder)
        _timed(tapwright("teach", site.sentence.format(*site.row(_LESSON)), "--steps", lesson), folder)
        if is_script:
            (profile,) = folder.glob("home/**/browser-profiles/race")
            command = ["benchmarks.speed.playwright_scripts", site.name, address, str(profile), str(table)]
        elif count == 1:
            command = tapwright("run", site.sentence.format(*rows[0]))
        else:
            command = tapwright("run", site.sentence.format("{first}", "{second}"), "--each", table)
        spent = _timed(command, folder)
        assert Counter(site.held(folder)) == Counter([site.row(_LESSON), *rows]), command
    return spent


def _timed(command: list[str], folder: Path) -> Spent:
    environment = os.environ | {"TAPWRIGHT_HOME": str(folder / "home")}
    with tempfile.TemporaryFile("w+") as output:
        began = time.perf_counter()
        process = subprocess.Popen([sys.executable, "-m", *command], env=environment, stdout=output, stderr=output)
        _, process.returncode, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - began
        output.seek(0)
        assert process.returncode == 0, output.read()[-2000:]
    return Spent(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def _median(runs: list[Spent]) -> Spent:
    return Spent(*map(statistics.median, zip(*runs, strict=True)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sites", nargs="+", choices=[site.name for site in SITES])
    parser.add_argument("--rows", nargs="+", type=int, help="in place of one chore and each site's table")
    parser.add_argument("--runs", type=int, default=3, help="how many to take the median of")
    given = parser.parse_args()
    print("| Site | Rows | Script, s | Tapwright, s | To the script | CPU for each step, ms | Peak, MB |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for site in (site for site in SITES if not given.sites or site.name in given.sites):
        for count in given.rows or (1, site.table_rows):
            pairs = [(race(site, count, True), race(site, count, False)) for _ in range(given.runs)]
            script, own = (_median(list(runs)) for runs in zip(*pairs, strict=True))
            times = f"{script.seconds:.2f} | {own.seconds:.2f} | {own.seconds / script.seconds:.2f}"
            cpu = 1000 * own.cpu_seconds / (count * _STEPS_IN_A_ROW)
            print(f"| {site.name} | {count} | {times} | {cpu:.0f} | {own.megabytes:.0f} |", flush=True)


if __name__ == "__main__":
    main()
