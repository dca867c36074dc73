"""Weighs each word of a sentence that is neither a value nor one of the phrase's terms."""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from tapwright.language import quote, words
from tapwright.language.values import find_values
from tapwright.language.wording.alignment import Alignment
from tapwright.language.wording.context import context_of
from tapwright.language.wording.sentence import Token
from tapwright.language.wording.terms import Part, is_one_of
from tapwright.language.wording.weights import MINOR, PLAIN, TRIVIAL, Doubt, cost, objection


def about_leftovers(alignment: Alignment) -> Iterator[Doubt]:
    """A remark that stands apart, as "I am off to bed" may, counts as one doubt however long it is."""
    tokens = alignment.sentence.tokens
    needed = alignment.values.union(*(m.places for m in alignment.mentions if m.term.part is not Part.OPTIONAL))
    joints = [place for place, token in enumerate(tokens) if token.is_mark or token.is_a("joint")]
    for start, end in pairwise([0, *(place for place in joints if place not in alignment.values), len(tokens)]):
        doubts = [_about_word(alignment, place) for place in range(start, end) if place not in alignment.accounted]
        is_a_remark = needed.isdisjoint(range(start, end)) and any(doubt.reason for doubt in doubts)
        if is_a_remark and not any(doubt.rules_out for doubt in doubts):
            remark = alignment.sentence.said(start, end).strip(",;.:?! ")
            yield Doubt(f"the routine does not account for {quote(remark)}", PLAIN)
        else:
            yield from doubts


def _about_word(alignment: Alignment, place: int) -> Doubt:
    token, is_a_look_up = alignment.sentence.tokens[place], alignment.pattern.is_a_look_up
    unknown = Doubt(f"the routine does not account for {alignment.quoted(place)}", PLAIN)
    if token.is_a("denial"):
        return objection(f"it says {alignment.quoted(place)}")
    if _adds_nothing(alignment, place):
        may_be_of_a_value = {place - 1, place + 1} & alignment.values and not token.is_a("preposition", "determiner")
        return cost(MINOR if may_be_of_a_value else TRIVIAL / 2)
    if (
        token.is_a("constraint", "same_name", "state")
        or token.root in _roots("constraint", "time")
        or _is_a_number(token)
    ):
        return unknown._replace(rules_out=not (is_a_look_up and token.text in words.group("constraint", "choice")))
    if place in alignment.sentence.heads:
        return _about_a_verb(alignment, place) or unknown
    is_a_limit = context_of(alignment.sentence, place).preposition not in ("", "to", "of", "for", "about")
    return unknown._replace(rules_out=is_a_limit and not is_a_look_up)  # "in the kitchen"


def _about_a_verb(alignment: Alignment, place: int) -> Doubt | None:
    sentence = alignment.sentence
    token, form = sentence.tokens[place], sentence.roots[place : place + 1]
    is_the_only = place == sentence.heads[0] and alignment.verb is None
    is_for_the_user = sentence.roots[place + 1 : place + 2] == ("me",)
    is_telling = is_for_the_user or is_one_of(form, "create", "add", "play")
    is_vague = token.is_a("light_verb") and not is_telling
    if (is_the_only and is_vague) or _may_be_a_paraphrase(alignment, place):
        return Doubt(f"{alignment.quoted(place)} may be another action", PLAIN)
    return objection(f"{alignment.quoted(place)} is another action") if token.is_a("command", "verb") else None


def _may_be_a_paraphrase(alignment: Alignment, place: int) -> bool:
    """True if a sentence has so much of the phrase that another verb of writing probably means the same."""
    pattern, token = alignment.pattern, alignment.sentence.tokens[place]
    own = pattern.verb.form if pattern.verb else ()
    if not (alignment.fillings and alignment.is_whole) or pattern.is_a_look_up or is_one_of(own, "delete"):
        return False
    if len(pattern.slots) > 1:
        return is_one_of((token.root,), "create", "add", "change", "mark", "move", "copy", "rename")
    return (
        token.is_a("light_verb") and bool(pattern.nouns) and not alignment.verb and is_one_of(own, "create", "change")
    )


def _adds_nothing(alignment: Alignment, place: int) -> bool:
    sentence, pattern = alignment.sentence, alignment.pattern
    token = sentence.tokens[place]
    if token.text in ("all", "every", "each"):
        return _is_implied_by_a_plural(alignment, token) or (place + 1 in alignment.values and token.text != "all")
    if token.text == "new":
        creates = pattern.verb is not None and ("new",) in pattern.verb.synonyms
        # To "put it on a new list" asks for a list too.
        return "new" in pattern.phrase.roots or (creates and not context_of(sentence, place).preposition)
    if token.text in ("me", "us") and sentence.roots[place - 1 : place] == ("with",):
        return False
    if token.text == "one":
        return place > 0 and sentence.tokens[place - 1].is_a("determiner")
    if token.is_a("currency"):
        has_a_unit = any(word.is_a("currency") for word in pattern.phrase.tokens)
        return not has_a_unit and bool({place - 1, place + 1} & alignment.values)
    is_of_the_question = pattern.may_be_asked and token.is_a("question_word") and not token.is_a("asked_for")
    is_empty = token.is_a("participle") or token.root in _roots("row_noun")
    return token.is_small or is_of_the_question or (is_empty and place not in sentence.heads)


def _is_implied_by_a_plural(alignment: Alignment, quantifier: Token) -> bool:
    """True for the "all" of "show all my alarms". It is never taken for granted of a deletion."""
    pattern = alignment.pattern
    deletes = pattern.verb is not None and is_one_of(pattern.verb.form, "delete")
    is_of_many = any(noun.text.endswith("s") for noun in pattern.nouns) and not deletes
    return is_of_many and (quantifier.text == "all" or pattern.is_a_look_up)


def _is_a_number(token: Token) -> bool:
    return not token.text or any(map(str.isdigit, token.text)) or bool(find_values(token.text))


@cache
def _roots(kind: str, line: str = "en") -> frozenset[str]:
    return frozenset(map(words.root, words.group(kind, line)))
