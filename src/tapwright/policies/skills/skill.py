"""A skill: the phrases that it answers to, and the function that carries them out."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from tapwright.language.phrases import Phrase, SlotType, unquoted
from tapwright.language.slot_types import skill_types
from tapwright.language.wording import Blank, Pattern, Use, read, sentence_of
from tapwright.policies.results.rows import Row
from tapwright.runtime import Runner, Verdict

MAX_QUANTITY = 99

_ROW = "(result|option|item|one|product|match|hit|entry|video|listing)"
NTH_ROW = f"[the] ({{nth:nth}} [[search] {_ROW}]|{_ROW} [number] {{nth:place}}) [(in|from|on) the (list|results)]"
"""The part of a phrase that says "the second result"."""


@dataclass(slots=True)
class Topic:
    """What earlier clauses spoke of, for a later one that says "it" or "the first result"."""

    query: str | None = None
    row: Row | None = None


@dataclass(frozen=True)
class Skill:
    example: str
    phrases: tuple[str, ...]
    perform: Callable[..., Verdict]
    """Takes a `Runner`, and each slot of the phrase by its name. It gives up by raising `StepError`."""
    uses_topic: bool = False
    """True if `perform` takes the `topic` too."""
    opens_app: bool = False
    """True if the skill's slot `name` may be an app, which the run may then use."""
    is_loose: bool = False
    """True for words that often mean more, as in "find the cheapest flight". A model reads those first."""
    gives_answer: bool = False
    is_offered: bool = False
    """True if a model's checklist may hand the skill an item. For a single step, the model does as well itself."""
    only_edits: bool = False
    """True for a skill that sets the control in its slot `name`, and saves nothing."""

    @property
    def is_a_question(self) -> bool:
        return self.is_loose and self.gives_answer

    def match(self, clause: str) -> dict[str, Any] | None:
        readings = (phrase.match(clause) for phrase in self._compiled)
        return next((slots for slots in readings if slots is not None and slots.get("count", 0) <= MAX_QUANTITY), None)

    def match_loosely(self, clause: str) -> dict[str, Any] | None:
        """Reads a clause that is worded otherwise than its phrases, if that can be done for sure."""
        readings = (read(clause, pattern, blanks) for pattern, blanks in self._patterns)
        sure = [own for own in readings if own and own.is_sure and own.values.get("count", 0) <= MAX_QUANTITY]
        return dict(min(sure, key=lambda reading: reading.weight).values) if sure else None

    def carry_out(self, run: Runner, topic: Topic, slots: Mapping[str, Any]) -> Verdict:
        return self.perform(run, topic=topic, **slots) if self.uses_topic else self.perform(run, **slots)

    @cached_property
    def _compiled(self) -> list[Phrase]:
        return [Phrase(phrase, skill_types()) for phrase in self.phrases]

    @cached_property
    def _patterns(self) -> list[tuple[Pattern, dict[str, Blank]]]:
        return [
            (Pattern(sentence_of(text)), {name: _blank(name, own) for name, own in types.items()})
            for phrase in self._compiled
            for text, types in phrase.plain_forms()
        ]


def _blank(name: str, slot_type: SlotType) -> Blank:
    if slot_type.read is not unquoted:
        return Blank(name, slot_type)

    def read_text(said: str) -> str | None:
        return unquoted(said) if re.fullmatch(slot_type.pattern, said, re.IGNORECASE) else None

    return Blank(name, SlotType(slot_type.pattern, read_text), Use.NAME)
