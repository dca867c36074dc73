"""Follows a routine's progress, and has each of its forms filled in one go as it is reached."""

from itertools import takewhile

from tapwright.knowledge.routines import Routine
from tapwright.language import If, Set, Step, Type, Values
from tapwright.language.program import options_of
from tapwright.policies.routines.unrolling import required_statements
from tapwright.runtime import Runner


class FormFiller:
    def __init__(self, run: Runner, routine: Routine, values: Values) -> None:
        self._run = run
        self._ahead: list[tuple[Step, ...]] = []
        for statement in required_statements(routine.program, values) if routine.is_steady else ():
            if isinstance(statement, If):  # what follows it depends on the screen
                break
            self._ahead.append(options_of(statement))
        self._fill()

    def note_done(self, step: Step) -> None:
        if self._ahead and step in self._ahead[0]:
            del self._ahead[0]
            if not isinstance(step, Type | Set):
                self._fill()

    def _fill(self) -> None:
        firsts = (options[0] for options in self._ahead)
        if len(form := list(takewhile(lambda step: isinstance(step, Type | Set), firsts))) > 1:
            self._run.prefill(form)
