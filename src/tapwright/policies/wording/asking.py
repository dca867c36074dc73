"""Puts a likely reading to the user, and asks for any value that it lacks."""

from collections.abc import Iterable
from dataclasses import replace

from tapwright.language import SlotKind, quote
from tapwright.language.wording import Understanding
from tapwright.policies.wording.offers import Offer
from tapwright.runtime import Runner

_TRIES = 2
_MAX_OPTIONS_LISTED = 12
_HINTS = {
    SlotKind.TIME: "a time, such as 7:30 am",
    SlotKind.DATE: "a date, such as tomorrow or 14 March",
    SlotKind.DURATION: "a length of time, such as 10 minutes",
    SlotKind.NUMBER: "a number",
    SlotKind.SWITCH: "yes or no",
    SlotKind.ORDINAL: "a place in a list, such as second",
}


def settle(run: Runner, offers: Iterable[Offer]) -> Offer | None:
    """Gives the reading that the user agrees to, with every value known. With nobody to ask there is none."""
    for offer in offers:
        if offer.is_sure:
            return offer
        if run.scope.consent.confirm and (agreed := _agreed(run, offer)):
            return replace(offer, understanding=agreed)
    return None


def why_unsure(offer: Offer) -> str:
    return next(iter(offer.reading.reasons), "another routine fits just as well")


def _agreed(run: Runner, offer: Offer) -> Understanding | None:
    understood = offer.understanding
    if understood.missing and not run.scope.consent.inquire:
        return None
    lacks_only_values = bool(understood.missing) and len(offer.reading.reasons) == len(understood.missing)
    settled = understood if lacks_only_values else _chosen(run, offer, understood, why_unsure(offer))
    for name in understood.missing:
        settled = settled and _answered(run, offer, settled, name)
        if settled and len(settled.alternatives()) > 1:
            settled = _chosen(run, offer, settled, f"the {name} can be read in two ways")
    return settled


def _chosen(run: Runner, offer: Offer, understood: Understanding, reason: str) -> Understanding | None:
    confirm = run.scope.consent.confirm
    for alternative in understood.alternatives() if confirm else ():
        question = run.scrub(f"Do you mean this, in {offer.routine.app}: {alternative.in_words()}?")
        is_meant = confirm is not None and confirm(f"{question} Tapwright asks because {run.scrub(reason)}.")
        _note(run, f"{question} {'Yes' if is_meant else 'No'}.")
        if is_meant:
            return alternative
    return None


def _answered(run: Runner, offer: Offer, understood: Understanding, name: str) -> Understanding | None:
    inquire, slot = run.scope.consent.inquire, understood.slots[name]
    hint = ", ".join(slot.options[:_MAX_OPTIONS_LISTED]) or _HINTS.get(slot.kind, "any text")
    question = f"In {offer.routine.app}: {understood.in_words()}. What is {name.upper()} ({hint})?"
    preface = ""
    for _ in range(_TRIES):
        reply = inquire(run.scrub(preface + question)).strip() if inquire else ""
        _note(run, f"{question} {reply}")
        if not reply:
            return None
        if answered := understood.with_answer(name, reply):
            return answered
        preface = f"The routine cannot take {quote(reply)}. "
    return None


def _note(run: Runner, text: str) -> None:
    run.trace.record("wording", text=text)
    run.view.invalidate()
