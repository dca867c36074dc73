"""Reads the words, strings and targets of one line, from left to right."""

import json
import re
from dataclasses import replace
from enum import StrEnum
from typing import Literal, NamedTuple, TypeVar

from tapwright.language.targets import Fit, Number, Point, Role, Selector, Target, quote

_Choice = TypeVar("_Choice", bound=StrEnum)

MAX_LINE_LENGTH = 100_000
"""Reading a line takes about 150 times its length in memory."""

# Word processors curl quotes, and Windows shells pass single quotes more readily than double ones.
_TOKEN = re.compile(
    r"""\s*(?:
        "(?P<string>(?:[^"\\]|\\.)*)" | [“„](?P<curled>(?:[^”“\\]|\\.)*)[”“] | ['‘](?P<single>.*?)['’](?=\s|$)
        | \[(?P<number>[0-9]{1,9})\] | (?P<comment>\#[^\n]*) | (?P<word>,|[<>!]?=|[<>]|[^\s",<>=!]+|!)
    )""",
    re.VERBOSE | re.DOTALL,
)


BARE_VALUE = r"-?[0-9]{1,9}(?:\.[0-9]+)?%?"
"""A value that needs no quotes."""


class BadLine(ValueError):
    """Says what is wrong with a line. The parser adds where the line is, and an example."""


class _Token(NamedTuple):
    kind: Literal["word", "number", "string"]
    text: str


class Tokens:
    """The unread rest of a line. Each method takes something from its front, or raises `BadLine`."""

    def __init__(self, line: str) -> None:
        if len(line) > MAX_LINE_LENGTH:
            raise BadLine(f"it is longer than the limit of {MAX_LINE_LENGTH:,} characters, so split it up")
        self._tokens = _split(line.strip())

    def is_at(self, kind: str) -> bool:
        return bool(self._tokens) and self._tokens[0].kind == kind

    def take(self, *words: str) -> str | None:
        """Takes the next word only if it is one of these, in any letter case."""
        if self.is_at("word") and self._tokens[0].text.lower() in words:
            return self._tokens.pop(0).text.lower()
        return None

    def require(self, *words: str) -> str:
        if word := self.take(*words):
            return word
        raise self._expected(" or ".join(map(quote, words)))

    def take_choice(self, choices: type[_Choice]) -> _Choice | None:
        word = self.take(*choices)
        return choices(word) if word else None

    def string(self) -> str:
        return self._next("string", "text in double quotes")

    def name(self) -> str:
        """Takes a string that is not blank."""
        name = self.string()
        if not name.strip():
            raise BadLine("a name is empty")
        return name

    def value(self) -> str:
        """Takes a string that is not blank, or a number."""
        return self.take_matching(BARE_VALUE) or self.name()

    def take_matching(self, pattern: str) -> str | None:
        is_there = bool(self._tokens) and re.fullmatch(pattern, self._tokens[0].text)
        return self._tokens.pop(0).text if is_there else None

    def has_word(self, *words: str) -> bool:
        """True if one of these words comes anywhere in the rest of the line."""
        return any(token.kind == "word" and token.text in words for token in self._tokens)

    def variable(self) -> str:
        """Takes the name of a value, with or without its braces."""
        name = self._next("word", "a plain name, such as total").removeprefix("{").removesuffix("}")
        if not re.fullmatch(r"[^\W\d]\w*", name):
            raise BadLine(f"{quote(name)} is not a plain name, such as total")
        return name

    def integer(self) -> int:
        return int(self._next("number", "a whole number"))

    def target(self) -> Target:
        if not self.take("at"):
            return self.element()
        x = self.integer()
        self.require(",")
        return Point(x, self.integer())

    def element(self) -> Selector | Number:
        return Number(self.integer()) if self.is_at("number") else self.selector()

    def selector(self) -> Selector:
        if self.take("row"):
            return Selector("", nth=self._place(), fit=Fit.ANY_ROW)
        if self.take("node"):
            return Selector("", fit=Fit.NODE, id=self.name())
        role = self.take_choice(Role)
        if self.take("id"):
            selector = Selector("", role=role, id=self.name())
        else:
            fit = Fit.ANY_NUMBER if self.take("like") else Fit.WORDS
            selector = Selector(self.string() if role else self.name(), role=role, fit=fit)
        within: list[str] = []
        while self.take("and" if within else "in"):
            within.append(self.name())
        is_exact = self.take("exactly")
        nth = self._place() if self.take("nth") else None
        fit = Fit.EXACT if is_exact or self.take("exactly") else selector.fit
        return replace(selector, within=tuple(within), nth=nth, fit=fit)

    def finish(self) -> None:
        if self._tokens:
            raise BadLine(f"{quote(self._tokens[0].text)} is left over at the end")

    def _place(self) -> int:
        if (place := self.integer()) == 0:
            raise BadLine("a place counts from 1")
        return place

    def _next(self, kind: str, wanted: str) -> str:
        if not self.is_at(kind):
            raise self._expected(wanted)
        return self._tokens.pop(0).text

    def _expected(self, wanted: str) -> BadLine:
        found = quote(self._tokens[0].text) if self._tokens else "the end"
        return BadLine(f"expected {wanted}, found {found}")


def _split(line: str) -> list[_Token]:
    tokens = []
    position = 0
    while position < len(line):
        found = _TOKEN.match(line, position)
        if found is None or found.lastgroup is None:
            raise BadLine("a quote is never closed")
        if found.lastgroup != "comment":
            tokens.append(_token(found.lastgroup, found[found.lastgroup]))
        position = found.end()
    return tokens


def _token(group: str, text: str) -> _Token:
    if group in ("word", "number"):
        return _Token("number" if re.fullmatch("[0-9]{1,9}", text) else "word", text)
    if group == "single":
        return _Token("string", text)
    try:
        return _Token("string", json.loads(f'"{text}"', strict=False))
    except ValueError:
        raise BadLine(r"strings take JSON escapes, so write a backslash as \\ and a quote as \"") from None
