"""Works out what a routine does for some values, as far as that is known without a screen."""

from collections.abc import Iterable, Iterator

from tapwright.language import FirstOf, ForEach, If, Program, Statement, Values
from tapwright.language.program import ListOf, Simple, map_steps
from tapwright.language.templates import fill
from tapwright.policies.routines.targets import pinned


def required_statements(program: Program, values: Values) -> Iterator[Simple | If]:
    """Yields the statements with their values filled in and their loops written out, but not the optional ones."""
    body = map_steps(program.body, lambda step: pinned(step, program, values))
    return _unrolled(body, program, values)


def filled(program: Program, values: Values) -> Program:
    """Gives the whole program with every value in it that is not a list."""
    return Program(fill(program.body, values), program.params)


def _unrolled(body: Iterable[Statement], program: Program, values: Values) -> Iterator[Simple | If]:
    for statement in body:
        if isinstance(statement, ForEach):
            is_clearing = isinstance(statement.source, ListOf) and statement.source.is_inverted
            if is_clearing:
                continue
            for item in program.items_of(statement.source, values):
                yield from _unrolled(statement.body, program, {**values, statement.name: item})
        elif not (isinstance(statement, FirstOf) and statement.is_optional):
            yield fill(statement, values)
