"""The replies that make sense on one screen, in each of the notations that local runtimes enforce."""

import json
import re
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, slots=True)
class Quoted:
    """Any short text in quotes. It is bounded, because a small model left free will repeat itself to the limit."""

    longest: int = 80


Form = tuple[str | tuple[str, ...] | Quoted, ...]
"""One kind of line, as fixed words, choices and texts."""

LINES_SCHEMA = {
    "type": "object",
    "properties": {"lines": {"type": "array", "items": {"type": "string"}}},
    "required": ["lines"],
    "additionalProperties": False,
}
"""For hosted models. They compile and cache each schema, so it is the same on every screen."""
LINES_NOTE = '\nWrap your lines in JSON, as {"lines": ["first line", "second line"]}.'


@dataclass(frozen=True, slots=True)
class Grammar:
    lines: tuple[Form, ...]
    endings: tuple[Form, ...] = ()
    """Lines that can only come last."""
    max_lines: int = 8

    def gbnf(self) -> str:
        def part(piece: str | tuple[str, ...] | Quoted) -> str:
            if isinstance(piece, Quoted):
                return rf'"\"" [^"\\\x00-\x20] [^"\\\x00-\x1f]{{0,{piece.longest - 1}}} "\""'
            choices = (piece,) if isinstance(piece, str) else piece
            return "(" + " | ".join(json.dumps(choice, ensure_ascii=False) for choice in choices) + ")"

        line, last = (" | ".join(" ".join(map(part, form)) for form in forms) for forms in self._usable())
        return f'root ::= (line "\\n"){{0,{self.max_lines - 1}}} last\nline ::= {line}\nlast ::= {last}\n'

    def regex(self) -> str:
        line, last = (_alternatives(forms, '"', "(?:") for forms in self._usable())
        return rf"(?:{line}\n){{0,{self.max_lines - 1}}}{last}"

    def schema(self) -> dict[str, Any]:
        """A pattern applies to a string as JSON spells it, so these lines use single quotes."""
        line = {"type": "string", "pattern": "^" + _alternatives(self._usable()[1], "'", "(") + "$"}
        lines = {"type": "array", "items": line, "minItems": 1, "maxItems": self.max_lines}
        return {**LINES_SCHEMA, "properties": {"lines": lines}}

    def _usable(self) -> tuple[list[Form], list[Form]]:
        """The lines, and all that may come last. A form with an empty choice would be refused by the server."""
        lines = [form for form in self.lines if () not in form]
        return lines, lines + [form for form in self.endings if () not in form]


def _alternatives(forms: list[Form], quote: str, group: str) -> str:
    def part(piece: str | tuple[str, ...] | Quoted) -> str:
        if isinstance(piece, Quoted):
            other_quote = "" if quote == '"' else quote
            barred = rf'"{other_quote}\\\x00-\x1f'
            return rf"{quote}[^{barred} ][^{barred}]{{0,{piece.longest - 1}}}{quote}"
        choices = (piece,) if isinstance(piece, str) else piece
        escaped = (re.sub(r"[][(){}.*+?|]", r"\\\g<0>", choice.replace('"', quote)) for choice in choices)
        return group + "|".join(re.sub(r"[$^]", lambda sign: rf"[\x{ord(sign[0]):x}]", one) for one in escaped) + ")"

    return group + "|".join("".join(map(part, form)) for form in forms) + ")"
