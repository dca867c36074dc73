"""What the practice phone offers its apps: pages, delays, toasts and the current design."""

import random
from collections.abc import Callable, Sequence
from typing import ClassVar, TypeVar

from tapwright.clock import Clock
from tapwright.practice.motion import Fling
from tapwright.practice.state import State
from tapwright.practice.views import SCREEN, Action, Box, Row, View, recycler

_T = TypeVar("_T")


class System:
    def __init__(self, state: State, clock: Clock, seed: int | None) -> None:
        self.state = state
        self.clock = clock
        self.seed = seed
        self.random = random.Random(seed)
        self.pace = 1.0
        """Multiplies every delay of the apps."""
        self.has_paged_drawer = False
        """Whether the launcher is like Samsung's, with pages side by side and some apps in a folder."""
        self.has_dial = False
        """Whether a new alarm's time is chosen on a dial, as in Google's Clock."""
        self.toasts: list[str] = []
        self.due: dict[str, float] = {}
        """When each thing that is on its way will show."""
        self.fling: Fling | None = None

    def schedule(self, name: str, shortest: float, longest: float, after: str = "") -> None:
        delay = shortest if self.seed is None else self.random.uniform(shortest, longest)
        self.due[name] = self.due.get(after, self.clock.now()) + delay * self.pace

    def awaits(self, name: str) -> bool:
        return self.due.get(name, -1.0) > self.clock.now()


class App:
    label: ClassVar[str]
    package: ClassVar[str]
    colour: ClassVar[str]
    icon: ClassVar[str]

    def __init__(self, system: System) -> None:
        self.system = system
        self.state = system.state
        self.values = system.state.values

    def render(self) -> list[View]:
        """Returns the app's windows, from the bottom up. A page called "cart" is drawn by `show_cart`."""
        show: Callable[[], View | list[View]] = getattr(self, f"show_{self.page}")
        shown = show()
        return shown if isinstance(shown, list) else [shown]

    @property
    def page(self) -> str:
        return (self.state.pages.get(self.label) or ["home"])[-1]

    @property
    def is_busy(self) -> bool:
        """Whether something on the screen never stops moving."""
        return False

    def go(self, page: str, focus: str = "", **values: str) -> None:
        self.state.pages.setdefault(self.label, []).append(page)
        self.values.update(values)
        self.state.focus = focus
        self.state.has_keyboard = bool(focus)

    def back(self) -> None:
        self.state.focus = ""
        self.state.has_keyboard = False
        if self.state.pages.get(self.label):
            self.state.pages[self.label].pop()
        else:
            self.state.app = "Launcher"

    def setter(self, name: str, value: str) -> Action:
        return lambda: self.values.__setitem__(name, value)

    def listing(self, box: Box, name: str, rows: Sequence[Row], gap: int = 24) -> View:
        to_go = self.system.fling.to_go(name, self.system.clock.now()) if self.system.fling else 0
        return recycler(box, name, self.state.positions.get(name, 0) - to_go, rows, gap)

    def word(self, usual: str, *others: str) -> str:
        """Returns a control's name, which a redesign may change."""
        return self._choose(usual, [usual, *others, *others])

    def side(self, box: Box, part: str) -> Box:
        """Returns a control's place, which a redesign may mirror."""
        return self._choose(part, [box, Box(SCREEN.right - box.right, box.top, SCREEN.right - box.left, box.bottom)])

    def _choose(self, topic: str, choices: Sequence[_T]) -> _T:
        design = self.state.redesign
        return choices[0] if design is None else random.Random(f"{design} {topic}").choice(choices)
