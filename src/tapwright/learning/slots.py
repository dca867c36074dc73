"""Finds which words of a task were typed or chosen, and makes slots of them."""

import re
from dataclasses import dataclass, field, replace
from itertools import count, pairwise

from tapwright.language import Slot, SlotKind, words
from tapwright.language.clauses import QUOTED, clauses
from tapwright.language.slot_types import SEPARATOR, spellings

Span = tuple[int, int]


@dataclass(slots=True)
class Slots:
    """A task, and the slots that have been made of its words so far."""

    task: str
    varying: list[Span] = field(default_factory=list)
    """Where the task differs from an earlier one that was much like it."""
    reserved: set[str] = field(default_factory=set)
    """The names that the lesson itself gave to values, which no slot may take."""
    found: dict[str, Slot] = field(default_factory=dict)
    _spans: dict[str, Span] = field(default_factory=dict)

    @property
    def phrase(self) -> str:
        phrase = self.task
        for name, (start, end) in sorted(self._spans.items(), key=lambda pair: pair[1], reverse=True):
            phrase = f"{phrase[:start]}{{{name}}}{phrase[end:]}"
        return phrase

    def places(self, value: str) -> list[Span]:
        """Finds where the task says a value, marked places first.

        A clause's first word is its verb, and never a value.
        """
        if len(value) < 2 and not value.isdigit() and not re.search(f"""["'“]{re.escape(value)}["'”]""", self.task):
            return []
        verbs = {self.task.find(clause.text, clause.start) for clause in clauses(self.task)}
        spans = [found.span() for found in re.finditer(_pattern(value), self.task, re.IGNORECASE)]
        return sorted((span for span in spans if span[0] not in verbs), key=lambda span: not self.is_marked(span))

    def is_marked(self, span: Span) -> bool:
        """Whether quotes, or another demonstration, show that these words are a value."""
        return self.is_quoted(span) or any(start < span[1] and span[0] < end for start, end in self.varying)

    def is_quoted(self, span: Span) -> bool:
        return any(span == (found.start() + 1, found.end() - 1) for found in re.finditer(QUOTED, self.task))

    def claim(self, value: str, hint: str, kind: SlotKind | None = None, options: tuple[str, ...] = ()) -> str | None:
        """Makes a slot of a value, and returns its placeholder, or None if the task has no place for it.

        Equal values take the task's places in order.
        """
        span = self._free_place(value)
        if span is None:
            return self.known(value)
        said = self.task[span[0] : span[1]]
        is_number = bool(re.fullmatch(r"-?\d{1,9}([.,]\d+)?", value)) and kind is None
        if not (is_number or options) and any(self._would_run_into(span, other) for other in self.found):
            return None
        name = self._name(hint)
        self._spans[name] = span
        default_kind = SlotKind.NUMBER if is_number else SlotKind.TEXT
        example = value if options or is_number else said
        self.found[name] = Slot(kind or default_kind, example, options)
        is_case_swapped = value == said.swapcase() != said and (said.isupper() or said.islower())
        if kind is None and is_case_swapped:
            case = "upper" if value.isupper() else "lower"
            return f"{{{name}:{case}}}"
        return _placeholder(name, value)

    def claim_list(self, values: list[str], hint: str, options: tuple[str, ...]) -> str | None:
        """Makes one list slot of values that stand together, as in "Friday and Sunday". Returns its placeholder."""
        places = [self._free_place(value) for value in values]
        spans = sorted(filter(None, places))
        between = [self.task[one[1] : other[0]].strip("\"'“”") for one, other in pairwise(spans)]
        if None in places or not all(re.fullmatch(SEPARATOR, gap) for gap in between):
            return None
        name = self._name(hint)
        self._spans[name] = (spans[0][0], spans[-1][1])
        self.found[name] = Slot(SlotKind.LIST, self.task[spans[0][0] : spans[-1][1]], options)
        return f"{{{name}}}"

    def known(self, value: str) -> str | None:
        """Returns the placeholder of the slot that this value already has, if any."""
        places = self.places(value)
        return next((f"{{{name}}}" for name, span in self._spans.items() if span in places), None)

    def is_free(self, value: str) -> bool:
        return self._free_place(value) is not None

    def template(self, text: str) -> str:
        """Returns the text with its slots' values put back as placeholders. Lists and ordinals are left as they are."""
        scalars = [
            (name, slot) for name, slot in self.found.items() if slot.kind not in (SlotKind.LIST, SlotKind.ORDINAL)
        ]
        pieces = re.split(r"(\{\w+(?::\w+)?\})", text)  # the odd ones are placeholders
        for name, slot in sorted(scalars, key=lambda pair: -max(4, len(pair[1].example))):
            for index in range(0, len(pieces), 2):
                piece = pieces[index]
                if found := re.search(_pattern(slot.example), piece, re.IGNORECASE):
                    before, after = piece[: found.start()], piece[found.end() :]
                    pieces[index : index + 1] = before, _placeholder(name, found[0]), after
                    break
        return "".join(pieces)

    def pin(self, placeholder: str, row: list[str]) -> None:
        """Keeps with a slot the texts that identify its example's row."""
        name = placeholder.strip("{}")
        if name in self.found:
            self.found[name] = replace(self.found[name], row=tuple(row))

    def _free_place(self, value: str) -> Span | None:
        """Finds the first place of a value in the task that no slot has taken."""
        taken = self._spans.values()
        return next((span for span in self.places(value) if not any(_overlap(span, other) for other in taken)), None)

    def _would_run_into(self, span: Span, name: str) -> bool:
        """Whether only a space parts a span from a text slot, so that the two could be split anywhere."""
        (_, end), (start, _) = sorted((span, self._spans[name]))
        return self.found[name].kind is SlotKind.TEXT and not self.task[end:start].strip()

    def _name(self, hint: str) -> str:
        stem = "_".join(re.findall(r"[a-z]+", words.fold(hint))[:2]) or "value"
        names = (f"{stem}{number}" if number > 1 else stem for number in count(1))
        return next(name for name in names if name not in self.found and name not in self.reserved)


def _pattern(value: str) -> str:
    """Builds the regex that finds a value in a text.

    A number may be part of a time, and may be written as a word or with a leading zero.
    """
    if value.isdecimal() and len(value) < 10:
        written = [word for word in words.phrases("cardinal") - {"a", "an"} if words.cardinal(word) == int(value)]
        in_digits = rf"(?<!\w)(?<!\d[.,])0*{int(value)}(?!\d|[.,]\d|(?:st|nd|rd|th)\b)"
        return "|".join([in_digits, *(rf"\b{word}\b" for word in written)])
    names = sorted(spellings(value), key=len, reverse=True)
    spaced = (r"\s+".join(map(re.escape, name.split())) for name in names)
    return rf"(?<![^\W\d])(?<!\d(?=\d))(?:{'|'.join(spaced)})(?![^\W_])"


def _placeholder(name: str, shown: str) -> str:
    is_padded = shown.isdecimal() and shown.startswith("0") and 1 < len(shown) < 10
    return f"{{{name}:0{len(shown)}}}" if is_padded else f"{{{name}}}"


def _overlap(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]
