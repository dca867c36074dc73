"""What came of one step."""

from dataclasses import dataclass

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
    """The link dropped, and nothing shows that the input arrived."""
    answer: str | None = None
