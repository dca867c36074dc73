"""Tells a logged-out app from one that has changed."""

from tapwright.errors import Impossible
from tapwright.knowledge.routines import Routine
from tapwright.policies.routines.powers import secrets_of
from tapwright.screen import Screen


def check_signed_in(screen: Screen, routine: Routine) -> None:
    """Call this where a routine has lost its way. A password's field that it has no use for then says why."""
    if any(element.password for element in screen.elements) and not secrets_of(routine):
        raise Impossible(f"{routine.app or routine.package} is asking for a password. Log in, and run the task again.")
