"""What came of a step, of a statement, and of a whole item."""

from dataclasses import dataclass
from typing import NamedTuple

from tapwright.language import If, Step
from tapwright.screen import Element, Screen


@dataclass(frozen=True, slots=True)
class Outcome:
    before: Screen
    after: Screen
    report: str
    target: Element | None = None
    is_proven: bool = True
    """Whether the screen shows that the step had an effect, or that it needed none."""
    in_doubt: bool = False
    """Whether the link dropped, and nothing shows that the input arrived."""
    answer: str | None = None
    value: str | None = None
    """What the field shows after the typing."""
    has_scrolled: bool = False
    line: str = ""
    """The step as it was recorded: with a label in the place of a number, and no password."""


class Executed(NamedTuple):
    """A step of a program with its values filled in, or an `if` that has just been decided."""

    statement: Step | If
    outcome: Outcome
    written: Step | None = None
    """The step that stands first on its line, with no values in it. Another may have been performed in its place."""


@dataclass(frozen=True, slots=True)
class Performed:
    """A step as a result lists it."""

    step: str
    change: str

    def __str__(self) -> str:
        return f"{self.step}: {self.change}"


@dataclass(frozen=True, slots=True)
class Verdict:
    evidence: str
    """What the screen shows, or why it proves nothing."""
    is_proven: bool = True
    answer: object = None
