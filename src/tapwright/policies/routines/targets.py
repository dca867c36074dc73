"""Changes to the target of a routine's step."""

from dataclasses import replace
from typing import TypeVar

from tapwright.language import Absent, Expect, Fewer, Fit, Program, Step, Values, words
from tapwright.language.templates import fill, names_in
from tapwright.screen import Screen
from tapwright.screen.identity import selector_for
from tapwright.screen.partial_labels import may_be_respelled

_Step = TypeVar("_Step", bound=Step)


def relabelled(step: _Step, label: str) -> _Step:
    selector = step.selector
    if selector is None:
        return step
    fit = Fit.WORDS if selector.within and selector.fit is Fit.WORDS else Fit.EXACT  # its row may be named in part
    return step.with_target(replace(selector, label=label, role=None, fit=fit, id=""))


def respelled(screen: Screen, step: Step) -> Step | None:
    """Aims the step at a control that is now called "Vibration" and not "Vibrate". It never does so for a row."""
    wanted = step.selector
    if wanted is None or wanted.within or wanted.role:
        return None
    controls = (element for element in screen.elements if element.is_control and not screen.inside(element))
    alike = [control for control in controls if may_be_respelled(control, wanted.label, control.title)]
    return step.with_target(selector_for(screen, alike[0])) if len(alike) == 1 else None


def pinned(step: Step, program: Program, values: Values) -> Step:
    """Narrows a step's target to its values' own columns, and to the example's row if that is asked for again."""
    selector = step.selector
    is_of_the_result = isinstance(step, Expect) and not isinstance(step.condition, Absent | Fewer)
    if selector is None or is_of_the_result:  # by then the routine may have changed what the row says
        return step
    slots = {name: program.params[name] for name in names_in(selector) if name in program.params}
    if cells := tuple((slot.column, f"{{{name}}}") for name, slot in slots.items() if slot.column):
        step = step.with_target(selector := replace(selector, cells=cells))
    named = fill(selector, values)
    for name in names_in(selector):
        slot, value = program.params.get(name), values.get(name)
        if slot is None or not isinstance(value, str) or words.fold(value) != words.fold(slot.example):
            continue
        if words.fold(value) in map(words.fold, (named.label, *named.within)):
            return step.with_target(replace(selector, within=(*selector.within, *slot.row)))
    return step
