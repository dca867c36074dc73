"""Splits a task into clauses. A comma or an "and" ends a clause only where a command or a negation follows it."""

import re
from dataclasses import dataclass

from tapwright.language import words

QUOTED = r"""(?:"[^"]*"|“[^”]*”|(?<!\w)'.*?'(?!\w)|‘.*?’(?!\w))"""

_BREAK = re.compile(
    rf"""{QUOTED} | (?P<hard> (?:[,;.]\s* | \s+) (?:and\s+)? (?:then|after\ that|afterwards)\b,?\s+ | \s*\n\s* )
    | (?P<soft> \s*[,;]\s* (?:(?:and|but)\s+)? | [.!?]\s+ | \s+(?:and|but|or|&|-|–|—)\s+
        | \s+(?=(?:do\ not|don['’]?t)\ (?!disturb|track))
        | \s+(?=(?:add|put)\ .*\b(?:cart|basket|result|option)\b) )""",
    re.IGNORECASE | re.VERBOSE,
)
_COURTESY = re.compile(
    r"^(?:(?:please|kindly|now|first|next|finally|also|just|then|and|(?:can|could|would|will) you|i want (?:you )?to"
    r"|i'd like (?:you )?to)\b[\s,]+)+",
    re.IGNORECASE,
)
_CLOSING = re.compile(r"(?:[\s,.!?]+(?:please|for me|thanks|thank you))*[\s.!?,;]*$", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Clause:
    text: str
    start: int
    end: int
    """Its place in the task, so that a routine can match several clauses as they were written."""
    follows_then: bool = False


def clauses(task: str) -> list[Clause]:
    found = []
    start, follows_then = 0, False
    for gap in _BREAK.finditer(task):
        if gap["hard"] or (gap["soft"] and _opens_clause(task[gap.end() :])):
            found.append(Clause(bare(task[start : gap.start()]), start, gap.start(), follows_then))
            start, follows_then = gap.end(), bool(gap["hard"])
    found.append(Clause(bare(task[start:]), start, len(task), follows_then))
    return [clause for clause in found if clause.text.lower() not in ("", "please")]


def bare(text: str) -> str:
    """Returns a clause without its courtesies and its full stop."""
    return _CLOSING.sub("", without_opening(text))


def without_opening(text: str) -> str:
    """Returns a clause without the courtesies before it. Those after it may be part of a message."""
    text = " ".join(text.split()) if not re.search(QUOTED, text) else text.strip()
    return _COURTESY.sub("", text)


def is_one_quotation(text: str) -> bool:
    return bool(re.fullmatch(QUOTED, text, re.DOTALL)) and len(re.findall(QUOTED, text, re.DOTALL)) == 1


def _opens_clause(rest: str) -> bool:
    """True if the text starts a new clause.

    A lone verb, as in "plug and play", does so only if it can stand alone, as "pay" can.
    """
    rest = _COURTESY.sub("", rest[:200])
    has_object = re.match(r"[\w'’]+\s+(?!then\b|and\b)\S", rest)
    is_command = words.starts_with(rest, "lone_command") or (bool(has_object) and words.starts_with(rest, "command"))
    return is_command or words.starts_with(rest, "negation")
