"""Notices a model that goes round in circles. It is told once, and stopped the next time."""

from collections import Counter
from collections.abc import Hashable

from tapwright.errors import StepError
from tapwright.language import quote
from tapwright.runtime import Outcome
from tapwright.screen import Screen
from tapwright.screen.diff import diff


class GoingInCircles(StepError):
    pass


class Cycles:
    def __init__(self) -> None:
        self._tries: Counter[Hashable] = Counter()
        self._flips: Counter[Hashable] = Counter()

    def note(self, screen: Screen, outcome: Outcome, sets_a_value: bool) -> str | None:
        """Counts a step that was performed, and returns a warning for the prompt if one is due.

        A step that `sets_a_value` may be given again to make sure, so that alone earns no warning.
        """
        step = outcome.line
        contents = tuple((e.label, e.value, e.checked, e.bounds.top) for e in screen.elements)
        attempt = (step, screen.app, contents)
        self._tries[attempt] += 1
        # Where there is no tree, every screen looks the same.
        if self._tries[attempt] > (8 if not screen.elements else 3 if sets_a_value else 2):
            raise GoingInCircles(f"The model is going in circles: it keeps giving `{step}` on the same screen.")
        if outcome.target and (name := _flipped(outcome)):
            self._flips[name] += 1
            if self._flips[name] > 3:
                raise GoingInCircles(f"The model is going in circles: it keeps flipping {quote(name)} back and forth.")
            if self._flips[name] > (2 if sets_a_value else 1):
                return f"You have flipped {quote(name)} back. Read its state before you change it."
        if self._tries[attempt] > 1 and screen.elements and not sets_a_value:
            return (
                f"You are repeating yourself in a cycle: `{step}` was already tried on that screen. Do something else."
            )
        return None


def _flipped(outcome: Outcome) -> str | None:
    altered = diff(outcome.before, outcome.after).altered
    flips = [old for old, new in altered if old.checked != new.checked]
    return flips[0].label if len(flips) == 1 else None  # two at once are a choice among tabs or radio buttons
