"""What `expect` and `if` can ask of a screen. These are only values: `runtime.conditions` tests them."""

from dataclasses import dataclass

from tapwright.language.targets import Selector, quote
from tapwright.language.tokens import Tokens


@dataclass(frozen=True, slots=True)
class Visible:
    target: Selector

    def __str__(self) -> str:
        return str(self.target)


@dataclass(frozen=True, slots=True)
class Absent:
    target: Selector

    def __str__(self) -> str:
        return f"no {self.target}"


@dataclass(frozen=True, slots=True)
class Fewer:
    """There are fewer of the target than earlier steps saw, or none. It suits a row that may have a twin."""

    target: Selector

    def __str__(self) -> str:
        return f"fewer {self.target}"


@dataclass(frozen=True, slots=True)
class Reached:
    """The last input has led to the target, or to a page that has it. That page may have been seen earlier."""

    target: Selector

    def __str__(self) -> str:
        return f"reached {self.target}"


@dataclass(frozen=True, slots=True)
class Changed:
    """The target reads otherwise than it did when it was last seen before an input, as a total does."""

    target: Selector

    def __str__(self) -> str:
        return f"changed {self.target}"


@dataclass(frozen=True, slots=True)
class Checked:
    target: Selector
    on: bool

    def __str__(self) -> str:
        return f"{self.target} {'on' if self.on else 'off'}"


@dataclass(frozen=True, slots=True)
class HasValue:
    target: Selector
    value: str

    def __str__(self) -> str:
        return f"{self.target} is {quote(self.value)}"


Condition = Visible | Absent | Fewer | Reached | Changed | Checked | HasValue


def parse_condition(line: Tokens) -> Condition:
    if line.take("no"):
        return Absent(line.selector())
    if line.take("fewer"):
        return Fewer(line.selector())
    if line.take("reached"):
        return Reached(line.selector())
    if line.take("changed"):
        return Changed(line.selector())
    target = line.selector()
    if state := line.take("on", "off"):
        return Checked(target, state == "on")
    if line.take("is"):
        return HasValue(target, line.string())
    return Visible(target)
