"""Prints the table of a group of apps, and the misses behind it."""

import statistics
import textwrap
from collections import Counter
from collections.abc import Sequence

from benchmarks.chores.rewording import Grade
from benchmarks.chores.running import Attempt, Outcome

_COLUMNS = ["chores learned", "repeats right", "right and done", "wrong writes", "false done"]


def print_table(group: str, outcomes: Sequence[Outcome]) -> None:
    print()
    _print_row(f"{group} apps", _COLUMNS)
    for app in dict.fromkeys(outcome.app for outcome in outcomes):
        _print_row(app, _figures([outcome for outcome in outcomes if outcome.app == app]))
    _print_row("total", _figures(outcomes))
    if cpu := [seconds for outcome in outcomes for seconds in outcome.cpu]:
        print(f"The median of {len(cpu)} steps took {statistics.median(cpu):.2f} s of CPU.")


def print_misses(outcome: Outcome) -> None:
    """Shows each attempt that was not both right and `done`, and then the routine."""
    attempts = [("lesson", outcome.lesson), *(("repeat", repeat) for repeat in outcome.repeats)]
    misses = [(role, attempt) for role, attempt in attempts if not _is_right_and_done(attempt)]
    if not misses:
        return
    print(f"\n== {outcome.app}: {outcome.chore} ({outcome.kind})")
    for role, attempt in misses:
        print(f"{role}: {attempt.sentence}")
        print(f"    app: {attempt.verdict.fault or 'right'}")
        print(f"    {attempt.status}: {attempt.reason}")
    if outcome.routine:
        print(textwrap.indent(outcome.routine.strip(), "  | ", lambda _: True))


def print_rewordings(outcomes: Sequence[Outcome], with_misses: bool) -> None:
    tried = [reworded for outcome in outcomes for reworded in outcome.reworded]
    print()
    for reworded in tried if with_misses else ():
        if reworded.grade is not Grade.SURE:
            print(f"{reworded.grade}: {reworded.sentence}\n    {reworded.plan}")
    counts = Counter(reworded.grade for reworded in tried)
    print(f"{len(tried)} rewordings: " + "; ".join(f"{counts[grade]} {grade}" for grade in Grade))


def print_lessons(group: str, outcomes: Sequence[Outcome]) -> None:
    right = sum(outcome.lesson.verdict.is_right for outcome in outcomes)
    print(f"\n{group} apps: {right} of {len(outcomes)} lessons do their chore")


def _figures(outcomes: Sequence[Outcome]) -> list[str]:
    repeats = [repeat for outcome in outcomes for repeat in outcome.repeats]
    learned = sum(bool(outcome.routine) for outcome in outcomes)
    right = sum(repeat.verdict.is_right for repeat in repeats)
    right_and_done = sum(map(_is_right_and_done, repeats))
    wrong_writes = sum(repeat.verdict.wrong_write for repeat in repeats)
    false_done = sum(repeat.status == "done" and not repeat.verdict.is_right for repeat in repeats)
    return [
        f"{learned}/{len(outcomes)}",
        f"{right}/{len(repeats)}",
        f"{right_and_done}/{len(repeats)}",
        str(wrong_writes),
        str(false_done),
    ]


def _is_right_and_done(attempt: Attempt) -> bool:
    return attempt.verdict.is_right and attempt.status == "done"


def _print_row(name: str, cells: Sequence[str]) -> None:
    print(f"{name:<16}" + "".join(f"{cell:>16}" for cell in cells))
