"""One phrase of a routine. It reads a task word for word if it can, and tolerantly otherwise."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count, pairwise
from typing import Any

from tapwright.language import Program, Slot, SlotKind, Values, quote, words
from tapwright.language.clauses import QUOTED, bare, is_one_quotation, without_opening
from tapwright.language.phrases import Phrase, SlotType, escaped
from tapwright.language.slot_types import takes_any_text, type_of
from tapwright.language.slots import Either
from tapwright.language.templates import SLOT
from tapwright.language.values.spoken_times import TIME, read_time
from tapwright.language.wording.alignment import Blank
from tapwright.language.wording.compounds import Compound, compounds_in
from tapwright.language.wording.matcher import Reading, read
from tapwright.language.wording.pattern import Pattern
from tapwright.language.wording.sentence import Sentence, sentence_of
from tapwright.language.wording.shortlist import has_words_of
from tapwright.language.wording.texts import (
    UNCLEAR_END,
    Use,
    about_a_named_kind,
    about_a_stand_in,
    about_several,
    doubts_about_text,
)
from tapwright.language.wording.uses import example_of, use_of, words_for_values
from tapwright.language.wording.weights import SLIGHT, Doubt, objection

_ASKS_A_FAVOUR = re.compile(r"(?:\w+,? ){0,2}(?:can|could|would|will) (?:you|u|we|i)\b", re.IGNORECASE)
_MAY_BE_SAID = re.compile(r" (?:thanks|thank you)\b[\s.!]*", re.IGNORECASE)


@dataclass(frozen=True)
class Phrasing:
    text: str
    program: Program
    example: str = ""
    """A task that the routine was shown."""
    is_implied: bool = False
    """True for a part of a phrase, which the user has yet to confirm."""

    def read_exactly(self, task: str) -> Reading | None:
        """Reads a task that is in the phrase's very words. Its values are for the routine's own slots."""
        if self.is_implied or not has_words_of(self.text, task):  # which spares the compiling of its regex
            return None
        clause, doubts = self._clause_of(task)
        found = self._exact.find(clause)
        if found is None:
            return None
        offset = max(task.find(clause), 0)
        for name, (value, (start, end)) in found.items():
            if value and (use := self.uses.get(name)):  # a list may be "nothing"
                said, example = clause[start:end], example_of(name, self.program.params[name], self.program)
                doubts += doubts_about_text(said, use, example, end == len(clause))
                doubts += self._about_several(name, said)
                if use is not Use.MESSAGE and said != example:
                    doubts += about_a_stand_in(said, self._pattern.may_have)
                    doubts += about_a_named_kind(said, example)
        doubts += self._about_another_split(clause, {name: own.span for name, own in found.items()})
        values = {name: own.value for name, own in found.items()}
        spans = {name: (own.span[0] + offset, own.span[1] + offset) for name, own in found.items()}
        return Reading(values, tuple(doubts), spans, is_exact=True)

    def has_loose_ends(self, exact: Reading) -> bool:
        """True if a value may have taken in a word of the request, as in "call up Ann" and "call Ann right now"."""
        new = {name: text for name, text in exact.values.items() if text != self.program.params[name].example}
        texts = ((text, self.uses[name]) for name, text in new.items() if isinstance(text, str) and name in self.uses)
        return any(_is_loose(sentence_of(text), use, self._pattern.may_have) for text, use in texts if " " in text)

    def read(self, task: str) -> Reading | None:
        """Reads a task however it is worded. Its values are for `slots`, in which a compound is one."""
        reading = read(task, self._pattern, self._blanks)
        if reading is None:
            return None
        values, doubts = dict(reading.values), list(reading.doubts)
        if self.is_implied:
            doubts.append(Doubt("it is only a part of what the routine was taught", SLIGHT))
        for name, value in reading.values.items():
            doubts += self._about_several(name, task[slice(*reading.spans.get(name, (0, 0)))])
            if self.uses.get(name) is Use.MESSAGE and isinstance(value, str) and reading.spans[name][1] == len(task):
                values[name] = _without_the_requests_mark(value, task)
            elif compound := self._compounds.get(name):
                fitting = [own for own in (value if isinstance(value, Either) else [value]) if compound.split(own)]
                if not fitting:
                    said = task[slice(*reading.spans[name])]
                    doubts.append(objection(f"its lesson did not show how to enter {quote(said)}"))
        return replace(reading, values=values, doubts=tuple(doubts))

    def _about_another_split(self, clause: str, spans: Mapping[str, tuple[int, int]]) -> list[Doubt]:
        """Doubts "rename Write to Ann to Call Ann", whose second text has the word that ends its first."""
        for (first, (_, end)), (second, (start, stop)) in pairwise(sorted(spans.items(), key=lambda pair: pair[1])):
            joint, said = clause[end:start], clause[start:stop]
            are_texts = self.uses.get(first) is Use.NAME and self.uses.get(second) in (Use.TEXT, Use.TITLE)
            is_unquoted = not (is_one_quotation(said) or is_one_quotation(clause[slice(*spans[first])]))
            if are_texts and is_unquoted and joint.strip() and joint in said != self.program.params[second].example:
                return [Doubt(UNCLEAR_END, SLIGHT)]
        return []

    def _about_several(self, name: str, said: str) -> list[Doubt]:
        """Only what the verb itself adds may be several. A title or a new name is one, whatever its words."""
        is_the_object = self.uses.get(name) is Use.TEXT and self._plain_text.split()[1:2] == [f"{{{name}}}"]
        return about_several(said, self.slots[name].example) if is_the_object else []

    @cached_property
    def slots(self) -> dict[str, Slot]:
        whole = {name: Slot(compound.kind) for name, compound in self._compounds.items()}
        return {name: whole.get(name) or self.program.params[name] for name in self._pattern.slots}

    @cached_property
    def whole_text(self) -> str:
        """The phrase, with one slot for each compound."""
        text = re.sub(QUOTED, lambda found: found[0][1:-1], self._plain_text)
        for name, compound in self._compounds.items():
            text = text.replace(compound.text, f"{{{name}}}")
        return text

    def in_parts(self, values: Mapping[str, Any]) -> Values | None:
        """Gives the values of the routine's own slots, or None if it could not enter a compound's."""
        parts: dict[str, Any] = {}
        for name, value in values.items():
            own = self._compounds[name].split(value) if name in self._compounds else {name: value}
            if own is None:
                return None
            parts |= own
        return parts

    def places_of(self, name: str, value: Any, task: str) -> list[tuple[int, int]]:
        """Finds where a task gives a value, in any of the ways that its slot's type allows."""
        slot_type = self.type_of(name)
        if name in self.uses:
            said = value if isinstance(value, str) else ".+?".join(map(re.escape, value))
            slot_type = replace(slot_type, pattern=re.escape(said) if isinstance(value, str) else said)
        found = re.finditer(rf"(?<!\w)(?:{slot_type.pattern})(?!\w)", task, re.IGNORECASE)
        return [own.span() for own in found if str(slot_type.read(own[0])).casefold() == str(value).casefold()]

    def placeholder(self, name: str) -> str:
        return self._compounds[name].text if name in self._compounds else f"{{{name}}}"

    def type_of(self, name: str) -> SlotType:
        return self._blanks[name].type

    @cached_property
    def _plain_text(self) -> str:
        return SLOT.sub(r"{\1}", words.tidy(bare(self.text)))

    @cached_property
    def _compounds(self) -> dict[str, Compound]:
        compounds: dict[str, Compound] = {}
        for compound in compounds_in(self._plain_text, self.program.params):
            taken = {*compounds, *self.program.params}
            names = (f"{compound.kind}{number if number > 1 else ''}" for number in count(1))
            compounds[next(name for name in names if name not in taken)] = compound
        return compounds

    @cached_property
    def _pattern(self) -> Pattern:
        numbers = frozenset(name for name, slot in self.program.params.items() if slot.kind is SlotKind.NUMBER)
        return Pattern(sentence_of(self.whole_text), words_for_values(self.program), numbers)

    @cached_property
    def uses(self) -> dict[str, Use]:
        return {name: use_of(name, self._pattern, self.program) for name, s in self.slots.items() if takes_any_text(s)}

    @cached_property
    def _blanks(self) -> dict[str, Blank]:
        return {
            name: Blank(
                name,
                type_of(slot, is_24_hour=self._is_24_hour),
                self.uses.get(name),
                example_of(name, slot, self.program),
            )
            for name, slot in self.slots.items()
        }

    @cached_property
    def _is_24_hour(self) -> bool:
        """True if the lesson gave its time in figures alone, as someone does who keeps a 24-hour clock."""
        if not any(slot.kind is SlotKind.TIME for slot in self.slots.values()):
            return False
        times = (found[0] for found in re.finditer(TIME, self.example, re.IGNORECASE) if ":" in found[0])
        return any(time[-1].isdigit() and read_time(time) for time in times)

    @cached_property
    def _exact(self) -> Phrase:
        slots = self.program.params
        texts = {name for name, slot in slots.items() if slot.kind is SlotKind.TEXT and slot.example}
        pairs = re.findall(r"\{(\w+)\} (?=\{(\w+)\})", self._plain_text)
        beside_text = {name for pair in pairs if texts.issuperset(pair) for name in pair}
        types = {name: type_of(slot, name in beside_text, self._is_24_hour) for name, slot in slots.items()}
        return Phrase(escaped(self._plain_text), types)

    def _clause_of(self, task: str) -> tuple[str, list[Doubt]]:
        """Drops a task's courtesies and its last mark, unless they belong to a text that ends it."""
        whole, clause = words.tidy(without_opening(task)), words.tidy(bare(task))
        last = self._pattern.phrase.tokens[-1] if self._pattern.phrase.tokens else None
        use = self.uses.get(last.slot) if last and self._plain_text.endswith("}") else None
        ending = whole[len(clause) :]
        if last is None or use is None or not ending or clause.endswith(('"', "”", "'", "’")):
            return clause, []
        if whole.endswith(self.program.params[last.slot].example or "\n"):
            return whole, []
        found = self._exact.find(whole) or {}
        text = str(found[last.slot].value) if found else ""
        if use is Use.MESSAGE or (use is not Use.NAME and ending in ("?", "!") and not self._pattern.is_a_look_up):
            return whole[: len(whole) - len(text)] + _without_the_requests_mark(text, task), []
        if use is not Use.NAME and _MAY_BE_SAID.fullmatch(ending):
            return whole.rstrip(". "), [Doubt(UNCLEAR_END, SLIGHT)]
        return clause, []


def _is_loose(text: Sentence, use: Use, own_nouns: frozenset[str]) -> bool:
    first, *rest = text.text.split()
    if use is not Use.NAME:
        return use is Use.TEXT and first == "some"
    trails_off = rest[-1].islower() and (len(text.tokens) - 1 in text.courtesies or text.tokens[-1].is_a("poor_end"))
    is_introduced = first == "the" and rest[0] in own_nouns
    is_small = first.islower() and first not in ("the", "a", "an") and (text.tokens[0].is_small or first == "back")
    return trails_off or is_introduced or is_small or "and" in rest


def _without_the_requests_mark(text: str, task: str) -> str:
    """Drops the question mark of "can you text Ann saying I am late?", which the message would not have."""
    is_the_requests = text.endswith("?") and _ASKS_A_FAVOUR.match(task)
    is_its_own = sentence_of(text).is_a_question or _ASKS_A_FAVOUR.match(text)
    return text.removesuffix("?") if is_the_requests and not is_its_own else text
