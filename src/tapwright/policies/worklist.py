"""What a shopping list and a table have in common: many entries, of which one that fails does not stop the rest."""

from tapwright.errors import StepError
from tapwright.runtime import Runner

_FAILURES_IN_A_ROW = 3


class Worklist:
    def __init__(self, size: int, noun: str, remedy: str) -> None:
        self._size, self._noun, self._remedy = size, noun, remedy
        self._failures = 0

    def report(self, run: Runner, index: int, text: str, outcome: str, is_good: bool, is_fresh: bool = True) -> None:
        """Tells a front end how an entry ended. One that is not fresh took no time, having been settled before."""
        facts = {"text": text, "outcome": outcome, "good": is_good, "fresh": is_fresh}
        run.trace.record("progress", place=index + 1, of=self._size, **facts)

    def count(self, failure: str | None) -> None:
        """Takes note of how an attempt ended. Several failures in a row mean that the rest would fail too."""
        self._failures = self._failures + 1 if failure is not None else 0
        if self._failures == _FAILURES_IN_A_ROW:
            raise StepError(f"{_FAILURES_IN_A_ROW} {self._noun} in a row failed: {failure} {self._remedy}")
