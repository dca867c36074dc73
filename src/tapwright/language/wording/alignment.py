"""A sentence laid against a phrase: which of its words mention the phrase's terms, and which fill its slots."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from tapwright.language import quote
from tapwright.language.phrases import SlotType
from tapwright.language.wording.pattern import Pattern
from tapwright.language.wording.sentence import Sentence
from tapwright.language.wording.terms import Mention, Term
from tapwright.language.wording.texts import Use
from tapwright.language.wording.weights import Doubt


@dataclass(frozen=True, slots=True)
class Blank:
    """A slot as the matcher sees it."""

    name: str
    type: SlotType
    use: Use | None = None
    """None unless it takes any text."""
    example: str = ""


@dataclass(frozen=True, slots=True)
class Filling:
    name: str
    places: range
    value: Any
    doubts: tuple[Doubt, ...]
    marker: range = range(0)
    """The places of the words that introduce it, such as "saying"."""

    @property
    def weight(self) -> float:
        return sum(doubt.weight for doubt in self.doubts)


@dataclass(frozen=True)
class Alignment:
    pattern: Pattern
    sentence: Sentence
    all_mentions: Sequence[Mention]
    fillings: Sequence[Filling] = ()

    @cached_property
    def values(self) -> frozenset[int]:
        return frozenset(place for filling in self.fillings for place in filling.places)

    @cached_property
    def mentions(self) -> list[Mention]:
        """The mentions that no value has taken. A synonym gives way to a term's own word, and to a courtesy."""
        free = [mention for mention in self.all_mentions if self.values.isdisjoint(mention.places)]
        own = {place for mention in free if not mention.is_a_synonym for place in mention.places}

        def gives_way(mention: Mention) -> bool:
            return own.issuperset(mention.places) or mention.places[0] in self.sentence.courtesies

        return [mention for mention in free if not (mention.is_a_synonym and gives_way(mention))]

    @cached_property
    def found(self) -> dict[Term, Mention]:
        best_last = sorted(self.mentions, key=lambda m: (not m.is_a_guess, not m.is_a_synonym, -m.places[0]))
        return {mention.term: mention for mention in best_last}

    @property
    def verb(self) -> Mention | None:
        return self.found.get(self.pattern.verb) if self.pattern.verb else None

    @property
    def is_whole(self) -> bool:
        """True if the sentence has each of the phrase's nouns and values."""
        return self.found.keys() >= set(self.pattern.nouns) and len(self.fillings) == len(self.pattern.slots)

    @cached_property
    def light_verb(self) -> int | None:
        """The place of the "start" in "start a call", where the phrase's verb has become a noun."""
        nouns = [m.places[0] for m in self.mentions if m.term is self.pattern.verb]
        heads = (head for head in self.sentence.heads if self.sentence.tokens[head].is_a("light_verb"))
        return next((head for head in heads if head not in self.values and any(head < noun for noun in nouns)), None)

    @cached_property
    def accounted(self) -> frozenset[int]:
        marks = (place for place, token in enumerate(self.sentence.tokens) if token.is_mark)
        mentioned = (place for mention in self.mentions for place in mention.places)
        markers = (place for filling in self.fillings for place in filling.marker)
        light = () if self.light_verb is None else (self.light_verb,)
        return self.values.union(marks, mentioned, markers, light, self.sentence.courtesies, self.sentence.wish)

    def has_term_at(self, place: int | None, term: Term | None) -> bool:
        return any(mention.term is term and place in mention.places for mention in self.all_mentions)

    def has_noun_at(self, place: int) -> bool:
        is_possessive = any(token.text == "'s" for token in self.sentence.tokens[place : place + 1])
        return any(self.has_term_at(place + is_possessive, noun) for noun in self.pattern.nouns)

    def quoted(self, place: int) -> str:
        return quote(self.sentence.said(place, place + 1))
