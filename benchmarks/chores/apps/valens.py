"""Valens, a training log in Rust and WebAssembly."""

import contextlib
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path

from benchmarks.chores.chore import App, Chore, Fact, Site
from benchmarks.chores.database import opened
from benchmarks.chores.effects import added, answered, deleted, edited, find
from benchmarks.chores.installing import from_pypi, run_quietly
from benchmarks.outside.serving import server
from tests.adb import free_port

_DATABASE = "valens.db"
_MUSCLES = {"Pecs": 11, "Biceps": 41, "Abs": 61, "Quads": 81}


@dataclass(frozen=True)
class Weight:
    day: str
    kilos: str


@dataclass(frozen=True)
class Exercise:
    name: str
    muscles: frozenset[int] = frozenset()


@dataclass(frozen=True)
class Routine:
    name: str
    is_archived: bool = False


def install() -> Path:
    return from_pypi("valens", "valens==0.9.0")


@contextlib.contextmanager
def serve(folder: Path) -> Iterator[str]:
    settings = folder / "config.py"
    settings.write_text(f"DATABASE = 'sqlite:///{folder / _DATABASE}'\nSECRET_KEY = 'for loopback only'\n")
    environment = os.environ | {"VALENS_CONFIG": str(settings)}
    valens, port = install() / "bin" / "valens", free_port()
    run_quietly([valens, "user", "create", "Sam", "male"], env=environment)
    with server([valens, "run", "--port", port], port, env=environment) as address:
        yield address


def add(site: Site, facts: Sequence[Fact]) -> None:
    with opened(site.folder / _DATABASE) as database:
        for fact in facts:
            if isinstance(fact, Weight):
                database.execute("INSERT INTO body_weight (user_id, date, weight) VALUES (1, :day, :kilos)", vars(fact))
            elif isinstance(fact, Exercise):
                database.execute("INSERT INTO exercise (user_id, name) VALUES (1, :name)", vars(fact))
            else:
                new_routine = "INSERT INTO routine (user_id, name, archived) VALUES (1, :name, :is_archived)"
                database.execute(new_routine, vars(fact))
    site.page.get_by_role("textbox").fill("Sam")
    site.page.get_by_role("button", name="Sign in").click()
    site.page.get_by_text("Exercises").wait_for()


def state(site: Site) -> Iterator[Fact]:
    with opened(site.folder / _DATABASE) as database:
        for day, kilos in database.execute("SELECT date, weight FROM body_weight"):
            yield Weight(day, f"{kilos:.1f}")
        for key, name in database.execute("SELECT id, name FROM exercise"):
            muscles = database.execute("SELECT muscle_id FROM exercise_muscle WHERE exercise_id = ?", [key])
            yield Exercise(name, frozenset(muscle for (muscle,) in muscles))
        for name, is_archived in database.execute("SELECT name, archived FROM routine"):
            yield Routine(name, bool(is_archived))


def _ago(days: int) -> str:
    """The app shows the last few weeks, so the rows are dated from the day of the run."""
    return str(date.today() - timedelta(days))


_KILOS = ["81.4", "81.9", "82.3", "81.7", "82.6", "82.8", "83.1", "82.5", "83.4", "83.7"]
_EXERCISES = """Back Squat, Bench Press, Bench Press Incline, Calf Raise, Chin Up, Deadlift, Dip, Face Pull, Hip Thrust,
    Lunge, Overhead Press, Plank, Seated Row, Wall Sit"""
_ROUTINES = ["Core", "Full Body", "Holiday", "Leg Day", "Leg Day Light", "Mobility", "Pull Day", "Push Day"]
SEED = [
    *(Weight(_ago(2 * place + 1), kilos) for place, kilos in enumerate(_KILOS)),
    *(Exercise(name.strip()) for name in _EXERCISES.split(",")),
    *(Routine(name) for name in _ROUTINES),
]

CHORES = [
    Chore(
        name="add an exercise",
        kind="add",
        sentence="add an exercise called {} that works the {}",
        lesson=("Sled Push", "Quads"),
        repeats=[("Towel Curl", "Biceps"), ("Dragon Flag", "Abs"), ("Floor Fly", "Pecs")],
        touches="""
            tap 357 320
            type Sled Push
            tap 144 398
            scroll 200 600 10
            tap 239 795
        """,
        effect=lambda facts, name, muscle: added(Exercise(name, frozenset({_MUSCLES[muscle]}))),
    ),
    Chore(
        name="rename a routine",
        kind="edit",
        sentence="rename my {} routine to {}",
        lesson=("Holiday", "Hotel Gym"),
        repeats=[("Leg Day", "Lower Body"), ("Core", "Abs and Back"), ("Push Day", "Chest Day")],
        steps="""
            tap "Routines"
            tap "More" in "Holiday"
            tap "Rename routine"
            type "Hotel Gym" into "Name"
            tap "Save"
        """,
        touches="""
            tap 70 259
            tap 365 349
            tap 120 518
            type Hotel Gym
            tap 247 536
        """,
        effect=lambda facts, old, new: edited(find(facts, Routine, name=old), name=new),
    ),
    Chore(
        name="archive a routine",
        kind="tick",
        sentence="archive the {} routine",
        lesson=("Mobility",),
        repeats=[("Full Body",), ("Leg Day",), ("Pull Day",)],
        touches="""
            tap 70 259
            tap 365 226
            tap 120 438
        """,
        effect=lambda facts, name: edited(find(facts, Routine, name=name), is_archived=True),
    ),
    Chore(
        name="delete an exercise",
        kind="delete",
        sentence="delete {} from my exercises",
        lesson=("Deadlift",),
        repeats=[("Wall Sit",), ("Bench Press",), ("Face Pull",)],
        touches="""
            tap 70 320
            tap 365 368
            tap 120 538
            tap 232 542
        """,
        allow=["delete"],
        effect=lambda facts, name: deleted(find(facts, Exercise, name=name)),
    ),
    Chore(
        name="look up a weight",
        kind="look up",
        sentence="what did I weigh on {}?",
        lesson=(_ago(7),),
        repeats=[(_ago(3),), (_ago(17),), (_ago(11),)],
        steps=f"""
            tap "Body weight"
            read "Weight (kg)" in "{_ago(7)}"
        """,
        touches="""
            tap 90 499
            scroll 200 740 5
            tap 133 557
        """,
        effect=lambda facts, day: answered(facts, find(facts, Weight, day=day), "kilos"),
    ),
]

APP = App(name="valens", install=install, serve=serve, add=add, state=state, seed=SEED, chores=CHORES)
