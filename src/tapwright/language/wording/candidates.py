"""Proposes the words of a sentence that could fill each slot."""

import re
from collections.abc import Iterator
from dataclasses import replace

from tapwright.language import quote, words
from tapwright.language.clauses import is_one_quotation
from tapwright.language.wording.alignment import Alignment, Blank, Filling
from tapwright.language.wording.boundaries import about_ends_of_a_message, about_ends_of_a_text
from tapwright.language.wording.context import Context, context_of
from tapwright.language.wording.placement import TextPlacement, about_place_of_a_value
from tapwright.language.wording.sentence import Sentence
from tapwright.language.wording.terms import Part
from tapwright.language.wording.texts import Use, about_a_named_kind, about_a_stand_in, doubts_about_text, is_a_time
from tapwright.language.wording.weights import ABSURD, SLIGHT, Doubt, objection

_MAX_WORDS = 14
"""A longer text can only run to the end of the sentence."""


def typed_fillings(alignment: Alignment, blank: Blank) -> Iterator[Filling]:
    """Yields each longest run of words that reads as the slot's type."""
    tokens = alignment.sentence.tokens
    pattern = re.compile(rf"(?:{blank.type.pattern})(?![^\W_])", re.IGNORECASE)
    ends = {token.end: place + 1 for place, token in enumerate(tokens)}
    reached = 0
    for start, token in enumerate(tokens):
        found = pattern.match(alignment.sentence.text, token.start) if start >= reached else None
        if found and found.end() in ends and (value := blank.type.read(found[0])) is not None:
            reached = ends[found.end()]
            places = range(start, reached)
            yield Filling(blank.name, places, value, tuple(about_place_of_a_value(alignment, blank, places)))


def text_fillings(alignment: Alignment, blank: Blank, edges: frozenset[int]) -> Iterator[Filling]:
    """Yields each run of words between two edges, which are the places where a value could begin or end."""
    sentence = alignment.sentence
    for start in sorted(edges):
        if start == len(sentence.tokens) or sentence.tokens[start].is_mark or _is_within_a_word(sentence, start):
            continue
        context = _context_of_a_text(alignment, start)
        for places in (range(start, end) for end in sorted(edges) if end > start):
            value = blank.type.read(sentence.said(start, places.stop)) if _may_end(sentence, blank, places) else None
            if value is not None:
                doubts = _about_a_text(alignment, blank, context, places)
                yield Filling(blank.name, places, value, tuple(doubts), context.marker)


def _context_of_a_text(alignment: Alignment, start: int) -> Context:
    nouns = alignment.pattern.may_have | words.phrases("kept_thing")
    introductions = nouns.difference(token.text for token in alignment.pattern.phrase.tokens)
    is_introduced = start > 0 and alignment.sentence.tokens[start - 1].text in introductions
    context = context_of(alignment.sentence, start - is_introduced)
    # The "off" of "take off X" and the "to" of "listen to X" belong to the verb.
    is_phrasal = context.word is not None and any(
        m.places == (context.word, context.word + 1) for m in alignment.all_mentions
    )
    return replace(context, preposition="") if is_phrasal else context


def _may_end(sentence: Sentence, blank: Blank, places: range) -> bool:
    last, words_left = sentence.tokens[places[-1]], len(sentence.tokens) - places.stop
    if (len(places) > _MAX_WORDS and words_left > 3) or _is_within_a_word(sentence, places.stop):
        return False
    is_a_stop = last.is_mark and last.text in ",.;:?!-"
    return not is_a_stop or (blank.use is Use.MESSAGE and not words_left)


def _is_within_a_word(sentence: Sentence, place: int) -> bool:
    tokens = sentence.tokens
    return 0 < place < len(tokens) and tokens[place].start == tokens[place - 1].start


def _about_a_text(alignment: Alignment, blank: Blank, context: Context, places: range) -> Iterator[Doubt]:
    assert blank.use
    said = alignment.sentence.said(places.start, places.stop)
    is_open_ended = not alignment.has_term_at(places.stop, alignment.pattern.term_after(blank.name))
    yield from doubts_about_text(said, blank.use, blank.example, is_open_ended)
    yield TextPlacement(alignment, blank, context, places).doubt()
    if is_one_quotation(said):
        return
    if any(not alignment.sentence.tokens[place].text for place in places):
        yield Doubt(f"only a part of {quote(said)} is in quotes", SLIGHT)
    if _takes_the_request(alignment, places):
        yield Doubt(f"{quote(said)} is part of the request", ABSURD)
    if blank.use is Use.MESSAGE:
        yield from about_ends_of_a_message(alignment, blank, context, places)
        return
    yield from about_ends_of_a_text(alignment, blank, places)
    has_an_article = places.start > 0 and alignment.sentence.tokens[places.start - 1].is_a("determiner")
    with_its_article = alignment.sentence.said(places.start - has_an_article, places.stop)
    yield from about_a_stand_in(with_its_article, alignment.pattern.may_have)
    if is_open_ended:
        yield from about_a_named_kind(with_its_article, blank.example)
    if said.islower() and len(places) == 1 and alignment.has_term_at(places.start, alignment.pattern.verb):
        yield objection(f"{quote(said)} is part of the request")  # "make a phone call"
    if is_a_time(alignment.sentence, places.start) and not re.search(r"\d|day", blank.example):
        yield objection(f"{quote(said)} says when")


def _takes_the_request(alignment: Alignment, places: range) -> bool:
    """True if a text takes the sentence's own opening, or its verb."""
    sentence = alignment.sentence
    if (
        min(alignment.pattern.slots.values()) in alignment.pattern.phrase.heads[:1]
    ):  # the phrase itself opens with a value
        return False
    head = next(iter(sentence.heads), 0)
    is_a_verb = any(own.places[0] == head and own.term.part is not Part.NOUN for own in alignment.all_mentions)
    is_a_request = is_a_verb or sentence.tokens[head].is_a("command", "question_word", "verb") or bool(sentence.wish)
    return places.start < head or (is_a_request and (head in places or places.start in sentence.wish))
