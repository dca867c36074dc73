"""The parts that teaching from a file, at a prompt and by finger share."""

import contextlib
from dataclasses import dataclass, field
from typing import Protocol

from tapwright.errors import BudgetSpent, ModelError, NoTree, StepError
from tapwright.language import Program, Read, Role, Selector, Tap, Type, words
from tapwright.policies.exploring.reflection import reflect
from tapwright.policies.model.client import ModelClient
from tapwright.runtime import Outcome, Runner, Verdict, views_below
from tapwright.screen import Screen
from tapwright.screen.resolve import matches

_ANSWER_TIMEOUT = 2.0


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
    _typed: list[Selector] = field(default_factory=list)
    """What the record will show."""
    _rows: list[str] = field(default_factory=list)
    """Those that the task names, and the lesson has worked in."""
    _has_committed: bool = False

    def perform(self, program: Program) -> list[Outcome]:
        outcomes = []
        for statement, outcome, *_ in self.run.run(program, self._values):
            if outcome.in_doubt:
                raise StepError(f"The link dropped during `{outcome.line}`, and nothing shows that it arrived.")
            if isinstance(statement, Read) and statement.name:
                self._values[statement.name] = outcome.answer or ""
            if isinstance(statement, Tap) and statement.selector:
                self._rows += (row for row in statement.selector.within if words.has_words(self.run.task, row))
            if isinstance(statement, Type) and words.has_words(self.run.task, statement.text):
                self._typed.append(Selector(statement.text))
            elif isinstance(statement, Type):  # a text that was copied also shows in the row that it came from
                self._typed += (Selector(statement.text, (row,)) for row in self._rows)
            ends_a_form = isinstance(statement, Tap) and bool(self._typed)  # whatever its button is called
            self._has_committed = ends_a_form or any(one.commits for one in self.run.transitions[-1:])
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
            first = self.run.settled()
            if self._has_committed and not self._shows_record(first):  # an app may take a while to answer
                self.run.wait(lambda screen: screen.content != first.content, _ANSWER_TIMEOUT)
            self.run.trace.screen(self.run.settled())
            self.run.trace.record("lesson_end")
            self._seek_record()
        return Verdict("The demonstration is recorded.", True, answer)

    def _shows_record(self, screen: Screen) -> bool:
        said = (element.label for element in screen.elements if element.role is Role.TEXT)
        is_listed = any(matches(screen, typed, lambda e: e.role is not Role.FIELD) for typed in self._typed)
        return is_listed or (not self._typed and any(words.contains(text, "success") for text in said))

    def _seek_record(self) -> None:
        """Scrolls down the list until it shows what was typed, since a new row often goes at its end."""
        if not (self._typed and self._has_committed):
            return
        for screen in views_below(self.run):
            self.run.trace.screen(screen)
            if self._shows_record(screen):
                return
