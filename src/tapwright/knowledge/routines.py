"""A routine, and its file. docs/routines.md describes the format."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import tomlkit

from tapwright.errors import StepSyntaxError, UsageError
from tapwright.knowledge.files import read_toml
from tapwright.language import Fit, Program, Slot, SlotKind, Step, Values, parse_program, words
from tapwright.language.clauses import bare
from tapwright.language.parser import Line, numbered
from tapwright.language.phrases import Phrase, escaped
from tapwright.language.program import options_of, simple_statements, with_options
from tapwright.language.slot_types import type_of
from tapwright.language.templates import SLOT, names_in

VERSION = 2

_PLAIN_FIT = {1: Fit.EXACT, 2: Fit.WORDS}
"""What a bare label means in each version. In the first it was exact, which is now written out."""


@dataclass(frozen=True)
class Routine:
    app: str
    package: str
    phrases: tuple[str, ...]
    program: Program
    begins_on: tuple[str, ...] = ()
    """Some labels of the page where its first step is."""
    examples: tuple[str, ...] = ()
    path: Path | None = field(default=None, compare=False)
    ends_on_first_page: bool | None = None
    """Whether its record shows on the page where it begins. None if that is not known."""

    @property
    def slots(self) -> Mapping[str, Slot]:
        return self.program.params

    def values_for(self, task: str) -> Values | None:
        """Reads a task by the first phrase that accounts for every word of it, if there is one."""
        clause = words.tidy(bare(task))
        readings = (phrase.match(clause) for phrase in self._compiled)
        return next((values for values in readings if values is not None), None)

    @cached_property
    def _compiled(self) -> list[Phrase]:
        types = {name: type_of(slot) for name, slot in self.slots.items()}
        return [Phrase(escaped(words.tidy(bare(phrase))), types) for phrase in self.phrases]

    def __str__(self) -> str:
        head = {"version": VERSION, "app": self.app, "package": self.package}
        head |= {"phrases": self.phrases, "examples": self.examples, "begins_on": self.begins_on}
        if self.ends_on_first_page is not None:
            head["ends_on_first_page"] = self.ends_on_first_page
        slots = {name: _slot_table(slot) for name, slot in self.slots.items()}
        tail = "\n" + tomlkit.dumps({"slots": slots}) if slots else ""
        return f"{tomlkit.dumps(head)}\nsteps = '''\n{_in_literal(self.program)}\n'''\n{tail}"


def load_routine(path: Path) -> Routine:
    return _RoutineFile(path).routine()


def with_repair(path: Path, old: Step, new: Step) -> str:
    """Returns the file's text with a new step above an old one, which stays as the next to try.

    Nothing else changes, so that a person's comments and layout stay.
    """
    return _RoutineFile(path).repaired(old, new)


class _RoutineFile:
    def __init__(self, path: Path) -> None:
        self._path = path
        file = read_toml(path, VERSION)
        self._table = file.table
        self._lines = numbered(file.text)
        self._fit = _PLAIN_FIT[file.version]

    def routine(self) -> Routine:
        app = "".join(self._texts(self._table, "app"))
        package = "".join(self._texts(self._table, "package"))
        phrases = self._texts(self._table, "phrases")
        slots = self._slots()
        if not (phrases and (app or package) and "steps" in self._table):
            raise self._error("version", "a routine needs `app`, `phrases` and `steps`.")
        program = parse_program(self._step_lines(), str(self._path), slots, self._fit)
        for phrase in phrases:
            self._check_phrase(phrase, slots)
        self._check_program(program)
        begins_on = self._texts(self._table, "begins_on")
        examples = self._texts(self._table, "examples")
        ends_there = self._table.get("ends_on_first_page")
        if not isinstance(ends_there, bool | None):
            raise self._error("ends_on_first_page", "`ends_on_first_page` must be true or false.")
        return Routine(app, package, phrases, program, begins_on, examples, self._path, ends_there)

    def repaired(self, old: Step, new: Step) -> str:
        texts = [line.text for line in self._lines]
        for line in self._step_lines():
            try:
                program = parse_program([line], "", fit=self._fit)
            except StepSyntaxError:
                continue  # it opens or closes a block, or gives an alternative
            statement = next(simple_statements(program.body))
            is_alone = texts[line.number - 1].strip() == line.text.strip()
            if options_of(statement)[0] == old and is_alone:
                only = "only " if line.keyword == "only" else ""
                texts[line.number - 1] = only + _in_literal(with_options(statement, (new, old)))
                break
        return "\n".join(texts)

    def _step_lines(self) -> list[Line]:
        """Gives each line of the steps the number that it has in the file."""
        number = next((line.number for line in self._lines if re.match(r"\s*steps\s*=", line.text)), 1)
        first_unused = number
        steps = []
        for text in "\n".join(self._texts(self._table, "steps")).split("\n"):
            sought = text.strip()
            later = (line.number for line in self._lines[first_unused - 1 :] if sought in line.text)
            if sought and (found := next(later, None)):
                number, first_unused = found, found + 1
            steps.append(Line(number, text))
        return steps

    def _slots(self) -> dict[str, Slot]:
        declared = self._table.get("slots", {})
        if not isinstance(declared, dict):
            declared = {"slots": None}
        slots = {}
        for name, entry in declared.items():
            if not isinstance(entry, dict) or entry.get("type") not in tuple(SlotKind) or not name.isidentifier():
                kinds = ", ".join(SlotKind)
                raise self._error(name, f"a slot needs a plain name and a `type`, which is one of: {kinds}.")
            example = str(entry.get("example", ""))
            slots[name] = Slot(
                SlotKind(entry["type"]), example, self._texts(entry, "options"), self._texts(entry, "row")
            )
        return slots

    def _check_phrase(self, phrase: str, slots: Mapping[str, Slot]) -> None:
        has_own_words = any(map(str.isalpha, SLOT.sub("", phrase)))
        if sorted(names_in(phrase)) != sorted(slots) or not has_own_words:
            listed = ", ".join(slots) or "none"
            raise self._error(phrase, f"a phrase must have words of its own, and each slot once: {listed}.")

    def _check_program(self, program: Program) -> None:
        for step in program.steps():
            if step.aimed_at and not step.selector:
                problem = "A routine names its targets by label. Numbers and points do not outlast their screen."
                raise self._error(str(step.aimed_at), problem)
        for name in names_in(program):
            if name not in program.bound_names():
                raise self._error(f"{{{name}", f"{{{name}}} is not one of its slots.")

    def _texts(self, table: Mapping[str, Any], key: str) -> tuple[str, ...]:
        value = table.get(key, [])
        listed = [value] if isinstance(value, str) else value
        if not isinstance(listed, list) or not all(isinstance(item, str) for item in listed):
            raise self._error(key, f"`{key}` must be text in quotes.")
        return tuple(listed)

    def _error(self, near: str, problem: str) -> UsageError:
        number = next((line.number for line in self._lines if near in line.text), 1)
        return UsageError(f"{self._path}, line {number}: {problem}")


def _slot_table(slot: Slot) -> dict[str, object]:
    details = {"example": slot.example, "options": slot.options, "row": slot.row}
    return {"type": str(slot.kind)} | {key: value for key, value in details.items() if value}


def _in_literal(statements: object) -> str:
    """Prints statements so that none of their texts can end the TOML string that holds them."""
    return str(statements).replace("'''", r"\u0027''")
