"""MiniWoB++, shown and not prompted.

python -m benchmarks.miniwob [TASK...] [--seeds N] [--verbose] [--model PROVIDER/NAME]
python -m benchmarks.miniwob TASK --look SEED [--do STEP...]     (for writing a demonstration)
"""

import argparse
import tempfile
from pathlib import Path

from benchmarks.miniwob.episodes import episodes
from benchmarks.miniwob.runner import FIRST_UNSEEN, TASKS, score
from tapwright.api.session import Session
from tapwright.knowledge.home import Home
from tapwright.knowledge.settings import Settings
from tapwright.language import Danger

COLUMNS = ("right", "refused", "unfinished", "wrong", "false done")


def look(tasks: list[str], seeds: list[int], steps: list[str]) -> None:
    with episodes() as games, tempfile.TemporaryDirectory() as folder:
        for task, seed in ((task, seed) for task in tasks for seed in seeds):
            phone = Session(
                games.browser, Settings(allow=frozenset(Danger), ocr=False), Home(Path(folder), Path(folder))
            )
            print(f"== {task} {seed}: {games.start(task, seed)}")
            if steps:
                result = phone.do(*steps)
                print(
                    *result.steps, f"{result.status}: {result.reason}", f"The episode is {games.outcome()}.", sep="\n"
                )
            print(phone.look())


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("tasks", nargs="*", default=TASKS)
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--first", type=int, default=FIRST_UNSEEN, help="the first seed")
    parser.add_argument(
        "--verbose", action="store_true", help="print each routine, and each episode that was not right"
    )
    parser.add_argument("--model")
    parser.add_argument("--base-url")
    parser.add_argument("--look", type=int, nargs="+", metavar="SEED")
    parser.add_argument("--do", nargs="+", default=[], metavar="STEP")
    given = parser.parse_args(arguments)
    if given.look:
        look(given.tasks, given.look, given.do)
        return
    passed, seeds = 0, range(given.first, given.first + given.seeds)
    print(f"| Task | shown | {' | '.join(COLUMNS)} |\n|---|{'--:|' * (len(COLUMNS) + 1)}")
    with episodes() as games:
        for task in given.tasks:
            scored = score(games, task, seeds, Settings(model=given.model, base_url=given.base_url))
            passed += scored.outcomes["right"] >= 0.9 * given.seeds
            print(
                f"| {task} | {scored.shown} | {' | '.join(str(scored.outcomes[name]) for name in COLUMNS)} |",
                flush=True,
            )
            print(*scored.log if given.verbose else (), sep="\n", end="\n" * given.verbose)
    print(f"{passed} of {len(given.tasks)} tasks at 90% or better")


if __name__ == "__main__":
    main()
