"""What every way of teaching shares."""

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from tapwright.agent import Run, Verdict
from tapwright.errors import BudgetSpent, ModelError, NoTree, StepError
from tapwright.language import Step
from tapwright.policies.exploring.reflection import reflect
from tapwright.policies.model.client import ModelClient
from tapwright.runtime.outcome import Outcome
from tapwright.screen import Screen


class Teacher(Protocol):
    """The person, as a front end presents them."""

    def tell(self, message: str) -> None: ...

    def show(self, screen: Screen) -> None: ...

    def read(self) -> str | None:
        """Their next line. None once there are no more."""


@dataclass(slots=True)
class Lesson:
    run: Run
    client: ModelClient | None

    def perform(self, step: Step) -> Outcome:
        outcome = self.run.perform(step)
        if outcome.in_doubt:
            raise StepError(f"The link dropped during `{step}`, and nothing shows that it arrived.")
        self.annotate(outcome)
        return outcome

    def annotate(self, outcome: Outcome) -> None:
        """A model only makes the notes richer, so a lesson goes on without one that fails."""
        try:
            if self.client and outcome.is_proven:
                reflect(self.client, self.run, outcome)
        except (ModelError, BudgetSpent) as error:
            self.run.trace.record("notice", text=f"The notes are written without the model. {error}")
            self.client = None

    def follow(self, steps: Sequence[Step]) -> Verdict:
        outcomes = [self.perform(step) for step in steps]
        return self.end("\n".join(outcome.answer for outcome in outcomes if outcome.answer) or None)

    def end(self, answer: str | None = None) -> Verdict:
        """The last screen is what the routine's check is made from."""
        with contextlib.suppress(NoTree):
            self.run.trace.screen(self.run.settled())
        return Verdict("The demonstration is recorded.", True, answer)
