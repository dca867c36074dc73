"""What a plain phrase asks of a sentence: its terms, and the context of each of its slots."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from tapwright.language import words
from tapwright.language.wording.context import Context, context_of
from tapwright.language.wording.sentence import Sentence, Token, forms_of
from tapwright.language.wording.terms import Part, Term, is_one_of, kindred_of, lines_of, places_of, synonyms_of

_PARTICLES = ("on", "off", "in", "out", "up", "down")
_ANSWERING = ("translate", "define", "spell", "convert", "calculate")
_ALSO_OTHER_ACTIONS = ("give", "tell", "get", "open", "fetch", "report", "review")
"""They ask to be shown something only with "me"."""


@dataclass(frozen=True)
class Pattern:
    phrase: Sentence
    may_have: frozenset[str] = frozenset()
    """Further words that a sentence may have, as a skill's optional ones."""
    numbers: frozenset[str] = frozenset()
    """The slots that take a number."""

    @cached_property
    def slots(self) -> dict[str, int]:
        """The place where each slot first stands, in order."""
        places = [(token.slot, place) for place, token in enumerate(self.phrase.tokens) if token.slot]
        return {name: min(place for own, place in places if own == name) for name, _ in places}

    @cached_property
    def contexts(self) -> dict[str, Context]:
        return {name: context_of(self.phrase, place) for name, place in self.slots.items()}

    @cached_property
    def is_a_look_up(self) -> bool:
        """True for a phrase that only asks to be told or shown something."""
        if self.phrase.is_a_question or not self.phrase.heads:
            return self.phrase.is_a_question
        verb = self._verb_at(self.phrase.heads[0])
        following = self.phrase.roots[verb.places[-1] + 1 :][:1]
        is_for_the_user = verb.text not in _ALSO_OTHER_ACTIONS or following in (("me",), ("my",))
        return (is_one_of(verb.form, "show") or verb.text == "find") and is_for_the_user

    @cached_property
    def may_be_asked(self) -> bool:
        """True if a question can request the phrase's action, as "how do you say" can "translate"."""
        answers = self.verb is not None and is_one_of(self.verb.form, *_ANSWERING)
        return self.is_a_look_up or answers

    @cached_property
    def terms(self) -> tuple[Term, ...]:
        markers = {place for context in self.contexts.values() for place in context.marker}
        used = set(self.phrase.courtesies)
        terms = []
        for place, token in enumerate(self.phrase.tokens):
            if place not in used and token.text and not token.is_mark:
                is_a_marker = place in markers and place not in self.phrase.heads
                found = [] if is_a_marker else list(self._terms_at(place))
                terms += found
                used.update(own for term in found for own in term.places)
        if self.is_a_look_up:
            terms.append(Term("show", Part.OPTIONAL, (), lines_of("verb")["show"]))
        others = set(self.may_have)
        if self.is_a_look_up:  # to ask for the events on a calendar is to ask for the calendar
            others.update(*(words.named_groups("contents").get(term.text, ()) for term in terms))
        others.difference_update(term.text for term in terms)
        return (*terms, *(Term(word, Part.OPTIONAL, (), synonyms_of(word, "noun")) for word in sorted(others)))

    @cached_property
    def verb(self) -> Term | None:
        return next((term for term in self.terms if term.part is Part.VERB), None)

    @cached_property
    def nouns(self) -> tuple[Term, ...]:
        return tuple(term for term in self.terms if term.part is Part.NOUN)

    def term_at(self, place: int | None) -> Term | None:
        return next((term for term in self.terms if place in term.places), None)

    def term_before(self, slot: str) -> Term | None:
        """Gives the term that governs a slot, as "price" does in "the price of {thing}"."""
        return self.term_at(self.contexts[slot].word)

    def term_after(self, slot: str) -> Term | None:
        """Gives the noun that a slot describes, as "list" is in "my {name} list"."""
        term = self.term_at(self.slots[slot] + 1)
        return term if term and term.part is not Part.VERB else None

    def tokens_after(self, slot: str) -> tuple[Token, ...]:
        return self.phrase.tokens[self.slots[slot] + 1 :]

    def _terms_at(self, place: int) -> Iterator[Term]:
        token = self.phrase.tokens[place]
        if asked := self._asked_for(place):
            yield asked
        elif token.is_a("currency") or not token.text[0].isalnum() or self._is_a_unit(place):
            yield Term(token.text, Part.OPTIONAL, (place,), synonyms_of(token.text, "currency"))
        elif self._is_a_particle(place) or (token.is_a("state") and not token.is_small):
            yield Term(token.text, Part.STATE, (place,), synonyms_of(token.text, "state"))
            yield Term("turn", Part.OPTIONAL, (), forms_of(words.phrases("switching")))
        elif token.is_small or (token.is_a("question_word") and self.is_a_look_up):
            return
        elif place in self.phrase.heads and (place == self.phrase.heads[0] or token.is_a("verb", "command")):
            yield self._with_synonyms(self._verb_at(place))
        elif token.text != "new":
            kinds: tuple[str, ...] = ("noun",) if token.is_a("noun", "asked_for") else ("noun", "verb")
            kinds += ("asked_for",) if self.is_a_look_up else ()
            synonyms = frozenset().union(*(synonyms_of(token.text, kind, ("show", "create")) for kind in kinds))
            yield Term(token.text, Part.NOUN, (place,), synonyms)

    def _is_a_unit(self, place: int) -> bool:
        """True for the "people" of "a table for {count} people", which the number alone implies."""
        tokens = self.phrase.tokens
        follows_a_number = place > 1 and tokens[place - 1].slot in self.numbers and not tokens[place].is_small
        is_the_object = place - 2 in self.phrase.heads  # "add {count} eggs"
        ends_its_phrase = all(token.is_small or token.is_mark for token in tokens[place + 1 :][:1])
        return follows_a_number and ends_its_phrase and not is_the_object and not tokens[place - 2].is_a("determiner")

    def _asked_for(self, place: int) -> Term | None:
        length = self.phrase.length_at(place, "asked_for")
        if not (length and self.phrase.tokens[place].is_a("question_word") and self.is_a_look_up):
            return None
        text = " ".join(token.text for token in self.phrase.tokens[place : place + length])
        noun = forms_of([text.removeprefix("what ")])  # "what time is it" asks for "the time"
        return Term(text, Part.ASKED_FOR, tuple(range(place, place + length)), synonyms_of(text, "asked_for") | noun)

    def _is_a_particle(self, place: int) -> bool:
        """True for the "on" of "turn on" or the "in" of "sign in", and so no preposition."""
        tokens = self.phrase.tokens
        if tokens[place].text not in _PARTICLES:
            return False
        head = max((head for head in self.phrase.heads if head < place), default=0)
        is_last = all(token.is_mark or token.text == "and" for token in tokens[place + 1 :][:1])
        is_switched = tokens[head].is_a("switching") and tokens[place].text in ("on", "off")
        return is_last or (place == head + 1 and (is_switched or tokens[place].text not in ("on", "in")))

    def _verb_at(self, place: int) -> Term:
        """Gives the longest verb that the vocabulary knows here, or else the one word."""
        known = (form for line in lines_of("verb").values() for form in line if form[0] == self.phrase.roots[place])
        found = (places for form in known for places in places_of(form, self.phrase.roots, True) if places[0] == place)
        places = max((own for own in found if not self._holds_a_state(own)), key=len, default=(place,))
        return Term(" ".join(self.phrase.tokens[own].text for own in places), Part.VERB, places)

    def _holds_a_state(self, places: tuple[int, ...]) -> bool:
        """True if a verb's last word is a state or a preposition, as in "turn it off" and "put milk on my list"."""
        first, last = self.phrase.tokens[places[0]], self.phrase.tokens[places[-1]]
        return len(places) > 1 and (last.text in ("on", "in") or (last.text == "off" and first.is_a("switching")))

    def _with_synonyms(self, verb: Term) -> Term:
        tokens = self.phrase.tokens
        later = range(verb.places[0] + 1, len(tokens))
        has_a_state = any(self._is_a_particle(place) and tokens[place].text in ("on", "off") for place in later)
        only_switches = has_a_state and tokens[verb.places[0]].is_a("switching")
        if only_switches or (self.is_a_look_up and not self._seeks_a_place(verb)):
            synonyms = synonyms_of(verb.text, "verb") if verb.text == "find" else frozenset()
            return replace(verb, part=Part.OPTIONAL, synonyms=synonyms)
        other_senses = self._other_senses(verb)
        synonyms = synonyms_of(verb.text, "verb", other_senses) | synonyms_of(verb.text, "asked_for")
        return replace(verb, synonyms=synonyms, kindred=kindred_of(verb.form, other_senses))

    def _seeks_a_place(self, verb: Term) -> bool:
        """True for "find my keys" or "find {name}", which ask for more than to be shown something."""
        following = self.phrase.roots[verb.places[0] + 1 :][:1]
        return verb.text == "find" and {"a", "an", "me", "the"}.isdisjoint(following)

    def _other_senses(self, verb: Term) -> list[str]:
        """Names the lines that do not apply: to "set an alarm" is to create one, and to "set it to 5" to change it."""
        following = [token.text for token in self.phrase.tokens[verb.places[0] + 1 :][:2]]
        is_new = bool({"a", "an", "new"}.intersection(following))
        has_a_goal = any(context.preposition == "to" for context in self.contexts.values())
        if is_new:
            return ["show", "change", "mark", "move", "open", "transfer", "add"]
        if verb.text in ("add", "put") and verb.places[0] + 1 in self.slots.values():
            return ["show", "change", "mark", "move", "create"]
        if is_one_of(verb.form, "change") and has_a_goal:
            return ["show", "create", "mark"]
        senses = ["show", "change", "mark", "move"] if verb.text in ("put", "set") else ["show"]
        return [*senses, "create"] if verb.text in ("open", "start", "begin", "save", "make", "enter") else senses
