"""One class for each kind of step. Each knows how it is written, and what it needs of a device."""

import re
from abc import ABC, abstractmethod
from dataclasses import dataclass, field, replace
from typing import ClassVar, Self
from urllib.parse import urlsplit

from tapwright.language.conditions import Condition, parse_condition
from tapwright.language.targets import VERBATIM, Number, Selector, Target, quote
from tapwright.language.tokens import BARE_VALUE, Tokens
from tapwright.language.vocabulary import Capability, Direction, Distance, Key


class Step(ABC):
    """A frozen value that prints as the line that it was parsed from."""

    example: ClassVar[str]
    """A line of its kind, which also gives its keyword and its verb."""
    needs: ClassVar[Capability | None] = None
    only_looks: ClassVar[bool] = False
    """Whether it changes nothing in the app, though it may scroll."""
    reads_back: ClassVar[bool] = False
    """Whether it sets a control's value, and checks that the control then shows it."""

    @classmethod
    def keyword(cls) -> str:
        return cls.example.split()[0]

    @classmethod
    def verb(cls) -> str:
        """Its name in a note or a prompt, such as "long press"."""
        return cls.example.partition(' "')[0] if issubclass(cls, Touching) else cls.keyword()

    @classmethod
    @abstractmethod
    def parse(cls, line: Tokens) -> "Step":
        """Reads the rest of a line that began with the keyword."""

    @property
    def is_repeatable(self) -> bool:
        """Whether doing it twice leaves the same state as doing it once."""
        return self.reads_back

    @property
    def presses_enter(self) -> bool:
        """A line break in a typed text is Enter too."""
        return self == Press(Key.ENTER) or (isinstance(self, Type) and self.text.endswith("\n"))

    @property
    def entered(self) -> str:
        """The text that it types, chooses or counts to."""
        if isinstance(self, Select):
            return self.option
        return self.text if isinstance(self, Type | Count | SetTo) else ""

    @property
    def aimed_at(self) -> Target | None:
        """Its target, if it is a kind of step that has one."""
        return getattr(self, "target", None)

    @property
    def selector(self) -> Selector | None:
        """Its target, unless that is a number or a point."""
        return self.aimed_at if isinstance(self.aimed_at, Selector) else None

    def with_target(self, target: Target) -> Self:
        return replace(self, target=target)  # type: ignore[type-var]


@dataclass(frozen=True)
class Open(Step):
    example = 'open "Clock"'

    name: str

    @classmethod
    def parse(cls, line: Tokens) -> Self:
        return cls(line.name())

    @property
    def is_url(self) -> bool:
        return self.name.lower().startswith(("http://", "https://"))

    @property
    def app(self) -> str:
        """The origin of an address, or any other name as it is."""
        return urlsplit(self.name)._replace(path="", query="", fragment="").geturl() if self.is_url else self.name

    def __str__(self) -> str:
        return f"open {quote(self.name)}"


@dataclass(frozen=True)
class Touching(Step):
    """A step that touches one place."""

    target: Target

    @classmethod
    def parse(cls, line: Tokens) -> Self:
        for word in cls.verb().split()[1:]:
            line.require(word)
        return cls(line.target())

    def __str__(self) -> str:
        return f"{self.verb()} {self.target}"


class Tap(Touching):
    example = 'tap "ADD" in "Basmati Rice"'


class LongPress(Touching):
    example = 'long press "Photo"'
    needs = Capability.LONG_PRESS


class DoubleTap(Touching):
    example = 'double tap "Milk"'


class Hover(Touching):
    """Rests the pointer on an element. A device that has no pointer holds a finger there."""

    example = 'hover "Milk"'
    needs = Capability.LONG_PRESS


@dataclass(frozen=True)
class DragTo(Step):
    example = 'drag "Milk" to "Done"'
    needs = Capability.SWIPE
    reads_back = True

    target: Selector | Number
    destination: Target

    @classmethod
    def parse(cls, line: Tokens) -> Self:
        target = line.element()
        line.require("to")
        return cls(target, line.target())

    @property
    def is_repeatable(self) -> bool:
        return False

    def __str__(self) -> str:
        return f"drag {self.target} to {self.destination}"


@dataclass(frozen=True)
class Type(Step):
    """Replaces the text of a field: the one with the focus, unless another is named."""

    example = 'type "12" into "Hour"'
    needs = Capability.TYPING
    reads_back = True

    text: str
    target: Selector | Number | None = None

    @classmethod
    def parse(cls, line: Tokens) -> Self:
        text = line.string()
        return cls(text, line.element() if line.take("into") else None)

    @property
    def is_repeatable(self) -> bool:
        """A line end is typed with the Enter key, which may send the text."""
        return "\n" not in self.text and "\r" not in self.text

    def __str__(self) -> str:
        where = f" into {self.target}" if self.target else ""
        return f"type {quote(self.text)}{where}"


@dataclass(frozen=True)
class Set(Step):
    example = 'set "Vibrate" off'
    reads_back = True

    target: Selector | Number
    on: bool

    @classmethod
    def parse(cls, line: Tokens) -> "Set | SetTo":
        target = line.element()
        word = line.require("on", "off", "to")
        return SetTo(target, line.value()) if word == "to" else cls(target, word == "on")

    def __str__(self) -> str:
        return f"set {self.target} {'on' if self.on else 'off'}"


@dataclass(frozen=True)
class SetTo(Step):
    """Gives a value to a slider, a stepper, a wheel, or a picker of times or dates."""

    example = 'set "Volume" to 80'
    reads_back = True

    target: Selector | Number
    text: str

    @classmethod
    def parse(cls, line: Tokens) -> Step:
        return Set.parse(line)

    def __str__(self) -> str:
        return f"set {self.target} to {self.text if re.fullmatch(BARE_VALUE, self.text) else quote(self.text)}"


@dataclass(frozen=True)
class Swipe(Step):
    example = 'swipe up on "Results" long'
    needs = Capability.SWIPE

    direction: Direction
    target: Target | None = None
    distance: Distance = Distance.MEDIUM

    @classmethod
    def parse(cls, line: Tokens) -> Self:
        direction = Direction(line.require(*Direction))
        target = line.target() if line.take("on") else None
        return cls(direction, target, line.take_choice(Distance) or Distance.MEDIUM)

    def __str__(self) -> str:
        where = f" on {self.target}" if self.target else ""
        how_far = "" if self.distance is Distance.MEDIUM else f" {self.distance}"
        return f"swipe {self.direction}{where}{how_far}"


@dataclass(frozen=True)
class ScrollTo(Step):
    example = 'scroll to "Paneer"'
    needs = Capability.SWIPE
    only_looks = True

    target: Selector

    @classmethod
    def parse(cls, line: Tokens) -> Self:
        line.require("to")
        return cls(line.selector())

    def __str__(self) -> str:
        return f"scroll to {self.target}"


@dataclass(frozen=True)
class Select(Step):
    example = 'select "Large" from "Size"'
    reads_back = True

    option: str
    target: Selector | Number

    @classmethod
    def parse(cls, line: Tokens) -> Self:
        option = line.name()
        line.require("from")
        return cls(option, line.element())

    def __str__(self) -> str:
        return f"select {quote(self.option)} from {self.target}"


@dataclass(frozen=True)
class Count(Step):
    """Brings a stepper to a number. The target is its plus button."""

    example = 'count to "3" with "+" in "Rice"'
    reads_back = True

    text: str
    target: Selector

    @classmethod
    def parse(cls, line: Tokens) -> Self:
        line.require("to")
        text = line.string()
        line.require("with")
        return cls(text, line.selector())

    def __str__(self) -> str:
        return f"count to {quote(self.text)} with {self.target}"


@dataclass(frozen=True)
class Press(Step):
    example = "press back"
    needs = Capability.KEYS

    key: Key

    @classmethod
    def parse(cls, line: Tokens) -> Self:
        return cls(Key(line.require(*Key)))

    def __str__(self) -> str:
        return f"press {self.key}"


@dataclass(frozen=True)
class WaitFor(Step):
    example = 'wait for "Saved"'
    only_looks = True

    target: Selector

    @classmethod
    def parse(cls, line: Tokens) -> Self:
        line.require("for")
        return cls(line.selector())

    def __str__(self) -> str:
        return f"wait for {self.target}"


@dataclass(frozen=True)
class Expect(Step):
    example = 'expect "12:30 PM"'
    only_looks = True

    condition: Condition

    @classmethod
    def parse(cls, line: Tokens) -> Self:
        return cls(parse_condition(line))

    @property
    def aimed_at(self) -> Selector:
        return self.condition.target

    def with_target(self, target: Target) -> Self:
        assert isinstance(target, Selector)
        return replace(self, condition=replace(self.condition, target=target))

    def __str__(self) -> str:
        return f"expect {self.condition}"


@dataclass(frozen=True)
class Read(Step):
    """Gives an answer from the screen. With a name, later lines can use that answer."""

    example = 'read "Total" as total'
    only_looks = True

    target: Selector | Number
    name: str = field(default="", metadata=VERBATIM)

    @classmethod
    def parse(cls, line: Tokens) -> Self:
        target = line.element()
        return cls(target, line.variable() if line.take("as") else "")

    def __str__(self) -> str:
        naming = f" as {self.name}" if self.name else ""
        return f"read {self.target}{naming}"


@dataclass(frozen=True)
class Call(Step):
    """Hands a clause to a skill."""

    example = 'do "search for rice"'

    text: str

    @classmethod
    def parse(cls, line: Tokens) -> Self:
        return cls(line.name())

    def __str__(self) -> str:
        return f"do {quote(self.text)}"


Entering = Type | Select | Count | SetTo
"""A step that gives a control a value."""

TOUCH_KINDS = tuple(Touching.__subclasses__())
_KINDS = (*TOUCH_KINDS, *(kind for kind in Step.__subclasses__() if kind is not Touching))
STEP_KINDS: dict[str, type[Step]] = {kind.keyword(): kind for kind in _KINDS}
"""The class that reads the lines with each keyword."""
