"""Finds the routines that a text may be asking for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from tapwright.errors import UsageError
from tapwright.knowledge.library import Library
from tapwright.knowledge.routines import Routine, Summary
from tapwright.language import quote
from tapwright.language.templates import SLOT
from tapwright.language.wording import Reading, Understanding, has_terms_of, shortlist, understand
from tapwright.remedies import Remedy

_MOST_READ = 6
_AS_GOOD = 0.1


@dataclass(frozen=True, slots=True)
class Offer:
    routine: Routine
    understanding: Understanding
    has_a_rival: bool = False
    """True if another routine understands the text just as well."""

    @property
    def reading(self) -> Reading:
        return self.understanding.reading

    @property
    def is_sure(self) -> bool:
        return self.reading.is_sure and not self.has_a_rival


class RoutineIndex:
    def __init__(self, library: Library, summaries: Sequence[Summary], front_app: Callable[[], str]) -> None:
        self._library, self.summaries, self._front_app = library, summaries, front_app
        self._loaded: dict[Path, list[Routine]] = {}

    def offers(self, text: str) -> list[Offer]:
        """Lists the routines that share some of its words, with the best first."""
        offers = self._read(text, [summary for summary in self.summaries if summary.may_take(text)])
        if exact := [offer for offer in offers if offer.is_sure and offer.reading.is_exact]:
            return [self._most_specific(exact, text)]
        listed = {offer.routine.path for offer in offers}
        others = [summary for summary in self.summaries if summary.path not in listed]
        for summary in shortlist(text, others, lambda summary: summary.phrases, _MOST_READ):
            may_be_a_rival = any(has_terms_of(phrase, text) for phrase in summary.phrases)
            if may_be_a_rival or not any(offer.is_sure for offer in offers):
                offers += self._read(text, [summary])
        offers.sort(key=lambda offer: (not offer.is_sure, not offer.reading.is_likely, offer.reading.weight))
        rivals = [
            offer for offer in offers if offer.is_sure and offer.reading.weight < offers[0].reading.weight + _AS_GOOD
        ]
        if len(rivals) < 2:
            return offers
        in_front = [offer for offer in rivals if offer.routine.package == self._front_app()]
        return in_front if len(in_front) == 1 else [Offer(own.routine, own.understanding, True) for own in rivals]

    def nearest(self, text: str, most: int) -> list[Routine]:
        return self._load(shortlist(text, self.summaries, lambda summary: summary.phrases, most))

    def _read(self, text: str, summaries: Sequence[Summary]) -> list[Offer]:
        read = ((routine, understand(text, routine.phrasings)) for routine in self._load(summaries))
        return [Offer(routine, understanding) for routine, understanding in read if understanding]

    def _load(self, summaries: Sequence[Summary]) -> list[Routine]:
        for summary in summaries:
            if summary.path not in self._loaded:
                self._loaded[summary.path] = self._library.load([summary])
        return [routine for summary in summaries for routine in self._loaded[summary.path]]

    def _most_specific(self, offers: list[Offer], text: str) -> Offer:
        """Takes the one with the most words of its own. Among equals, the newest wins."""
        if len({offer.routine.package for offer in offers}) > 1:
            front = self._front_app()
            offers = [offer for offer in offers if offer.routine.package == front]
            if not offers:
                raise UsageError(f"Routines for several apps match {quote(text)}. {Remedy.APP}")
        return max(
            offers, key=lambda own: (len(SLOT.sub("", own.understanding.phrasing.text)), _changed_at(own.routine))
        )


def _changed_at(routine: Routine) -> float:
    return routine.path.stat().st_mtime if routine.path else 0
