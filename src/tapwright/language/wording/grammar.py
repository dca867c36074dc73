"""Checks that a sentence has each of the phrase's terms, and that they play the same parts in a request."""

from collections.abc import Iterator
from itertools import pairwise

from tapwright.language import quote, words
from tapwright.language.wording.account import Account
from tapwright.language.wording.context import are_alike, context_of, preposition_over
from tapwright.language.wording.doubts import ABSURD, GRAVE, PLAIN, SLIGHT, Doubt, cost, objection
from tapwright.language.wording.sentence import Sentence
from tapwright.language.wording.terms import Part, Term, is_one_of

_PRONOUNS = ("i", "we", "you", "he", "she", "they")
_COPULAS = ("is", "are", "was", "were")
_BEFORE_A_STATEMENT = (*_PRONOUNS, *_COPULAS, "has", "had", "did", "already")


def about_grammar(account: Account) -> Iterator[Doubt]:
    sentence, pattern = account.sentence, account.pattern
    if sentence.is_a_question and not pattern.may_be_asked and sentence.heads[0] not in account.values:
        yield objection("it asks a question, and the routine would act")
    yield from _about_terms(account)
    yield from _about_the_topic(account)
    yield from _about_the_verb(account, pattern.verb) if pattern.verb else _about_a_state(account)
    if not pattern.is_a_look_up:
        yield from _about_roles(account)
    yield from _about_order(account)
    texts = [filling for filling in account.fillings if not any(map(str.isdigit, str(filling.value)))]
    verbs = {mention.places[0] for mention in account.mentions if mention.term is pattern.verb}
    is_recast = account.light_verb not in (None, *verbs)  # "create a new" still has the verb "add" as its verb
    if is_recast and len(texts) > 1 and not any(filling.marker for filling in texts):
        yield Doubt("it is not clear which value is which", PLAIN)  # "add the tag X to Y" is to "tag Y as X"


def _about_terms(account: Account) -> Iterator[Doubt]:
    for term in account.pattern.terms:
        mention = account.found.get(term)
        if mention and mention.is_a_guess:
            yield Doubt(f"{account.quoted(mention.places[0])} may not mean {quote(term.text)}", SLIGHT)
        elif mention:
            yield cost(0.1 * (mention.is_a_synonym and term.part is not Part.OPTIONAL))
        elif _is_pointed_at(account, term):
            yield cost(0.2)
        elif term.part is not Part.OPTIONAL and term is not account.pattern.verb:
            reason = f"it does not say {quote(term.text)}"
            if any(own.term is term for own in account.all_mentions):  # a value has swallowed it
                yield objection(reason, ABSURD / 2)
            else:
                yield Doubt(reason, PLAIN, rules_out=term.part is Part.STATE or term.text in words.phrases("denial"))


def _is_pointed_at(account: Account, noun: Term) -> bool:
    """Whether the sentence has "add this to", where the phrase has "add this song to"."""
    if noun.part is not Part.NOUN or account.pattern.phrase.roots[noun.places[0] - 1] != "this":
        return False
    pairs = pairwise(account.sentence.tokens)
    return any(word.text == "this" and following.is_a("preposition") for word, following in pairs)


def _about_the_topic(account: Account) -> Iterator[Doubt]:
    """With none of the phrase's nouns, only a telling verb and a value can make a sentence worth asking about."""
    nouns, verb = account.pattern.nouns, account.verb
    if nouns and account.found.keys().isdisjoint(nouns):
        is_general = verb and is_one_of(verb.term.form, "add", "create", "change", "delete")
        is_telling = verb and not (is_general and (verb.is_a_synonym or len(nouns) > 1))
        yield cost(0.2) if is_telling and account.fillings else objection("it is about something else")


def _about_a_state(account: Account) -> Iterator[Doubt]:
    """Doubts "the light is on", where the phrase is "turn the light on"."""
    own = (token for place, token in enumerate(account.sentence.tokens) if place not in account.values)
    is_a_statement = any(token.text in _COPULAS for token in own) and not account.sentence.wish
    has_a_state = any(term.part is Part.STATE for term in account.pattern.terms)
    if is_a_statement and has_a_state and not account.pattern.is_a_look_up:
        yield Doubt("it may only say how things are", GRAVE)


def _about_the_verb(account: Account, verb: Term) -> Iterator[Doubt]:
    sentence, is_the_only_term = account.sentence, not account.pattern.nouns
    places = [mention.places[0] for mention in account.mentions if mention.term is verb]
    if not places:
        only_wishes = bool(sentence.wish) and not account.fillings  # "I need a timer" does not pause one
        lacking = Doubt(f"it does not say {quote(verb.text)}", PLAIN, rules_out=is_the_only_term or only_wishes)
        yield cost(0.3) if _may_omit(account, verb) else lacking
    elif not (account.pattern.may_be_asked or any(_is_a_request(account, verb, place) for place in places)):
        is_a_statement = places[0] > 0 and sentence.tokens[places[0] - 1].text in _PRONOUNS
        yield Doubt(f"{account.quoted(places[0])} may not be a request", PLAIN, is_a_statement or is_the_only_term)
    elif _is_asked_twice(account, verb, places):
        yield Doubt("it may ask for that more than once", SLIGHT, rules_out="then" in sentence.roots)
    elif _is_addressed_to_the_user(sentence, places[0]):
        yield objection(f"{quote(sentence.said(places[0], places[0] + 2))} asks for something else")


def _is_asked_twice(account: Account, verb: Term, places: list[int]) -> bool:
    """Whether the verb opens two parts of the sentence, as in "skip this song, then skip this song"."""
    said = [account.sentence.roots[place] for place in dict.fromkeys(places) if place in account.sentence.heads]
    return said.count(said[0]) > account.pattern.phrase.roots.count(verb.form[0]) if said else False


def _is_addressed_to_the_user(sentence: Sentence, place: int) -> bool:
    """Whether it is "tell me" or "call me", where the routine would reach someone else."""
    reaches_someone = is_one_of(sentence.roots[place : place + 1], "message", "call")
    return reaches_someone and sentence.roots[place + 1 : place + 2] in (("me",), ("us",))


def _may_omit(account: Account, verb: Term) -> bool:
    """Whether the rest says as much: "I need an alarm" and "remind me" need no "set"."""
    if account.sentence.wish:
        return is_one_of(verb.form, "create", "add", "order", "book", "play")
    head = next(iter(account.sentence.heads), None)
    nouns = (account.found[noun] for noun in account.pattern.nouns if noun in account.found)
    return any(head in noun.places for noun in nouns) and verb.text in (*words.phrases("light_verb"), "mark")


def _is_a_request(account: Account, verb: Term, place: int) -> bool:
    """Whether the verb there asks for something, as it does not in "I set an alarm" or "the alarm is set"."""
    sentence = account.sentence
    is_wished_for = sentence.wish and (account.pattern.nouns or place < sentence.wish.stop + 3)
    if is_wished_for or account.light_verb is not None:
        return True
    token, before = sentence.tokens[place], sentence.tokens[place - 1]
    is_past = token.text.endswith("ed") and token.root != token.text
    if place in sentence.heads:
        return not is_past or verb.text.endswith("ed")
    return not (is_past or before.text in _BEFORE_A_STATEMENT or (before.is_small and place - 1 not in account.values))


def _about_roles(account: Account) -> Iterator[Doubt]:
    """Doubts a noun that plays another part: to "add 5 minutes to the timer" is not to "set a timer"."""
    pattern, sentence = account.pattern, account.sentence
    nouns_of_phrase = frozenset(place for noun in pattern.nouns for place in noun.places)
    nouns_said = frozenset(place for m in account.mentions if m.term.part is Part.NOUN for place in m.places)
    for noun in pattern.nouns:
        if noun not in account.found or noun.places[0] + 1 in nouns_of_phrase:
            continue
        place = account.found[noun].places[0]
        wanted = preposition_over(pattern.phrase, noun.places[0], nouns_of_phrase.union(pattern.slots.values()))
        said = preposition_over(sentence, place, nouns_said | account.values)
        is_a_particle = any(said == sentence.tokens[mention.places[-1]].text for mention in account.mentions)
        if said and not (are_alike(said, wanted) or is_a_particle or said == "of" or account.light_verb is not None):
            yield Doubt(f"{quote(f'{said} {noun.text}')} may ask for something else", GRAVE)
        elif wanted and not said and _is_the_object(account, place, nouns_said):
            lacks_a_value = len(account.fillings) < len(pattern.slots)
            yield Doubt(f"it may be about the {noun.text} itself", GRAVE, rules_out=lacks_a_value)


def _is_the_object(account: Account, place: int, modifiers: frozenset[int]) -> bool:
    while place - 1 in modifiers:
        place -= 1
    return account.verb is not None and context_of(account.sentence, place).word == account.verb.places[0]


def _about_order(account: Account) -> Iterator[Doubt]:
    """Doubts a phrase of several actions, unless each noun is still in the same part of the sentence as its own."""
    found, phrase = account.found, account.pattern.phrase
    actions = [term for term in account.pattern.terms if term.part in (Part.VERB, Part.STATE)]
    places = [found[term].places[0] for term in account.pattern.terms if term.places and term in found]
    if len(actions) < 2 or places == sorted(places):
        return
    pairs = ((noun, action) for noun in account.pattern.nouns for action in actions if {noun, action} <= found.keys())
    if any(
        _are_together(phrase, noun.places[0], action.places[0])
        != _are_together(account.sentence, found[noun].places[0], found[action].places[0])
        for noun, action in pairs
    ):
        yield Doubt("its parts are in another order", PLAIN)


def _are_together(sentence: Sentence, one: int, other: int) -> bool:
    return not any(min(one, other) < head <= max(one, other) for head in sentence.heads)
