"""The usual effects of a chore, worked out from the facts before it."""

from collections.abc import Iterable
from dataclasses import replace

from benchmarks.chores.chore import Effect, Fact


def find(facts: Iterable[Fact], kind: type, **fields: object) -> Fact:
    """The fact of that kind with those fields. It is a LookupError if there is none."""
    for fact in facts:
        if isinstance(fact, kind) and all(getattr(fact, name) == value for name, value in fields.items()):
            return fact
    raise LookupError(f"there is no {kind.__name__} with {fields}")


def added(fact: Fact) -> Effect:
    return Effect(come=[fact])


def deleted(fact: Fact) -> Effect:
    return Effect(go=[fact])


def edited(fact: Fact, **fields: object) -> Effect:
    return Effect(come=[replace(fact, **fields)], go=[fact])


def answered(facts: Iterable[Fact], fact: Fact, field: str) -> Effect:
    answer = str(getattr(fact, field))
    values = {str(getattr(other, field)) for other in facts if isinstance(other, type(fact))}
    return Effect(answer=answer, decoys=sorted(values - {answer}))
