"""One class for each kind of step."""

from dataclasses import dataclass
from enum import StrEnum

from tapwright.language.targets import Number, Selector, Target, quote


class Key(StrEnum):
    BACK = "back"
    HOME = "home"
    ENTER = "enter"


class Danger(StrEnum):
    """What a step may not do without consent."""

    PAY = "pay"
    SEND = "send"
    DELETE = "delete"


class Direction(StrEnum):
    """The way the finger moves: swiping up shows what is further down."""

    UP = "up"
    DOWN = "down"
    LEFT = "left"
    RIGHT = "right"


class Distance(StrEnum):
    SHORT = "short"
    MEDIUM = "medium"
    LONG = "long"


@dataclass(frozen=True, slots=True)
class Open:
    name: str

    @property
    def is_url(self) -> bool:
        return self.name.lower().startswith(("http://", "https://"))

    def __str__(self) -> str:
        return f"open {quote(self.name)}"


@dataclass(frozen=True, slots=True)
class Tap:
    target: Target

    def __str__(self) -> str:
        return f"tap {self.target}"


@dataclass(frozen=True, slots=True)
class LongPress:
    target: Target

    def __str__(self) -> str:
        return f"long press {self.target}"


@dataclass(frozen=True, slots=True)
class Type:
    """Replaces the text of a field: the one with the focus, unless another is named."""

    text: str
    target: Selector | Number | None = None

    def __str__(self) -> str:
        return f"type {quote(self.text)}" + (f" into {self.target}" if self.target else "")


@dataclass(frozen=True, slots=True)
class Set:
    target: Selector | Number
    on: bool

    def __str__(self) -> str:
        return f"set {self.target} {'on' if self.on else 'off'}"


@dataclass(frozen=True, slots=True)
class Swipe:
    direction: Direction
    target: Target | None = None
    distance: Distance = Distance.MEDIUM

    def __str__(self) -> str:
        where = f" on {self.target}" if self.target else ""
        return f"swipe {self.direction}{where}" + ("" if self.distance is Distance.MEDIUM else f" {self.distance}")


@dataclass(frozen=True, slots=True)
class ScrollTo:
    target: Selector

    def __str__(self) -> str:
        return f"scroll to {self.target}"


@dataclass(frozen=True, slots=True)
class Select:
    option: str
    target: Selector | Number

    def __str__(self) -> str:
        return f"select {quote(self.option)} from {self.target}"


@dataclass(frozen=True, slots=True)
class Press:
    key: Key

    def __str__(self) -> str:
        return f"press {self.key}"


@dataclass(frozen=True, slots=True)
class WaitFor:
    target: Selector

    def __str__(self) -> str:
        return f"wait for {self.target}"


@dataclass(frozen=True, slots=True)
class Expect:
    target: Selector

    def __str__(self) -> str:
        return f"expect {self.target}"


@dataclass(frozen=True, slots=True)
class Read:
    target: Selector | Number

    def __str__(self) -> str:
        return f"read {self.target}"


Step = Open | Tap | LongPress | Type | Set | Swipe | ScrollTo | Select | Press | WaitFor | Expect | Read
