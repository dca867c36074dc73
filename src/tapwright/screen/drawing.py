"""What was found in a screenshot, before anything is made of it."""

from dataclasses import dataclass, replace

from tapwright.screen.geometry import Bounds
from tapwright.screen.tree import Kind

_OTHER_COLOUR = 45
_SHORT = "acegmnopqrsuvwxyz .,-"
_DROPPING = "gjpqy(),@"


@dataclass(frozen=True, slots=True)
class Text:
    bounds: Bounds
    text: str
    is_pale: bool = False
    """True if it stands out as little as a field's hint does."""
    is_sure: bool = True
    colour: tuple[int, ...] = (0, 0, 0)
    wraps: bool = False

    def has_colour_of(self, other: "Text") -> bool:
        return all(abs(own - its) < _OTHER_COLOUR for own, its in zip(self.colour, other.colour, strict=True))

    @property
    def size(self) -> float:
        """The height that a capital would have, whichever letters it has."""
        rises = any(letter not in _SHORT for letter in self.text)
        drops = any(letter in _DROPPING for letter in self.text)
        return self.bounds.height / ((1 if rises else 0.75) + (0.28 if drops else 0))


@dataclass(frozen=True, slots=True)
class Icon:
    bounds: Bounds
    look: str
    name: str = ""
    """What it is called, if it is one of a few common signs."""
    toggle: Kind | None = None
    is_on: bool = False


@dataclass(frozen=True, slots=True)
class Box:
    """A rectangle that has an outline, or a colour of its own."""

    bounds: Bounds


@dataclass(frozen=True, slots=True)
class Rule:
    """A level line."""

    bounds: Bounds
    is_faint: bool


Mark = Text | Icon | Box | Rule


@dataclass(frozen=True, slots=True)
class Drawing:
    area: Bounds
    dp: float
    """About how many pixels make a density-independent one. Sizes are given in those."""
    marks: tuple[Mark, ...] = ()
    dialog: Bounds | None = None
    """The one box that is lit, where the rest is dimmed."""

    @property
    def texts(self) -> list[Text]:
        return [mark for mark in self.marks if isinstance(mark, Text)]

    def without(self, places: list[Bounds]) -> "Drawing":
        kept = (mark for mark in self.marks if not any(place.holds(mark.bounds.centre) for place in places))
        return replace(self, marks=tuple(kept))
