"""What a phone has said of its screen. It is also the device's clock, since a change ends any wait."""

import threading
import time
from collections import deque

from tapwright.devices import Toast

QUIET_SECONDS = 0.25
"""A window reports its changes at most once in 0.1 s, so a shorter silence does not show that it is still."""
_BURST_SECONDS = 0.05
"""Changes come many at once, and one read serves them all."""
_TOAST_SECONDS = 5.0


class Events:
    def __init__(self) -> None:
        self.has_changed = threading.Event()
        self.heard_at = 0.0
        self._toasts: deque[tuple[float, Toast]] = deque(maxlen=20)
        self._clicks: deque[tuple[float, str]] = deque(maxlen=20)
        self._input_at = 0.0

    def hear(self, event: list[str]) -> None:
        if event[0] in ("toast", "announcement", "pane") and "".join(event[1:2]).strip():
            self._toasts.append((self.now(), Toast(event[1], kind=event[0])))
        match event:
            case ["clicked", key, age] if age.isdecimal():  # in milliseconds, since a busy phone reports it late
                self._clicks.append((self.now() - int(age) / 1000, key))
        self.heard_at = self.now()
        self.has_changed.set()

    def note_input(self) -> None:
        """What was said before an input is no sign of its effect."""
        self._toasts.clear()
        self._input_at = self.now()

    def clicks(self) -> list[str]:
        return [key for clicked_at, key in list(self._clicks) if clicked_at >= self._input_at]

    @property
    def quiet_for(self) -> float:
        """How long it is since the last event or input."""
        return self.now() - max(self.heard_at, self._input_at)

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
