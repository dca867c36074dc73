"""Tests a condition against what has been seen. It is pure, so it can neither wait nor touch."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import assert_never

from tapwright.devices import Toast
from tapwright.errors import StepError
from tapwright.language import (
    Absent,
    Changed,
    Checked,
    Condition,
    Fewer,
    HasValue,
    Reached,
    Role,
    Selector,
    Visible,
    quote,
    words,
)
from tapwright.language.values import same_value
from tapwright.runtime.widgets import setting, toggle
from tapwright.runtime.widgets.naming import input_named
from tapwright.screen import Element, Screen
from tapwright.screen.diff import diff
from tapwright.screen.resolve import Match, match, matches, own_names


@dataclass(frozen=True, slots=True)
class Observation:
    screen: Screen
    toasts: Sequence[Toast] = ()
    earlier: Sequence[Screen] = ()
    """The screens on which the program has acted so far."""


@dataclass(frozen=True, slots=True)
class Evidence:
    text: str
    is_new: bool = True
    """Whether it came of the program's steps. What was so before them shows nothing that they did."""


def evidence_for(condition: Condition, seen: Observation) -> Evidence | None:
    """Says what shows that a condition holds, or returns None if it does not."""
    match condition:
        case Visible(target):
            return _of_presence(target, seen)
        case Absent(target):
            return _of_absence(target, seen, may_have_twin=False)
        case Fewer(target):
            return _of_absence(target, seen, may_have_twin=True)
        case Reached(target):
            same_page = [last for last in seen.earlier[-1:] if not diff(last, seen.screen).is_new_screen]
            return _of_presence(target, replace(seen, earlier=same_page))
        case Changed(target):
            return _of_change(target, seen)
        case Checked(target, on):
            return Evidence(f"it is {'on' if on else 'off'}") if toggle.read(seen.screen, target) is on else None
        case HasValue(target, value):
            held = value_of(seen.screen, target)
            is_same = held is not None and same_value(held, value)
            return Evidence(f"it reads {quote(held or '')}") if is_same else None
        case _:
            assert_never(condition)


def value_of(screen: Screen, selector: Selector) -> str | None:
    """Reads what a control holds, or returns None if there is no such control."""
    holders = (Role.FIELD, Role.DROPDOWN)
    try:
        element = input_named(screen, selector, lambda element: element.role in holders)
    except StepError:
        return None
    if element.role in holders:
        return element.value
    is_captioned = words.fold(element.caption) == words.fold(selector.label) != ""
    return element.label if is_captioned else setting.read(screen, selector)


def shown_by_app(screen: Screen, selector: Selector) -> list[Element]:
    """Lists the matches that the app itself shows. Text that was typed into a field is not one."""
    shown = matches(screen, selector, lambda element: is_apps_own(element, selector))[(selector.nth or 1) - 1 :]
    if shown or selector.within or selector.nth or not selector.label:
        return shown
    return [element for element in screen.elements if match(element.unseen, selector.label) < Match.PART]


def is_apps_own(element: Element, selector: Selector) -> bool:
    """Whether an element fits a selector by its own name, and not only by the text in it."""
    if element.role is not Role.FIELD or not selector.label:
        return True
    return match(own_names(element), selector.label) < Match.NONE


def _of_presence(target: Selector, seen: Observation) -> Evidence | None:
    before = max((_count_outside_fields(screen, target) for screen in seen.earlier), default=0)
    if toast := next((toast for toast in seen.toasts if match([toast.text], target.label) < Match.NONE), None):
        return Evidence(str(toast))
    found = matches(seen.screen, target)[(target.nth or 1) - 1 :]
    if not found:
        return None
    return Evidence(f"{found[0].brief()} is there", _count_outside_fields(seen.screen, target) > before)


def _of_change(target: Selector, seen: Observation) -> Evidence | None:
    now = [element.contents for element in matches(seen.screen, target)]
    readings = ([element.contents for element in matches(screen, target)] for screen in reversed(seen.earlier))
    before = next(filter(None, readings), [])
    return Evidence(f"it reads {quote(', '.join(now[0]))}", now != before) if now else None


def _of_absence(target: Selector, seen: Observation, may_have_twin: bool) -> Evidence | None:
    """Finds nothing while a spinner or a dialog may only be hiding the target."""
    before = max((len(shown_by_app(screen, target)) for screen in seen.earlier), default=0)
    was_on_a_page = any(shown_by_app(screen, target) for screen in seen.earlier if not screen.is_modal)
    may_be_hidden = seen.screen.is_loading or (seen.screen.is_modal and (was_on_a_page or may_have_twin))
    allowed = max(before - 1, 0) if may_have_twin else 0
    if may_be_hidden or len(shown_by_app(seen.screen, target)) > allowed:
        return None
    return Evidence(f"{target} has gone") if before else Evidence(f"{target} is not there", is_new=False)


def _count_outside_fields(screen: Screen, target: Selector) -> int:
    return len(matches(screen, target, lambda element: element.role is not Role.FIELD))
