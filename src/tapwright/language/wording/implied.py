"""Finds the plain command in a phrase that gives a reason first, as "we no longer sell {name}, delete it" does."""

import re

from tapwright.language.templates import SLOT, names_in
from tapwright.language.wording.sentence import sentence_of

_PRONOUN = re.compile(r"\b(?:(?P<owner>its|their|his)|it|them|him)\b", re.IGNORECASE)


def command_in(phrase: str) -> str | None:
    """Gives "delete {name}". The reason must hold the phrase's only slot, and be no command itself."""
    reason, _, command = phrase.partition(", ")
    slots = list(names_in(reason))
    if len(slots) != 1 or SLOT.search(command) or len(_PRONOUN.findall(command)) != 1:
        return None
    if _opens_with_a_verb(reason) or not _opens_with_a_verb(command):
        return None
    return _PRONOUN.sub(lambda found: f"{{{slots[0]}}}'s" if found["owner"] else f"{{{slots[0]}}}", command)


def _opens_with_a_verb(clause: str) -> bool:
    sentence = sentence_of(clause)
    return any(sentence.tokens[head].is_a("command", "verb", "state") for head in sentence.heads[:1])
