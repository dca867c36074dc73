"""What stands round a value, and so says which slot it is for."""

from dataclasses import dataclass

from tapwright.language import words
from tapwright.language.wording.sentence import Sentence

_PASSED_OVER = ("me", "us", "up", "please", "um", "uh", "only", "just", "new", "is", "be", "like")


@dataclass(frozen=True, slots=True)
class Context:
    """In "the price of the {thing} today", it is "price", "of" and "today"."""

    word: int | None
    """The place of the word that governs it."""
    preposition: str
    marker: range
    """The places of words such as "saying" or "called"."""
    is_speech: bool
    follows_a_mark: bool

    @property
    def is_named(self) -> bool:
        return bool(self.marker) and not self.is_speech


def context_of(sentence: Sentence, start: int) -> Context:
    tokens = sentence.tokens
    follows_a_mark = start > 0 and tokens[start - 1].is_mark
    while start > 0 and tokens[start - 1].is_mark:
        start -= 1
    speech, naming = sentence.length_before(start, "speech"), sentence.length_before(start, "naming")
    marker = range(start - max(speech, naming), start)
    place = _back_from(sentence, marker.start)
    preposition = ""
    if not marker and (length := sentence.length_before(place + 1, "preposition")):
        preposition = " ".join(token.text for token in tokens[place + 1 - length : place + 1])
        place = _back_from(sentence, place + 1 - length)
    return Context(place if place >= 0 else None, preposition, marker, speech > naming, follows_a_mark)


def preposition_over(sentence: Sentence, place: int, modifiers: frozenset[int]) -> str:
    """Gives the preposition of the phrase that a noun ends, as "to" is for "list" in "to my shopping list"."""
    while place - 1 in modifiers or (place > 0 and sentence.tokens[place - 1].text == "'s"):
        place -= 1
    return context_of(sentence, place).preposition


def are_alike(one: str, other: str) -> bool:
    return one == other or any(one in group and other in group for group in words.groups("preposition"))


def _back_from(sentence: Sentence, end: int) -> int:
    """Finds the last word before a place that is more than an article or a courtesy."""
    place = end - 1
    while place >= 0:
        token = sentence.tokens[place]
        if token.text == "me" and place and sentence.tokens[place - 1].text == "for":
            place -= 1
        elif not (token.is_mark or token.is_a("determiner") or token.text in _PASSED_OVER):
            break
        place -= 1
    return place if place not in sentence.courtesies else -1
