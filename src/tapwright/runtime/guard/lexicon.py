"""Finds the guard's words in a text, language by language."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

from tapwright.language import Danger, guard_words, words

ENGLISH = "en"
_MAX_PHRASE_LENGTH = 32
_MIN_LENGTH_WITHOUT_ACCENTS = 6
"""A shorter word would be another: "öde" is not "ode"."""
_GUARDED = frozenset(Danger)
_SETTINGS = ("verb_position", "plural")
# Latin accents tell words apart. These marks come and go with the typist and the letter case.
_OPTIONAL_MARKS = re.compile("(?<=[\u0370-\u03ff])[\u0300-\u036f]+|[\u0307\u064b-\u0655\u093c]")
_VARIANTS = str.maketrans("’ışţёيك", "'ișțеیک")


class Word(NamedTuple):
    """A word or a phrase, by its place in a text."""

    start: int
    end: int
    kinds: frozenset[str]

    def is_a(self, *kinds: str) -> bool:
        return not self.kinds.isdisjoint(kinds)

    def contains(self, other: "Word") -> bool:
        return self != other and self.start <= other.start and other.end <= self.end


class _Entry(NamedTuple):
    language: str
    kind: str
    written: str
    """The phrase with its stars."""


@dataclass(frozen=True, slots=True)
class Reading:
    """A text, and the words that one language finds in it."""

    language: str
    text: str
    words: tuple[Word, ...]
    explained: frozenset[int] = frozenset()
    """The positions of the letters that those words account for."""

    @property
    def verb_position(self) -> str:
        return guard_words.tables()[self.language]["verb_position"]

    def find(self, *kinds: str) -> list[Word]:
        return [word for word in self.words if word.is_a(*kinds)]

    def has(self, *kinds: str) -> bool:
        return bool(self.find(*kinds))

    def is_gap(self, start: int, end: int | None = None) -> bool:
        """Returns whether a part of the text holds no letter."""
        return not any(map(str.isalpha, self.text[start:end]))

    def are_adjacent(self, first: Word, second: Word) -> bool:
        return first.end <= second.start and self.is_gap(first.end, second.start)

    def follows(self, word: Word, kind: str) -> bool:
        """Returns whether a word of this kind comes straight after another."""
        return any(self.are_adjacent(word, other) for other in self.find(kind))


def normalize(text: str) -> str:
    bare = _OPTIONAL_MARKS.sub("", unicodedata.normalize("NFKD", words.tidy(text).casefold()))
    return unicodedata.normalize("NFC", bare).translate(_VARIANTS)


@lru_cache(maxsize=4096)
def readings(text: str) -> tuple[Reading, ...]:
    """Reads a text in each language that may be its own, likeliest first.

    A language is ruled out only by another that knows the same words and more: "send" is Danish, "don't send" is not.
    """
    text = normalize(text)
    found = [_reading(language, text, known) for language, known in _scan(text).items()]
    likely = (one for one in found if not any(one.explained < other.explained for other in found))
    ranked = sorted(likely, key=lambda one: (-len(one.explained), one.language != ENGLISH, one.language))
    return tuple(ranked) or (Reading(ENGLISH, text, ()),)


def likeliest(text: str) -> Reading:
    return readings(text)[0]


@cache
def scripts() -> frozenset[str]:
    """Returns the scripts that the languages are written in."""
    return frozenset(script_of(letter) for letter in set("".join(_index())) if letter.isalpha())


def script_of(letter: str) -> str:
    return re.split(r"\W", unicodedata.name(letter, ""))[0]


@cache
def _index() -> dict[str, list[_Entry]]:
    index = defaultdict(list)
    for language, table in guard_words.tables().items():
        for kind in table.keys() - _SETTINGS:
            plural = table.get("plural", "") if kind.endswith("_noun") else ""
            for written in normalize(table[kind]).split(", "):
                phrase = written.strip("*")
                may_lose_accents = kind in _GUARDED and len(phrase) >= _MIN_LENGTH_WITHOUT_ACCENTS
                for form in {phrase, phrase + plural, words.fold(phrase) if may_lose_accents else phrase}:
                    index[form].append(_Entry(language, kind, written))
    return dict(index)


def _scan(text: str) -> dict[str, list[Word]]:
    """Lists each language's words in a text, in their order."""
    index, found = _index(), defaultdict(list)
    for start in range(len(text)):
        for end in range(start + 1, min(start + _MAX_PHRASE_LENGTH, len(text)) + 1):
            entries = [entry for entry in index.get(text[start:end], ()) if _fits(entry, text, start, end)]
            for language in {entry.language for entry in entries}:
                kinds = frozenset(entry.kind for entry in entries if entry.language == language)
                found[language].append(Word(start, end, kinds))
    return found


def _fits(entry: _Entry, text: str, start: int, end: int) -> bool:
    starts_well = entry.written.startswith("*") or not _is_inside_a_word(text, start)
    return starts_well and (entry.written.endswith("*") or not _is_inside_a_word(text, end))


def _is_inside_a_word(text: str, at: int) -> bool:
    pair = text[at - 1 : at + 1] if at else ""
    are_letters = len(pair) == 2 and all(unicodedata.category(letter)[0] in "LM" for letter in pair)
    return are_letters and not any(map(words.is_unspaced, pair))


def _reading(language: str, text: str, found: list[Word]) -> Reading:
    """Drops the words within a phrase that is known to be harmless."""
    explained = frozenset(at for word in found for at in range(word.start, word.end) if text[at] != " ")
    harmless = [word for word in found if word.is_a("harmless")]
    kept = (word for word in found if not any(phrase.contains(word) for phrase in harmless))
    return Reading(language, text, tuple(kept), explained)
