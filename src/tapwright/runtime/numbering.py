"""Turns the number in a step, as in `tap [4]`, into a selector for the element that was listed with it."""

from dataclasses import replace

from tapwright.errors import StepError
from tapwright.language import DragTo, Number, Selector, Step
from tapwright.runtime.poller import ScreenPoller
from tapwright.screen import Element, Screen
from tapwright.screen.diff import diff
from tapwright.screen.identity import control_for, selector_for
from tapwright.screen.resolve import matches


class Numbering:
    def __init__(self) -> None:
        self._listed: Screen | None = None
        self._has_acted = False
        self._used: set[Element] = set()

    def show(self, screen: Screen) -> Screen:
        """Makes this the screen whose numbers count."""
        self._listed, self._used = screen, set()
        return screen

    def note_screen(self, screen: Screen) -> None:
        """Drops the numbers once another page has taken the place of theirs."""
        if self._listed and diff(self._listed, screen).is_new_screen:
            self._listed = None

    def resolved(self, step: Step, poller: ScreenPoller) -> Step:
        if isinstance(step.aimed_at, Number):
            step = step.with_target(self._selector(step.aimed_at.value, poller))
        if isinstance(step, DragTo) and isinstance(step.destination, Number):
            step = replace(step, destination=self._selector(step.destination.value, poller))
        self._has_acted = True
        return step

    def _selector(self, number: int, poller: ScreenPoller) -> Selector:
        if self._listed is None and not self._has_acted:  # the numbers are those that `tapwright screen` printed
            self._listed = poller.current()
        listed = self._listed
        if listed is None:
            raise StepError(f"[{number}] was a number on an earlier screen. Name the element by its label.")
        if not 0 < number <= len(listed.elements):
            raise StepError(f"There is no [{number}]: this screen's numbers run from 1 to {len(listed.elements)}.")
        element = control_for(listed.elements[number - 1], listed)
        selector = selector_for(listed, element)
        if (
            selector.nth
            and (change := diff(listed, poller.current()))
            and (change.new or change.gone or change.altered)
        ):
            selector = self._recounted(element, selector, listed, poller.current())
        self._used.add(element)
        return selector

    def _recounted(self, element: Element, selector: Selector, listed: Screen, now: Screen) -> Selector:
        """Counts an element among its like again. They must stand as they did, or only the touched ones have gone."""
        were, are = matches(listed, selector), matches(now, selector)
        if [other.bounds for other in were] == [other.bounds for other in are] and not diff(listed, now).gone:
            return selector
        untouched = [other for other in were if other not in self._used]
        if element not in untouched or len(untouched) != len(are):
            raise StepError(
                f"[{element.number}] cannot be told from its like now that the screen has changed. Look again."
            )
        return replace(selector, nth=untouched.index(element) + 1)
