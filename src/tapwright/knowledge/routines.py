"""A routine, and its file. docs/routines.md describes the format."""

import contextlib
import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import tomlkit
from tomlkit.items import Array

from tapwright.errors import StepSyntaxError, UsageError
from tapwright.knowledge.files import read_text, read_toml
from tapwright.knowledge.routine_migration import upgraded_lines, with_commit_and_effect
from tapwright.language import DragTo, Program, Selector, Slot, SlotKind, Step, Values, parse_program
from tapwright.language.parser import Line, numbered
from tapwright.language.program import options_of, simple_statements, with_options
from tapwright.language.spec import Effect
from tapwright.language.templates import SLOT, names_in
from tapwright.language.values.formats import written
from tapwright.language.wording import Phrasing, command_in, has_words_of, understand_exactly

VERSION = 3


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
    begins_at: str = ""
    """That page's address within its site, for a web app."""
    subject: str = ""
    """Whom or what that page must be about, as its heading says. It may be a slot."""
    ends_on: tuple[str, ...] | None = None
    """Some labels of the list where its record will show, if it passes that on its way. None if that is not known."""
    ends_at: str = ""
    """That list's address within its site, if it is reached only once the record has been made."""
    also: tuple[str, ...] = ()
    """The other apps that its lesson went through."""
    is_steady: bool = False
    """Whether typing and switching moved no control in its lesson, so that a form can be filled in one go."""
    sends_a_write: bool = False
    """Whether its lesson's last commit sent a request to the app's server."""
    effect: Effect = Effect.GO
    ends_saying: tuple[str, ...] | None = None
    """The app's own words in the messages and the record of its lesson's ending. None if that is not known."""
    ends_checked: bool | None = None
    """The state of the box or switch in the row that its lesson made, if that had one and no value set it."""
    ignores_tree: bool = False
    """Whether it was taught with --no-tree, and so works from pixels alone."""
    version: int = field(default=VERSION, compare=False)

    @property
    def slots(self) -> Mapping[str, Slot]:
        return self.program.params

    @property
    def name(self) -> str:
        """Its app's folder and its file's stem, as in "clock/set-an-alarm"."""
        return f"{self.path.parent.parent.name}/{self.path.stem}" if self.path else ""

    @cached_property
    def phrasings(self) -> list[Phrasing]:
        own = [Phrasing(phrase, self.program, next(iter(self.examples), "")) for phrase in self.phrases]
        commands = filter(None, map(command_in, self.phrases))
        return [*own, *(replace(own[0], text=command, is_implied=True) for command in commands)]

    def values_for(self, task: str) -> Values | None:
        """Gives the texts to enter for a task that is in the very words of one of its phrases."""
        understood = understand_exactly(task, self.phrasings)
        ways = [self.written(own.values) for own in understood.alternatives()] if understood else []
        # Of "at 7" in the morning and in the evening, it is the one that was shown.
        return max(ways, key=lambda way: sum(way[name] == self.slots[name].example for name in way), default=None)

    def written(self, values: Values) -> Values:
        """Writes times, dates and durations as the app wants them."""
        return {name: written(self.slots[name], v) if isinstance(v, str) else v for name, v in values.items()}

    def __str__(self) -> str:
        head: dict[str, object] = {"version": VERSION, "app": self.app, "package": self.package}
        head |= {"phrases": self.phrases, "examples": self.examples, "effect": str(self.effect)}
        head |= {"begins_on": self.begins_on}
        optional: dict[str, object] = {"begins_at": self.begins_at, "subject": self.subject, "ends_at": self.ends_at}
        optional |= {"also": self.also, "steady": self.is_steady, "writes": self.sends_a_write}
        optional |= {"no_tree": self.ignores_tree}
        head |= {key: value for key, value in optional.items() if value}
        known = {"ends_on": self.ends_on, "ends_saying": self.ends_saying, "ends_checked": self.ends_checked}
        head |= {key: value for key, value in known.items() if value is not None}
        slots = {name: _slot_table(slot) for name, slot in self.slots.items()}
        tail = "\n" + tomlkit.dumps({"slots": slots}) if slots else ""
        return f"{tomlkit.dumps(head)}\nsteps = '''\n{_in_literal(self.program)}\n'''\n{tail}"


class Summary(NamedTuple):
    """What is needed to choose among routines, which is much quicker to read than a whole one."""

    path: Path
    app: str
    package: str
    phrases: tuple[str, ...]

    def may_take(self, task: str) -> bool:
        """Whether the task has all of some phrase's own words."""
        return any(has_words_of(phrase, task) for phrase in self.phrases)


def load_summary(path: Path) -> Summary:
    """Reads only the lines above the steps, where that is how the file is laid out."""
    with contextlib.suppress(tomllib.TOMLDecodeError, KeyError, TypeError):
        head = tomllib.loads(re.split(r"\n(?:examples|steps) =", read_text(path), maxsplit=1)[0])
        if isinstance(head["phrases"], list) and head["phrases"]:
            return Summary(path, str(head["app"]), str(head["package"]), tuple(map(str, head["phrases"])))
    routine = load_routine(path)
    return Summary(path, routine.app, routine.package, routine.phrases)


def load_routine(path: Path) -> Routine:
    return _RoutineFile(path).routine()


def with_repair(path: Path, old: Step, new: Step) -> str:
    """Returns the file's text with a new step above an old one, which stays as the next to try.

    Nothing else changes, so that a person's comments and layout stay.
    """
    return _RoutineFile(path).repaired(old, new)


def with_phrases(path: Path, phrases: Sequence[str]) -> str:
    """Returns the file's text with further phrases, one a line. A person's comments and layout stay."""
    document = tomlkit.parse(read_toml(path, VERSION).text)
    known = document["phrases"]
    listed = known if isinstance(known, Array) else tomlkit.item([known])
    listed.extend(phrase for phrase in phrases if phrase not in listed)
    document["phrases"] = listed.multiline(True) if "#" not in listed.as_string() else listed
    return tomlkit.dumps(document)


class _RoutineFile:
    def __init__(self, path: Path) -> None:
        self._path = path
        file = read_toml(path, VERSION)
        self._table = file.table
        self._lines = numbered(file.text)
        self._version = file.version

    def routine(self) -> Routine:
        app = self._text("app")
        package = self._text("package")
        phrases = self._texts(self._table, "phrases")
        slots = self._slots()
        for key, is_given in ("app", app or package), ("phrases", phrases), ("steps", "steps" in self._table):
            if not is_given:
                raise self._error(key, f"a routine needs `app`, `phrases` and `steps`, and `{key}` is missing.")
        program = parse_program(self._upgraded(self._step_lines()), str(self._path), slots)
        if "effect" not in self._table:
            program, effect = with_commit_and_effect(program)
        elif self._text("effect") in tuple(Effect):
            effect = Effect(self._text("effect"))
        else:
            raise self._error("effect", f"`effect` is one of: {', '.join(Effect)}.")
        for phrase in phrases:
            self._check_phrase(phrase, slots)
        self._check_program(program)
        subject = self._text("subject")
        if unknown := set(names_in(subject)) - set(slots):
            raise self._error("subject", f"{{{min(unknown)}}} is not one of its slots.")
        return Routine(
            app,
            package,
            phrases,
            program,
            begins_on=self._texts(self._table, "begins_on"),
            examples=self._texts(self._table, "examples"),
            path=self._path,
            begins_at=self._address("begins_at"),
            ends_at=self._address("ends_at"),
            subject=subject,
            ends_on=self._texts(self._table, "ends_on") if "ends_on" in self._table else None,
            also=self._texts(self._table, "also"),
            sends_a_write=self._table.get("writes") is True,
            is_steady=self._table.get("steady") is True,
            ignores_tree=self._table.get("no_tree") is True,
            effect=effect,
            ends_saying=self._texts(self._table, "ends_saying") if "ends_saying" in self._table else None,
            ends_checked=checked if isinstance(checked := self._table.get("ends_checked"), bool) else None,
            version=self._version,
        )

    def repaired(self, old: Step, new: Step) -> str:
        texts = [line.text for line in self._lines]
        for line in self._step_lines():
            try:
                program = parse_program(self._upgraded([line])[:1], "")
            except StepSyntaxError:
                continue  # it opens or closes a block, or gives an alternative
            statement = next(simple_statements(program.body))
            is_alone = texts[line.number - 1].strip() == line.text.strip()
            if options_of(statement)[0] == old and is_alone:
                only = "only " if line.keyword == "only" else ""
                texts[line.number - 1] = only + _in_literal(with_options(statement, (new, old)))
                break
        return "\n".join(texts)

    def _upgraded(self, lines: list[Line]) -> list[Line]:
        if self._version == VERSION:
            return lines
        return list(upgraded_lines(lines, self._version, Program((), self._slots()).lists()))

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
            example = entry.get("example", "")
            slots[name] = Slot(
                SlotKind(entry["type"]),
                ", ".join(map(str, example)) if isinstance(example, list) else str(example),
                self._texts(entry, "options"),
                self._texts(entry, "row"),
                "".join(self._texts(entry, "format")),
                "".join(self._texts(entry, "order")),
                "".join(self._texts(entry, "column")),
                self._means(entry),
            )
        return slots

    def _means(self, slot: Mapping[str, Any]) -> tuple[tuple[str, str], ...]:
        means = slot.get("means", {})
        if not (isinstance(means, dict) and all(said and isinstance(value, str) for said, value in means.items())):
            raise self._error("means", '`means` gives a text for each word, as in { "rojo" = "Red" }.')
        return tuple(means.items())

    def _check_phrase(self, phrase: str, slots: Mapping[str, Slot]) -> None:
        has_own_words = any(map(str.isalpha, SLOT.sub("", phrase)))
        if set(names_in(phrase)) != set(slots) or not has_own_words:
            listed = ", ".join(slots) or "none"
            raise self._error(phrase, f"a phrase must have words of its own, and each slot: {listed}.")

    def _check_program(self, program: Program) -> None:
        for step in program.steps():
            is_dropped_by_place = isinstance(step, DragTo) and not isinstance(step.destination, Selector)
            if (step.aimed_at and not step.selector) or is_dropped_by_place:
                problem = "A routine names its targets by label. Numbers and points do not outlast their screen."
                raise self._error(str(step.aimed_at), problem)
        for name in names_in(program):
            if name not in program.bound_names():
                raise self._error(f"{{{name}", f"{{{name}}} is not one of its slots.")

    def _address(self, key: str) -> str:
        address = self._text(key)
        if address and not address.startswith("/"):  # anything else could name another site
            raise self._error(key, f'`{key}` is an address within the site, such as "/notes/".')
        return address

    def _text(self, key: str) -> str:
        return "".join(self._texts(self._table, key))

    def _texts(self, table: Mapping[str, Any], key: str) -> tuple[str, ...]:
        value = table.get(key, [])
        listed = [value] if isinstance(value, str) else value
        if not isinstance(listed, list) or not all(isinstance(item, str) for item in listed):
            raise self._error(key, f"`{key}` must be text in quotes.")
        return tuple(listed)

    def _error(self, near: str, problem: str) -> UsageError:
        as_key = re.compile(rf"\s*({re.escape(near)}\s*=|\[slots\.{re.escape(near)}\])")
        defining = [line for line in self._lines if as_key.match(line.text)]
        number = next((line.number for line in defining or self._lines if near in line.text), 1)
        return UsageError(f"{self._path}, line {number}: {problem}")


def _slot_table(slot: Slot) -> dict[str, object]:
    details: dict[str, object] = {
        "example": slot.example,
        "options": slot.options,
        "row": slot.row,
        "format": slot.format,
    }
    details |= {"order": slot.order, "column": slot.column, "means": dict(slot.means)}
    return {"type": str(slot.kind)} | {key: value for key, value in details.items() if value}


def _in_literal(statements: object) -> str:
    """Prints statements so that none of their texts can end the TOML string that holds them."""
    return str(statements).replace("'''", r"\u0027''")
