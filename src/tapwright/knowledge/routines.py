"""A routine, and its file. docs/routines.md describes the format."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from enum import StrEnum
from pathlib import Path
from typing import Any, TypeVar

import tomlkit

from tapwright.errors import StepSyntaxError, UsageError
from tapwright.knowledge.files import read_text, read_toml
from tapwright.language import Open, Selector, Step, Type, parse_step, quote

VERSION = 1
SLOT = re.compile(r"\{(\w+)(:0\d|:upper|:lower)?\}")

_T = TypeVar("_T")
_MODIFIERS = ("optional", "loosely", "only", "absent", "anywhere")


class Kind(StrEnum):
    TEXT = "text"
    NUMBER = "number"
    ORDINAL = "ordinal"
    CHOICE = "choice"
    LIST = "list"


@dataclass(frozen=True, slots=True)
class Slot:
    kind: Kind
    example: str = ""
    options: tuple[str, ...] = ()
    """All that a choice or a list may hold. If there are none, it may hold anything."""
    row: tuple[str, ...] = ()
    """What else the example's row said. When the example is asked for again, it must be that very row."""


@dataclass(frozen=True, slots=True)
class Do:
    """A clause for a skill."""

    text: str

    def __str__(self) -> str:
        return f"do {quote(self.text)}"


@dataclass(frozen=True, slots=True)
class Count:
    """Brings a stepper to a number. The target is its plus button."""

    text: str
    target: Selector

    def __str__(self) -> str:
        return f"count to {quote(self.text)} with {self.target}"


Action = Step | Do | Count


@dataclass(frozen=True, slots=True)
class Line:
    action: Action
    modifiers: frozenset[str] = frozenset()
    others: tuple[Action, ...] = ()
    """To try if the action's target is not there."""
    id: str = ""

    def __str__(self) -> str:
        first = " ".join([*(word for word in _MODIFIERS if word in self.modifiers), str(self.action)])
        return "\n    or ".join([first, *map(str, self.others), *([f"id {quote(self.id)}"] if self.id else [])])


@dataclass(frozen=True, slots=True)
class Routine:
    app: str
    package: str
    phrases: tuple[str, ...]
    lines: tuple[Line, ...]
    slots: Mapping[str, Slot] = field(default_factory=dict)
    begins_on: tuple[str, ...] = ()
    """Some labels of the page where its first step is."""
    examples: tuple[str, ...] = ()
    path: Path | None = field(default=None, compare=False)

    def __str__(self) -> str:
        head = {"version": VERSION, "app": self.app, "package": self.package}
        head |= {"phrases": self.phrases, "examples": self.examples, "begins_on": self.begins_on}
        steps = "\n".join(map(str, self.lines)).replace("'''", r"\u0027''")
        slots = {
            name: {"type": str(slot.kind)}
            | {key: getattr(slot, key) for key in ("example", "options", "row") if getattr(slot, key)}
            for name, slot in self.slots.items()
        }
        tail = "\n" + tomlkit.dumps({"slots": slots}) if slots else ""
        return f"{tomlkit.dumps(head)}\nsteps = '''\n{steps}\n'''\n{tail}"


def with_parts(action: _T, **parts: object) -> _T:
    """For changing a part that only some kinds of action have."""
    return replace(action, **parts)  # type: ignore[type-var]


def with_texts(value: _T, change: Callable[[str], str]) -> _T:
    """A step, or a selector, with each of its texts changed."""
    changed: dict[str, Any] = {}
    for name in (part.name for part in fields(value)):  # type: ignore[arg-type]
        part = getattr(value, name)
        if type(part) is str:
            changed[name] = change(part)
        elif isinstance(part, tuple):
            changed[name] = tuple(map(change, part))
        elif isinstance(part, Selector):
            changed[name] = with_texts(part, change)
    return with_parts(value, **changed)


def load_routine(path: Path) -> Routine:
    table, text = read_toml(path, VERSION), read_text(path)

    def broken(near: str, problem: str) -> UsageError:
        number = next((n for n, line in enumerate(text.split("\n"), 1) if near in line), 1)
        return UsageError(f"{path}, line {number}: {problem}")

    def texts(source: Mapping[str, Any], key: str) -> tuple[str, ...]:
        value = source.get(key, [])
        listed = [value] if isinstance(value, str) else value
        if not isinstance(listed, list) or not all(isinstance(item, str) for item in listed):
            raise broken(key, f"`{key}` must be text in quotes.")
        return tuple(listed)

    slots, declared = {}, table.get("slots", {})
    for name, entry in declared.items() if isinstance(declared, dict) else [("slots", None)]:
        if not isinstance(entry, dict) or entry.get("type") not in tuple(Kind) or not name.isidentifier():
            raise broken(name, f"a slot needs a plain name and a `type`, which is one of: {', '.join(Kind)}.")
        slots[name] = Slot(
            Kind(entry["type"]), str(entry.get("example", "")), texts(entry, "options"), texts(entry, "row")
        )
    lines: list[Line] = []
    for written in filter(None, map(str.strip, "\n".join(texts(table, "steps")).split("\n"))):
        try:
            _read_line(written, lines)
        except StepSyntaxError as error:
            raise broken(written, str(error)) from None
    app, package, phrases = "".join(texts(table, "app")), "".join(texts(table, "package")), texts(table, "phrases")
    if not (lines and phrases and (app or package)):
        raise broken("version", "a routine needs `app`, `phrases` and `steps`.")
    for phrase in phrases:
        named = [name for name, _ in SLOT.findall(phrase)]
        if sorted(named) != sorted(slots) or not any(map(str.isalpha, SLOT.sub("", phrase))):
            raise broken(
                phrase, f"a phrase must have words of its own, and each slot once: {', '.join(slots) or 'none'}."
            )
    for name, _ in SLOT.findall("\n".join(map(str, lines))):
        if name not in slots:
            raise broken(f"{{{name}}}", f"{{{name}}} is not one of its slots.")
    return Routine(
        app, package, phrases, tuple(lines), slots, texts(table, "begins_on"), texts(table, "examples"), path
    )


def _read_line(written: str, lines: list[Line]) -> None:
    first, _, rest = written.partition(" ")
    if first.startswith("#"):
        return
    if first.lower() == "or" and lines:
        is_id = rest.lower().startswith("id ")
        last = lines[-1]
        lines[-1] = replace(last, id=_text(rest[3:])) if is_id else replace(last, others=(*last.others, _action(rest)))
        return
    modifiers = set()
    while first.lower() in _MODIFIERS:
        modifiers.add(first.lower())
        first, _, rest = rest.strip().partition(" ")
    lines.append(Line(_action(f"{first} {rest}"), frozenset(modifiers)))


def _action(written: str) -> Action:
    if written.lower().startswith("do "):
        return Do(_text(written[3:]))
    if counted := re.fullmatch(r"count to (\S+) with (.+)", written, re.IGNORECASE):
        step = parse_step(f"type {counted[1]} into {counted[2]}")
        if isinstance(step, Type) and isinstance(step.target, Selector):
            return Count(step.text, step.target)
    step = parse_step(written)
    if not isinstance(getattr(step, "target", None), Selector | None):
        raise StepSyntaxError("A routine names its targets by label. Numbers and points do not outlast their screen.")
    return step


def _text(written: str) -> str:
    step = parse_step(f"open {written}")
    assert isinstance(step, Open)
    return step.name
