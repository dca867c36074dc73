"""Prints the table of runs with faults, or with --without, what goes wrong when each check is switched off."""

import argparse
import contextlib
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from benchmarks.faults.checks import SWITCHES
from benchmarks.faults.trials import Trial, routine_files, run_trial

_HEADINGS = "Runs | Right | Of those, `done` | Wrong actions | Unasked harm | False `done`"


def trial_without(check: str | None, seed: int) -> Trial:
    routine_files()  # they are shown with every check on
    with SWITCHES[check]() if check else contextlib.nullcontext():
        return run_trial(seed)


def _row(name: str, trials: list[Trial]) -> str:
    right = [trial for trial in trials if trial.is_right]
    counts = [len(trials), len(right), sum(trial.status == "done" for trial in right)]
    counts += [sum(getattr(trial, flaw) for trial in trials) for flaw in ("did_wrong", "did_harm", "is_false_done")]
    return f"| {name} | {' | '.join(f'{count:,}' for count in counts)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=10_000)
    parser.add_argument("--first-seed", type=int, default=300_000)
    parser.add_argument("--without", nargs="+", choices=list(SWITCHES), default=[])
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.runs)

    print(f"| {'Switched off' if options.without else 'Errand'} | {_HEADINGS} |")
    with ProcessPoolExecutor() as pool:
        for check in options.without:
            print(_row(check, list(pool.map(partial(trial_without, check), seeds, chunksize=16))), flush=True)
        if options.without:
            return
        trials = list(pool.map(run_trial, seeds, chunksize=16))
    for kind in dict.fromkeys(trial.kind for trial in trials):
        print(_row(kind.replace("_", " "), [trial for trial in trials if trial.kind == kind]))
    print(_row("all", trials))
    for broken in (trial for trial in trials if trial.broke_the_promise):
        print(f"seed {broken.seed}, {broken.kind}, {' and '.join(broken.faults)}: {broken.status}: {broken.reason}")


if __name__ == "__main__":
    main()
