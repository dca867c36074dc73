"""Wiring a shopping list to what can help with it: a routine, or a model."""

from collections.abc import Callable

from tapwright.agent import Result, Status
from tapwright.errors import NeedsApproval, StepError, Stopped
from tapwright.knowledge.library import Library
from tapwright.policies.routines.start import to_first_page
from tapwright.runtime import Actor, Runner, Verdict
from tapwright.shopping.items import ListItem
from tapwright.shopping.shopper import Helper
from tapwright.shopping.taught import Taught, adds_a_product


def helpers(
    library: Library, package: str, run_task: Callable[[Runner, str], Result] | None
) -> list[tuple[Actor, Helper | None]]:
    """Lists the ways to add an item, in the order in which to try them.

    A routine that adds one product comes before the skills, and a model after them. A model's success leaves a routine.
    """

    def by_model(run: Runner, item: ListItem) -> Verdict:
        assert run_task
        to_first_page(run)  # so that the routine which comes of this has every step
        result = run_task(run, f"have the cart hold {item.quantity} of {item.name}")
        if result.status is Status.NEEDS_APPROVAL:
            raise NeedsApproval(result.reason)
        if result.status is Status.FAILED:
            if result.reason.startswith(Stopped.ON_REQUEST):
                raise Stopped(result.reason)
            raise StepError(result.reason)
        return Verdict(result.reason)

    found: list[tuple[Actor, Helper | None]] = [(Actor.SKILL, None)]
    if routine := next(filter(adds_a_product, library.routines(package)), None):
        found.insert(0, (Actor.ROUTINE, Taught(routine, library)))
    if run_task:
        found.append((Actor.MODEL, by_model))
    return found
