"""Weighs the words at the two ends of a text, which may belong to the request and not to the value."""

from collections.abc import Iterator

from tapwright.language import quote, words
from tapwright.language.wording.blanks import Blank
from tapwright.language.wording.comparison import Comparison
from tapwright.language.wording.context import Context
from tapwright.language.wording.doubts import GRAVE, SLIGHT, Doubt, cost, objection
from tapwright.language.wording.sentence import Sentence
from tapwright.language.wording.terms import Part
from tapwright.language.wording.texts import UNCLEAR_END, Use

_POOR_STARTS = ("and", "me", "'s", "up", "out", "is", "are", "does", "did", "back", "what")
_POOR_ENDS = ("and", "is", "are", "'s", "it", "then")
_LOOSE = 0.7


def about_ends_of_a_message(both: Comparison, blank: Blank, context: Context, places: range) -> Iterator[Doubt]:
    sentence, tokens = both.sentence, both.sentence.tokens
    follows_a_small_word = places.start > 0 and tokens[places.start - 1].is_a("determiner", "small_word")
    follows_its_marker = bool(context.marker) and context.marker.stop == places.start
    takes_its_marker = sentence.length_at(places.start, "speech") or tokens[places.start].text == "and"
    if takes_its_marker or (follows_a_small_word and not follows_its_marker):
        yield cost(SLIGHT)
    rest = range(places.stop, len(tokens))
    if rest and tokens[places[-1]].is_a("preposition", "determiner"):
        yield cost(SLIGHT)
    ends_the_phrase = all(token.is_mark for token in both.pattern.phrase.tokens[both.pattern.slots[blank.name] + 1 :])
    if rest and ends_the_phrase and not any(mention.places[0] in rest for mention in both.mentions):
        yield Doubt(UNCLEAR_END, GRAVE)


def about_ends_of_a_text(both: Comparison, blank: Blank, places: range) -> Iterator[Doubt]:
    sentence = both.sentence
    said = sentence.said(places.start, places.stop)
    loose = Doubt(f"it is not clear where {quote(said)} begins and ends", _LOOSE)
    yield from _about_its_start(both, blank, places, loose)
    yield from _about_its_end(both, blank, places, loose)
    if {places.start, places[-1]} & sentence.courtesies or places.start in sentence.wish:
        yield loose
    if any(sentence.tokens[place].is_mark and sentence.tokens[place].text in ",;:.?!" for place in places):
        yield cost(0.3) if said.istitle() or "," in blank.example else loose
    inner = sentence.roots[places.start + 1 : places.stop]
    if len(blank.example.split()) == 1 and len(inner) > 2 and said.islower() and "the" in inner:
        yield loose._replace(weight=0.3)  # "red outside the house"
    if blank.use is Use.NAME:
        if "and" in inner and " and " not in blank.example:
            yield Doubt(f"{quote(said)} may be two names", 0.2)
        if blank.example and len(said.split()) > len(blank.example.split()) + 3:
            yield loose._replace(weight=0.3)
        before, after = _stray_words(sentence, blank, places)
        # Many names have a capital only on their first word, so a plain word after it is more likely a part than not.
        yield from [loose._replace(weight=1.1)] * before + [loose._replace(weight=SLIGHT)] * after


def _about_its_start(both: Comparison, blank: Blank, places: range, loose: Doubt) -> Iterator[Doubt]:
    sentence, tokens = both.sentence, both.sentence.tokens
    said = sentence.said(places.start, places.stop)
    first, before = tokens[places.start], tokens[max(places.start - 1, 0)]
    article, noun = tokens[places.start :][:2] if first.text == "the" and len(places) > 1 else (before, first)
    if article.text == "the" and noun.text in both.pattern.may_have and len(places) > 1:
        yield loose  # "the artist Adele"
    is_a_command = places.start in sentence.heads[1:] and first.is_a("command")
    if is_a_command and before.is_mark:
        yield loose
    if places.start > 1 and before.is_a("determiner") and sentence.text[before.start].isupper():
        yield cost(SLIGHT)  # the "The" of a title
    if before.text == "us" and places.start > 1 and tokens[places.start - 2].is_a("preposition"):
        yield loose  # "for us dollars"
    if places.start > 0 and not said[0].islower():
        return
    if is_a_command and not before.is_mark:
        yield objection(f"{quote(said)} is another action")
    preposition = both.pattern.contexts[blank.name].preposition
    is_a_verb = first.is_a("command", "verb", "light_verb", "participle") or first.text == "take"
    if is_a_verb and preposition in sentence.roots[places.start + 1 : places.stop - 1][:2]:
        yield loose._replace(weight=GRAVE)  # "go to the station", where the place is "the station"
    if first.is_a("determiner") and len(places) > 1:
        has_its_own = both.pattern.phrase.tokens[max(both.pattern.slots[blank.name] - 1, 0)].is_a("determiner")
        is_kept = not has_its_own and blank.use is not Use.NAME and first.text != "some"
        yield cost(-0.15 if is_kept else 0.3)
    units = (
        mention.places[0] for mention in both.mentions if mention.term.part is Part.OPTIONAL and mention.term.places
    )
    if places.start in units and before.text.isdecimal():
        yield loose._replace(weight=GRAVE)  # the "people" of "4 people"
    if first.is_a("preposition", "naming") or first.text in _POOR_STARTS:
        yield loose
    if first.text in words.group("constraint", "condition"):
        yield objection(f"{quote(said)} has a part of a condition")
    if blank.use is Use.NAME and (
        first.text == "new" or (said.islower() and tokens[places[-1]].is_a("kept_thing") and len(places) < 3)
    ):
        yield loose
    if blank.use is Use.NAME and before.text in ("a", "an") and blank.example.istitle():
        yield Doubt(f"{quote(f'{before.text} {said}')} may not be a name", SLIGHT)


def _about_its_end(both: Comparison, blank: Blank, places: range, loose: Doubt) -> Iterator[Doubt]:
    tokens, said = both.sentence.tokens, both.sentence.said(places.start, places.stop)
    last = tokens[places[-1]]
    if last.text in words.group("constraint", "condition") and said[-1].islower():
        yield objection(f"{quote(said)} has a part of a condition")
    if last.is_a("preposition", "determiner", "row_noun") or last.text in _POOR_ENDS:
        yield loose
    following = both.pattern.phrase.tokens[both.pattern.slots[blank.name] + 1 :][:1]
    lacks_its_preposition = any(token.is_a("preposition") for token in following) and both.has_noun_at(places.stop)
    if lacks_its_preposition and any(tokens[place].is_a("preposition") for place in places):
        yield loose._replace(rules_out=True)  # it has taken the "on" of "on a new list"
    has_a_phrase = any(
        tokens[place].is_a("preposition") and tokens[place + 1].is_a("determiner") for place in places[:-1]
    )
    if has_a_phrase and said.islower() and both.has_term_at(places.stop, both.term_after(blank.name)):
        yield loose._replace(rules_out=True)  # "jazz to my party", before "playlist"


def _stray_words(sentence: Sentence, blank: Blank, places: range) -> tuple[int, int]:
    """Counts the plain words at each end of a name with capitals, as "the file" is in "the file Budget"."""
    own = [place for place in places if not sentence.tokens[place].is_mark]
    written = [sentence.said(place, place + 1) for place in own]
    capitals = [at for at, word in enumerate(written) if word != word.lower() and own[at] > 0 and word != "I"]
    if not capitals or "'s" in written:
        return 0, 0
    takes_plain_words = any(word.islower() for word in blank.example.split()[-1:])
    before, after = written[: capitals[0]], [] if takes_plain_words else written[capitals[-1] + 1 :]
    return _count_nouns(before), _count_nouns(after)


def _count_nouns(written: list[str]) -> int:
    return sum(word.isalpha() and word not in words.phrases("determiner") for word in written)
