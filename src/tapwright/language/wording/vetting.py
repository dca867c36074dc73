"""Compares a phrase that nobody has confirmed with the one that was taught."""

from tapwright.language import words
from tapwright.language.wording.pattern import Pattern
from tapwright.language.wording.sentence import Sentence
from tapwright.language.wording.terms import Part, mentions_in


def may_mean(phrase: Sentence, taught: Pattern) -> bool:
    """True if a phrase keeps to the taught phrase's topic, action and limits."""
    has_its_topic = bool(taught.slots or mentions_in(phrase, taught.nouns))
    return has_its_topic and not (asks_for_more(phrase, taught) or _is_another_action(Pattern(phrase), taught))


def asks_for_more(phrase: Sentence, taught: Pattern) -> bool:
    """True if a phrase adds a negation, a condition, a time or a number, or only asks about the action."""
    limits = (token for token in phrase.tokens if token.is_a("denial", "constraint") or token.text.isdecimal())
    is_a_question = phrase.is_a_question and not taught.is_a_look_up
    return is_a_question or any(token.root not in taught.phrase.roots for token in limits)


def _is_another_action(own: Pattern, taught: Pattern) -> bool:
    found = {mention.term for mention in mentions_in(own.phrase, taught.terms)}
    if any(term.part is Part.STATE and term not in found for term in taught.terms):
        return True
    is_known = own.verb is not None and words.equals(own.verb.text, "verb")
    has_its_verb = taught.verb in found or (taught.verb is None and not is_known)
    return (is_known or own.is_a_look_up) and not has_its_verb
