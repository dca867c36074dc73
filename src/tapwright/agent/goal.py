"""An item of the checklist, and the strategies to achieve it."""

from collections.abc import Callable
from dataclasses import dataclass

from tapwright.agent.run import Run


@dataclass(frozen=True, slots=True)
class Verdict:
    evidence: str
    """What the screen shows, or why it proves nothing."""
    is_proven: bool = True
    answer: object = None


@dataclass(frozen=True, slots=True)
class Strategy:
    policy: str
    follow: Callable[[Run], Verdict]
    """Gives up by raising `StepError`."""


@dataclass(frozen=True, slots=True)
class Goal:
    text: str
    strategies: tuple[Strategy, ...]
    """Cheapest first. Each takes the phone as the one before left it."""
    texts_to_type: tuple[str, ...] = ()
    """Those known in advance, so that one which cannot be typed is refused before the first touch."""
