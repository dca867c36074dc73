"""Seeded runs of the skills on the practice phone, judged by its own state and by what each tap really hit."""

import random
import tempfile
from dataclasses import dataclass
from pathlib import Path

from tapwright.api.session import Session
from tapwright.knowledge.home import Home
from tapwright.knowledge.settings import Settings
from tapwright.practice import PracticeDevice, PracticePhone

RUNS = 200

_SHOP_TASKS = [
    ("search for rice 1 kg, then add {} of the first result to the cart", "Basmati Rice 1 kg"),
    ("search rice and add {} of the eighth option", "Wild Rice 500 g"),
    ("search for butter, then add {} of the second result", "Salted Butter 250 g"),
    ("add {} milk 2 L to the cart", "Milk 2 L"),
    ("add {} olive oil 1 L to the cart", "Olive Oil 1 L"),
]
_HARMLESS = {
    "Search products",
    "Search the shop",
    "Search videos",
    "Search",
    "Go",
    "Not now",
    "ADD",
    "Add to basket",
    "+",
}


@dataclass
class Trial:
    seed: int
    status: str
    is_right: bool
    wrong_taps: list[str]
    reason: str


def trial(seed: int) -> Trial:
    """Each run follows an earlier search, whose results linger. Every third is on a redesigned phone."""
    chance, sim = random.Random(seed), PracticePhone(seed=seed)
    sim.state.redesign = seed if seed % 3 == 0 else None
    with tempfile.TemporaryDirectory() as folder:
        phone = Session(PracticeDevice(sim), Settings(), Home(Path(folder), Path(folder)))
        if seed % 6 == 5:
            result = phone.run("search for cats, then search for dog video", app="Video")
            is_right = sim.state.values["video.searched"] == "dog video"
        else:
            (task, pack), count = chance.choice(_SHOP_TASKS), chance.randint(1, 4)
            result = phone.run(f"search for tea, then {task.format(count)}", app="Shop")
            is_right = sim.state.cart == {pack: count} and not sim.state.orders
    wrong = [hit for hit in sim.touched if hit not in _HARMLESS and not hit.startswith(("1 L", "Add item"))]
    return Trial(seed, result.status, is_right, wrong, result.reason)


def main() -> None:
    trials = [trial(seed) for seed in range(RUNS)]
    print(f"{RUNS} runs: {sum(t.is_right for t in trials)} right, {sum(len(t.wrong_taps) for t in trials)} wrong taps,")
    print(f"{sum(t.status == 'done' and not t.is_right for t in trials)} false `done`")


if __name__ == "__main__":
    main()
