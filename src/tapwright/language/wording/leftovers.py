"""Weighs each word of a sentence that is neither a value nor one of the phrase's terms."""

from collections.abc import Iterator
from functools import cache

from tapwright.language import quote, words
from tapwright.language.values import find_values
from tapwright.language.wording.account import Account
from tapwright.language.wording.context import context_of
from tapwright.language.wording.doubts import PLAIN, Doubt, cost, objection
from tapwright.language.wording.sentence import Token
from tapwright.language.wording.terms import Part, is_one_of

_JOINTS = ("because", "cause", "since", "cuz", "so", "and", "then")


def about_leftovers(account: Account) -> Iterator[Doubt]:
    """A remark that stands apart, as "I am off to bed" may, counts as one doubt however long it is."""
    terms = {place for m in account.mentions if m.term.part is not Part.OPTIONAL for place in m.places}
    for part in _parts(account):
        doubts = [_about_word(account, place) for place in part if place not in account.accounted]
        is_a_remark = (terms | account.values).isdisjoint(part) and any(doubt.reason for doubt in doubts)
        if is_a_remark and not any(doubt.rules_out for doubt in doubts):
            said = account.sentence.said(part.start, part.stop).strip(",;.:?! ")
            yield Doubt(f"the routine does not account for {quote(said)}", PLAIN)
        else:
            yield from doubts


def _parts(account: Account) -> Iterator[range]:
    start = 0
    for place, token in enumerate(account.sentence.tokens):
        if place not in account.values and (token.is_mark or token.text in _JOINTS):
            yield range(start, place)
            start = place
    yield range(start, len(account.sentence.tokens))


def _about_word(account: Account, place: int) -> Doubt:
    token, is_a_look_up = account.sentence.tokens[place], account.pattern.is_a_look_up
    unknown = Doubt(f"the routine does not account for {account.quoted(place)}", PLAIN)
    if token.is_a("denial"):
        return objection(f"it says {account.quoted(place)}")
    if _adds_nothing(account, place):
        may_be_of_a_value = {place - 1, place + 1} & account.values and not token.is_a("preposition", "determiner")
        return cost(0.2 if may_be_of_a_value else 0.05)
    if (
        token.is_a("constraint", "same_name", "state")
        or token.root in _roots("constraint", "time")
        or _is_a_number(token)
    ):
        return unknown._replace(rules_out=not (is_a_look_up and token.text in words.group("constraint", "choice")))
    if place in account.sentence.heads:
        return _about_a_verb(account, place) or unknown
    is_a_limit = context_of(account.sentence, place).preposition not in ("", "to", "of", "for", "about")
    return unknown._replace(rules_out=is_a_limit and not is_a_look_up)  # "in the kitchen"


def _about_a_verb(account: Account, place: int) -> Doubt | None:
    sentence = account.sentence
    token, form = sentence.tokens[place], sentence.roots[place : place + 1]
    is_the_only = place == sentence.heads[0] and account.verb is None
    is_for_the_user = sentence.roots[place + 1 : place + 2] == ("me",)
    is_telling = is_for_the_user or is_one_of(form, "create", "add", "play")
    is_vague = token.is_a("light_verb") and not is_telling
    if (is_the_only and is_vague) or _may_be_a_paraphrase(account, place):
        return Doubt(f"{account.quoted(place)} may be another action", PLAIN)
    if is_one_of(form, "show"):
        return objection("it asks to be told something, and the routine would act") if is_the_only else None
    return objection(f"{account.quoted(place)} is another action") if token.is_a("command", "verb") else None


def _may_be_a_paraphrase(account: Account, place: int) -> bool:
    """Whether a sentence has so much of the phrase that another verb of writing probably means the same."""
    pattern, token = account.pattern, account.sentence.tokens[place]
    has_its_values = bool(account.fillings) and len(account.fillings) == len(pattern.slots)
    has_its_nouns = bool(pattern.nouns) and account.found.keys() >= set(pattern.nouns)
    own = pattern.verb.form if pattern.verb else ()
    if not has_its_values or pattern.is_a_look_up or is_one_of(own, "delete"):
        return False
    if token.is_a("light_verb") and has_its_nouns and account.verb is None and is_one_of(own, "create", "change"):
        return True
    writes = is_one_of((token.root,), "create", "add", "change", "mark", "copy", "rename")
    return writes and len(pattern.slots) > 1 and (has_its_nouns or not pattern.nouns or len(pattern.slots) > 2)


def _adds_nothing(account: Account, place: int) -> bool:
    sentence, pattern = account.sentence, account.pattern
    token = sentence.tokens[place]
    if token.text in ("all", "every", "each"):
        return _is_implied_by_a_plural(account, token) or (place + 1 in account.values and token.text != "all")
    if token.text == "new":
        creates = pattern.verb is not None and ("new",) in pattern.verb.synonyms
        # To "put it on a new list" asks for a list too.
        return "new" in pattern.phrase.roots or (creates and not context_of(sentence, place).preposition)
    if token.text in ("me", "us") and sentence.roots[place - 1 : place] == ("with",):
        return False
    if token.text == "one":
        return place > 0 and not sentence.tokens[place - 1].is_a("preposition", "verb")
    if token.is_a("currency"):
        has_a_unit = any(word.is_a("currency") for word in pattern.phrase.tokens)
        return not has_a_unit and bool({place - 1, place + 1} & account.values)
    is_of_the_question = pattern.may_be_asked and token.is_a("question_word") and not token.is_a("asked_for")
    if pattern.is_a_look_up and token.text in ("anything", "everything", "something"):
        return True
    is_empty = token.is_a("participle") or token.root in _roots("row_noun")
    return token.is_small or is_of_the_question or (is_empty and place not in sentence.heads)


def _is_implied_by_a_plural(account: Account, quantifier: Token) -> bool:
    """Whether it is the "all" of "show all my alarms". It is never taken for granted of a deletion."""
    pattern = account.pattern
    deletes = pattern.verb is not None and is_one_of(pattern.verb.form, "delete")
    is_of_many = any(noun.text.endswith("s") for noun in pattern.nouns) and not deletes
    return is_of_many and (quantifier.text == "all" or pattern.is_a_look_up)


def _is_a_number(token: Token) -> bool:
    return not token.text or any(map(str.isdigit, token.text)) or bool(find_values(token.text))


@cache
def _roots(kind: str, line: str = "en") -> frozenset[str]:
    return frozenset(map(words.root, words.group(kind, line)))
