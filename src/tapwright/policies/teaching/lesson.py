"""The parts that teaching from a file, at a prompt and by finger share."""

import contextlib
from dataclasses import dataclass, field
from typing import Protocol

from tapwright.errors import BudgetSpent, ModelError, NoTree, StepError
from tapwright.language import Program, Read, Role, Selector, Tap, Type, words
from tapwright.policies.exploring.reflection import reflect
from tapwright.policies.model.client import ModelClient
from tapwright.runtime import Outcome, Runner, Verdict, views_below, writes_between
from tapwright.screen import Screen
from tapwright.screen.lists import is_scrolled, main_list
from tapwright.screen.resolve import matches

_WRITE_TIMEOUT = 5.0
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
            first = self.run.settled()
            last = self.run.transitions[-1] if self.run.transitions else None
            ends_a_form = last and isinstance(last.step, Tap) and self.records  # whatever its button is called
            has_committed = ends_a_form or (last and last.commits)
            if has_committed and not self.shows_record(first):  # an app may take a while to answer
                self.run.wait(lambda screen: screen.content != first.content, _ANSWER_TIMEOUT)
            if last and has_committed and first.url:  # or to send what it shows already
                self.run.wait(lambda screen: writes_between(last.before, screen), _WRITE_TIMEOUT)
            self.run.trace.screen(self.run.settled())
            self.run.trace.record("lesson_end", toasts=[toast.text for toast in self.run.view.collect_toasts()])
            if self.records and has_committed:
                self._seek()
        return Verdict("The demonstration is recorded.", True, answer)

    @property
    def records(self) -> list[Selector]:
        """Describes what the record will show. A text that was copied also shows in the row that it came from."""
        task, steps = self.run.task, [one.step for one in self.run.transitions]
        rows = [row for step in steps if isinstance(step, Tap) and step.selector for row in step.selector.within]
        typed = [step.text for step in steps if isinstance(step, Type)]
        given = [text for text in typed if words.has_words(task, text)]
        given = [text for text in given if any(map(str.isalpha, text))] or given  # any row may have a number
        copied = [Selector(t, (row,)) for t in typed if t not in given for row in rows if words.has_words(task, row)]
        return [*map(Selector, given), *copied]

    def shows_record(self, screen: Screen) -> bool:
        if self.records:
            return any(matches(screen, record, lambda e: e.role is not Role.FIELD) for record in self.records)
        return any(e.role is Role.TEXT and words.contains(e.label, "success") for e in screen.elements)

    def _seek(self) -> None:
        """Scrolls the list until it shows what was typed. A new row goes at its end, or above what is in view."""
        first = self.run.screen
        is_hidden_above = (area := main_list(first)) and is_scrolled(first, area) and not self.shows_record(first)
        if is_hidden_above and self.run.scroller.scroll_back(self.shows_record):
            self.run.trace.screen(self.run.screen)
        for screen in views_below(self.run):
            self.run.trace.screen(screen)
            if self.shows_record(screen):
                return
