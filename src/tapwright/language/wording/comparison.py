"""A sentence beside a phrase, with the places where it mentions the phrase's terms."""

from collections.abc import Sequence
from dataclasses import dataclass

from tapwright.language.wording.pattern import Pattern
from tapwright.language.wording.sentence import Sentence
from tapwright.language.wording.terms import Mention, Part, Term


@dataclass(frozen=True)
class Comparison:
    pattern: Pattern
    sentence: Sentence
    mentions: Sequence[Mention]

    def has_term_at(self, place: int | None, term: Term | None) -> bool:
        return any(mention.term is term and place in mention.places for mention in self.mentions)

    def has_noun_at(self, place: int) -> bool:
        is_possessive = any(token.text == "'s" for token in self.sentence.tokens[place : place + 1])
        return any(self.has_term_at(place + is_possessive, noun) for noun in self.pattern.nouns)

    def term_before(self, slot: str) -> Term | None:
        """Gives the term that governs a slot in the phrase, as "price" does in "the price of {thing}"."""
        return self.pattern.term_at(self.pattern.contexts[slot].word)

    def term_after(self, slot: str) -> Term | None:
        """Gives the noun that a slot describes in the phrase, as "list" is in "my {name} list"."""
        term = self.pattern.term_at(self.pattern.slots[slot] + 1)
        return term if term and term.part is not Part.VERB else None
