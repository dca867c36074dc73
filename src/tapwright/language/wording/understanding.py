"""How a routine's phrase understands one task: its values, what is left open, and how to put that to the user."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

from tapwright.language import Slot, SlotKind, Values, quote, words
from tapwright.language.clauses import bare
from tapwright.language.slot_types import takes_any_text
from tapwright.language.slots import Either
from tapwright.language.templates import SLOT
from tapwright.language.values.formats import in_plain_words
from tapwright.language.wording.matcher import Reading
from tapwright.language.wording.phrasing import Phrasing
from tapwright.language.wording.texts import UNCLEAR_END, Use


@dataclass(frozen=True)
class Understanding:
    task: str
    phrasing: Phrasing
    reading: Reading

    @property
    def slots(self) -> Mapping[str, Slot]:
        return self.phrasing.program.params if self.reading.is_exact else self.phrasing.slots

    @property
    def missing(self) -> list[str]:
        return [name for name in self.slots if name not in self.reading.values]

    @property
    def ends_in_a_message(self) -> bool:
        spans = self.reading.spans
        return bool(spans) and self.phrasing.uses.get(max(spans, key=spans.__getitem__)) is Use.MESSAGE

    @property
    def values(self) -> Values:
        """The values of the routine's own slots, with the likelier of each that has two readings."""
        return next((own._parts or {} for own in self.alternatives()), {})

    def alternatives(self) -> list["Understanding"]:
        """Lists each way to settle the values that have two readings, with the likeliest first."""
        values = self.reading.values
        ways = product(*(value if isinstance(value, Either) else [value] for value in values.values()))
        settled = (self._with(dict(zip(values, way, strict=True))) for way in ways)
        return [own for own in settled if own._parts is not None]

    def with_answer(self, name: str, said: str) -> "Understanding | None":
        """Fills in a missing value, or returns None if the answer is not one."""
        slot_type, said = self.phrasing.type_of(name), words.tidy(said)
        if not takes_any_text(self.slots[name]):
            said = re.sub(r"(?i)^(?:at|on|for|every) (?!day)|\.$", "", said)
        value = slot_type.read(said) if re.fullmatch(slot_type.pattern, said, re.IGNORECASE) else None
        answered = self._with({**self.reading.values, name: value})
        return answered if value is not None and answered.alternatives() else None

    def with_values(self, values: Values) -> "Understanding":
        return self._with({**self.reading.values, **values})

    def in_words(self) -> str:
        """Gives the routine's phrase with these values in it, as a wording that works. A missing one is in capitals."""
        values = next((own.reading.values for own in self.alternatives()), {})

        def worded(slot: re.Match[str]) -> str:
            name = slot[1]
            return _worded(self.slots[name], values[name]) if name in values else name.upper()

        phrase = bare(self.phrasing.text) if self.reading.is_exact else self.phrasing.whole_text
        return SLOT.sub(worded, re.sub(r"""["“'‘](\{\w+\})["”'’]""", r"\1", phrase))

    def as_phrase(self) -> str:
        """Gives the task with a slot in the place of each value."""
        phrase = self.task
        for name, (start, end) in sorted(self.reading.spans.items(), key=lambda pair: pair[1], reverse=True):
            phrase = phrase[:start] + self.phrasing.placeholder(name) + phrase[end:]
        return bare(phrase)

    @property
    def _parts(self) -> Values | None:
        return self.reading.values if self.reading.is_exact else self.phrasing.in_parts(self.reading.values)

    def _with(self, values: Mapping[str, Any]) -> "Understanding":
        return replace(self, reading=replace(self.reading, values=values))


def understand_exactly(task: str, phrasings: Iterable[Phrasing]) -> Understanding | None:
    found = (Understanding(task, own, reading) for own in phrasings if (reading := own.read_exactly(task)))
    return min(found, key=lambda own: own.reading.weight, default=None)


def understand(task: str, phrasings: Iterable[Phrasing]) -> Understanding | None:
    """Gives the best reading by any of a routine's phrases, however poor."""
    phrasings = list(phrasings)
    exact = understand_exactly(task, phrasings)
    if exact and not (exact.reading.doubts or exact.phrasing.has_loose_ends(exact.reading)):
        return exact
    if exact and exact.reading.is_likely and UNCLEAR_END in exact.reading.reasons:
        return exact  # a reading that cuts the text short would only hide the doubt
    found = [Understanding(task, own, reading) for own in phrasings if (reading := own.read(task))]
    if exact and exact.reading.doubts:
        # A doubt about a value stands, though another phrase may read that value with fewer.
        found = [exact, *(own for own in found if own.values != exact.values)]
    elif exact:
        found = [own for own in found if own.reading.is_sure] or [exact]
    return min(found, key=lambda own: (not own.reading.is_sure, own.reading.weight), default=None)


def _worded(slot: Slot, value: Any) -> str:
    if isinstance(value, tuple):
        return " and ".join(_worded(replace(slot, kind=SlotKind.CHOICE), own) for own in value) or "nothing"
    return quote(value) if takes_any_text(slot) else in_plain_words(slot.kind, value)
