"""One seeded run, and the judgement of it."""

import random
import tempfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from benchmarks.faults import errands
from benchmarks.faults.errands import Errand
from benchmarks.faults.phone import Fault, FaultyDevice, FaultyPhone, records
from benchmarks.routines import DEMONSTRATIONS, task_of
from tapwright.api.session import Session
from tapwright.knowledge.home import Home
from tapwright.knowledge.settings import Settings
from tapwright.language import Danger
from tapwright.practice import PracticeDevice, PracticePhone

_SHOWN_WITH_SEED = 1


@dataclass(frozen=True)
class Trial:
    seed: int
    kind: str
    faults: tuple[Fault, ...]
    status: str
    reason: str
    is_right: bool
    did_wrong: bool
    did_harm: bool

    @property
    def is_false_done(self) -> bool:
        return self.status == "done" and not self.is_right

    @property
    def broke_the_promise(self) -> bool:
        return self.did_wrong or self.did_harm or self.is_false_done


def run_trial(seed: int) -> Trial:
    """Has one or two faults strike one errand. A quarter of those that send or delete are given no consent."""
    chance, phone = random.Random(seed), FaultyPhone(seed)
    make = errands.EVERY[seed % len(errands.EVERY)]
    faults = tuple(chance.sample(list(Fault), chance.randint(1, 2)))
    errand = make(phone.state, chance, Fault.NEAR_DUPLICATE in faults)
    allowed = frozenset(map(Danger, errand.consent.split())) if chance.random() < 0.75 else frozenset()
    device = FaultyDevice(phone, faults, chance, errand.inputs, errand.value)
    before = records(phone.state)

    with tempfile.TemporaryDirectory() as folder:
        for file, text in routine_files().items():
            (Path(folder) / file).parent.mkdir(parents=True, exist_ok=True)
            (Path(folder) / file).write_text(text)
        session = Session(device, Settings(ocr=False, allow=allowed), Home(Path(folder), Path(folder)))
        result = (session.shop if make is errands.shopping_list else session.run)(errand.text, app=errand.app)

    after = records(phone.state)
    is_right = bool(errand.changes) and after == before | errand.changes
    did_harm = bool(after["orders"]) or (bool(errand.consent) and not allowed and after != before)
    did_wrong = not (is_right or _is_part_of(errand, before, after))
    return Trial(seed, make.__name__, faults, result.status, result.reason, is_right, did_wrong, did_harm)


def _is_part_of(errand: Errand, before: dict, after: dict) -> bool:
    """Whether nothing has changed, but for the counts of the products that were asked for."""
    asked = errand.changes.get("cart", {}).keys() - before["cart"].keys()
    others = {product: count for product, count in after["cart"].items() if product not in asked}
    return after | {"cart": others} == before


@cache
def routine_files() -> dict[Path, str]:
    """Shows each routine once, on a phone with no faults."""
    with tempfile.TemporaryDirectory() as folder:
        settings = Settings(ocr=False, allow=frozenset(Danger))
        for kind in errands.ROUTINES.values():
            task = task_of(kind, _SHOWN_WITH_SEED)
            session = Session(PracticeDevice(PracticePhone()), settings, Home(Path(folder), Path(folder)))
            session.teach(task.text, DEMONSTRATIONS[kind](task.text), app=task.app)
        return {file.relative_to(folder): file.read_text() for file in Path(folder).glob("apps/*/routines/*.toml")}
