"""Reads whether a task's own verb pays, sends or deletes."""

import re

from tapwright.language import Danger, words
from tapwright.runtime.guard import grammar
from tapwright.runtime.guard.labels import danger_of_verb
from tapwright.runtime.guard.lexicon import Reading, Word, readings

_VALUE = re.compile(r'\{[^{}]*\}|"[^"]*"|“[^”]*”')
_CERTAIN_IN_A_TASK = {"outreach_verb": Danger.SEND, "ambiguous_send": Danger.SEND, "ambiguous_pay": Danger.PAY}
"""A task begins with its verb, so these are not nouns there."""


def danger_of_task(sentence: str) -> Danger | None:
    """Returns the effect of one clause of a task. A guarded word among its values does not count."""
    text = _VALUE.sub("…", sentence)
    for clause in (text, text.partition(", ")[2]):  # "in Notes, delete …"
        commands = [(reading, verb) for reading in readings(clause) if (verb := _verb_of_task(reading))]
        if commands:
            return _danger_of_command(*commands[0])
    return None


def _verb_of_task(reading: Reading) -> Word | None:
    verb = grammar.verb_of(reading)
    if verb is None or grammar.opens(reading, verb) or not reading.text[verb.start].isascii():
        return verb
    is_last = reading.verb_position in ("last", "either") and reading.is_gap(verb.end)
    return verb if is_last else None


def _danger_of_command(reading: Reading, verb: Word) -> Danger | None:
    if verb.is_a("suspending_verb"):
        return None
    implied = (danger for kind, danger in _CERTAIN_IN_A_TASK.items() if verb.is_a(kind))
    danger = danger_of_verb(reading, verb) or next(implied, None)
    sends_a_sum = danger is Danger.SEND and words.PRICE.match(reading.text[verb.end :].strip())
    return Danger.PAY if sends_a_sum else danger
