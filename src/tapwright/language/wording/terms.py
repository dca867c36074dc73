"""The words of a phrase that a request must have in some form, and the finding of them in a sentence."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache

from tapwright.language import words
from tapwright.language.wording.sentence import Form, Sentence, forms_of


class Part(Enum):
    VERB = auto()
    NOUN = auto()
    STATE = auto()
    """On or off, up or down."""
    ASKED_FOR = auto()
    """What a question is after, as "where" is."""
    OPTIONAL = auto()
    """It may be left out, as may the "show" of "show my alarms" and the unit after a number."""


@dataclass(frozen=True, slots=True, eq=False)
class Term:
    text: str
    part: Part
    places: tuple[int, ...]
    """Where it stands in its phrase."""
    synonyms: frozenset[Form] = frozenset()
    kindred: frozenset[Form] = frozenset()
    """What may or may not mean the same, as "stop" for "pause"."""

    @property
    def form(self) -> Form:
        return tuple(map(words.root, self.text.split()))


@dataclass(frozen=True, slots=True)
class Mention:
    term: Term
    places: tuple[int, ...]
    is_a_synonym: bool = False
    is_a_guess: bool = False
    """True for a kindred verb, and for what may be either a slip of the finger or another word."""


def mentions_in(sentence: Sentence, terms: Iterable[Term]) -> list[Mention]:
    return [mention for term in terms for mention in _mentions_of(sentence, term)]


def synonyms_of(text: str, kind: str, without: Iterable[str] = ()) -> frozenset[Form]:
    """Gives every phrase that shares a line of the vocabulary with this one, but for the lines that are named."""
    form = tuple(map(words.root, text.split()))
    lines = (line for name, line in lines_of(kind).items() if form in line and name not in without)
    return frozenset().union(*lines)


def kindred_of(form: Form, without: Iterable[str]) -> frozenset[Form]:
    lines = lines_of("verb")
    own = (kin for name, kin in words.named_groups("kindred").items() if form in lines[name] and name not in without)
    return frozenset().union(*(lines[name] for kin in own for name in kin))


@cache
def lines_of(kind: str) -> dict[str, frozenset[Form]]:
    return {name: forms_of(group) for name, group in words.named_groups(kind).items()}


def is_one_of(form: Form, *actions: str) -> bool:
    """True if a verb is in one of these lines of the vocabulary."""
    return any(form in lines_of("verb")[action] for action in actions)


def places_of(form: Form, roots: Form, may_stand_apart: bool) -> Iterator[tuple[int, ...]]:
    """Yields each way in which the roots hold a form. The last word of a phrasal verb may come later."""
    for start, root in enumerate(roots):
        if root != form[0]:
            continue
        if roots[start : start + len(form)] == form:
            yield tuple(range(start, start + len(form)))
        elif may_stand_apart and len(form) == 2:
            yield from ((start, later) for later in range(start + 2, len(roots)) if roots[later] == form[1])


def _mentions_of(sentence: Sentence, term: Term) -> Iterator[Mention]:
    is_a_verb = term.part in (Part.VERB, Part.OPTIONAL)
    sure = {term.form, *term.synonyms}
    for form in sorted(sure | term.kindred):
        if form[0] in sentence.roots:
            found = places_of(form, sentence.roots, is_a_verb)
            yield from (Mention(term, places, form != term.form, form not in sure) for places in found)
    texts = [token.text for token in sentence.tokens]
    for place, text in enumerate(texts):
        if text and words.root("".join(texts[place : place + 2])) == term.form[0] != sentence.roots[place]:
            yield Mention(term, (place, place + 1))  # "wish list" for "wishlist"
        elif _may_be_a_slip_for(text, term.text) and sentence.roots[place] != term.form[0]:
            is_another_letter = len(text) == len(term.text) and sorted(text) != sorted(term.text)
            yield Mention(term, (place,), is_a_guess=is_another_letter)


def _may_be_a_slip_for(typed: str, word: str) -> bool:
    """True if one letter is added, lost, changed or swapped with the next. A word that is known is meant."""
    if not (typed + word).isascii():  # where one character can be a word of its own, such as a numeral
        return False
    if abs(len(typed) - len(word)) > 1 or max(len(typed), len(word)) < 4 or typed[:1] != word[0] or not typed.isalpha():
        return False
    if max(len(typed), len(word)) == 4 and sorted(typed) != sorted(word) and set(typed) != set(word):
        return False  # most short words are one letter from another
    same = next((at for at, (a, b) in enumerate(zip(typed, word, strict=False)) if a != b), min(len(typed), len(word)))
    one, other = typed[same:], word[same:]
    is_swapped = one[:2] == other[1::-1] and one[2:] == other[2:]
    return (is_swapped or one[1:] in (other, other[1:]) or one == other[1:]) and not _is_known(typed)


def _is_known(word: str) -> bool:
    kinds = ("verb", "noun", "small_word", "determiner", "preposition", "constraint", "denial", "command")
    return any(word in words.phrases(kind) for kind in kinds) or word in words.every_word()
