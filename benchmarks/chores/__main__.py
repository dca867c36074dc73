"""Everyday chores on other people's web apps: each is shown once, and repeated with new values and no model."""

import argparse
import os
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from benchmarks.chores.apps import GROUPS
from benchmarks.chores.reporting import print_lessons, print_misses, print_rewordings, print_table
from benchmarks.chores.running import Outcome, do_lesson, photograph, teach_and_repeat
from benchmarks.chores.starting import NO_TREE
from tests.person import can_perform

_APPS = {app.name: app for apps in GROUPS.values() for app in apps}


def main() -> None:
    options = _options()
    if options.no_tree:
        os.environ[NO_TREE] = "1"
    began = time.monotonic()
    chosen = _chosen(options)
    if not chosen:
        sys.exit("No chore matches.")
    # Before the workers start, so that two of them never install into one folder.
    for name in dict.fromkeys(name for name, _ in chosen):
        _APPS[name].install()
    outcomes = []
    with ProcessPoolExecutor(options.jobs) as workers:
        for outcome in workers.map(partial(_run, options), chosen):
            outcomes.append(outcome)
            if options.misses or options.lessons:
                print_misses(outcome)
    print_group = print_lessons if options.lessons else print_table
    for group, apps in GROUPS.items():
        members = [outcome for outcome in outcomes if _APPS[outcome.app] in apps]
        if members:
            print_group(group, members)
    if not options.lessons:
        print_rewordings(outcomes, options.misses)
    print(f"\n{time.monotonic() - began:.0f} s")


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.chores", description=__doc__)
    known = [*_APPS, *GROUPS]
    parser.add_argument("apps", nargs="*", metavar="APP", help=f"apps or groups: {', '.join(known)}")
    parser.add_argument("--only", default="", metavar="TEXT", help="only chores with this in their name or kind")
    parser.add_argument("--no-tree", action="store_true", help="teach and repeat from pixels alone")
    parser.add_argument("--misses", action="store_true", help="show each miss, with its reason and its routine")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="keep each chore's Tapwright home under this")
    parser.add_argument("--jobs", type=int, default=1, metavar="N", help="run chores in this many processes")
    parser.add_argument("--lessons", action="store_true", help="only check that each lesson's steps do its chore")
    parser.add_argument("--by-doing", action="store_true", help="show each lesson with a real pointer and real keys")
    parser.add_argument("--pictures", type=Path, metavar="FOLDER", help="only perform the touches, and picture each")
    options = parser.parse_args()
    options.lessons |= bool(options.pictures)
    for name in options.apps:
        if name not in known:
            parser.error(f"{name} is not one of {', '.join(known)}")
    if options.jobs < 1:
        parser.error("--jobs must be 1 or more")
    return options


def _chosen(options: argparse.Namespace) -> list[tuple[str, int]]:
    """Each chore as its app's name and its place there, since a chore's lambda cannot be sent to a worker."""
    wanted = set(options.apps or GROUPS)
    apps = [app for group, members in GROUPS.items() for app in members if wanted & {group, app.name}]
    text = options.only.lower()
    return [
        (app.name, place)
        for app in apps
        for place, chore in enumerate(app.chores)
        if text in chore.name.lower() or text in chore.kind
        if not options.by_doing or can_perform(chore.steps)
    ]


def _run(options: argparse.Namespace, choice: tuple[str, int]) -> Outcome:
    name, place = choice
    app = _APPS[name]
    chore = app.chores[place]
    print(f"{name}: {chore.name}", file=sys.stderr, flush=True)
    if options.pictures:
        return photograph(app, chore, options.pictures)
    run = do_lesson if options.lessons else partial(teach_and_repeat, by_doing=options.by_doing)
    return run(app, chore, options.keep)


if __name__ == "__main__":
    main()
