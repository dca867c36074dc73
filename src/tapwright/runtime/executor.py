"""One step, from its text to its place in the trace."""

import contextlib
from dataclasses import replace
from typing import assert_never

from tapwright import language as steps
from tapwright.errors import DeviceLost, NotDelivered, StepError
from tapwright.knowledge.trace import Trace
from tapwright.language import Number, Role, Selector, Step
from tapwright.runtime import observing, touching, writing
from tapwright.runtime.outcome import Outcome
from tapwright.runtime.rig import Rig
from tapwright.runtime.secrets import PASSWORD
from tapwright.screen import Element, Screen
from tapwright.screen.diff import diff
from tapwright.screen.identity import selector_for


class Executor:
    def __init__(self, rig: Rig) -> None:
        self.rig = rig
        self.listed: Screen | None = None
        """The screen whose numbers were last shown to whoever writes the steps."""
        self._has_acted = False

    def perform(self, step: Step, trace: Trace, by: str) -> tuple[Step, Outcome]:
        """Returns the step as it was carried out, with a label in place of any number."""

        def announce(screen: Screen, target: Element | None) -> None:
            trace.record(
                "intent",
                step=str(self._masked(step, trace)),
                screen=trace.screen(screen),
                target=target and target.number,
            )

        self.rig.announce = announce
        self.rig.finder.asides.clear()
        try:
            step = self._without_number(step)
            self._has_acted = True
            outcome = self._deliver(step)
        except StepError as error:
            trace.record("error", step=str(self._masked(step, trace)), by=by, reason=str(error))
            raise
        outcome = replace(outcome, report="; ".join([*self.rig.finder.asides, outcome.report]))
        if self.listed and diff(self.listed, outcome.after).is_new_screen:
            self.listed = None
        record_step(trace, step := self._masked(step, trace), outcome, by)
        return step, outcome

    def _masked(self, step: Step, trace: Trace) -> Step:
        """Whatever goes into a password field is a secret, even if it was given as plain text."""
        if not isinstance(step, steps.Type) or step.text not in self.rig.secrets.passwords:
            return step
        trace.scrub_again()
        return replace(step, text=PASSWORD)

    def _without_number(self, step: Step) -> Step:
        if isinstance(step, steps.Open | steps.Press) or not isinstance(step.target, Number):
            return step
        if self.listed is None and not self._has_acted:  # the numbers are those that `tapwright screen` printed
            self.listed = self.rig.poller.current()
        number, listed = step.target.value, self.listed
        if listed is None:
            raise StepError(f"[{number}] was a number on an earlier screen. Name the element by its label.")
        if not 0 < number <= len(listed.elements):
            raise StepError(f"There is no [{number}]: this screen's numbers run from 1 to {len(listed.elements)}.")
        element = listed.elements[number - 1]
        if element.role is Role.TEXT:  # a caption stands for its field
            element = next(
                (e for e in listed.elements if e.has_inferred_label and e.is_control and e.label == element.label),
                element,
            )
        selector = selector_for(listed, element)
        if selector.nth and (change := diff(listed, self.rig.poller.current())) and (change.new or change.gone):
            raise StepError(f"[{number}] cannot be told from its like now that the screen has changed. Look again.")
        return replace(step, target=selector)

    def _deliver(self, step: Step) -> Outcome:
        for _ in range(3):
            with contextlib.suppress(NotDelivered):  # the link is back, but the screen may have moved on
                return _dispatch(self.rig, step)
        raise DeviceLost(f"The link to {self.rig.device.name} keeps dropping. Try another cable or port.")


def record_step(trace: Trace, step: Step, outcome: Outcome, by: str) -> None:
    target = outcome.target.number if outcome.target and outcome.target in outcome.before.elements else None
    screens = {"before": trace.screen(outcome.before), "after": trace.screen(outcome.after)}
    trace.record(
        "step", step=str(step), by=by, change=outcome.report, proven=outcome.is_proven, target=target, **screens
    )


def _dispatch(rig: Rig, step: Step) -> Outcome:
    match step:
        case steps.Open():
            return touching.open_app(rig, step)
        case steps.Tap(target) | steps.LongPress(target):
            assert not isinstance(target, Number)
            return touching.tap(rig, target, hold=isinstance(step, steps.LongPress))
        case steps.Swipe(direction, where, distance):
            assert not isinstance(where, Number)
            return touching.swipe(rig, direction, where, distance)
        case steps.Type(text, field):
            return writing.type_text(rig, text, _selector(field) if field else None)
        case steps.Set():
            return touching.set_state(rig, _selector(step.target), step.on)
        case steps.Select():
            return touching.select(rig, step.option, _selector(step.target))
        case steps.Press():
            return touching.press(rig, step.key)
        case steps.WaitFor():
            return observing.wait_for(rig, step.target)
        case steps.Expect() | steps.ScrollTo():
            return observing.find(rig, step.target, in_full=isinstance(step, steps.ScrollTo))
        case steps.Read():
            return observing.read(rig, _selector(step.target))
        case _:
            assert_never(step)


def _selector(target: Selector | Number) -> Selector:
    assert isinstance(target, Selector)
    return target
