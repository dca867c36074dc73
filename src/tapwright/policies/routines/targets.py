"""The several ways in which a routine's step can find its target."""

import re
from dataclasses import replace
from typing import TypeVar

from tapwright.knowledge.routines import Action, with_parts
from tapwright.language import Selector, words
from tapwright.screen import Element, Screen
from tapwright.screen.identity import selector_for
from tapwright.screen.resolve import matches

_A = TypeVar("_A", bound=Action)


def of(action: Action) -> Selector:
    target = getattr(action, "target", None)
    return target if isinstance(target, Selector) else Selector("")


def strict(action: _A, is_loose: bool = False) -> _A:
    """A part of a label will not do, unless the line allows it."""
    return _aimed(action, replace(of(action), is_exact=not is_loose))


def relabelled(action: _A, label: str) -> _A:
    return strict(_aimed(action, replace(of(action), label=label, role=None if label else of(action).role)))


def in_view(screen: Screen, options: tuple[Action, ...], id: str, is_loose: bool) -> Action | None:
    """The first of the options whose target shows, or the first again if its target is known by another sign."""
    first, wanted = options[0], of(options[0])
    if getattr(first, "target", None) is None:
        return first
    if found := next((option for option in options if matches(screen, of(strict(option)))), None):
        return strict(found)
    if wanted.label.isdecimal() and matches(
        screen, unpadded := replace(wanted, label=str(int(wanted.label)), is_exact=True)
    ):
        return _aimed(first, unpadded)
    if wanted.within:
        return first if is_loose and matches(screen, wanted) else None
    same = [element for element in screen.elements if id and element.id == id]
    if is_loose:
        same = same or [e for e in screen.elements if _numberless(wanted.label) in map(_numberless, e.names)]
        same = same or matches(screen, wanted)
    return _at(screen, first, same)


def respelled(screen: Screen, action: Action) -> Action | None:
    """For a control that is now called "Vibration" and not "Vibrate". Never for a row."""
    wanted = of(action)
    alike = [
        e
        for e in screen.elements
        if e.is_control and not screen.inside(e) and words.are_forms_of_one(wanted.label, e.title)
    ]
    return None if wanted.within or wanted.role else _at(screen, action, alike)


def _at(screen: Screen, action: Action, found: list[Element]) -> Action | None:
    return _aimed(action, selector_for(screen, found[0])) if len(found) == 1 else None


def _aimed(action: _A, target: Selector) -> _A:
    return with_parts(action, target=target) if getattr(action, "target", None) else action


def _numberless(text: str) -> str:
    return re.sub(r"-?\d(?:[\d.,]*\d)?", "0", words.fold(text))
