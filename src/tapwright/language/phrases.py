"""Matches a clause against a phrase with typed slots. A phrase matches the whole clause or nothing.

In a phrase, `[a|b]` is optional, `(a|b)` is a choice, and a backslash makes such a mark plain.
`{name:type}` is a slot, and `{name}` is one whose type has the same name.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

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
    """True if the next slot may follow with no space, as in "6:15am"."""


class Found(NamedTuple):
    value: Any
    span: tuple[int, int]


@dataclass(frozen=True)
class Phrase:
    text: str
    types: Mapping[str, SlotType]

    def match(self, clause: str) -> dict[str, Any] | None:
        """Returns the value of each slot that the clause fills, or None unless every word is accounted for."""
        found = self.find(clause)
        return None if found is None else {name: own.value for name, own in found.items()}

    def find(self, clause: str) -> dict[str, Found] | None:
        """Does the same, and says where each value stands."""
        matched = self._regex.fullmatch(clause)
        if matched is None:
            return None
        found: dict[str, Found] = {}
        for group, said in matched.groupdict().items():
            if said is not None:
                token = self._tokens[int(group.removeprefix("_"))]
                value = self._type_of(token).read(said)
                first = found.setdefault(token["slot"], Found(value, matched.span(group)))
                if value is None or str(first.value).casefold() != str(value).casefold():  # it may stand twice
                    return None
        return found

    def plain_forms(self) -> list[tuple[str, dict[str, SlotType]]]:
        """Writes it out without its marks, once for each set of slots it can have, with the first of each choice."""
        forms: dict[tuple[str, ...], list[re.Match[str]]] = {}
        for tokens in _written_out(iter(self._tokens)):
            forms.setdefault(tuple(token[0] for token in tokens if token["slot"]), tokens)
        return [
            (
                " ".join("".join(f"{{{t['slot']}}}" if t["slot"] else t[0] for t in tokens).split()),
                {token["slot"]: self._type_of(token) for token in tokens if token["slot"]},
            )
            for tokens in forms.values()
        ]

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


def _written_out(tokens: Iterator[re.Match[str]]) -> list[list[re.Match[str]]]:
    """Lists each way through the tokens, up to the mark that closes their group. The shortest comes first."""
    ways: list[list[re.Match[str]]] = []
    current: list[list[re.Match[str]]] = [[]]
    for token in tokens:
        if token["mark"] in ("]", ")"):
            break
        if token["mark"] == "|":
            ways, current = ways + current, [[]]
            continue
        inner = _written_out(tokens) if token["mark"] else [[token]]
        by_slots = {tuple(own[0] for own in way if own["slot"]): way for way in reversed(inner)}
        inner = list(({**by_slots, (): []} if token["mark"] == "[" else by_slots).values())
        current = [way + rest for way in current for rest in inner]
    return ways + current


def escaped(text: str) -> str:
    """Makes a phrase of a person's words and `{name}` slots, in which no other mark is special."""
    return re.sub(r"[\[\]()|\\]|\{(?=\w+:)", r"\\\g<0>", text)


def unquoted(text: str) -> str:
    return text[1:-1] if re.fullmatch(QUOTED, text, re.DOTALL) else text


def any_of(phrases: Iterable[str]) -> str:
    """Makes a pattern that matches the longest of some texts."""
    longest_first = sorted(phrases, key=lambda phrase: (-len(phrase), phrase))
    return f"(?:{'|'.join(map(re.escape, longest_first))})"
