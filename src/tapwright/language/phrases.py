"""Phrases with typed slots. A phrase matches a whole clause or nothing.

In a phrase, `[a|b]` is optional, `(a|b)` is a choice, and `{name:type}` is a slot.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from tapwright.language import words
from tapwright.language.clauses import QUOTED

_TOKEN = re.compile(r"\{(\w+):(\w+)\}|([\[\]()|])|([^\s\[\]()|]+)")
_SYNTAX = {"[": "(?:", "]": ")?", "(": "(?:", ")": ")", "|": "|"}


@dataclass(frozen=True, slots=True)
class SlotType:
    pattern: str
    value: Callable[[str], Any]


@dataclass(frozen=True)
class Phrase:
    text: str

    @staticmethod
    @cache
    def of(text: str) -> "Phrase":
        """Each phrase is compiled once."""
        return Phrase(text)

    def match(self, clause: str) -> dict[str, Any] | None:
        found = self._regex.fullmatch(clause + " ")
        if found is None:
            return None
        filled = ((group.split("__"), said) for group, said in found.groupdict().items() if said is not None)
        return {name: slot_types()[kind].value(said) for (name, kind, _), said in filled}

    @cached_property
    def _regex(self) -> re.Pattern[str]:
        parts = []
        for index, (name, kind, syntax, word) in enumerate(_TOKEN.findall(self.text)):
            if name:
                parts.append(rf"(?P<{name}__{kind}__{index}>{slot_types()[kind].pattern})\s+")
            else:
                parts.append(_SYNTAX[syntax] if syntax else rf"{re.escape(word)}\s+")
        return re.compile("".join(parts), re.IGNORECASE | re.DOTALL)


def unquoted(text: str) -> str:
    return text[1:-1] if re.fullmatch(QUOTED, text, re.DOTALL) else text


def any_of(phrases: Iterable[str]) -> str:
    return "(?:" + "|".join(map(re.escape, sorted(phrases, key=lambda phrase: (-len(phrase), phrase)))) + ")"


@cache
def slot_types() -> dict[str, SlotType]:
    # A name cannot hide a condition, as "rice if it is cheap" would, nor begin in the middle of "2 more" or "1 kg".
    hedge = any_of(words.phrases("negation") | words.phrases("condition"))
    describing = any_of(words.phrases("description"))
    fragment = any_of(words.phrases("unit") | {"of", "x", "to", "extra", "all", "every"})
    return {
        "text": SlotType(rf"{QUOTED}|\S.*?", unquoted),
        "greedy": SlotType(rf"{QUOTED}|\S.*", unquoted),
        "times": SlotType(r"twice|[x×] ?[0-9]{1,4}", lambda said: int(re.sub(r"\D", "", said) or 2)),
        "name": SlotType(rf"{QUOTED}|(?:do not disturb|do not track|(?!\b{hedge}\b).)+?", unquoted),
        "product": SlotType(rf"{QUOTED}|(?!{fragment}\s)(?:(?!\b(?:{hedge}|{describing})\b).)+?", unquoted),
        "count": SlotType(rf"x?[0-9]{{1,4}}x?|{any_of(words.phrases('cardinal'))}", _count),
        "nth": SlotType(rf"[1-9][0-9]?(?:st|nd|rd|th)|{any_of(words.phrases('ordinal'))}", words.ordinal),
        "place": SlotType(r"#?[1-9][0-9]?", lambda said: int(said.lstrip("#"))),
        "state": SlotType("on|off", lambda said: said.lower() == "on"),
    }


def _count(said: str) -> int | None:
    return words.cardinal(said.lower().strip("x") if any(map(str.isdigit, said)) else said)
