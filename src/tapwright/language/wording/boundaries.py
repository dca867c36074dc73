"""Weighs the words at the two ends of a text, which may belong to the request and not to the value."""

from collections.abc import Iterator

from tapwright.language import quote, words
from tapwright.language.wording.alignment import Alignment, Blank
from tapwright.language.wording.context import Context
from tapwright.language.wording.sentence import Sentence
from tapwright.language.wording.texts import UNCLEAR_END, Use
from tapwright.language.wording.weights import (
    GRAVE,
    MINOR,
    NOTABLE,
    PLAIN,
    SLIGHT,
    TRIVIAL,
    UNPLACED,
    Doubt,
    cost,
    objection,
)

_MOST_FURTHER_WORDS = 3
"""How much longer than its example a name may be."""


def about_ends_of_a_message(alignment: Alignment, blank: Blank, context: Context, places: range) -> Iterator[Doubt]:
    sentence, tokens = alignment.sentence, alignment.sentence.tokens
    follows_a_small_word = places.start > 0 and tokens[places.start - 1].is_a("determiner", "small_word")
    follows_its_marker = bool(context.marker) and context.marker.stop == places.start
    takes_its_marker = sentence.length_at(places.start, "speech") or tokens[places.start].text == "and"
    if takes_its_marker or (follows_a_small_word and not follows_its_marker):
        yield cost(SLIGHT)
    rest = range(places.stop, len(tokens))
    if rest and tokens[places[-1]].is_a("preposition", "determiner"):
        yield cost(SLIGHT)
    ends_the_phrase = all(token.is_mark for token in alignment.pattern.tokens_after(blank.name))
    if rest and ends_the_phrase and not any(mention.places[0] in rest for mention in alignment.all_mentions):
        yield Doubt(UNCLEAR_END, GRAVE)


def about_ends_of_a_text(alignment: Alignment, blank: Blank, places: range) -> Iterator[Doubt]:
    sentence, pattern = alignment.sentence, alignment.pattern
    tokens, said = sentence.tokens[places.start : places.stop], sentence.said(places.start, places.stop)
    first, last = tokens[0], tokens[-1]
    loose = Doubt(f"it is not clear where {quote(said)} begins and ends", UNPLACED)
    opens_plainly = places.start == 0 or said[0].islower()
    plain_ends = [token for token in (first, last) if token is last or opens_plainly]

    if any(token.text in words.group("constraint", "condition") for token in plain_ends) and not said.istitle():
        yield objection(f"{quote(said)} has a part of a condition")
    if opens_plainly and places.start in sentence.heads[1:] and first.is_a("command"):
        yield objection(f"{quote(said)} is another action")
    if opens_plainly and first.is_a("preposition", "naming", "poor_start"):
        yield loose
    if last.is_a("preposition", "determiner", "row_noun", "poor_end"):
        yield loose
    if {places.start, places[-1]} & sentence.courtesies or places.start in sentence.wish:
        yield loose
    if any(token.is_mark and token.text in ",;:.?!" for token in tokens):
        yield cost(NOTABLE) if said.istitle() or "," in blank.example else loose
    noun = places.start + (first.text == "the")
    if noun < places[-1] and sentence.roots[noun - 1] == "the" and sentence.tokens[noun].text in pattern.may_have:
        yield loose  # "the artist Adele"
    if opens_plainly and first.is_a("determiner") and len(places) > 1:
        has_its_own = pattern.phrase.tokens[max(pattern.slots[blank.name] - 1, 0)].is_a("determiner")
        is_kept = not has_its_own and blank.use is not Use.NAME and first.text != "some"
        yield cost(-MINOR if is_kept else NOTABLE)
    wants_a_preposition = any(token.is_a("preposition") for token in pattern.tokens_after(blank.name)[:1])
    has_a_preposition = any(token.is_a("preposition") for token in tokens)
    if wants_a_preposition and has_a_preposition and alignment.has_noun_at(places.stop):
        yield loose._replace(rules_out=True)  # it has taken the "on" of "on a new list"
    if blank.use is Use.NAME:
        yield from _about_a_name(sentence, blank, places, loose)


def _about_a_name(sentence: Sentence, blank: Blank, places: range, loose: Doubt) -> Iterator[Doubt]:
    said = sentence.said(places.start, places.stop)
    if blank.example and len(places) > len(blank.example.split()) + _MOST_FURTHER_WORDS:
        yield loose._replace(weight=NOTABLE)
    if "and" in sentence.roots[places.start + 1 : places.stop] and " and " not in blank.example:
        yield Doubt(f"{quote(said)} may be two names", MINOR)
    if said.islower() and (sentence.roots[places.start] == "new" or sentence.tokens[places[-1]].is_a("kept_thing")):
        yield loose
    if weight := _weight_of_stray_words(sentence, blank, places):
        yield loose._replace(weight=weight)


def _weight_of_stray_words(sentence: Sentence, blank: Blank, places: range) -> float:
    """Weighs the plain words at each end of a name with capitals, as "the file" is in "the file Budget"."""
    own = [place for place in places if not sentence.tokens[place].is_mark]
    written = [sentence.said(place, place + 1) for place in own]
    capitals = [at for at, word in enumerate(written) if word != word.lower() and own[at] > 0 and word != "I"]
    if not capitals or "'s" in written:
        return 0
    is_stray = [word.isalpha() and word not in words.phrases("determiner") for word in written]
    # Many names have a capital only on their first word, so a plain word after it is more likely a part than not.
    takes_plain_words = any(word.islower() for word in blank.example.split()[-1:])
    after = 0 if takes_plain_words else sum(is_stray[capitals[-1] + 1 :])
    return sum(is_stray[: capitals[0]]) * (PLAIN + TRIVIAL) + after * SLIGHT
