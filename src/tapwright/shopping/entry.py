"""What a list's readers share: an entry as it was written, and the way to find the list's own words in it."""

from dataclasses import dataclass
from functools import cache

from tapwright.language import words
from tapwright.language.phrases import any_of


@dataclass(frozen=True, slots=True)
class Entry:
    line: int
    text: str
    quantity: str = ""
    doubt: str = ""


class Unclear(ValueError):
    """Says what is wrong with an entry, and how to write it."""


def folded(text: str) -> str:
    """Folds a text letter for letter, so that a place in the result is the same place in the text."""
    return "".join(plain if len(plain := words.fold(letter)) == 1 else letter for letter in text)


@cache
def phrase_of(*kinds: str) -> str:
    """Returns the pattern of any phrase of these kinds, in folded text. "Hi-Chew" does not begin with "hi"."""
    phrases = frozenset().union(*map(words.phrases, kinds))
    return rf"(?:{any_of(phrases)}(?![\w'-]))"
