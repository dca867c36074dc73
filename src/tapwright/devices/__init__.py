"""The protocols that a device meets.

A device knows points, keys, text and trees. Selectors, waiting and consent live above it, once.
"""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from typing import NamedTuple, Protocol, runtime_checkable

from tapwright.cancellation import CheckCancel
from tapwright.clock import Clock
from tapwright.language import Capability, Key, Point, quote
from tapwright.screen import Bounds, Tree
from tapwright.screen.gestures import Touches
from tapwright.screen.tree import Action


class App(NamedTuple):
    id: str
    label: str = ""
    """Empty where the device cannot tell."""


class Toast(NamedTuple):
    """A passing message."""

    text: str
    kind: str = "toast"
    """Some devices can tell a toast from an announcement or a pane's title."""

    def __str__(self) -> str:
        return f"{self.kind} {quote(self.text)}"


@runtime_checkable
class Watchable(Protocol):
    """A device that can tell what a person does on it."""

    def watch_touches(self) -> AbstractContextManager[Touches]: ...


@runtime_checkable
class Identified(Protocol):
    """A device whose name does not say whose data it holds."""

    def account(self) -> str:
        """Names the phone or the browser's profile, in the same way however it is reached."""


@runtime_checkable
class Borrowed(Protocol):
    """A device that holds something which others need, and lets go of it when it is idle."""

    def in_use(self) -> AbstractContextManager[None]: ...


@runtime_checkable
class Attentive(Protocol):
    """A device that can say, far sooner than it can give a tree, that the screen is no longer as it was."""

    def changed_at(self) -> float | None:
        """Says when, by its clock, it last heard of a change. None while it gets no events."""

    def front_window(self) -> tuple[str, str]:
        """Gives the app in front, and a name for its window, which a dialog or a popup would change."""


@runtime_checkable
class Declaring(Protocol):
    """A device whose nodes may have keys, and actions that they offer."""

    def act(self, key: str, action: Action, value: float) -> None:
        """Asks a node for one of its actions. Raises `StepError` if it has gone."""

    def clicks(self) -> Sequence[str]:
        """Gives the keys of the nodes that have reported a click since the last input began."""


@runtime_checkable
class Pointing(Protocol):
    """A device with a pointer and arrow keys."""

    def hover(self, point: Point) -> None: ...

    def nudge(self, point: Point, times: int) -> None:
        """Raises the slider at a point by so many of its own steps, or lowers it if they are negative."""


@runtime_checkable
class Searchable(Protocol):
    """A device that knows the part of a page that is out of view, and can go straight there."""

    def page_text(self) -> str:
        """Gives all the text that the page has drawn so far."""

    def far_places(self, text: str) -> int:
        """Counts the places that have a text. It gives 0 if one of them is near."""

    def reveal(self, text: str, nth: int) -> None:
        """Scrolls to one of those places, counted from 0."""

    def jump(self, point: Point, to_end: bool) -> None:
        """Scrolls the list at a point to its start or its end."""


@runtime_checkable
class Restricted(Protocol):
    """A device whose system may ignore a request to open an app, and report nothing."""

    launch_remedy: str


@runtime_checkable
class Discreet(Protocol):
    """A device on which some ways of typing leave a record."""

    def write_secret(self, text: str, replacing: int, slowly: bool) -> None:
        """Writes as `write` does but leaves no record, or raises `CannotType` before the field changes."""


class DeviceReader(Protocol):
    """The half of a device that only looks."""

    name: str
    clock: Clock

    @property
    def capabilities(self) -> frozenset[Capability]: ...

    @property
    def idle_seconds(self) -> float:
        """For how long the screen has been still by the time `tree` returns."""

    def is_awake(self) -> bool:
        """Whether the screen is on and unlocked."""

    def tree(self) -> Tree: ...

    def screenshot(self) -> bytes:
        """Gives a PNG in the tree's coordinates."""

    def size(self) -> Bounds:
        """Gives the whole screen as it is now turned. A tree may describe only a dialog."""

    def front_app(self) -> str:
        """Names the app in front, or nothing unless it can do so much sooner than it can give a tree."""

    def keyboard_is_open(self) -> bool:
        """Whether the keyboard shows. Some trees leave it out."""

    def toasts(self) -> Sequence[Toast]:
        """Gives the passing messages shown since the last call, where the device has them."""

    def apps(self) -> Sequence[App]: ...

    def prepare_to_write(self, text: str) -> None:
        """Raises `CannotType` if this text could not be entered, before any field has changed."""


class Device(DeviceReader, Protocol):
    """A device that takes input as well as looking.

    An input that raises `NotDelivered` had no effect. One that raises `MaybeDelivered` may have had its full one.
    """

    def set_cancel_check(self, check_cancel: CheckCancel) -> None:
        """Gives it something to call while it waits, so that a stop ends a call that hangs."""

    def wake(self) -> None:
        """Readies the screen for input, or says what its owner must do."""

    def launch(self, app_or_url: str) -> None: ...

    def touch(self, path: Sequence[Point], seconds: float) -> None:
        """Taps one point, or holds it if the touch lasts. Two points are a swipe."""

    def double_tap(self, point: Point) -> None: ...

    def drag(self, start: Point, end: Point) -> None:
        """Picks up what is at one point, and drops it at the other."""

    def write(self, text: str, replacing: int, slowly: bool = False) -> None:
        """Replaces the text of the focused field, which holds at most `replacing` characters."""

    def press(self, key: Key) -> None: ...

    def close(self) -> None: ...
