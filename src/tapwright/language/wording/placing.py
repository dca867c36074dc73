"""Says whether the words round a value mark it as one slot's, as "to" marks a recipient."""

from collections.abc import Iterator
from dataclasses import dataclass

from tapwright.language import quote, words
from tapwright.language.clauses import is_one_quotation
from tapwright.language.wording.blanks import Blank
from tapwright.language.wording.comparison import Comparison
from tapwright.language.wording.context import Context, are_alike, context_of
from tapwright.language.wording.doubts import GRAVE, SLIGHT, Doubt, cost
from tapwright.language.wording.terms import Term, is_one_of
from tapwright.language.wording.texts import Use

_REPEATS = ("every", "each")
_OPENINGS_OF_A_MESSAGE = ("i", "we", "you", "they", "he", "she", "it", "my", "your", "please", "hi", "hello", "can")


def about_place_of_a_value(both: Comparison, blank: Blank, places: range, is_a_choice: bool) -> Iterator[Doubt]:
    """Weighs a value that its type has found. Only another preposition, as in "in 5 minutes", makes it unsure."""
    said = context_of(both.sentence, places.start)
    wanted = both.pattern.contexts[blank.name].preposition
    is_before_its_noun = both.has_term_at(places.stop, both.term_after(blank.name))
    if said.preposition != wanted:
        pair = {said.preposition, wanted}
        is_before_a_noun = is_before_its_noun or both.has_noun_at(places.stop)
        is_neutral = pair <= {"", *words.phrases("neutral_preposition")}
        is_a_repeat = wanted in _REPEATS and said.preposition in ("", "on", "for", "each")
        is_a_goal = pair <= words.group("preposition", "goal") - {"for"} and ("into" in pair or is_a_choice)
        if is_neutral or is_a_repeat or (is_before_a_noun and not said.preposition):
            yield cost(0.15)
        elif said.preposition in _REPEATS or not is_before_a_noun:
            yield cost(0.15) if is_a_goal else Doubt(f"{quote(said.preposition)} may ask for something else", GRAVE)
    if not both.has_term_at(said.word, both.term_before(blank.name)):
        yield cost(0.1 if is_before_its_noun else 0.3)


@dataclass(frozen=True)
class TextPlacing:
    """Any words can be a text, so only its place can say that they are this slot's."""

    both: Comparison
    blank: Blank
    said: Context
    places: range

    def doubt(self) -> Doubt:
        said, wanted = self.said, self._wanted
        is_a_message = self.blank.use is Use.MESSAGE
        follows_its_noun = self.both.has_term_at(said.word, self.both.term_after(self.blank.name))
        if self._is_one_of_a_pair:
            return cost(0.2)
        if self._follows_its_own_name and not is_a_message:
            return cost(0.1)
        if is_a_message and (said.is_speech or said.follows_a_mark or self._is_quoted):
            return cost(0 if said.is_speech else 0.1)
        if said.is_named and (wanted.is_named or self._follows_its_term or follows_its_noun):
            return cost(0)
        if is_a_message and (wanted.marker or wanted.follows_a_mark):
            return self._as_an_unmarked_message()
        if said.preposition and wanted.preposition:
            return self._between_prepositions()
        if follows_its_noun:  # "the page for X", where the phrase has "the X page"
            is_marked = said.preposition or self._stands_out or said.word in self.both.sentence.heads
            return cost(0.2) if is_marked else self._unplaced(SLIGHT)
        if said.preposition:
            return self._with_a_further_preposition()
        if wanted.preposition or wanted.marker:
            return self._without_its_preposition()
        return self._as_an_object()

    def _as_an_unmarked_message(self) -> Doubt:
        tokens = self.both.sentence.tokens
        opens_like_one = tokens[self.places.start].text in _OPENINGS_OF_A_MESSAGE
        is_a_fragment = self.places.stop < len(tokens) or bool(self.said.preposition)
        return self._unplaced(0.3 if opens_like_one else 0.8)._replace(rules_out=is_a_fragment)

    def _between_prepositions(self) -> Doubt:
        pair = {self.said.preposition, self._wanted.preposition}
        differ = len(pair) > 1
        if self._follows_its_term and self.blank.use is Use.TEXT and pair <= {"to", "about", "for"}:
            return cost(0.15 * differ)
        names_its_noun = self._follows_its_term and self.blank.use is Use.NAME and self._stands_out
        if names_its_noun and pair <= {"to", "for", "of"} and self._term in self.both.pattern.nouns:
            return cost(0.2 * differ)  # "the link to X", where the phrase has "the link for X"
        verb = self.both.pattern.verb.form if self.both.pattern.verb else ()
        if pair == {"to", "with"} and is_one_of(verb, "share"):
            return cost(0.1)
        is_a_new_state = self._wanted.preposition == "to" and is_one_of(verb, "change", "rename")
        if is_a_new_state and not pair <= {"to", "into", "as"}:  # "in the kitchen" says where, and not to what
            return self._unplaced(GRAVE)
        if are_alike(self.said.preposition, self._wanted.preposition):
            return cost(0.1 * differ + 0.1 * (not self._follows_its_term))
        is_reversed = not pair.isdisjoint(("from", "off"))
        return self._unplaced(GRAVE if is_reversed or not self._follows_its_term else SLIGHT)

    def _with_a_further_preposition(self) -> Doubt:
        if self.both.has_term_at(self.places.start - 1, self._term):
            return cost(0)  # the preposition is itself the term, as the "on" of "turn on X" is
        follows_a_noun = self._follows_its_term and self.said.word not in self.both.sentence.heads  # "a call to X"
        is_a_goal = self.said.preposition in ("to", "for", "on", "about", "of")
        verb = self.both.pattern.verb
        reaches_someone = verb is not None and is_one_of(verb.form, "call", "message", "email")
        if self._follows_its_term and reaches_someone and self.said.preposition == "to":
            return cost(0.2)
        return cost(0.2) if (follows_a_noun and is_a_goal) or self._is_before_its_noun else self._unplaced()

    def _without_its_preposition(self) -> Doubt:
        both, places, wanted = self.both, self.places, self._wanted.preposition
        if self.blank.use is Use.NAME:
            follows_the_verb = both.has_term_at(self.said.word, both.pattern.verb)
            has_an_object = any(token.is_a("determiner") for token in both.sentence.tokens[places.stop :][:1])
            if wanted in ("to", "with") and follows_the_verb and has_an_object:
                return cost(0.4)  # "send X my location"
            if wanted in ("of", "for") and both.has_noun_at(places.stop) and not both.has_noun_at(places.start - 1):
                return cost(0.4)  # "X's price", where the phrase has "the price of X"
            is_before_its_term = both.has_noun_at(places.stop) and both.has_term_at(places.stop, self._term)
            if is_before_its_term and self._stands_out:
                return cost(0.4)  # "the X note", where it has "the note about X"
        is_in_place = self._follows_its_term or self._is_before_its_noun
        if is_in_place and self._stands_out and self.blank.use is not Use.MESSAGE:
            return cost(0.4)
        return self._unplaced(0.6 if self._follows_its_term else 0.8)

    def _as_an_object(self) -> Doubt:
        if self._follows_its_term:
            return cost(0)
        both = self.both
        is_first = self.said.word is None and self._wanted.word is None
        is_wished_for = self.said.word in both.sentence.wish[-1:]
        is_the_object = is_wished_for and self._term is both.pattern.verb
        return (
            cost(0.2) if self._is_before_its_noun or is_first or is_the_object or self._is_quoted else self._unplaced()
        )

    def _unplaced(self, weight: float = 0.8) -> Doubt:
        return Doubt(f"it is not clear that {quote(self._text)} is the {self.blank.name.replace('_', ' ')}", weight)

    @property
    def _text(self) -> str:
        return self.both.sentence.said(self.places.start, self.places.stop)

    @property
    def _wanted(self) -> Context:
        return self.both.pattern.contexts[self.blank.name]

    @property
    def _term(self) -> Term | None:
        return self.both.term_before(self.blank.name)

    @property
    def _is_quoted(self) -> bool:
        return is_one_quotation(self._text)

    @property
    def _stands_out(self) -> bool:
        return self._is_quoted or (self._text != self._text.lower() and self.places.start > 0)

    @property
    def _follows_its_term(self) -> bool:
        return self.both.has_term_at(self.said.word, self._term)

    @property
    def _is_one_of_a_pair(self) -> bool:
        """Whether it is in "between X and Y", where a look-up has "from X to Y"."""
        pattern, before = self.both.pattern, self.both.sentence.roots[: self.places.start]
        if not pattern.is_a_look_up or [own.preposition for own in pattern.contexts.values()] != ["from", "to"]:
            return False
        if self._wanted.preposition == "from":
            return self.said.preposition in ("between", "of", "for") and "and" not in self._text.split()
        return before[-1:] == ("and",) and "between" in before

    @property
    def _follows_its_own_name(self) -> bool:
        """Whether it is "supplier Acme", where the slot is called so and the phrase has no such word."""
        before = self.both.sentence.roots[: self.places.start][-1:]
        is_in_the_phrase = bool(before) and before[0] in self.both.pattern.phrase.roots
        return before == (words.root(self.blank.name),) and self._stands_out and not is_in_the_phrase

    @property
    def _is_before_its_noun(self) -> bool:
        return self.both.has_term_at(self.places.stop, self.both.term_after(self.blank.name))
