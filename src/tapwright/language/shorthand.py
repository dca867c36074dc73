"""What the shorter spellings of a line stand for. A program is printed with them written out."""

import re
from collections.abc import Collection
from dataclasses import replace
from typing import TypeVar

from tapwright.language.conditions import Checked
from tapwright.language.program import ForEach, If, ListOf, Simple, Statement, options_of
from tapwright.language.steps import Set, Step
from tapwright.language.targets import Fit, Selector
from tapwright.language.templates import SLOT, names_in

_Step = TypeVar("_Step", bound=Step)


def loosened(step: Step) -> Step:
    """Applies `loosely`: a part of the label will do.

    A control may have another count in its label by now, as "Cart 2" may. What is checked or read may not.
    """
    selector = step.selector
    if selector is None or not selector.is_by_label:
        return step
    is_counted = bool(re.search(r"\d", selector.label)) and not SLOT.search(selector.label)
    may_differ = is_counted and not selector.within and not step.only_looks
    return step.with_target(replace(selector, fit=Fit.ANY_NUMBER if may_differ else Fit.WORDS))


def exact(step: _Step) -> _Step:
    """Applies `exactly`: only the whole label will do."""
    selector = step.selector
    return step.with_target(replace(selector, fit=Fit.EXACT)) if selector and selector.is_by_label else step


def by_id(step: Step, id: str) -> Step:
    """Applies `or id`: the same step, on the element with this id."""
    return step.with_target(Selector("", id=id))


def list_in(statement: Simple, lists: Collection[str]) -> str | None:
    """Finds the first of these lists that a statement names."""
    return next((name for name in names_in(statement) if name in lists), None)


def looped(statement: Simple, lists: Collection[str]) -> Statement:
    """Wraps a statement that names a list in a loop over that list."""
    name = list_in(statement, lists)
    if name is None:
        return statement
    return ForEach(name, ListOf(name), (looped(statement, set(lists) - {name}),))


def others_reversed(statement: Simple, name: str) -> ForEach:
    """Makes the loop that `only` adds: it sets the list's other options the other way, if they are not so."""
    step = options_of(statement)[0]
    assert isinstance(step, Set)
    assert step.selector
    reverse = If(Checked(step.selector, step.on), (replace(step, on=not step.on),))
    return ForEach(name, ListOf(name, is_inverted=True), (reverse,))
