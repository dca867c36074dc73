"""What the shorter spellings of a line stand for. A program is printed with them written out."""

from collections.abc import Collection
from dataclasses import replace
from typing import TypeVar

from tapwright.language.conditions import Checked
from tapwright.language.program import ForEach, If, ListOf, Simple, Statement, options_of
from tapwright.language.steps import Set, Step
from tapwright.language.targets import Fit, Selector
from tapwright.language.templates import names_in

_Step = TypeVar("_Step", bound=Step)


def exact(step: _Step) -> _Step:
    """Applies `exactly`: only the whole label will do."""
    selector = step.selector
    return step.with_target(replace(selector, fit=Fit.EXACT)) if selector and selector.is_by_label else step


def by_id(step: Step, id: str) -> Step:
    """Applies `or id`: the same step, on the element with this id."""
    return step.with_target(Selector("", id=id))


def _list_in(statement: Simple, lists: Collection[str]) -> str | None:
    """Finds the first of these lists that a statement names."""
    return next((name for name in names_in(statement) if name in lists), None)


def looped(statement: Simple, lists: Collection[str]) -> Statement:
    """Wraps a statement that names a list in a loop over that list."""
    name = _list_in(statement, lists)
    if name is None:
        return statement
    return ForEach(name, ListOf(name), (looped(statement, set(lists) - {name}),))


def others_reversed(statement: Simple, name: str) -> ForEach:
    """Makes a loop that sets the list's other options the other way, if they are not so."""
    step = options_of(statement)[0]
    assert isinstance(step, Set)
    assert step.selector
    reverse = If(Checked(step.selector, step.on), (replace(step, on=not step.on),))
    return ForEach(name, ListOf(name, is_inverted=True), (reverse,))
