"""A panel with one button, and a skill that presses it.

pip install examples/doorbell
tapwright run "ring the bell 3 times" --device doorbell:rings.txt
"""

from collections.abc import Sequence
from pathlib import Path

from tapwright.plugins import (
    BaseDevice,
    Bounds,
    DeviceKind,
    Kind,
    Node,
    Point,
    Runner,
    Skill,
    Tree,
    Verdict,
    parse_program,
)

_BUTTON = Bounds(100, 500, 500, 650)
_RING_ONCE = parse_program('tap "Ring"', "The doorbell skill")


class Doorbell(BaseDevice):
    """Takes taps and nothing else, so it declares no capabilities. Each ring adds a line to a file."""

    def __init__(self, log: Path) -> None:
        self.name = f"doorbell:{log}"
        self._log = log
        log.touch()

    def tree(self) -> Tree:
        rings = len(self._log.read_text().splitlines())
        counter = Node(Bounds(100, 200, 500, 300), Kind.TEXT, text=f"Rings: {rings}")
        button = Node(_BUTTON, Kind.BUTTON, text="Ring")
        return Tree((Node(Bounds(0, 0, 600, 1000), package="doorbell", children=[counter, button]),))

    def touch(self, path: Sequence[Point], seconds: float) -> None:
        if _BUTTON.holds(path[0]):
            with self._log.open("a") as log:
                log.write("ring\n")


def ring(run: Runner, count: int = 1) -> Verdict:
    """Rings, and judges by the panel's own counter."""
    before = _rings(run)
    for _ in range(count):
        list(run.run(_RING_ONCE))
    rung = _rings(run) - before
    return Verdict(f"The counter went up by {rung}.", is_proven=rung == count)


def _rings(run: Runner) -> int:
    counter = next(element for element in run.screen.elements if element.role == "text")
    return int(counter.label.removeprefix("Rings: "))


DEVICE = DeviceKind(lambda address, settings, home: Doorbell(Path(address or "rings.txt")))
RING = Skill("ring the bell COUNT times", ("ring [the] (bell|doorbell) [{count} times]",), ring)
