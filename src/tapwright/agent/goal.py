"""An item of the checklist, and the strategies that can achieve it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from tapwright.errors import StepError
from tapwright.language import Program
from tapwright.runtime import Actor, Runner, Verdict


@dataclass(frozen=True, slots=True)
class Strategy:
    by: Actor
    follow: Callable[[Runner], Verdict]
    """Gives up by raising `StepError`."""


@dataclass(frozen=True, slots=True)
class Goal:
    text: str
    strategies: tuple[Strategy, ...]
    """Cheapest first. Each takes the phone as the one before left it."""
    texts_to_type: tuple[str, ...] = ()
    program: Program | None = None
    """These two are what is known in advance, so that what the device cannot do is refused before the first touch."""
    apps: tuple[str, ...] = ()
    also: tuple[str, ...] = ()
    """These two are the apps that the user's words add to the scope, from this item on."""
    may_follow_doubt: bool = False
    """Whether it is still pursued after an item that is not proven, because it only looks, or looks first."""
    despite_doubt: Callable[[], Strategy | None] = lambda: None
    """Gives the one strategy, if any, that may take it after an item that is not proven."""
    on_start: Callable[[Runner], None] | None = None
    on_end: Callable[[Runner, Verdict | StepError], None] | None = None
    """Takes its verdict or its failure, which then neither stops the checklist nor counts towards the run's."""


Plan = Callable[[Runner], Iterable[Sequence[Goal]]]
"""Gives the checklist in stages, each once the one before is done."""
