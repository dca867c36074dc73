"""A routine against a Playwright script. Each is a process with its own Chromium, on a site with fresh state."""

import argparse
import csv
import tempfile
from collections import Counter
from functools import partial
from pathlib import Path

from benchmarks.speed.sites import SITES, Site
from benchmarks.speed.timing import HEADER, Spent, print_race, timed

_LESSON = 999
"""The number of the lesson's row, which no table reaches."""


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
            timed(tapwright("do", *site.sign_in), folder)
        timed(tapwright("teach", site.sentence.format(*site.row(_LESSON)), "--steps", lesson), folder)
        if is_script:
            (profile,) = folder.glob("home/**/browser-profiles/race")
            command = ["benchmarks.speed.playwright_scripts", site.name, address, str(profile), str(table)]
        elif count == 1:
            command = tapwright("run", site.sentence.format(*rows[0]))
        else:
            command = tapwright("run", site.sentence.format("{first}", "{second}"), "--each", table)
        spent = timed(command, folder)
        assert Counter(site.held(folder)) == Counter([site.row(_LESSON), *rows]), command
    return spent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sites", nargs="+", choices=[site.name for site in SITES])
    parser.add_argument("--rows", nargs="+", type=int, help="in place of one chore and each site's table")
    parser.add_argument("--runs", type=int, default=3, help="how many to take the median of")
    given = parser.parse_args()
    print(HEADER)
    for site in (site for site in SITES if not given.sites or site.name in given.sites):
        for count in given.rows or (1, site.table_rows):
            print_race(site.name, count, given.runs, partial(race, site, count))


if __name__ == "__main__":
    main()
