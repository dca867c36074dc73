"""Everyday chores on other people's Android apps, on the test phone: each is shown once, and repeated with no model."""

import argparse
import os
import re
import sys
import time
from collections.abc import Sequence
from pathlib import Path

from benchmarks.android_chores.apps import REPEATS, load_apps
from benchmarks.android_chores.running import photograph, set_up, teach_and_repeat
from benchmarks.android_phone import booted
from benchmarks.chores.reporting import print_lessons, print_misses, print_table
from benchmarks.chores.running import Outcome
from benchmarks.chores.starting import NO_TREE


def main() -> None:
    options = _options()
    if options.no_tree:
        os.environ[NO_TREE] = "1"
    began = time.monotonic()
    outcomes = []
    for app in load_apps():
        chores = [chore for chore in app.chores if options.only.search(f"{app.group}, {app.name}: {chore.name}")]
        apk = options.folder / f"{app.package}.apk"
        if not chores:
            continue
        if not apk.is_file():
            print(f"Skipped {app.name}, since there is no {apk}. It is {app.apk} in {app.repository} at {app.commit}.")
            continue
        with booted(apk) as phone:
            set_up(phone, app)
            for chore in chores:
                print(f"{app.name}: {chore.name}", file=sys.stderr, flush=True)
                if options.pictures:
                    outcomes.append(photograph(phone, app, chore, options.pictures))
                else:
                    outcomes.append(teach_and_repeat(phone, app, chore, options.keep))
                if options.misses or options.pictures:
                    print_misses(outcomes[-1])
                    sys.stdout.flush()
    if not outcomes:
        sys.exit("No chore was run.")
    if options.pictures:
        print_lessons("Android", outcomes)
    else:
        print_table("Android", outcomes)
        _print_summary(outcomes)
    print(f"\n{time.monotonic() - began:.0f} s")


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.android_chores", description=__doc__)
    parser.add_argument("folder", type=Path, metavar="FOLDER_OF_APKS", help="holds each app as PACKAGE.apk")
    parser.add_argument(
        "--only", type=_pattern, default="", metavar="REGEX", help='only where "GROUP, APP: CHORE" matches'
    )
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="keep each chore's Tapwright home under this")
    parser.add_argument("--pictures", type=Path, metavar="FOLDER", help="only perform the touches, and picture each")
    parser.add_argument("--no-tree", action="store_true", help="teach and repeat from pixels alone")
    parser.add_argument("--misses", action="store_true", help="show each miss, with its reason and its routine")
    return parser.parse_args()


def _pattern(text: str) -> re.Pattern[str]:
    try:
        return re.compile(text, re.IGNORECASE)
    except re.error as error:
        raise argparse.ArgumentTypeError(str(error)) from error


def _print_summary(outcomes: Sequence[Outcome]) -> None:
    """Adds what the table leaves out."""
    repeats = [repeat for outcome in outcomes for repeat in outcome.repeats]
    lessons = [outcome.lesson for outcome in outcomes]
    unproved = sum(repeat.verdict.is_right and repeat.status != "done" for repeat in repeats)
    wrong_writes = sum(lesson.verdict.wrong_write for lesson in lessons)
    false_done = sum(lesson.status == "done" and not lesson.verdict.is_right for lesson in lessons)
    print(f"\nRight but not done: {unproved} of the {REPEATS * len(outcomes)} repeats planned.")
    print(f"In the lessons themselves: {wrong_writes} wrong writes, {false_done} false done.")


if __name__ == "__main__":
    main()
