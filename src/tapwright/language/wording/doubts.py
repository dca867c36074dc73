"""What stands between a reading and being sure of it."""

from typing import NamedTuple

SLIGHT = 0.5
PLAIN = 1.0
GRAVE = 1.6
ABSURD = 5.0


class Doubt(NamedTuple):
    reason: str
    """For the user. With none it only ranks readings, and leaves them sure."""
    weight: float
    """How much less likely it makes the reading. A word that nothing accounts for is `PLAIN`."""
    rules_out: bool = False
    """Whether the sentence, read so, asks for something else. That may well be the right way to read it."""


def cost(weight: float) -> Doubt:
    return Doubt("", weight)


def objection(reason: str, weight: float = PLAIN) -> Doubt:
    return Doubt(reason, weight, rules_out=True)
