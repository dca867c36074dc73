"""Sees whether a lesson's forms kept their layout while they were filled in."""

from collections.abc import Sequence

from tapwright.language import Type
from tapwright.learning.demonstration import Move
from tapwright.screen.layout import has_same_layout


def is_steady(moves: Sequence[Move]) -> bool:
    """A web page is quick to read, so there it makes no difference."""
    entering = [
        move for move in moves if isinstance(move.action, Type) or (move.target and move.target.checked is not None)
    ]
    is_on_the_web = any(move.before.url for move in entering)
    return len(entering) > 1 and not is_on_the_web and all(has_same_layout(one.before, one.after) for one in entering)
