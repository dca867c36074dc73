"""Reads a sentence by a phrase, however it is worded: proposes values for the slots, then accounts for the rest."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from operator import attrgetter
from typing import Any

from tapwright.language import quote
from tapwright.language.slots import Either
from tapwright.language.wording.alignment import Alignment, Blank, Filling
from tapwright.language.wording.candidates import text_fillings, typed_fillings
from tapwright.language.wording.context import context_of
from tapwright.language.wording.grammar import about_grammar
from tapwright.language.wording.leftovers import about_leftovers
from tapwright.language.wording.pattern import Pattern
from tapwright.language.wording.sentence import Sentence, sentence_of
from tapwright.language.wording.terms import Mention, Part, mentions_in
from tapwright.language.wording.texts import Use, kind_of_code
from tapwright.language.wording.weights import (
    ABSURD,
    AS_GOOD,
    GRAVE,
    MINOR,
    MOST_TO_ASK,
    MOST_TO_ASK_IF_WHOLE,
    NOTABLE,
    PLAIN,
    SEVERE,
    Doubt,
    cost,
)

_BEAM = 24
_FIRST_EDGES = 18
_LAST_EDGES = 6
"""The middle of a longer sentence can only be within a message."""


@dataclass(frozen=True, slots=True)
class Reading:
    values: Mapping[str, Any]
    """A slot that the sentence leaves out has none, and one that it leaves open has an `Either`."""
    doubts: tuple[Doubt, ...] = ()
    spans: Mapping[str, tuple[int, int]] = field(default_factory=dict)
    """Where each value stands in the sentence."""
    is_exact: bool = False
    """True if the sentence is in the phrase's very words."""
    has_a_noun: bool = True
    """True if the sentence shares more than a verb with the phrase."""
    is_whole: bool = True
    """True if the sentence has each of the phrase's nouns and values."""

    @property
    def weight(self) -> float:
        return sum(doubt.weight for doubt in self.doubts)

    @property
    def reasons(self) -> list[str]:
        """Why it is not sure, with the heaviest first."""
        heaviest_first = sorted(self.doubts, key=lambda doubt: (not doubt.rules_out, -doubt.weight))
        open_values = (name for name, value in self.values.items() if isinstance(value, Either))
        reasons = [doubt.reason for doubt in heaviest_first if doubt.reason]
        return [*dict.fromkeys(reasons), *(f"the {name} can be read in two ways" for name in open_values)]

    @property
    def is_sure(self) -> bool:
        return not self.reasons

    @property
    def is_likely(self) -> bool:
        """True for a reading that is worth asking about. One that has all of the phrase may have more words."""
        is_near = self.weight <= (MOST_TO_ASK_IF_WHOLE if self.is_whole else MOST_TO_ASK)
        return self.is_sure or (is_near and not any(doubt.rules_out for doubt in self.doubts))


def read(task: str, pattern: Pattern, blanks: Mapping[str, Blank]) -> Reading | None:
    """Gives the best reading, however poor, or None if the sentence has none of the phrase's terms."""
    sentence = sentence_of(task)
    mentions = mentions_in(sentence, pattern.terms)
    if all(mention.term.part is Part.OPTIONAL for mention in mentions):
        return None
    proposals = _proposals(Alignment(pattern, sentence, mentions), blanks)
    readings = sorted(
        (_judged(Alignment(pattern, sentence, mentions, own), blanks) for own in proposals), key=attrgetter("weight")
    )
    best, *others = readings
    for other in others:
        if other.is_sure and other.values != best.values and other.weight < best.weight + AS_GOOD:
            rival = Doubt("its values can be read in more than one way", 0)
            return replace(best, doubts=(*best.doubts, rival))
    return best


def _proposals(alignment: Alignment, blanks: Mapping[str, Blank]) -> list[tuple[Filling, ...]]:
    """Fills one slot at a time, the typed ones first, and keeps the few best ways so far. A slot may stay empty."""
    names = list(alignment.pattern.slots)
    typed = {name: list(typed_fillings(alignment, blanks[name])) for name in names if not blanks[name].use}
    edges = _edges(alignment.sentence, alignment.all_mentions, [own for fillings in typed.values() for own in fillings])
    texts = {name: list(text_fillings(alignment, blanks[name], edges)) for name in names if blanks[name].use}
    worth = _worth(alignment.sentence, alignment.all_mentions)
    ways: list[tuple[float, tuple[Filling, ...]]] = [(0, ())]
    for name, fillings in (typed | texts).items():
        gain = 2 * PLAIN if name in typed else 0.0
        scored = [(own.weight - gain - sum(worth[place] for place in own.places), own) for own in fillings]
        scored = sorted((pair for pair in scored if pair[1].weight < ABSURD), key=lambda pair: pair[0])
        # Each slot's own best may be the longest, which leaves no room for the others.
        scored = scored[:_BEAM] + sorted(scored[_BEAM:], key=lambda pair: pair[1].weight)[:_BEAM]
        longer = [
            (total + score, (*way, own))
            for total, way in ways
            for score, own in scored
            if all(own.places.stop <= other.places.start or other.places.stop <= own.places.start for other in way)
        ]
        is_last = name == [*typed, *texts][-1]
        ways = sorted([*longer, *((total + PLAIN, way) for total, way in ways)], key=lambda pair: pair[0])
        ways = ways[:_BEAM] if is_last else ways[:_BEAM] + sorted(ways[_BEAM:], key=_own_weight)[: 2 * _BEAM]
    return [way for _, way in ways]


def _own_weight(way: tuple[float, tuple[Filling, ...]]) -> float:
    return sum(filling.weight - PLAIN for filling in way[1])


def _worth(sentence: Sentence, mentions: Sequence[Mention]) -> list[float]:
    """Estimates what is gained by taking each word into a value. A word that nothing else accounts for gains most."""
    worth = [0.0 if token.is_small or token.is_mark else PLAIN for token in sentence.tokens]
    for place in sentence.courtesies:
        worth[place] = 0
    for mention in mentions:
        is_the_only = sum(other.term is mention.term for other in mentions) == 1
        for place in mention.places:
            worth[place] = -PLAIN if is_the_only and mention.term.part is not Part.OPTIONAL else 0
    return worth


def _edges(sentence: Sentence, mentions: Sequence[Mention], typed: Sequence[Filling]) -> frozenset[int]:
    """Finds where a text could begin or end: beside a word that is known, or where the letter case changes."""
    tokens = sentence.tokens
    mentioned = {place for mention in mentions for place in mention.places}
    known = mentioned.union(sentence.courtesies, sentence.heads, sentence.wish)
    for place, token in enumerate(tokens):
        is_a_marker = token.is_a("speech", "naming", "row_noun", "participle")
        if token.is_small or token.is_mark or not token.text or is_a_marker or kind_of_code(token.text):
            known.add(place)
    edges = {0, len(tokens), *known, *(place + 1 for place in known)}
    edges.update(place + 2 for place in mentioned if place + 2 < len(tokens))
    edges.update(edge for filling in typed for edge in (filling.places.start, filling.places.stop))
    capitals = [sentence.text[token.start].isupper() for token in tokens]
    edges.update(place for place in range(1, len(tokens)) if capitals[place] != capitals[place - 1])
    ordered = sorted(edges)
    return frozenset(ordered[:_FIRST_EDGES] + ordered[-_LAST_EDGES:])


def _judged(alignment: Alignment, blanks: Mapping[str, Blank]) -> Reading:
    fillings, tokens = alignment.fillings, alignment.sentence.tokens
    doubts = [doubt for filling in fillings for doubt in filling.doubts]
    doubts += [*about_grammar(alignment), *about_leftovers(alignment), *_about_slots(alignment, blanks)]
    return Reading(
        {filling.name: filling.value for filling in fillings},
        tuple(doubt for doubt in doubts if doubt.weight),
        {filling.name: (tokens[filling.places.start].start, tokens[filling.places[-1]].end) for filling in fillings},
        has_a_noun=any(term.part is Part.NOUN for term in alignment.found) or alignment.light_verb is not None,
        is_whole=alignment.is_whole,
    )


def _about_slots(alignment: Alignment, blanks: Mapping[str, Blank]) -> Iterator[Doubt]:
    pattern = alignment.pattern
    filled = sorted(alignment.fillings, key=lambda filling: filling.places.start)
    order = [filling.name for filling in filled]
    if order != [name for name in pattern.slots if name in order]:
        yield cost(MINOR)
        if sum(bool(blanks[own.name].use) and not _is_marked_as_taught(alignment, own) for own in filled) > 1:
            yield Doubt("it is not clear which value is which", PLAIN)
    for one, following in pairwise(filled):
        if blanks[one.name].use and blanks[following.name].use and one.places.stop == following.places.start:
            extra = abs(len(one.places) - len(blanks[one.name].example.split()))
            yield Doubt(f"it is not clear where {quote(str(one.value))} ends", MINOR + NOTABLE * extra)
    for name in pattern.slots.keys() - set(order):
        is_the_object = blanks[name].use is Use.NAME or (blanks[name].use and pattern.term_before(name) is pattern.verb)
        yield Doubt(f"it does not give the {name.replace('_', ' ')}", SEVERE if is_the_object else GRAVE)


def _is_marked_as_taught(alignment: Alignment, filling: Filling) -> bool:
    """True if a text has the very preposition, or the noun after it, that its slot has in the phrase."""
    wanted = alignment.pattern.contexts[filling.name].preposition
    has_its_preposition = bool(wanted) and context_of(alignment.sentence, filling.places.start).preposition == wanted
    precedes_its_noun = alignment.has_term_at(filling.places.stop, alignment.pattern.term_after(filling.name))
    return bool(filling.marker) or has_its_preposition or precedes_its_noun
