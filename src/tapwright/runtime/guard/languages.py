"""Tells whether a text is in a language that the guard has words for."""

import unicodedata
from collections.abc import Sequence

from tapwright.language import words

_KNOWN_SCRIPTS = (
    "LATIN",
    "CYRILLIC",
    "ARABIC",
    "HEBREW",
    "DEVANAGARI",
    "BENGALI",
    "THAI",
    "CJK",
    "HIRAGANA",
    "KATAKANA",
    "HANGUL",
)
_FEW_WORDS = 2
_MANY_WORDS = 5
_FOREIGN_LETTERS = frozenset("åæøþðőűřěůčšžňťďľĺŕșțāēīūģķļņėįųђјљњћџәғқңөұүһپچژگکٹڈڑںے")
"""Letters of the known scripts that only other languages use."""


def has_unknown_letters(text: str) -> bool:
    """Whether most of it is in another script, or any of its words has another language's letter."""
    letters = [letter for letter in text.lower() if letter.isalpha()]
    strangers = [letter for letter in letters if not unicodedata.name(letter, "").startswith(_KNOWN_SCRIPTS)]
    return len(strangers) * 2 > len(letters) or not _FOREIGN_LETTERS.isdisjoint(letters)


def is_readable(texts: Sequence[str], is_question: bool) -> bool:
    """Whether the guard can read a screen with these texts. Among those in Latin letters, one known word is enough."""
    whole = " ".join(texts)
    said = [word for word in words.split(whole) if not word.isdecimal()]
    is_latin = all(word.isascii() for word in said)  # its accents are gone by now
    if has_unknown_letters(whole):
        return sum(map(_is_known, said)) * 4 > len(said)
    if not is_latin or any(map(_is_known, said)):
        return True
    has_accents = any(letter.isalpha() and not letter.isascii() for letter in whole)
    if is_question or has_accents:
        return len(said) < _FEW_WORDS
    return len(said) < _MANY_WORDS or not words.group("common", "en").isdisjoint(said)


def _is_known(word: str) -> bool:
    """Whether it is in the vocabulary. A very short word does not count, since languages share those by chance."""
    is_listed = word in words.every_word() or word.removesuffix("s") in words.every_word()
    return is_listed and (len(word) > 2 or not word.isascii())
