"""How much CPU it takes to learn from a long lesson, to choose among many routines, and to match a loose wording."""

import tempfile
import time
from dataclasses import replace
from itertools import product
from pathlib import Path
from statistics import median

from tapwright.api.lessons import learn
from tapwright.api.session import Session
from tapwright.knowledge.home import Home
from tapwright.knowledge.library import Library
from tapwright.knowledge.settings import Settings
from tapwright.language import Slot, SlotKind
from tapwright.learning.demonstration import read_demonstration
from tapwright.practice import PracticeDevice, PracticePhone

ROUTINES = 2000
VERBS = ["book", "cancel", "move", "print", "confirm", "renew", "share", "approve", "archive", "rename"]
NOUNS = """
table ticket room lesson visit delivery invoice order pass permit
class court desk locker parcel report shift seat van flight
"""
GROCERIES = ["garlic", "honey", "paneer", "milk", "tomato", "onion"]


def phone_in(folder: Path) -> Session:
    return Session(PracticeDevice(PracticePhone()), Settings(ocr=False), Home(folder, folder))


def seconds_to_learn(folder: Path) -> float:
    steps = [f'type "{item}" into "Search products"\npress enter\ntap "ADD" in "{item}" nth 1' for item in GROCERIES]
    task = f"restock {' with '.join(GROCERIES)}"
    result = phone_in(folder / "lesson").teach(task, [*steps, 'tap "Cart"', 'tap "+" nth 1'], app="Shop")
    assert result.status == "done", result.reason
    began = time.process_time()
    learn(Library(folder / "learned"), read_demonstration(result.trace))
    return time.process_time() - began


def seconds_to_choose(folder: Path) -> float:
    """Gives the time from the start of a run to its first input."""
    phone = phone_in(folder)
    phone.teach("ring at 6", ['tap "Add alarm"', 'type "6" into "Hour"', 'tap "Save"'], app="Clock")
    (routine,) = phone.library.routines()
    for number in range(ROUTINES - 1):
        other = replace(routine, phrases=(f"ring bell {number} at {{hour}}",))
        routine.path.with_stem(f"bell-{number}").write_text(str(other), "utf-8")
    times = [time.process_time()]
    phone.listener = lambda event: times.append(time.process_time()) if event["event"] == "intent" else None
    assert phone.run("ring bell 1234 at 9").status == "done"
    return times[1] - times[0]


def seconds_to_match(folder: Path) -> tuple[float, float]:
    """Gives the median and the longest time to plan a sentence that is in no routine's own words."""
    phone = phone_in(folder)
    phone.teach("ring at 6", ['tap "Add alarm"', 'type "6" into "Hour"', 'tap "Save"'], app="Clock")
    (routine,) = phone.library.routines()
    program = replace(routine.program, params={**routine.slots, "name": Slot(SlotKind.TEXT, "Ann Lee")})
    for number, (verb, noun) in enumerate(product(VERBS, NOUNS.split())):
        other = replace(routine, phrases=(f"{verb} the {noun} for {{name}} at {{hour}}",), program=program)
        routine.path.with_stem(f"other-{number}").write_text(str(other), "utf-8")
    times = []
    for verb, noun in zip(VERBS * 2, NOUNS.split(), strict=True):
        began = time.process_time()
        plan = phone.plan(f"could you {verb} my {noun} at seven for Bo Chen, thanks")["plan"]
        times.append(time.process_time() - began)
        assert plan[0]["values"] == {"hour": "7", "name": "Bo Chen"}
    return median(times), max(times)


def main() -> None:
    with tempfile.TemporaryDirectory() as one, tempfile.TemporaryDirectory() as other:
        print(f"Learning from a lesson of 20 steps: {seconds_to_learn(Path(one)):.2f} s")
        print(f"Choosing among {ROUTINES:,} routines: {seconds_to_choose(Path(other)):.2f} s")
    with tempfile.TemporaryDirectory() as folder:
        usual, longest = seconds_to_match(Path(folder))
        print(f"Matching against 200 routines: median {usual:.3f} s, longest {longest:.3f} s")


if __name__ == "__main__":
    main()
