"""Sees whether a lesson's forms kept their layout while they were filled in."""

from collections.abc import Sequence

from tapwright.language import Role, Type
from tapwright.learning.demonstration import Move
from tapwright.screen import Bounds, Screen


def is_steady(moves: Sequence[Move]) -> bool:
    """A web page is quick to read, so there it makes no difference."""
    entering = [
        move for move in moves if isinstance(move.action, Type) or (move.target and move.target.checked is not None)
    ]
    return len(entering) > 1 and all(not move.before.url and _keeps_its_layout(move) for move in entering)


def _keeps_its_layout(move: Move) -> bool:
    keyboards = (screen.keyboard.top for screen in (move.before, move.after) if screen.keyboard)
    bottom = min(keyboards, default=move.before.frame.bottom)
    return _controls(move.before, bottom) == _controls(move.after, bottom)


def _controls(screen: Screen, bottom: int) -> list[tuple[Role, Bounds]]:
    return [(e.role, e.bounds) for e in screen.elements if e.is_control and e.bounds.bottom < bottom]
