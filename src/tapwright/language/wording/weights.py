"""The weights of the matcher's doubts, and the limits that turn their sum into a decision."""

from typing import NamedTuple

TRIVIAL = 0.1
"""A synonym or another preposition."""
MINOR = 0.2
"""A value in another place that is still plainly its own."""
NOTABLE = 0.3
"""A word that is left out, but implied."""
SLIGHT = 0.5
"""A guess, such as a kindred verb."""
UNPLACED = 0.8
"""A text whose place or ends are not clear."""
PLAIN = 1.0
"""A word that nothing accounts for, or a word of the phrase that is missing."""
GRAVE = 1.6
"""A word that may well ask for something else, or a missing value."""
SEVERE = 2.2
"""A missing object, or a word of the phrase that a value has swallowed."""
ABSURD = 5.0
"""What is never proposed."""

MOST_TO_ASK = 2.6
MOST_TO_ASK_IF_WHOLE = 3.6
"""For a sentence that has each of the phrase's nouns and values."""
AS_GOOD = 0.12
"""Two readings whose weights differ by less cannot be told apart."""


class Doubt(NamedTuple):
    """What stands between a reading and being sure of it."""

    reason: str
    """For the user. With none it only ranks readings, and leaves them sure."""
    weight: float
    rules_out: bool = False
    """True if the sentence, read so, asks for something else. That may well be the right way to read it."""


def cost(weight: float) -> Doubt:
    return Doubt("", weight)


def objection(reason: str, weight: float = PLAIN) -> Doubt:
    return Doubt(reason, weight, rules_out=True)
