"""What a device reports of a person who is using it."""

from typing import NamedTuple, Protocol, TypeAlias

from tapwright.language import Key, Point
from tapwright.screen.tree import Tree


class FingerTouch(NamedTuple):
    """A touch, from the finger's landing to its lifting."""

    start: Point
    end: Point
    seconds: float
    is_repeat: bool = False
    """Whether it followed the last one as quickly as the second tap of a double tap does."""


class Keystroke(NamedTuple):
    """A change to a control's value that was no touch on the app."""

    place: Point | None = None
    text: str | None = None
    """The whole value that it led to, where the device knows that."""


class Unknown(NamedTuple):
    """Something that no step can repeat."""

    what: str


class Onset(NamedTuple):
    """Says that a gesture has begun, so that what the screen shows from now on is its effect."""

    tree: Tree | None = None
    """The screen at that very moment, where the device can give it."""


Gesture: TypeAlias = FingerTouch | Key | Keystroke | Unknown


class Touches(Protocol):
    """What a person does, in order."""

    def get(self, *, timeout: float) -> Onset | Gesture | None:
        """Raises `queue.Empty` if nothing comes in time. None marks the end of the link."""
