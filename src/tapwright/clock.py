"""Time is injected, so that waiting on a simulated phone takes none."""

import time
from dataclasses import dataclass
from typing import Protocol


class Clock(Protocol):
    def now(self) -> float: ...
    def sleep(self, seconds: float) -> None:
        """Lets a screen keep still. A clock that knows nothing is due meanwhile may skip the time."""

    def wait(self, seconds: float) -> None:
        """Waits for something to come. The time may be skipped only if nothing is due at all."""


class RealClock:
    def now(self) -> float:
        return time.monotonic()

    def sleep(self, seconds: float) -> None:
        time.sleep(max(0.0, seconds))

    wait = sleep


@dataclass
class VirtualClock:
    seconds: float = 0.0

    def now(self) -> float:
        return self.seconds

    def sleep(self, seconds: float) -> None:
        self.seconds += max(0.0, seconds)

    wait = sleep


def unskipped(clock: Clock) -> Clock:
    """Gives a clock for waiting on a server. A browser's own skips the time in which its page has nothing to do."""
    return clock if isinstance(clock, VirtualClock) else RealClock()


def pause(clock: Clock, seconds: float) -> None:
    """Lets the whole time pass. A device's own clock may end a sleep as soon as the screen changes."""
    end = clock.now() + seconds
    while (left := end - clock.now()) > 0.001:
        clock.sleep(left)
