"""A routine's statements, each with the recorded moves that it stands for."""

from typing import NamedTuple

from tapwright.language import Fit, Selector, Statement, Step
from tapwright.language.shorthand import exact
from tapwright.learning.demonstration import Move


class Line(NamedTuple):
    statement: Statement
    moves: tuple[Move, ...] = ()
    """It has none if the lesson showed no step for it."""


def in_full(step: Step) -> Step:
    """Makes a step touch only what it can name in full, unless another fit was asked for."""
    return exact(step) if step.selector and step.selector.fit is Fit.WORDS else step


def target_of(step: Step) -> Selector:
    """Gives a step's selector, or an empty one if it has none."""
    return step.selector or Selector("")
