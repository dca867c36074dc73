"""A sentence as tokens, with its courtesies marked. A routine's phrase is read in the same way."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

from tapwright.language import words
from tapwright.language.clauses import QUOTED

Form = tuple[str, ...]
"""The roots of the words of one phrase."""

_TOKEN = re.compile(
    rf"""(?P<quoted>{QUOTED} | \{{secret:\w+\}})
    | \{{(?P<slot>\w+)\}}
    | (?P<word>to[ -]do(?=s?\ (?:list|item)|s\b) | \d+(?=-[a-z])
        | \w+(?:(?:[-./:@+]+|['’](?!s\b)|,(?=\d))\w+)*(?:['’]s\b)?
        | [^\w\s,.;:?!"“”–—-] | (?<!\w)-(?=\d))
    | (?<!\d)- | [^\w\s-]""",
    re.IGNORECASE | re.VERBOSE,
)
_JOINTS = ("and", "then", "so")


@dataclass(frozen=True, slots=True)
class Token:
    text: str
    """Folded, and without hyphens. It is empty for a quotation and for a slot."""
    start: int
    end: int
    slot: str = ""
    is_mark: bool = False

    @property
    def root(self) -> str:
        return words.root(self.text)

    def is_a(self, *kinds: str) -> bool:
        return self.text in _of_any(kinds)

    @property
    def is_small(self) -> bool:
        return self.is_a("determiner", "small_word", "preposition")


@dataclass(frozen=True)
class Sentence:
    text: str
    tokens: tuple[Token, ...]

    @cached_property
    def roots(self) -> Form:
        return tuple(token.root for token in self.tokens)

    @cached_property
    def courtesies(self) -> frozenset[int]:
        """The places of the words that only open or close a part of the sentence, as "can you" and "thanks" do."""
        found: set[int] = set()
        for place in range(len(self.tokens)):
            if place == 0 or place - 1 in found or self._is_a_break(place - 1):
                found.update(range(place, place + self.length_at(place, "opening")))
        closing: set[int] = set()
        for end in range(len(self.tokens), 0, -1):
            if end == len(self.tokens) or self.tokens[end].is_mark or end in closing:
                closing.update(range(end - self.length_before(end, "closing"), end))
        return frozenset(found | closing)

    @cached_property
    def heads(self) -> tuple[int, ...]:
        """The places of the words that begin each part, where its verb would be."""
        heads, is_open = [], True
        for place, token in enumerate(self.tokens):
            if self._is_a_break(place) or (token.text == "please" and place in self.courtesies):
                is_open = True
            elif is_open and place not in self.courtesies:
                heads.append(place)
                is_open = False
        return tuple(heads)

    @cached_property
    def wish(self) -> range:
        """The places of an opening such as "I need"."""
        head = next(iter(self.heads), 0)
        length = self.length_at(head, "wish")
        return range(head, head + (0 if self.length_at(head, "verb") > length else length))  # "get rid of" is none

    @property
    def is_only_a_courtesy(self) -> bool:
        return all(token.is_mark or place in self.courtesies for place, token in enumerate(self.tokens))

    @property
    def is_a_question(self) -> bool:
        if not self.heads:
            return False
        first, *rest = (token.text for token in self.tokens[self.heads[0] :][:2])
        is_an_order = first in ("do", "have") and not {"i", "we", "you", "they"}.intersection(rest)
        return first in words.phrases("question_word") and not is_an_order

    def length_at(self, start: int, kind: str) -> int:
        """Counts the words of the longest phrase of a kind that starts here."""
        texts = tuple(token.text for token in self.tokens[start : start + 8])
        return max((length for length in range(len(texts) + 1) if texts[:length] in _spelled(kind)), default=0)

    def length_before(self, end: int, kind: str) -> int:
        texts = tuple(token.text for token in self.tokens[max(end - 8, 0) : end])
        return max((length for length in range(1, len(texts) + 1) if texts[-length:] in _spelled(kind)), default=0)

    def said(self, start: int, end: int) -> str:
        return self.text[self.tokens[start].start : self.tokens[end - 1].end]

    def _is_a_break(self, place: int) -> bool:
        return self.tokens[place].is_mark or self.tokens[place].text in _JOINTS


@lru_cache(maxsize=512)
def sentence_of(text: str) -> Sentence:
    return Sentence(text, tuple(token for found in _TOKEN.finditer(text) for token in _tokens_in(found)))


def forms_of(phrases: Iterable[str]) -> frozenset[Form]:
    return frozenset(tuple(map(words.root, phrase.split())) for phrase in phrases)


@cache
def _of_any(kinds: tuple[str, ...]) -> frozenset[str]:
    return frozenset().union(*map(words.phrases, kinds))


@cache
def _spelled(kind: str) -> frozenset[tuple[str, ...]]:
    return frozenset(tuple(phrase.split()) for phrase in words.phrases(kind))


def _tokens_in(found: re.Match[str]) -> Iterator[Token]:
    start, end = found.span()
    if quoted_slot := re.fullmatch(r".\{(\w+)\}.", found["quoted"] or ""):
        yield Token("", start, end, slot=quoted_slot[1])
    elif not found["word"]:
        is_mark = not (found["quoted"] or found["slot"])
        yield Token(found[0] if is_mark else "", start, end, found["slot"] or "", is_mark)
    else:
        text = re.sub(r"(?<=\w)[ -]", "", words.fold(found[0])).replace("&", "and")
        ending = next((name for name, group in words.named_groups("contraction").items() if text in group), "")
        if ending:
            yield Token(re.sub(r"n'?t$|'\w+$|[sm]$", "", text), start, end)
            yield Token(ending, start, end)
        elif text.endswith("'s"):
            yield Token(text[:-2], start, end - 2)
            yield Token("'s", end - 2, end)
        else:
            yield Token(text, start, end)
