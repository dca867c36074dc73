"""Adds wordings to a routine. Each is tested first, whether it comes from the user or from a model."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from tapwright.errors import UsageError
from tapwright.knowledge.library import Library
from tapwright.knowledge.routines import Routine
from tapwright.language import words
from tapwright.language.templates import SLOT, names_in
from tapwright.language.wording import (
    Pattern,
    Phrasing,
    Understanding,
    asks_for_more,
    sentence_of,
    shortlist,
    understand,
    understand_exactly,
)
from tapwright.policies.wording.offers import Offer

MAX_PHRASES = 60
_MOST_RIVALS = 12
_MAX_LENGTH = 200


def remember_wording(library: Library, routine: Routine, understood: Understanding) -> list[str]:
    """Keeps the wording of a task that the user or a finished run has confirmed."""
    if understood.reading.is_exact or understood.reading.spans.keys() != understood.slots.keys():
        return []
    return remember(library, routine, [understood.as_phrase()])


def remember(library: Library, routine: Routine, phrases: Iterable[str]) -> list[str]:
    """Adds the phrases that pass, and returns them. Failing to store them does not stop the task."""
    known = {words.fold(phrase) for phrase in routine.phrases}
    fresh = [phrase for phrase in dict.fromkeys(map(words.tidy, phrases)) if words.fold(phrase) not in known]
    others = [summary for summary in library.summaries() if summary.path != routine.path]
    kept = [
        phrase
        for phrase in fresh
        if _has_its_slots(phrase, routine)
        and _is_its_own(phrase, routine, library.load(shortlist(phrase, others, lambda own: own.phrases, _MOST_RIVALS)))
    ][: max(MAX_PHRASES - len(known), 0)]
    try:
        if kept:
            library.add_phrases(routine, kept)
    except UsageError as error:
        logging.getLogger("tapwright").warning("The wording was not remembered. %s", error)
        return []
    return kept


def remember_mapping(library: Library, offer: Offer, task: str) -> list[str]:
    """Keeps the wording of a task that a model put in a routine's words, unless the model dropped a limit from it."""
    phrase = _as_phrase(task, offer.understanding)
    is_faithful = phrase and not asks_for_more(sentence_of(phrase), Pattern(sentence_of(offer.routine.phrases[0])))
    return remember(library, offer.routine, [phrase]) if phrase and is_faithful else []


def _as_phrase(task: str, meant: Understanding) -> str | None:
    """Puts a slot in the place of each value, if the task has each just once."""
    reading = meant.phrasing.read(meant.task)  # in which a time is one value, though it is entered in parts
    if reading is None or reading.values.keys() != meant.phrasing.slots.keys():
        return None
    places = {name: meant.phrasing.places_of(name, value, task) for name, value in reading.values.items()}
    spans = sorted(span for own in places.values() for span in own)
    if any(len(own) != 1 for own in places.values()) or any(one[1] > other[0] for one, other in pairwise(spans)):
        return None
    found = replace(reading, spans={name: own[0] for name, own in places.items()})
    return Understanding(task, meant.phrasing, found).as_phrase()


def _has_its_slots(phrase: str, routine: Routine) -> bool:
    own_words = SLOT.sub("", phrase)
    is_plain = not {"{", "}"}.intersection(own_words) and len(phrase) <= _MAX_LENGTH
    says_something = any(
        token.text and not (token.is_small or token.is_mark) for token in sentence_of(own_words).tokens
    )
    return set(names_in(phrase)) == set(routine.slots) and is_plain and says_something


def _is_its_own(phrase: str, routine: Routine, others: Sequence[Routine]) -> bool:
    """True if a phrase takes no sentence of another routine's."""
    phrasing = Phrasing(phrase, routine.program)
    taken = (understand(task, [phrasing]) for other in others for task in _sentences_of(other))
    return not any(own and own.reading.is_sure for own in taken)


def _sentences_of(routine: Routine) -> list[str]:
    shown = next(filter(None, (understand_exactly(task, routine.phrasings) for task in routine.examples)), None)
    said = {name: shown.task[start:end] for name, (start, end) in shown.reading.spans.items()} if shown else {}
    said = {name: slot.example for name, slot in routine.slots.items()} | said
    return [*routine.examples, *(SLOT.sub(lambda slot: said[slot[1]], phrase) for phrase in routine.phrases)]
