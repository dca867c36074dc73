"""Checks that a sentence has each of the phrase's terms, and that they play the same parts in a request."""

from collections.abc import Iterator

from tapwright.language import quote, words
from tapwright.language.wording.alignment import Alignment
from tapwright.language.wording.context import are_alike, context_of, preposition_over
from tapwright.language.wording.sentence import Sentence
from tapwright.language.wording.terms import Part, Term, is_one_of
from tapwright.language.wording.weights import (
    GRAVE,
    MINOR,
    NOTABLE,
    PLAIN,
    SEVERE,
    SLIGHT,
    TRIVIAL,
    Doubt,
    cost,
    objection,
)

_PRONOUNS = ("i", "we", "you", "he", "she", "they")
_COPULAS = ("is", "are", "was", "were")
_BEFORE_A_STATEMENT = (*_PRONOUNS, *_COPULAS, "has", "had", "did", "already")


def about_grammar(alignment: Alignment) -> Iterator[Doubt]:
    sentence, pattern = alignment.sentence, alignment.pattern
    if sentence.is_a_question and not pattern.may_be_asked and sentence.heads[0] not in alignment.values:
        yield objection("it asks a question, and the routine would act")
    yield from _about_terms(alignment)
    yield from _about_the_topic(alignment)
    yield from _about_the_verb(alignment, pattern.verb) if pattern.verb else _about_a_state(alignment)
    if not pattern.is_a_look_up:
        yield from _about_roles(alignment)
    yield from _about_order(alignment)
    texts = [filling for filling in alignment.fillings if not any(map(str.isdigit, str(filling.value)))]
    verbs = {mention.places[0] for mention in alignment.mentions if mention.term is pattern.verb}
    is_recast = alignment.light_verb not in (None, *verbs)  # "create a new" still has the verb "add" as its verb
    if is_recast and len(texts) > 1 and not any(filling.marker for filling in texts):
        yield Doubt("it is not clear which value is which", PLAIN)  # "add the tag X to Y" is to "tag Y as X"


def _about_terms(alignment: Alignment) -> Iterator[Doubt]:
    for term in alignment.pattern.terms:
        mention = alignment.found.get(term)
        if mention and mention.is_a_guess:
            yield Doubt(f"{alignment.quoted(mention.places[0])} may not mean {quote(term.text)}", SLIGHT)
        elif mention:
            yield cost(TRIVIAL * (mention.is_a_synonym and term.part is not Part.OPTIONAL))
        elif term.part is not Part.OPTIONAL and term is not alignment.pattern.verb:
            reason = f"it does not say {quote(term.text)}"
            if any(own.term is term for own in alignment.all_mentions):  # a value has swallowed it
                yield objection(reason, SEVERE)
            else:
                yield Doubt(reason, PLAIN, rules_out=term.part is Part.STATE or term.text in words.phrases("denial"))


def _about_the_topic(alignment: Alignment) -> Iterator[Doubt]:
    """With none of the phrase's nouns, only a telling verb and a value can make a sentence worth asking about."""
    nouns, verb = alignment.pattern.nouns, alignment.verb
    if nouns and alignment.found.keys().isdisjoint(nouns):
        is_general = verb and is_one_of(verb.term.form, "add", "create", "change", "delete")
        is_telling = verb and not (is_general and (verb.is_a_synonym or len(nouns) > 1))
        yield cost(MINOR) if is_telling and alignment.fillings else objection("it is about something else")


def _about_a_state(alignment: Alignment) -> Iterator[Doubt]:
    """Doubts "the light is on", where the phrase is "turn the light on"."""
    own = (token for place, token in enumerate(alignment.sentence.tokens) if place not in alignment.values)
    is_a_statement = any(token.text in _COPULAS for token in own) and not alignment.sentence.wish
    has_a_state = any(term.part is Part.STATE for term in alignment.pattern.terms)
    if is_a_statement and has_a_state and not alignment.pattern.is_a_look_up:
        yield Doubt("it may only say how things are", GRAVE)


def _about_the_verb(alignment: Alignment, verb: Term) -> Iterator[Doubt]:
    sentence, is_the_only_term = alignment.sentence, not alignment.pattern.nouns
    places = [mention.places[0] for mention in alignment.mentions if mention.term is verb]
    opening_verbs = [sentence.roots[head] for head in sentence.heads if head in places]
    if not places:
        only_wishes = bool(sentence.wish) and not alignment.fillings  # "I need a timer" does not pause one
        lacking = Doubt(f"it does not say {quote(verb.text)}", PLAIN, rules_out=is_the_only_term or only_wishes)
        yield cost(NOTABLE) if _may_omit(alignment, verb) else lacking
    elif not (alignment.pattern.may_be_asked or any(_is_a_request(alignment, verb, place) for place in places)):
        is_a_statement = places[0] > 0 and sentence.tokens[places[0] - 1].text in _PRONOUNS
        yield Doubt(f"{alignment.quoted(places[0])} may not be a request", PLAIN, is_a_statement or is_the_only_term)
    elif opening_verbs.count(verb.form[0]) > alignment.pattern.phrase.roots.count(verb.form[0]):
        yield Doubt("it may ask for that more than once", SLIGHT, rules_out="then" in sentence.roots)
    elif _is_addressed_to_the_user(sentence, places[0]):
        yield objection(f"{quote(sentence.said(places[0], places[0] + 2))} asks for something else")


def _is_addressed_to_the_user(sentence: Sentence, place: int) -> bool:
    """True for "tell me" or "call me", where the routine would reach someone else."""
    reaches_someone = is_one_of(sentence.roots[place : place + 1], "message", "call")
    return reaches_someone and sentence.roots[place + 1 : place + 2] in (("me",), ("us",))


def _may_omit(alignment: Alignment, verb: Term) -> bool:
    """True if the rest says as much: "I need an alarm" and "remind me" need no "set"."""
    if alignment.sentence.wish:
        return is_one_of(verb.form, "create", "add", "order", "book", "play")
    head = next(iter(alignment.sentence.heads), None)
    nouns = (alignment.found[noun] for noun in alignment.pattern.nouns if noun in alignment.found)
    return any(head in noun.places for noun in nouns) and verb.text in (*words.phrases("light_verb"), "mark")


def _is_a_request(alignment: Alignment, verb: Term, place: int) -> bool:
    """True if the verb there asks for something, as it does not in "I set an alarm" or "the alarm is set"."""
    sentence = alignment.sentence
    is_wished_for = sentence.wish and (alignment.pattern.nouns or place < sentence.wish.stop + 3)
    if is_wished_for or alignment.light_verb is not None:
        return True
    token, before = sentence.tokens[place], sentence.tokens[place - 1]
    is_past = token.text.endswith("ed") and token.root != token.text
    if place in sentence.heads:
        return not is_past or verb.text.endswith("ed")
    return not (
        is_past or before.text in _BEFORE_A_STATEMENT or (before.is_small and place - 1 not in alignment.values)
    )


def _about_roles(alignment: Alignment) -> Iterator[Doubt]:
    """Doubts a noun that plays another part: to "add 5 minutes to the timer" is not to "set a timer"."""
    pattern, sentence = alignment.pattern, alignment.sentence
    nouns_of_phrase = frozenset(place for noun in pattern.nouns for place in noun.places)
    nouns_said = frozenset(place for m in alignment.mentions if m.term.part is Part.NOUN for place in m.places)
    for noun in pattern.nouns:
        if noun not in alignment.found or noun.places[0] + 1 in nouns_of_phrase:
            continue
        place = alignment.found[noun].places[0]
        wanted = preposition_over(pattern.phrase, noun.places[0], nouns_of_phrase.union(pattern.slots.values()))
        said = preposition_over(sentence, place, nouns_said | alignment.values)
        is_a_particle = any(said == sentence.tokens[mention.places[-1]].text for mention in alignment.mentions)
        if said and not (are_alike(said, wanted) or is_a_particle or said == "of" or alignment.light_verb is not None):
            yield Doubt(f"{quote(f'{said} {noun.text}')} may ask for something else", GRAVE)
        elif wanted and not said and _is_the_object(alignment, place, nouns_said):
            lacks_a_value = len(alignment.fillings) < len(pattern.slots)
            yield Doubt(f"it may be about the {noun.text} itself", GRAVE, rules_out=lacks_a_value)


def _is_the_object(alignment: Alignment, place: int, modifiers: frozenset[int]) -> bool:
    while place - 1 in modifiers:
        place -= 1
    return alignment.verb is not None and context_of(alignment.sentence, place).word == alignment.verb.places[0]


def _about_order(alignment: Alignment) -> Iterator[Doubt]:
    """Doubts a phrase of several actions in another order, since each noun may then go with another action."""
    actions = [term for term in alignment.pattern.terms if term.part in (Part.VERB, Part.STATE)]
    terms = (term for term in alignment.pattern.terms if term.part is not Part.OPTIONAL and term in alignment.found)
    parts = [sum(head <= alignment.found[term].places[0] for head in alignment.sentence.heads) for term in terms]
    if len(actions) > 1 and len(alignment.pattern.phrase.heads) > 1 and parts != sorted(parts):
        yield Doubt("its parts are in another order", PLAIN)
