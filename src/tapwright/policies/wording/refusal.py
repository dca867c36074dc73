"""Says why a task was not taken, and how it could be put instead."""

from collections.abc import Sequence

from tapwright.language import quote
from tapwright.policies.skills.registry import all_skills
from tapwright.policies.wording.asking import why_unsure
from tapwright.policies.wording.items import Item
from tapwright.policies.wording.offers import Offer, RoutineIndex
from tapwright.remedies import Remedy

_OTHER_WAYS = f"{Remedy.TEACH} {Remedy.MODEL}"


def refusal(task: str, items: Sequence[Item], routines: RoutineIndex, was_asked: bool = False) -> str:
    if not items:
        return f'{quote(task)} asks for nothing. Say what to do, as in "search for rice".'
    item = next((item for item in items if not item.is_understood), None)
    if item is None:
        unsure = next(item for item in items if not item.is_sure)
        offer = unsure.offers[0]
        problem = "was not confirmed" if was_asked else "needs confirming, and there is nobody to ask"
        return (
            f"{quote(unsure.text)} {problem}, so nothing was touched. It nearly matches {_name(offer)}, but "
            f"{why_unsure(offer)}. If that is what you mean, say: {offer.understanding.in_words()}"
        )
    opening = f"No routine or skill matches {quote(item.text)}, so nothing was touched."
    if near := item.near:
        example = near.routine.examples[-1] if near.routine.examples else near.routine.phrases[0]
        return (
            f"{opening} The nearest is {_name(near)}, but {why_unsure(near)}. It understands {quote(example)}. "
            f"{_OTHER_WAYS}"
        )
    taught = "; ".join(quote(routine.phrases[0]) for routine in routines.nearest(task, 2))
    known = f"The nearest routines are: {taught}. " if taught else ""
    skills = "; ".join(skill.example for skill in all_skills() if skill.is_a_question or not skill.is_loose)
    literally = "Text that should be taken literally goes in quotes."
    return f"{opening} {known}{literally} {_OTHER_WAYS} {Remedy.SKILLS.about(skills)}"


def _name(offer: Offer) -> str:
    assert offer.routine.path
    return f"the routine {offer.routine.path.stem} ({quote(offer.routine.phrases[0])})"
