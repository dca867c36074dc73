"""Matches a clause against a phrase with typed slots. A phrase matches the whole clause or nothing.

In a phrase, `[a|b]` is optional, `(a|b)` is a choice, and a backslash makes such a mark plain.
`{name:type}` is a slot, and `{name}` is one whose type has the same name.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

from tapwright.language.clauses import QUOTED

_TOKEN = re.compile(
    r"""(?P<quoted>["'“‘](?=\{[\w:]+\}["'”’]))?\{(?P<slot>\w+)(?::(?P<type>\w+))?\}(?(quoted).)
    | (?P<gap>[\s,]+(?:and\s+(?:then\s+)?|then\s+)?)
    | (?P<mark>[\[\]()|])
    | \\?(?P<literal>\w+|.)""",
    re.VERBOSE,
)
_MARKS = {"[": "(?:", "]": ")?", "(": "(?:", ")": ")", "|": "|"}
_QUOTES = "\"'“”‘’"
# Where an optional part is left out, the gap before it serves for the one after it too.
_SPACE = r"(?:[\s,]++|(?<=[\s,])|^|$)"
# A comma, an "and" and a "then" all join clauses alike.
_JOINT = r"(?:\s*[,;]\s*|\s+(?=and\s|then\s))(?:and\s+)?(?:then\s+)?"


@dataclass(frozen=True, slots=True)
class SlotType:
    pattern: str
    read: Callable[[str], Any]
    """Gives the value of the words that fit the pattern, or None to refuse them."""
    may_run_on: bool = False
    """Whether the next slot may follow with no space, as in "6:15am"."""


@dataclass(frozen=True)
class Phrase:
    text: str
    types: Mapping[str, SlotType]

    def match(self, clause: str) -> dict[str, Any] | None:
        """Returns the value of each slot that the clause fills, or None unless every word is accounted for."""
        found = self._regex.fullmatch(clause)
        if found is None:
            return None
        values: dict[str, Any] = {}
        for group, said in found.groupdict().items():
            if said is not None:
                token = self._tokens[int(group.removeprefix("_"))]
                value = self._type_of(token).read(said)
                if str(values.setdefault(token["slot"], value)).casefold() != str(value).casefold():
                    return None  # a slot that stands twice was given two values
        return None if None in values.values() else values

    @cached_property
    def _tokens(self) -> list[re.Match[str]]:
        return list(_TOKEN.finditer(self.text))

    @cached_property
    def _regex(self) -> re.Pattern[str]:
        parts = [self._pattern(place, token) for place, token in enumerate(self._tokens)]
        slots = [place for place, token in enumerate(self._tokens) if token["slot"]]
        for one, following in pairwise(slots):
            if parts[one + 1 : following] == [_SPACE] and self._type_of(self._tokens[one]).may_run_on:
                parts[one + 1] = r"\s*"
        return re.compile("".join(parts), re.IGNORECASE | re.DOTALL)

    def _pattern(self, place: int, token: re.Match[str]) -> str:
        if token["slot"]:
            return rf"(?P<_{place}>{self._type_of(token).pattern})(?<!\s)"
        if token["gap"]:
            return _SPACE if token["gap"] == " " else _JOINT
        if token["mark"]:
            return _MARKS[token["mark"]]
        return f"[{_QUOTES}]" if token["literal"] in _QUOTES else re.escape(token["literal"])

    def _type_of(self, slot: re.Match[str]) -> SlotType:
        return self.types[slot["type"] or slot["slot"]]


def escaped(text: str) -> str:
    """Makes a phrase of a person's words and `{name}` slots, in which no other mark is special."""
    return re.sub(r"[\[\]()|\\]|\{(?=\w+:)", r"\\\g<0>", text)


def unquoted(text: str) -> str:
    return text[1:-1] if re.fullmatch(QUOTED, text, re.DOTALL) else text


def any_of(phrases: Iterable[str]) -> str:
    """Makes a pattern that matches the longest of some texts."""
    longest_first = sorted(phrases, key=lambda phrase: (-len(phrase), phrase))
    return f"(?:{'|'.join(map(re.escape, longest_first))})"
