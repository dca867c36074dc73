"""Whether time and memory for each item stay flat over a list of 280."""

import statistics
import tempfile
import time
import tracemalloc
from itertools import pairwise
from pathlib import Path

from tapwright.api.session import Session
from tapwright.knowledge.home import Home
from tapwright.knowledge.settings import Settings
from tapwright.practice import PracticeDevice, PracticePhone

GROCERIES = Path(__file__).with_name("groceries.txt")
CART = {
    **dict.fromkeys(["Basmati Rice 1 kg", "Milk 1 L", "Onion 1 kg", "Eggs 12 pcs", "Apple 1 kg", "Spinach 250 g"], 2),
    "Chickpeas 400 g": 2,
    "Spaghetti 500 g": 2,
    "Paneer 200 g": 3,
    **dict.fromkeys(["Salted Butter 250 g", "Tomato 1 kg", "Potato 2 kg", "Wheat Flour 5 kg", "Olive Oil 500 ml"], 1),
    **dict.fromkeys(["Sugar 1 kg", "Greek Yogurt 400 g", "Cheddar Cheese 200 g", "Wholemeal Bread 800 g"], 1),
    **dict.fromkeys(["Banana 6 pcs", "Lemon 4 pcs", "Carrot 500 g", "Garlic 100 g", "Red Lentils 500 g"], 1),
    **dict.fromkeys(
        ["Rolled Oats 1 kg", "Black Tea 250 g", "Honey 340 g", "Salt & Pepper Mix 100 g", "Baker's Yeast 50 g"], 1
    ),
}
"""What that list comes to in the practice Shop."""


def main() -> None:
    import resource  # Windows has none, and tests import this module

    sim, marks = PracticePhone(), []
    with tempfile.TemporaryDirectory() as folder:
        phone = Session(PracticeDevice(sim), Settings(ocr=False), Home(Path(folder), Path(folder)))

        def mark(event: dict) -> None:
            if event["event"] == "purchase" and event["news"]:
                peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**10
                marks.append((time.process_time(), tracemalloc.get_traced_memory()[0] / 2**20, peak))

        phone.listener = mark
        tracemalloc.start()
        result = phone.shop("\n".join(f"Spice Blend No. {number}" for number in range(1, 281)), app="Shop")
        tracemalloc.stop()
    print(f"{result.status}, with {len(sim.state.cart)} products in the cart")
    for name, part in ("items 11 to 40", marks[10:40]), ("items 251 to 280", marks[250:280]):
        each = statistics.median(later[0] - earlier[0] for earlier, later in pairwise(part))
        _, held, peak = part[-1]
        print(f"{name}: {1000 * each:.0f} ms of CPU each while traced, {held:.1f} MB held, {peak:.0f} MB at the peak")


if __name__ == "__main__":
    main()
