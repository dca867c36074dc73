"""Picks the few of many phrases that are worth reading a sentence by."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import TypeVar

from tapwright.language import words
from tapwright.language.clauses import bare
from tapwright.language.templates import SLOT
from tapwright.language.wording.sentence import sentence_of
from tapwright.language.wording.terms import lines_of

_T = TypeVar("_T")
_MEANINGS = ("verb", "noun", "asked_for", "state")


def has_words_of(phrase: str, task: str) -> bool:
    """True if a task may be in a phrase's very words."""
    said = words.fold(task)
    return all(word in said or word in ("and", "then") for word in words.split(SLOT.sub(" ", bare(phrase))))


def shortlist(task: str, owners: Iterable[_T], phrases_of: Callable[[_T], Iterable[str]], most: int) -> list[_T]:
    worth = _worth_in(task)

    def score(owner: _T) -> float:
        return max((sum(map(worth, _own_roots(phrase))) for phrase in phrases_of(owner)), default=0)

    return sorted(owners, key=score, reverse=True)[:most]


def has_terms_of(phrase: str, task: str) -> bool:
    """True if a task has each of a phrase's own words, or one that means the same."""
    return all(worth > 0 for worth in map(_worth_in(task), _own_roots(phrase)))


@lru_cache(maxsize=16)
def _worth_in(task: str) -> Callable[[str], float]:
    said = set(sentence_of(task).roots)
    lines = (line for kind in _MEANINGS for line in lines_of(kind).values() if any(form[0] in said for form in line))
    meant = {root for line in lines for form in line for root in form}
    beginnings = {root[:2] for root in said}  # which a slip of the finger mostly leaves
    return lambda root: 1 if root in said else 0.7 if root in meant else -0.3 if root[:2] in beginnings else -0.6


@lru_cache(maxsize=4096)
def _own_roots(phrase: str) -> frozenset[str]:
    small = words.phrases("determiner"), words.phrases("small_word"), words.phrases("preposition")
    own = (word for word in words.split(SLOT.sub(" ", phrase)) if not any(word in kind for kind in small))
    return frozenset(map(words.root, own))
