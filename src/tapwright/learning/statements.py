"""Builds a routine's statements. A learned step touches only what it can name in full, unless it is told otherwise."""

from collections.abc import Sequence

from tapwright.language import Fit, Selector, Step
from tapwright.language.program import Simple, first_of
from tapwright.language.shorthand import by_id, loosened
from tapwright.policies.routines.targets import exact


def learned(
    step: Step, is_loose: bool = False, is_optional: bool = False, others: Sequence[Step] = (), id: str = ""
) -> Simple:
    """Makes a statement of a step, with the other labels and the id by which its target may be found."""
    if step.selector and step.selector.fit is Fit.WORDS:  # any other fit was asked for
        step = loosened(step) if is_loose else exact(step)
    alternatives = [*others, by_id(step, id)] if id else others
    return first_of([step, *alternatives], is_optional)


def target_of(step: Step) -> Selector:
    """Gives a step's selector, or an empty one if it has none."""
    return step.selector or Selector("")
