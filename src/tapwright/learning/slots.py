"""Finds which words of a task were typed or chosen, and makes slots of them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import count, pairwise

from tapwright.language import Slot, SlotKind, words
from tapwright.language.clauses import QUOTED, clauses
from tapwright.language.slot_types import SEPARATOR, spellings, yes_or_no_pattern
from tapwright.language.spec import content_stems
from tapwright.language.templates import SLOT, names_in
from tapwright.language.values import Value
from tapwright.language.values.datetimes import has_clock
from tapwright.language.values.formats import format_of
from tapwright.learning.datetime_slots import datetime_slots_in

Span = tuple[int, int]

_SCALARS = frozenset(SlotKind) - {SlotKind.LIST, SlotKind.ORDINAL, SlotKind.SWITCH}
_TOKEN = rf"\d+(?:[.,:/-]\d+)*(?!{words.SPACED_LETTER})|(?:{words.SPACED_LETTER}|\d)+(?:['’@.-]\w+)*|\w"
_LIKE_A_VALUE = rf"{QUOTED}|\d+(?:[.,:/-]\d+)*|(?!I\b)[A-Z][\w'’-]*(?: [A-Z][\w'’-]*)*"
_FIRST_WORD = re.compile(r"\w+")
_MAX_TITLE = 120
_EMPTY_NAMES = frozenset({"choice", "choices", "new", "value"})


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
        for name, (start, end) in sorted(self._all_spans(), key=lambda pair: pair[1], reverse=True):
            phrase = f"{phrase[:start]}{{{name}}}{phrase[end:]}"
        return phrase

    @property
    def examples(self) -> dict[str, str]:
        return {name: slot.example for name, slot in self.found.items() if slot.kind in _SCALARS}

    def places(self, value: str, may_open: bool = False) -> list[Span]:
        """Finds where the task says a value, marked places first.

        A clause's first word is usually its verb. It counts only where it `may_open` the clause, and then comes last.
        """
        value = value.strip()
        is_a_word = len(value) > 1 or value.isdigit() or words.is_unspaced(value)
        if not (is_a_word or (value and re.search(f"""["'“]{re.escape(value)}["'”]""", self.task))):
            return []
        verbs = _clause_starts(self.task)
        spans = [found.span() for found in re.finditer(_pattern(value), self.task, re.IGNORECASE)]
        usable = (span for span in spans if span[0] not in verbs or (may_open and not self._is_a_verb(span)))
        return sorted(usable, key=lambda span: (not self.is_marked(span), span[0] in verbs))

    def shared_with(self, text: str) -> list[str]:
        """Lists the longest runs of words that both a text and the task have, without the small words at their ends."""
        tokens = list(re.finditer(_TOKEN, text))
        runs, start = [], 0
        while start < len(tokens):
            ends = (
                end
                for end in range(len(tokens), start, -1)
                if _is_telling(tokens[start][0]) and _is_telling(tokens[end - 1][0])
            )
            texts = ((end, text[tokens[start].start() : tokens[end - 1].end()]) for end in ends)
            start, run = next(((end, run) for end, run in texts if self._is_said_alone(run)), (start + 1, ""))
            runs += [run] if run else []
        return runs

    def names_shared_with(self, text: str) -> list[str]:
        """Lists those of the shared runs that the task writes as a name, or marks as a value."""
        spans = ((run, span) for run in self.shared_with(text[:_MAX_TITLE]) for span in self.places(run)[:1])
        return [run for run, span in spans if self.is_marked(span) or self.task[span[0]].isupper()]

    def examples_in(self, texts: Sequence[str], may_be_short: bool = False) -> list[str]:
        """Lists the examples that some texts hold. A short number is often there by chance, except in a time."""
        held = {name for text in texts for name in names_in(self.template(text))}
        times = {name for text in texts if has_clock(text) for name in names_in(self.template(text))}
        is_telling = {
            name: may_be_short or name in times or len(e) > 2 or not e.isdecimal() for name, e in self.examples.items()
        }
        return [example for name, example in self.examples.items() if name in held and is_telling[name]]

    def names_or_gives(self, text: str) -> bool:
        """Whether the task has a text, or most of it, or a name in it."""
        is_mostly_said = any(len(run) * 2 > len(text) for run in self.shared_with(text))
        return bool(self.places(text, may_open=True) or self.names_shared_with(text) or is_mostly_said)

    def has_marked(self, texts: Sequence[str]) -> bool:
        return any(self.is_marked(span) for text in texts for span in self.places(text))

    def unused_values(self) -> list[str]:
        """Lists what looks like a value in the task, and has no slot."""
        rest = list(self.task)
        first_words = filter(None, (_FIRST_WORD.match(self.task, start) for start in _clause_starts(self.task)))
        for start, end in [span for _, span in self._all_spans()] + [word.span() for word in first_words]:
            rest[start:end] = "\n" * (end - start)
        found = (match[0].strip("\"'“”") for match in re.finditer(_LIKE_A_VALUE, "".join(rest)))
        return [text for text in found if "\n" not in text]

    def is_marked(self, span: Span) -> bool:
        """Whether quotes, or another demonstration, show that these words are a value."""
        return self.is_quoted(span) or any(start < span[1] and span[0] < end for start, end in self.varying)

    def is_quoted(self, span: Span) -> bool:
        return any(span == (found.start() + 1, found.end() - 1) for found in re.finditer(QUOTED, self.task))

    def claim(
        self,
        value: str,
        hint: str,
        kind: SlotKind | None = None,
        options: tuple[str, ...] = (),
        may_open: bool = False,
    ) -> str | None:
        """Makes a slot of a value, and returns its placeholder, or None if the task has no place for it.

        Equal values take the place nearest to a word of their hint, or else the task's places in order.
        """
        span = self._free_place(value, may_open, hint)
        if span is None:
            return self.known(value)
        said = self.task[span[0] : span[1]]
        is_number = bool(re.fullmatch(r"-?\d{1,9}([.,]\d+)?", value)) and kind is None
        is_a_repeat = not is_number and self.known(value)
        if is_a_repeat and not self.is_marked(span):
            return self.known(value)
        if not self._leaves_own_words(span) or not (is_number or options or self._can_be_told_apart(span, kind)):
            return None
        name = self._name(hint, span)
        self._spans[name] = span
        default_kind = SlotKind.NUMBER if is_number else SlotKind.TEXT
        example = value if options or is_number else said
        self.found[name] = Slot(kind or default_kind, example, options)
        is_case_swapped = value == said.swapcase() != said and (said.isupper() or said.islower())
        if kind is None and is_case_swapped:
            case = "upper" if value.isupper() else "lower"
            return f"{{{name}:{case}}}"
        return _placeholder(name, value)

    def claim_moment(self, typed: str, hint: str) -> str | None:
        """Makes a slot of a date, a time or a duration, however the task words it. Returns its placeholder."""
        for span, slot in datetime_slots_in(self.task, typed):
            if not any(_overlap(span, taken) for taken in self._spans.values()) and self._leaves_own_words(span):
                name = self._name(hint, span)
                self._spans[name], self.found[name] = span, slot
                return f"{{{name}}}"
        return next(
            (f"{{{name}}}" for name, slot in self.found.items() if slot.example == typed and format_of(slot)), None
        )

    def claim_list(self, values: list[str], hint: str, options: tuple[str, ...]) -> str | None:
        """Makes one list slot of values that stand together, as in "Friday and Sunday". Returns its placeholder."""
        places = [self._free_place(value) for value in values]
        spans = sorted(filter(None, places))
        between = [self.task[one[1] : other[0]].strip("\"'“”") for one, other in pairwise(spans)]
        if None in places or not all(re.fullmatch(SEPARATOR, gap) for gap in between):
            return None
        name = self._name(hint, (spans[0][0], spans[-1][1]))
        self._spans[name] = (spans[0][0], spans[-1][1])
        self.found[name] = Slot(SlotKind.LIST, self.task[spans[0][0] : spans[-1][1]], options)
        return f"{{{name}}}"

    def claim_switch(self, label: str, is_on: bool) -> str | None:
        """Makes a slot of the yes or no that the task gives for a switch. Returns its placeholder."""
        span = self.answer_for(label, is_on)
        if span is None or not self._leaves_own_words(span):
            return None
        name = self._name(label, span)
        self._spans[name], self.found[name] = span, Slot(SlotKind.SWITCH, str(is_on).lower())
        return f"{{{name}}}"

    def answer_for(self, label: str, is_on: bool) -> Span | None:
        """Finds the yes or no that follows a word of a switch's label, as in "newsletter: yes".

        A word that belongs to what follows is no answer, as in "alarm on Monday" and "shirt, no pocket".
        """
        named = content_stems(label)
        for found in re.finditer(
            rf"(\w+)(?:\W+(?:is|to|as))?\W+({yes_or_no_pattern()})(?!\w)", self.task, re.IGNORECASE
        ):
            ends_there = not re.match(r"(?i)(on|off|no) +(?!and\b)\w", self.task[found.start(2) :])
            is_free = not any(_overlap(found.span(2), taken) for taken in self._spans.values())
            if named & content_stems(found[1]) and ends_there and is_free and Value.parse(found[2]).meaning is is_on:
                return found.span(2)
        return None

    def known(self, value: str) -> str | None:
        """Returns the placeholder of the slot that this value already has, if any."""
        places = self.places(value, may_open=True)
        return next((f"{{{name}}}" for name, span in self._spans.items() if span in places), None)

    def is_free(self, value: str) -> bool:
        return self._free_place(value) is not None

    def template(self, text: str) -> str:
        """Returns the text with its slots' values put back as placeholders. Lists and ordinals are left as they are."""
        scalars = [(name, slot) for name, slot in self.found.items() if slot.kind in _SCALARS]
        pieces = re.split(r"(\{\w+(?::\w+)?\})", text)  # the odd ones are placeholders
        for name, slot in sorted(scalars, key=lambda pair: -max(4, len(pair[1].example))):
            for index in range(0, len(pieces), 2):
                piece = pieces[index]
                if found := re.search(_pattern(slot.example), piece, re.IGNORECASE):
                    before, after = piece[: found.start()], piece[found.end() :]
                    pieces[index : index + 1] = before, _placeholder(name, found[0]), after
                    break
        return "".join(pieces)

    def pin(self, example: str, row: list[str]) -> None:
        """Keeps with a slot the texts that identify its example's row."""
        for name, slot in self.found.items():
            if slot.example == example:
                self.found[name] = replace(slot, row=tuple(row))

    def note_column(self, example: str, cells: Mapping[str, str]) -> None:
        """Keeps with a slot the header of the one cell that holds its example."""
        headers = [header for header, text in cells.items() if header and words.has_words(text, example)]
        for name, slot in self.found.items():
            if slot.example == example and len(headers) == 1 and not slot.column:
                self.found[name] = replace(slot, column=headers[0])

    def _is_a_verb(self, span: Span) -> bool:
        said, rest = self.task[span[0] : span[1]], self.task[span[1] :]
        has_object = re.match(r"\s+(an?|the|my)\b", rest, re.IGNORECASE) is not None
        return not rest or (len(said.split()) == 1 and (has_object or words.starts_with(said, "command")))

    def _all_spans(self) -> list[tuple[str, Span]]:
        """Gives each slot's place, and each further place where the task says the same text again."""
        spans = list(self._spans.items())
        for name, slot in self.found.items():
            for span in self.places(slot.example) if slot.kind is SlotKind.TEXT else ():
                if not any(_overlap(span, taken) for _, taken in spans):
                    spans.append((name, span))
        return spans

    def _free_place(self, value: str, may_open: bool = False, hint: str = "") -> Span | None:
        """Finds the first place of a value in the task that no slot has taken."""
        taken = self._spans.values()
        free = (span for span in self.places(value, may_open) if not any(_overlap(span, other) for other in taken))
        named = {words.stem(word) for word in words.split(hint) if _is_telling(word)}
        mentions = [
            found.span() for found in re.finditer(r"\w+", self.task) if words.stem(words.fold(found[0])) in named
        ]

        def distance(span: Span) -> tuple[bool, int]:
            gaps = (max(start - span[1], span[0] - end) for start, end in mentions)
            return not self.is_marked(span), min(gaps, default=0)

        return min(free, key=distance, default=None)

    def _is_said_alone(self, run: str) -> bool:
        """Whether the task has these very words, and not as a part of one such as "top-rated"."""
        spans = self.places(run, may_open=run[:1].isupper())
        is_verbatim = (span for span in spans if words.fold(self.task[span[0] : span[1]]) == words.fold(run))
        return any(
            "-" not in self.task[max(start - 1, 0) : start] + self.task[end : end + 1] for start, end in is_verbatim
        )

    def _leaves_own_words(self, span: Span) -> bool:
        taken = [span, *self._spans.values()]
        return any(letter.isalpha() and not any(a <= at < b for a, b in taken) for at, letter in enumerate(self.task))

    def _can_be_told_apart(self, span: Span, kind: SlotKind | None) -> bool:
        """Whether a phrase could find where this value ends. Two texts need a space, and a list more than that."""
        for name, other in self._spans.items():
            (_, end), (start, _) = sorted((span, other))
            between = self.task[end:start]
            if self.found[name].kind is SlotKind.TEXT and not between.strip() and (kind or between != " "):
                return False
        return True

    def _name(self, hint: str, span: Span) -> str:
        """Names a slot after its caption. Where that says nothing, or is taken, the task's own noun for it serves."""
        said = [word for word in re.findall(r"[a-z]{2,}", words.fold(hint)) if _is_telling(word)]
        noise = words.phrases("typing") | words.phrases("id_filler") | {"edit", "here", "or"}
        stem = "_".join([word for word in said if word not in noise][:2]) or "value"
        if stem in _EMPTY_NAMES or stem in self.found:
            stem = self._noun_beside(span) or stem
        names = (f"{stem}{number}" if number > 1 else stem for number in count(1))
        return next(name for name in names if name not in self.found and name not in self.reserved)

    def _noun_beside(self, span: Span) -> str:
        """Finds the "folder" of "the folder Work", or of "the Work folder"."""
        before = re.search(r"\b(?:the|my|an?) ([a-z]{3,}) \W?$", self.task[: span[0]])
        after = re.match(r"\W? ([a-z]{3,})\b", self.task[span[1] :])
        follows_an_article = re.search(r"\b(?:the|my) \W?$", self.task[: span[0]])
        found = before or (after if follows_an_article else None)
        return found[1] if found and _is_telling(found[1]) else ""


def value_runs(template: str) -> list[str]:
    """Lists the stretches of a template that are only slots and the marks between them, longest first."""
    runs = re.finditer(rf"{SLOT.pattern}(?:[ :./-]?{SLOT.pattern})*", template)
    return sorted((run[0] for run in runs), key=len, reverse=True)


@lru_cache(maxsize=16)
def _clause_starts(task: str) -> set[int]:
    return {task.find(clause.text, clause.start) for clause in clauses(task)}


def _is_telling(word: str) -> bool:
    return words.fold(word) not in words.phrases("filler") | words.phrases("connective")


@lru_cache(maxsize=4096)
def _pattern(value: str) -> str:
    """Builds the regex that finds a value in a text.

    A number may be part of a time, and may be written as a word or with a leading zero.
    """
    if value.isdecimal() and len(value) < 10:
        written = [word for word in words.phrases("cardinal") - {"a", "an"} if words.cardinal(word) == int(value)]
        in_digits = rf"(?<!{words.SPACED_LETTER}|\d)(?<!\d[.,])0*{int(value)}(?!\d|[.,]\d|(?:st|nd|rd|th)\b)"
        return "|".join([in_digits, *(rf"\b{word}\b" for word in written)])
    names = sorted(spellings(value), key=len, reverse=True)
    spaced = (r"\s+".join(map(re.escape, name.split())) for name in names)
    letter = words.SPACED_LETTER
    before = "" if words.is_unspaced(value[0]) else rf"(?<!{letter})(?<!\d(?=\d))"
    after = "" if words.is_unspaced(value[-1]) else rf"(?!{letter}|\d)"
    if not any(map(str.isalnum, value)):  # "$$$" is not in "$$$$"
        before, after = f"(?<!{re.escape(value[0])})", f"(?!{re.escape(value[-1])})"
    return rf"{before}(?:{'|'.join(spaced)}){after}"


def _placeholder(name: str, shown: str) -> str:
    is_padded = shown.isdecimal() and shown.startswith("0") and 1 < len(shown) < 10
    return f"{{{name}:0{len(shown)}}}" if is_padded else f"{{{name}}}"


def _overlap(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]
