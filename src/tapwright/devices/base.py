"""A device that has nothing but a screen and taps. A new device overrides what it can do beyond that."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from tapwright.cancellation import CheckCancel, never_cancelled
from tapwright.clock import Clock, RealClock
from tapwright.devices import App, Toast
from tapwright.errors import NoPicture
from tapwright.language import Capability, Key, Point
from tapwright.screen import Bounds, Screen, Tree

DRAG_SECONDS = 1.5


class BaseDevice(ABC):
    """Defaults for the methods that `Device` describes. The gate never calls one whose capability is not declared."""

    name: str
    clock: Clock = RealClock()
    capabilities: frozenset[Capability] = frozenset()
    idle_seconds = 0.0
    _check_cancel: CheckCancel = staticmethod(never_cancelled)

    @abstractmethod
    def tree(self) -> Tree: ...

    @abstractmethod
    def touch(self, path: Sequence[Point], seconds: float) -> None: ...

    def set_cancel_check(self, check_cancel: CheckCancel) -> None:
        self._check_cancel = check_cancel

    def check_cancel(self) -> None:
        """Raises `Stopped` after a stop. A device that can wait for long calls this meanwhile."""
        self._check_cancel()

    def is_awake(self) -> bool:
        return True

    def wake(self) -> None:
        return None

    def screenshot(self) -> bytes:
        raise NoPicture(f"{self.name} takes no screenshots.")

    def size(self) -> Bounds:
        return Screen.of(self.tree()).frame

    def front_app(self) -> str:
        return ""

    def keyboard_is_open(self) -> bool:
        return False

    def toasts(self) -> Sequence[Toast]:
        return ()

    def apps(self) -> Sequence[App]:
        return ()

    def prepare_to_write(self, text: str) -> None:
        return None

    def double_tap(self, point: Point) -> None:
        self.touch([point], 0)
        self.touch([point], 0)

    def drag(self, start: Point, end: Point) -> None:
        self.touch([start, end], DRAG_SECONDS)

    def launch(self, app_or_url: str) -> None:
        raise NotImplementedError

    def write(self, text: str, replacing: int, slowly: bool = False) -> None:
        raise NotImplementedError

    def press(self, key: Key) -> None:
        raise NotImplementedError

    def close(self) -> None:
        return None
