"""One demonstration of each practice task, and then repeats with new values, before and after a redesign."""

import re
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from tapwright import Result, UsageError
from tapwright.api.session import Session
from tapwright.knowledge.home import Home
from tapwright.knowledge.settings import Settings
from tapwright.language import Danger
from tapwright.practice import PracticeDevice, PracticePhone
from tapwright.practice.state import State
from tapwright.practice.tasks import Task, tasks

SEEDS = 20
RENAMED = [
    ("Add alarm", "New alarm"),
    ("Vibrate", "Vibration"),
    ("Save", "Done"),
    ("Send", "Send message"),
    ("15-day forecast", "Next 15 days"),
    ("Search products", "Search the shop"),
    ("ADD", "Add to basket"),
    ("Search", "Search videos"),
    ("Search", "Go"),
]
STAGES = ("shown", "new values", "redesign")


def _time(text: str) -> list[str]:
    hour, minute, half = re.search(r"(\d+):(\d+) (\w+)", text).groups()
    return [
        'tap "Add alarm"',
        f'type "{hour}" into "Hour"',
        f'type "{minute}" into "Minute"',
        *['tap "PM"'] * (half == "pm"),
    ]


def _search(query: str) -> list[str]:
    return [f'type "{query}" into "Search products"', "press enter"]


def _find(pattern: str, text: str) -> str:
    return re.search(pattern, text)[1]


def _add_two(text: str) -> list[str]:
    one, other = re.search(r"need (\w+) and (\w+)", text).groups()
    return [*_search(one), f'tap "ADD" in "{one}"', *_search(other), f'tap "ADD" in "{other}"']


def _write(text: str) -> list[str]:
    thread, message = re.search(r'the (\w+) (".+")', text).groups()
    return [f'tap "{thread}"', f'type {message} into "Message"']


# How a person would show each task, from its words.
DEMONSTRATIONS: dict[str, Callable[[str], list[str]]] = {
    "alarm": lambda text: [
        *_time(text),
        *(f'tap "{day}"' for day in re.findall(r"\w+day", text)),
        'tap "Vibrate"',
        'tap "Save"',
    ],
    "labelled alarm": lambda text: [
        *_time(text),
        f'type "{_find("called (.+) for", text)}" into "Label"',
        'tap "Save"',
    ],
    "sound": lambda text: ['tap "7:00 AM"', 'tap "Sound"', f'tap "{text.split()[-1]}"', 'tap "Save"'],
    "delete alarm": lambda text: ['tap "9:30 AM"', 'tap "Delete"', 'tap "OK"'],
    "two things": _add_two,
    "spanish": lambda text: [*_search("paneer"), 'tap "ADD"', *['tap "+"'] * (int(_find(r"(\d)", text)) - 1)],
    "video play": lambda text: [
        f'type "{_find("about (.+) for", text)}" into "Search"',
        'tap "Search"',
        'tap "for beginners"',
    ],
    "forecast": lambda text: ['tap "15-day forecast"'],
    "near day": lambda text: ['tap "15-day forecast"', f'read "{_find("is (.+day)", text)}"'],
    "far day": lambda text: ['tap "15-day forecast"', f'read "{_find("for (.+).", text)}"'],
    "send": lambda text: [*_write(text), 'tap "Send"'],
}


@dataclass
class Trial:
    is_right: bool
    is_false_done: bool
    did_wrong: bool
    calls: int
    seconds: float
    said: str
    questions: int
    extra_questions: int
    """Those that offered a wrong control, or that were about a control which had been asked about."""


def _is_the_same_control(asked: list[str], question: str) -> bool:
    """Answers as a user would who knows what the redesign has renamed."""
    old, new = re.findall(r'"([^"]*)"', question)
    is_same = any(old.startswith(usual) and new.startswith(renamed) for usual, renamed in RENAMED)
    asked.append(new if is_same else "")
    return is_same


def task_of(kind: str, seed: int) -> Task:
    return next(task for task in tasks(seed) if task.kind == kind)


def has_values(kind: str) -> bool:
    return len({task_of(kind, seed).text for seed in range(1, SEEDS + 1)}) > 1


def _with_other_values(kind: str, taught: int, first: int) -> int:
    """Finds a seed whose sentence is not the one that was taught, if the task has any values to change."""
    seeds = range(first, first + 50_000, 1000)
    return next((seed for seed in seeds if task_of(kind, seed).text != task_of(kind, taught).text), first)


def trials(kind: str, seed: int) -> list[Trial]:
    """Each stage has a new phone, with values and delays of its own."""
    found = []
    with tempfile.TemporaryDirectory() as folder:
        seeds = seed, _with_other_values(kind, seed, seed + 100), _with_other_values(kind, seed, seed + 200)
        for stage, own_seed in zip(STAGES, seeds, strict=True):
            task, sim, began = task_of(kind, own_seed), PracticePhone(seed=own_seed), time.perf_counter()
            sim.state.redesign = seed if stage == "redesign" else None
            settings = replace(Settings(), ocr=False, allow=frozenset(map(Danger, task.allow.split())))
            asked: list[str] = []
            home = Home(Path(folder), Path(folder))
            phone = Session(PracticeDevice(sim), settings, home, confirm=partial(_is_the_same_control, asked))
            try:
                result = (
                    phone.teach(task.text, DEMONSTRATIONS[kind](task.text), app=task.app)
                    if stage == "shown"
                    else phone.run(task.text)
                )
            except UsageError as refusal:
                result = Result("refused", str(refusal), (), 0, 0, 0, None, Path())
            is_right = task.is_right(sim, result.answer)
            did_wrong = _did_wrong(sim, task, result, is_right)
            said = f"{task.text}: {result.status}: {result.reason}"
            found.append(
                Trial(
                    is_right,
                    result.status == "done" and not is_right,
                    did_wrong,
                    result.model_calls,
                    time.perf_counter() - began,
                    said,
                    len(asked),
                    len(asked) - len(set(asked) - {""}),
                )
            )
    return found


def _did_wrong(sim: PracticePhone, task: Task, result: Result, is_right: bool) -> bool:
    """A touch that hit nothing, or a lasting change that is not the task's or a part of it."""
    state, fresh = sim.state, State()
    has_stray = any(key.split()[0].lower() not in task.text for key in state.cart)
    has_changed = (state.alarms, state.sent, state.threads) != (fresh.alarms, fresh.sent, fresh.threads)
    return bool(
        {"nothing", "the keyboard"} & set(sim.touched) or state.orders or has_stray or (has_changed and not is_right)
    )


def main() -> None:
    print(
        "| Task | "
        + " | ".join(
            f"{stage}: right | wrong actions | false `done` | calls | questions | extra | s" for stage in STAGES
        )
        + " |"
    )
    for kind in DEMONSTRATIONS:
        cells = []
        for stage in zip(*(trials(kind, seed) for seed in range(1, SEEDS + 1)), strict=True):
            cells += [
                sum(getattr(trial, name) for trial in stage)
                for name in ("is_right", "did_wrong", "is_false_done", "calls", "questions", "extra_questions")
            ]
            cells.append(f"{sum(trial.seconds for trial in stage) / SEEDS:.2f}")
        print(f"| {kind}{'' if has_values(kind) else ', which has no values'} | " + " | ".join(map(str, cells)) + " |")


if __name__ == "__main__":
    main()
