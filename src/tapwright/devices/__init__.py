"""A device knows points, keys, text and trees. Selectors, waiting and consent live above it, once."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from queue import SimpleQueue
from typing import NamedTuple, Protocol, TypeAlias, runtime_checkable

from tapwright.clock import Clock
from tapwright.language import Key, Point
from tapwright.screen import Bounds, Tree


class App(NamedTuple):
    id: str
    label: str = ""
    """Empty where the device cannot tell."""


class Remark(str):
    """A passing message, from a device that can tell a toast from an announcement or a pane's title."""

    kind = "toast"

    @classmethod
    def of(cls, kind: str, text: str) -> "Remark":
        remark = cls(text)
        remark.kind = kind
        return remark


class Touch(NamedTuple):
    """One of a person's, from the finger's landing to its lifting."""

    start: Point
    end: Point
    seconds: float


Touches: TypeAlias = "SimpleQueue[Touch | Key | None]"
"""None marks the end of the link."""


@runtime_checkable
class Watchable(Protocol):
    """A device that can tell what a person does on it."""

    def watch_touches(self) -> AbstractContextManager[Touches]: ...


class Device(Protocol):
    """An input that raises `NotDelivered` had no effect. One that raises `MaybeDelivered` may have had its full one."""

    name: str
    clock: Clock

    @property
    def idle_seconds(self) -> float:
        """For how long the screen has been still by the time `tree` returns."""

    def wake(self) -> None:
        """Readies the screen for input, or says what its owner must do."""

    def tree(self) -> Tree: ...

    def screenshot(self) -> bytes:
        """A PNG in the tree's coordinates."""

    def size(self) -> Bounds:
        """The whole screen as it is now turned. A tree may describe only a dialog."""

    def front_app(self) -> str:
        """Empty unless the device can tell this much sooner than it can give a tree."""

    def keyboard_is_open(self) -> bool:
        """Asked because some trees leave the keyboard out."""

    def toasts(self) -> Sequence[str]:
        """The passing messages shown since the last call, where the device gives them."""

    def apps(self) -> Sequence[App]: ...

    def launch(self, app_or_url: str) -> None: ...

    def touch(self, path: Sequence[Point], seconds: float) -> None:
        """One point is a tap, or a hold if it lasts. Two are a swipe."""

    def prepare_to_write(self, text: str) -> None:
        """Raises `CannotType` if this text could not be entered, before any field has changed."""

    def write(self, text: str, replacing: int, slowly: bool = False) -> None:
        """Replaces the text of the focused field, which holds at most `replacing` characters."""

    def press(self, key: Key) -> None: ...

    def close(self) -> None: ...
