"""Texts that are codes and not words: phone numbers, addresses and references."""

import re
from collections.abc import Iterator

from tapwright.language import quote, words
from tapwright.language.wording.doubts import GRAVE, PLAIN, Doubt

_CODES = {
    "phone": re.compile(r"\+?[\d(][\d ()./-]{5,}\d"),
    "address": re.compile(r"\S+@\S+|\w+://\S+"),
    "reference": re.compile(r"(?=(?:\D*\d){4})\S+"),
}


def is_a_code(text: str) -> bool:
    return any(pattern.fullmatch(text) for pattern in _CODES.values())


def nouns_for(example: str) -> frozenset[str]:
    """Gives the words that may introduce such a code, as "number" does in "phone number 555-0101"."""
    kind = next((kind for kind, pattern in _CODES.items() if pattern.fullmatch(example)), None)
    return frozenset(words.group("code_noun", kind) if kind else ())


def about_a_code(said: str, example: str) -> Iterator[Doubt]:
    """Doubts plain words in a text whose example was a code, since they are likelier to be the request's."""
    plain = [part for part in said.split() if part.rstrip(":,").isalpha() and part.islower()]
    if plain and is_a_code(example):
        has_figures = bool(re.search(r"[\d@/]", said))
        yield Doubt(f"{quote(said)} is not like {quote(example)}", GRAVE if has_figures else PLAIN)
