"""Turns a click on the picture into a step. The step names its target by label, like any other."""

from dataclasses import dataclass
from typing import Literal

from tapwright.errors import UsageError
from tapwright.language import (
    Direction,
    DragTo,
    Read,
    Selector,
    SetTo,
    Step,
    Swipe,
    Type,
)
from tapwright.language.steps import TOUCH_KINDS
from tapwright.learning.answers import step_that_reads
from tapwright.learning.slots import Slots
from tapwright.screen import Element, Screen
from tapwright.screen.identity import control_for, selector_for

_TOUCHES = {kind.keyword(): kind for kind in TOUCH_KINDS}


@dataclass(frozen=True, slots=True)
class Click:
    frame: int
    number: int
    gesture: Literal["tap", "type", "set", "read", "long", "double", "hover", "drag", "left", "right"] = "tap"
    text: str = ""
    """What to type or set, or which of the element's texts is the answer."""
    onto: int = 0
    """Where a drag ends."""


def step_for(click: Click, screen: Screen | None, task: str) -> Step:
    element = _element(screen, click.number)
    assert screen
    if click.gesture in ("type", "set"):
        element = control_for(element, screen)
    target = selector_for(screen, element)
    match click.gesture:
        case "type":
            return Type(click.text, target)
        case "set":
            return SetTo(target, click.text)
        case "read":
            return _reading(screen, element, click.text, Slots(task)) or Read(target)
        case "drag":
            return DragTo(target, selector_for(screen, _element(screen, click.onto)))
        case "left" | "right":
            return Swipe(Direction(click.gesture), target)
        case _:
            return _TOUCHES[click.gesture](target)


def _element(screen: Screen | None, number: int) -> Element:
    if screen is None or not 0 < number <= len(screen.elements):
        raise UsageError("The screen has changed since that picture. Click again.")
    return screen.elements[number - 1]


def _reading(screen: Screen, element: Element, answer: str, said: Slots) -> Read | None:
    """Reads the answer by what names it, so that the routine finds another in its place."""
    if answer and (step := step_that_reads(screen, answer, said)):
        return step
    named = (name for member in screen.family(element) for name in member.names if said.places(name, may_open=True))
    return next((Read(Selector(name)) for name in named), None)
