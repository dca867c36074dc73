"""Asks a model, once, for other ways to word a routine's task."""

import re

from tapwright.knowledge.routines import Routine
from tapwright.language.wording import Pattern, may_mean, sentence_of
from tapwright.models import Prompt

_COUNT = 8
_INSTRUCTIONS = (
    f"A person has taught their phone a task. Write {_COUNT} other ways in which people would ask for exactly that "
    "task, one a line, with nothing else. Vary the verb, the nouns and the order, as ordinary people do. "
    "Keep every name in braces as it is, and add no condition, detail or value."
)


def prompt_for(routine: Routine) -> Prompt:
    example = f"\nFor example: {routine.examples[-1]}" if routine.slots and routine.examples else ""
    return Prompt(_INSTRUCTIONS, f"App: {routine.app}\nTask: {routine.phrases[0]}{example}", max_tokens=300)


def phrases_in(reply: str, routine: Routine) -> list[str]:
    """Reads a reply's lines, and drops those that plainly ask for something else than the routine's first phrase."""
    lines = (re.sub(r"^\W*\d+[.)]\s*|^\s*[-*•]\s*", "", line).strip(' "`') for line in reply.splitlines())
    taught = Pattern(sentence_of(routine.phrases[0]))
    return [line for line in lines if line and not line.endswith(":") and may_mean(sentence_of(line), taught)][:_COUNT]
