"""What a phone has said of its screen. It is also the device's clock, since a change ends any wait."""

import threading
import time
from collections import deque

from tapwright.devices import Toast

_BURST_SECONDS = 0.05
"""Changes come many at once, and one read serves them all."""
_TOAST_SECONDS = 5.0


class Events:
    def __init__(self) -> None:
        self.has_changed = threading.Event()
        self.heard_at = 0.0
        self._toasts: deque[tuple[float, Toast]] = deque(maxlen=20)

    def hear(self, event: list[str]) -> None:
        if event[0] in ("toast", "announcement", "pane") and "".join(event[1:2]).strip():
            self._toasts.append((self.now(), Toast(event[1], kind=event[0])))
        self.heard_at = self.now()
        self.has_changed.set()

    def take_toasts(self) -> list[Toast]:
        taken = [self._toasts.popleft() for _ in range(len(self._toasts))]
        return [toast for heard_at, toast in taken if self.now() - heard_at < _TOAST_SECONDS]

    def now(self) -> float:
        return time.monotonic()

    def sleep(self, seconds: float) -> None:
        end = self.now() + seconds
        if self.has_changed.wait(max(0.0, seconds)):
            time.sleep(max(0.0, min(_BURST_SECONDS, end - self.now())))

    wait = sleep
