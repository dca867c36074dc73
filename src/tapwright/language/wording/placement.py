"""Judges whether the words round a value mark it as one slot's, as "to" marks a recipient."""

from collections.abc import Iterator

from tapwright.language import quote, words
from tapwright.language.clauses import is_one_quotation
from tapwright.language.wording.alignment import Alignment, Blank
from tapwright.language.wording.context import Context, are_alike, context_of
from tapwright.language.wording.terms import is_one_of
from tapwright.language.wording.texts import Use
from tapwright.language.wording.weights import GRAVE, MINOR, NOTABLE, SLIGHT, TRIVIAL, UNPLACED, Doubt, cost


def about_place_of_a_value(alignment: Alignment, blank: Blank, places: range) -> Iterator[Doubt]:
    """Weighs a value that its type has found. Only another preposition, as in "in 5 minutes", makes it unsure."""
    said, wanted = context_of(alignment.sentence, places.start), alignment.pattern.contexts[blank.name].preposition
    if said.preposition != wanted:
        is_neutral = {said.preposition, wanted} <= {"", *words.phrases("neutral_preposition")}
        is_a_repeat = wanted in ("every", "each") and said.preposition in ("", "on", "for", "each")
        describes_a_noun = alignment.has_noun_at(places.stop) and said.preposition not in ("every", "each")
        is_a_goal = "into" in (said.preposition, wanted) and are_alike(said.preposition, wanted)
        is_harmless = is_neutral or is_a_repeat or describes_a_noun or is_a_goal
        yield cost(TRIVIAL) if is_harmless else Doubt(f"{quote(said.preposition)} may ask for something else", GRAVE)
    if not alignment.has_term_at(said.word, alignment.pattern.term_before(blank.name)):
        yield cost(MINOR)


class TextPlacement:
    """Any words can be a text, so only its place can say that they are this slot's."""

    def __init__(self, alignment: Alignment, blank: Blank, said: Context, places: range) -> None:
        self._alignment, self._blank, self._said, self._places = alignment, blank, said, places
        self._wanted = alignment.pattern.contexts[blank.name]
        self._term = alignment.pattern.term_before(blank.name)
        noun = alignment.pattern.term_after(blank.name)
        self._follows_its_term = alignment.has_term_at(said.word, self._term)
        self._follows_its_noun = alignment.has_term_at(said.word, noun)
        self._precedes_its_noun = alignment.has_term_at(places.stop, noun)
        self._text = alignment.sentence.said(places.start, places.stop)
        self._is_quoted = is_one_quotation(self._text)
        self._stands_out = self._is_quoted or (self._text != self._text.lower() and places.start > 0)

    def doubt(self) -> Doubt:
        said, wanted = self._said, self._wanted
        is_a_message = self._blank.use is Use.MESSAGE
        if is_a_message and (said.is_speech or said.follows_a_mark or self._is_quoted):
            return cost(0 if said.is_speech else TRIVIAL)
        if said.is_named and (wanted.is_named or self._follows_its_term or self._follows_its_noun):
            return cost(0)
        if is_a_message and (wanted.marker or wanted.follows_a_mark):
            return self._as_an_unmarked_message()
        if self._is_one_of_a_pair():
            return cost(MINOR)
        if said.preposition and wanted.preposition:
            return self._with_a_preposition_each()
        if self._follows_its_noun:  # "the page for X", where the phrase has "the X page"
            return cost(MINOR) if said.preposition or self._stands_out else self._unplaced(SLIGHT)
        if said.preposition:
            return self._with_a_further_preposition()
        return self._without_its_preposition() if wanted.preposition or wanted.marker else self._as_an_object()

    def _as_an_unmarked_message(self) -> Doubt:
        tokens = self._alignment.sentence.tokens
        is_a_fragment = self._places.stop < len(tokens) or bool(self._said.preposition)
        opens_a_clause = tokens[self._places.start].is_a("message_opening")
        return self._unplaced(NOTABLE if opens_a_clause else UNPLACED)._replace(rules_out=is_a_fragment)

    def _is_one_of_a_pair(self) -> bool:
        """True for each text of "between X and Y", where a look-up has "from X to Y"."""
        before = self._alignment.sentence.roots[: self._places.start]
        word_before = {"from": "between", "to": "and"}.get(self._wanted.preposition)
        return self._alignment.pattern.is_a_look_up and "between" in before and before[-1] == word_before

    def _with_a_preposition_each(self) -> Doubt:
        said, wanted = self._said.preposition, self._wanted.preposition
        if are_alike(said, wanted):
            return cost(TRIVIAL * (said != wanted) + TRIVIAL * (not self._follows_its_term))
        is_reversed = not {said, wanted}.isdisjoint(("from", "off"))
        return self._unplaced(GRAVE if is_reversed or not self._follows_its_term else SLIGHT)

    def _with_a_further_preposition(self) -> Doubt:
        """Judges "a call to X", where the phrase has "call X"."""
        reaches_someone = self._term is not None and is_one_of(self._term.form, "call", "message", "email")
        goals = ["to"] if reaches_someone else []
        if self._said.word not in self._alignment.sentence.heads:  # so the verb has become a noun
            goals = ["to", "for", "on", "about", "of"]
        is_its_goal = self._follows_its_term and self._said.preposition in goals
        return cost(MINOR) if is_its_goal or self._precedes_its_noun else self._unplaced()

    def _without_its_preposition(self) -> Doubt:
        """Judges "X's price" and "the X note", where the phrase has "the price of X" or "the note about X"."""
        describes_a_noun = self._blank.use is Use.NAME and self._alignment.has_noun_at(self._places.stop)
        is_its_owner = describes_a_noun and self._wanted.preposition in ("of", "for") and not self._follows_its_term
        precedes_its_term = describes_a_noun and self._alignment.has_term_at(self._places.stop, self._term)
        is_in_place = self._follows_its_term or precedes_its_term or self._precedes_its_noun
        if is_its_owner or (is_in_place and self._stands_out and self._blank.use is not Use.MESSAGE):
            return cost(NOTABLE + TRIVIAL)
        return self._unplaced(UNPLACED - MINOR if self._follows_its_term else UNPLACED)

    def _as_an_object(self) -> Doubt:
        if self._follows_its_term:
            return cost(0)
        is_first = self._said.word is None and self._wanted.word is None
        follows_a_wish = self._said.word in self._alignment.sentence.wish[-1:]
        is_wished_for = follows_a_wish and self._term is self._alignment.pattern.verb
        is_in_place = self._precedes_its_noun or is_first or is_wished_for or self._is_quoted
        return cost(MINOR) if is_in_place else self._unplaced()

    def _unplaced(self, weight: float = UNPLACED) -> Doubt:
        return Doubt(f"it is not clear that {quote(self._text)} is the {self._blank.name.replace('_', ' ')}", weight)
