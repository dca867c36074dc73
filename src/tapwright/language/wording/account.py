"""One way to read a sentence: which words are values, and which mention the phrase's terms."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from tapwright.language import quote
from tapwright.language.wording.blanks import Filling
from tapwright.language.wording.pattern import Pattern
from tapwright.language.wording.sentence import Sentence
from tapwright.language.wording.terms import Mention, Term


@dataclass(frozen=True)
class Account:
    pattern: Pattern
    sentence: Sentence
    all_mentions: Sequence[Mention]
    fillings: Sequence[Filling]

    @cached_property
    def values(self) -> frozenset[int]:
        return frozenset(place for filling in self.fillings for place in filling.places)

    @cached_property
    def mentions(self) -> list[Mention]:
        """Those that no value has taken. A synonym gives way to a term's own word, and to a courtesy."""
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

    def quoted(self, place: int) -> str:
        return quote(self.sentence.said(place, place + 1))
