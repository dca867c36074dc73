"""The parts that teaching from a file, at a prompt and by finger share."""

import contextlib
from dataclasses import dataclass, field
from typing import Protocol

from tapwright.errors import BudgetSpent, ModelError, NoTree, StepError
from tapwright.language import Program, Read
from tapwright.policies.exploring.reflection import reflect
from tapwright.policies.model.client import ModelClient
from tapwright.runtime import Outcome, Runner, Verdict
from tapwright.screen import Screen


class Teacher(Protocol):
    """The person, as a front end presents them."""

    def tell(self, message: str) -> None: ...

    def show(self, screen: Screen) -> None: ...

    def read(self) -> str | None:
        """Returns their next line, or None once there are no more."""


@dataclass(slots=True)
class Lesson:
    run: Runner
    client: ModelClient | None
    _values: dict[str, str] = field(default_factory=dict)
    """What has been read under a name, for later lines."""

    def perform(self, program: Program) -> list[Outcome]:
        outcomes = []
        for statement, outcome, *_ in self.run.run(program, self._values):
            if outcome.in_doubt:
                raise StepError(f"The link dropped during `{outcome.line}`, and nothing shows that it arrived.")
            if isinstance(statement, Read) and statement.name:
                self._values[statement.name] = outcome.answer or ""
            self.annotate(outcome)
            outcomes.append(outcome)
        return outcomes

    def annotate(self, outcome: Outcome) -> None:
        """Has the model write a note on a step. It only makes the notes richer, so the lesson goes on if it fails."""
        try:
            if self.client and outcome.is_proven:
                reflect(self.client, self.run, outcome)
        except (ModelError, BudgetSpent) as error:
            self.run.trace.record("notice", text=f"The notes are written without the model. {error}")
            self.client = None

    def follow(self, program: Program) -> Verdict:
        outcomes = self.perform(program)
        return self.end("\n".join(outcome.answer for outcome in outcomes if outcome.answer) or None)

    def end(self, answer: str | None = None) -> Verdict:
        """Records the last screen, from which the routine's check is made, and ends the lesson."""
        with contextlib.suppress(NoTree):
            self.run.trace.screen(self.run.settled())
        return Verdict("The demonstration is recorded.", True, answer)
