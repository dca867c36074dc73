"""A clock that does not wait out a page on which nothing is coming."""

import time
from collections.abc import Callable

_MIN_SHARE = 0.03
"""The share of each wait that is always real, for what a server pushes unasked."""


class PageClock:
    def __init__(self, is_busy: Callable[[float], bool], has_plans: Callable[[], bool]) -> None:
        """`is_busy` says whether a request is open, something is moving, or a timer is due within some seconds.

        `has_plans` says whether anything may come later, by a timer or from a server.
        """
        self._has_plans = has_plans
        self._is_busy, self._skipped = is_busy, 0.0

    def now(self) -> float:
        return time.monotonic() + self._skipped

    def wait(self, seconds: float) -> None:
        if self._has_plans():
            time.sleep(max(0.0, seconds))
        else:
            self.sleep(seconds)

    def sleep(self, seconds: float) -> None:
        end = self.now() + seconds
        time.sleep(max(0.0, seconds) * _MIN_SHARE)
        while (left := end - self.now()) > 0 and self._is_busy(left):
            time.sleep(min(left, 0.02))
        self._skipped += max(0.0, end - self.now())
