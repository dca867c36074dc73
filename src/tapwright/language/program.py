"""A program: a script, a routine's body or a model's chunk. Each part prints as the lines it was parsed from."""

import textwrap
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from tapwright.language.comparisons import Comparison
from tapwright.language.conditions import Condition
from tapwright.language.slots import Slot, SlotKind, Values
from tapwright.language.steps import Read, Step
from tapwright.language.targets import VERBATIM, quote
from tapwright.language.vocabulary import Danger

_INDENT = "    "


@dataclass(frozen=True, slots=True)
class Mark:
    """What a lesson showed of a step, or its author says of it."""

    commits: bool = False
    danger: Danger | None = None

    def __str__(self) -> str:
        if self.danger:
            return f"careful {self.danger} "
        return "commit " if self.commits else ""


UNMARKED = Mark()


@dataclass(frozen=True, slots=True)
class FirstOf:
    """Performs the first of some steps that applies to the screen."""

    options: tuple[Step, ...]
    is_optional: bool = False
    """Whether it is skipped when none applies in view."""
    is_anywhere: bool = False
    """Whether the targets are sought behind each tab and in each closed section too."""
    mark: Mark = UNMARKED

    def __str__(self) -> str:
        optional = "optional " if self.is_optional else ""
        anywhere = "anywhere " if self.is_anywhere else ""
        return optional + anywhere + str(self.mark) + f"\n{_INDENT}or ".join(map(str, self.options))


@dataclass(frozen=True, slots=True)
class If:
    condition: Condition | Comparison
    then: tuple["Statement", ...]
    otherwise: tuple["Statement", ...] = ()

    def __str__(self) -> str:
        lines = [f"if {self.condition}", *_indented(self.then)]
        if self.otherwise:
            lines += ["else", *_indented(self.otherwise)]
        return "\n".join([*lines, "end"])


@dataclass(frozen=True, slots=True)
class ListOf:
    """The values of a parameter that is a list."""

    name: str = field(metadata=VERBATIM)
    is_inverted: bool = False
    """Whether it stands for the parameter's other options, which were not asked for."""

    def __str__(self) -> str:
        return f"other {{{self.name}}}" if self.is_inverted else f"{{{self.name}}}"


@dataclass(frozen=True, slots=True)
class ForEach:
    name: str = field(metadata=VERBATIM)
    source: ListOf | tuple[str, ...]
    body: tuple["Statement", ...]

    def __str__(self) -> str:
        if not isinstance(self.source, ListOf):
            head = f"{self.name} in {', '.join(map(quote, self.source))}"
        elif self.source.name == self.name:
            head = str(self.source)
        else:
            head = f"{self.name} in {self.source}"
        return "\n".join([f"for each {head}", *_indented(self.body), "end"])


Simple = Step | FirstOf
"""A statement that holds no block."""
Statement = Simple | If | ForEach


@dataclass(frozen=True, slots=True)
class Program:
    body: tuple[Statement, ...]
    params: Mapping[str, Slot] = field(default_factory=dict)

    def steps(self) -> Iterator[Step]:
        """Yields every step that is written in it, whether or not a run would reach it."""
        for statement in simple_statements(self.body):
            yield from options_of(statement)

    def items_of(self, source: ListOf | tuple[str, ...], values: Values) -> tuple[str, ...]:
        """Lists what a loop runs over."""
        if not isinstance(source, ListOf):
            return source
        value = values[source.name]
        chosen = (value,) if isinstance(value, str) else value
        if source.is_inverted:
            return tuple(option for option in self.params[source.name].options if option not in chosen)
        return chosen

    def lists(self) -> set[str]:
        return {name for name, slot in self.params.items() if slot.kind is SlotKind.LIST}

    def bound_names(self) -> set[str]:
        """Gives every name that is a parameter, is read, or is a loop's."""
        read = {step.name for step in self.steps() if isinstance(step, Read) and step.name}
        return {*self.params, *read, *_loop_names(self.body)}

    def __str__(self) -> str:
        return "\n".join(map(str, self.body))


def options_of(statement: Simple) -> tuple[Step, ...]:
    return statement.options if isinstance(statement, FirstOf) else (statement,)


def mark_of(statement: Simple) -> Mark:
    return statement.mark if isinstance(statement, FirstOf) else UNMARKED


def first_of(
    options: Iterable[Step], is_optional: bool = False, is_anywhere: bool = False, mark: Mark = UNMARKED
) -> Simple:
    """Makes a `FirstOf`, or gives the step itself where that says the same."""
    choice = FirstOf(tuple(options), is_optional, is_anywhere, mark)
    return choice.options[0] if choice == FirstOf(choice.options[:1]) else choice


def with_options(statement: Simple, options: Iterable[Step]) -> Simple:
    """Returns a statement with other steps and the same modifiers."""
    if isinstance(statement, FirstOf):
        return first_of(options, statement.is_optional, statement.is_anywhere, statement.mark)
    return first_of(options)


def with_mark(statement: Simple, mark: Mark) -> Simple:
    choice = statement if isinstance(statement, FirstOf) else FirstOf((statement,))
    return first_of(choice.options, choice.is_optional, choice.is_anywhere, mark)


def simple_statements(body: Iterable[Statement]) -> Iterator[Simple]:
    """Yields the statements in written order, going into each block."""
    for statement in body:
        if isinstance(statement, If):
            yield from simple_statements((*statement.then, *statement.otherwise))
        elif isinstance(statement, ForEach):
            yield from simple_statements(statement.body)
        else:
            yield statement


def map_simple(body: Iterable[Statement], change: Callable[[Simple], Simple]) -> tuple[Statement, ...]:
    """Changes each simple statement, in written order, and keeps the blocks round them."""

    def changed(statement: Statement) -> Statement:
        if isinstance(statement, If):
            return If(statement.condition, map_simple(statement.then, change), map_simple(statement.otherwise, change))
        if isinstance(statement, ForEach):
            return replace(statement, body=map_simple(statement.body, change))
        return change(statement)

    return tuple(map(changed, body))


def with_marks(program: Program, marks: Iterable[tuple[Simple, Mark]]) -> Program:
    """Puts marks on some of a program's own lines, which are known by identity since two may be equal."""
    by_line = {id(line): mark for line, mark in marks}
    body = map_simple(program.body, lambda line: with_mark(line, by_line.get(id(line), mark_of(line))))
    return replace(program, body=body)


def map_steps(body: Iterable[Statement], change: Callable[[Step], Step]) -> tuple[Statement, ...]:
    return map_simple(body, lambda statement: with_options(statement, map(change, options_of(statement))))


def _loop_names(body: Iterable[Statement]) -> Iterator[str]:
    for statement in body:
        if isinstance(statement, If):
            yield from _loop_names((*statement.then, *statement.otherwise))
        elif isinstance(statement, ForEach):
            yield statement.name
            yield from _loop_names(statement.body)


def _indented(body: tuple[Statement, ...]) -> list[str]:
    return [textwrap.indent(str(statement), _INDENT) for statement in body]
