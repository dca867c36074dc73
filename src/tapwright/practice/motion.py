"""Two habits of Android that a driver must allow for: a list coasts after a swipe, and events are rationed."""

import math
from dataclasses import dataclass

from tapwright.clock import Clock

EVENT_SECONDS = 0.1
"""A window reports its changes at most this often."""

# The constants of Android's OverScroller, at 420 dots to the inch.
_DECELERATION = math.log(0.78) / math.log(0.9)
_FRICTION = 0.015 * 9.80665 * 39.37 * 420 * 0.84
_INFLEXION = 0.35


@dataclass(frozen=True, slots=True)
class Fling:
    name: str
    """Of the list that coasts."""
    distance: int
    began: float
    seconds: float

    @classmethod
    def at_speed(cls, name: str, pixels_a_second: float, began: float) -> "Fling":
        seconds = (_INFLEXION * abs(pixels_a_second) / _FRICTION) ** (1 / (_DECELERATION - 1))
        return cls(name, round(math.copysign(_FRICTION * seconds**_DECELERATION, pixels_a_second)), began, seconds)

    def to_go(self, name: str, now: float) -> int:
        """Says how far a list is from where it will come to rest."""
        left = self.began + self.seconds - now
        if name != self.name or left <= 0:
            return 0
        return round(self.distance * min(left / self.seconds, 1) ** 2)

    def moments(self) -> list[float]:
        """Lists when it is reported."""
        return [self.began + EVENT_SECONDS * tick for tick in range(1, math.ceil(self.seconds / EVENT_SECONDS) + 1)]


class Changes:
    """The moments at which the screen changes, and when a client is told of them."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._due: set[float] = set()
        self._told_at = -math.inf

    def expect(self, moments: list[float]) -> None:
        self._due |= {moment for moment in moments if moment > self._clock.now()}

    def are_to_be_told(self) -> bool:
        now = self._clock.now()
        passed = {moment for moment in list(self._due) if moment <= now}
        if not passed or now - self._told_at < EVENT_SECONDS:
            return False
        self._due -= passed
        self._told_at = now
        return True
