"""Changes to the target of a routine's step."""

from dataclasses import replace
from typing import TypeVar

from tapwright.errors import Impossible
from tapwright.language import Absent, Expect, Fewer, Fit, Program, Step, Values, quote, words
from tapwright.language.templates import fill, names_in
from tapwright.runtime import Executed
from tapwright.screen import Screen
from tapwright.screen.identity import selector_for
from tapwright.screen.partial_labels import may_be_respelled
from tapwright.screen.resolve import Match, match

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
    """Narrows a step's target to the example's own row, if the example is what is asked for again."""
    selector = step.selector
    is_of_the_result = isinstance(step, Expect) and not isinstance(step.condition, Absent | Fewer)
    if selector is None or is_of_the_result:  # by then the routine may have changed what the row says
        return step
    named = fill(selector, values)
    for name in names_in(selector):
        slot, value = program.params.get(name), values.get(name)
        if slot is None or not isinstance(value, str) or words.fold(value) != words.fold(slot.example):
            continue
        if words.fold(value) in map(words.fold, (named.label, *named.within)):
            return step.with_target(replace(selector, within=(*selector.within, *slot.row)))
    return step


def check_column(done: Executed, program: Program, values: Values) -> None:
    """Stops a run that has found its row by another column than the lesson did, as a city in place of a name."""
    step, target = done.written, done.outcome.target
    if step is None or step.selector is None or step.only_looks or target is None:
        return
    cells = done.outcome.before.cells_beside(target)
    for name in names_in(step.selector):
        slot, value = program.params.get(name), values.get(name)
        held = cells.get(slot.column) if slot and slot.column else None
        if slot and held is not None and isinstance(value, str) and match([held], value) is Match.NONE:
            raise Impossible(
                f"The row with {quote(value)} has {quote(held)} as its {slot.column}, so it is not the one that was "
                "asked for. The routine went no further."
            )
