"""What the code that performs one step is given."""

from collections.abc import Callable
from dataclasses import dataclass

from tapwright.errors import StepError
from tapwright.language import Fit, Selector
from tapwright.runtime.finder import Finder, Locate, is_stand_in
from tapwright.runtime.gate import Gate
from tapwright.runtime.inputs import Touch
from tapwright.runtime.poller import ScreenPoller
from tapwright.runtime.stability import BRIEF
from tapwright.screen import Element, Screen
from tapwright.screen.obstacles import clear_point
from tapwright.screen.partial_labels import point_of
from tapwright.screen.resolve import resolve


@dataclass(frozen=True, slots=True)
class StepContext:
    gate: Gate
    finder: Finder
    earlier: tuple[Screen, ...] = ()
    """The screens on which the step's program has acted so far."""

    @classmethod
    def of(cls, gate: Gate, earlier: tuple[Screen, ...] = ()) -> "StepContext":
        return cls(gate, Finder(gate), earlier)

    @property
    def poller(self) -> ScreenPoller:
        return self.gate.poller

    @property
    def in_doubt(self) -> bool:
        """Whether the link dropped during the last input."""
        return self.gate.history.in_doubt

    def tap(
        self, selector: Selector, locate: Locate = resolve, is_held: bool = False, kind: type[Touch] = Touch
    ) -> tuple[Screen, Element]:
        """Taps an element once it is still. Returns it, with the screen that it was on."""

        def aim() -> Touch:
            screen, element = self.finder.reach(selector, locate)
            if element.is_control and not element.enabled and not is_stand_in(element):
                raise StepError(f"{element.brief()} is disabled, so it was not touched.")
            is_unlisted = selector.fit is Fit.NODE
            point = clear_point(screen, element, point_of(element, selector.label))
            if point is None:
                raise StepError(f"{element.brief()} lies under a button or a bar, so it was not touched. Scroll first.")
            return kind(screen, point, is_held, is_unlisted, element=element)

        touch = self.gate.send(aim)
        assert touch.element
        return touch.screen, touch.element

    def tap_part(self, pick: Callable[[Screen], Element | None], name: str) -> Screen:
        """Taps a part of a control that is known by its place and not by a label. Returns the screen it was on."""

        def aim() -> Touch:
            screen = self.poller.settled(BRIEF)
            part = pick(screen)
            if part is None or not part.enabled:
                raise StepError(f"The picker does not offer {name}.")
            return Touch.on(screen, part)

        return self.gate.send(aim).screen
