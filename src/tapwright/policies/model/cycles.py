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

    def note(self, step: str, screen: Screen, outcome: Outcome | None) -> str | None:
        """Counts a step, and returns a warning for the prompt if one is due. The outcome is None if the step failed."""
        contents = tuple((e.label, e.value, e.checked, e.bounds.top) for e in screen.elements)
        attempt = (step, screen.app, contents)
        self._tries[attempt] += 1
        # Where there is no tree, every screen looks the same.
        if self._tries[attempt] > (2 if screen.elements else 8):
            raise GoingInCircles(f"The model is going in circles: it keeps giving `{step}` on the same screen.")
        if outcome and outcome.target and (name := _flipped(outcome)):
            self._flips[name] += 1
            if self._flips[name] > 3:
                raise GoingInCircles(f"The model is going in circles: it keeps flipping {quote(name)} back and forth.")
            if self._flips[name] > 1:
                return f"You have flipped {quote(name)} back. Read its state, and use `set` with on or off."
        if self._tries[attempt] > 1 and screen.elements:
            return (
                f"You are repeating yourself in a cycle: `{step}` was already tried on that screen. Do something else."
            )
        return None


def _flipped(outcome: Outcome) -> str | None:
    altered = diff(outcome.before, outcome.after).altered
    flips = [old for old, new in altered if old.checked != new.checked]
    return flips[0].label if len(flips) == 1 else None  # two at once are a choice among tabs or radio buttons
