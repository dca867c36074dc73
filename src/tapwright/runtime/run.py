"""One run on a device: the `Runner` that policies are given."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from tapwright.devices import Toast
from tapwright.errors import UsageError
from tapwright.knowledge.trace import Recorder
from tapwright.language import (
    Call,
    Condition,
    Count,
    Key,
    Press,
    Program,
    Selector,
    Step,
    Tap,
    Values,
)
from tapwright.language.program import UNMARKED, Mark
from tapwright.language.spec import TaskSpec
from tapwright.runtime import checks, gestures
from tapwright.runtime.changes import ChangeLog
from tapwright.runtime.context import StepContext
from tapwright.runtime.executor import Executor
from tapwright.runtime.finder import Finder
from tapwright.runtime.gate import Gate
from tapwright.runtime.interpreter import Interpreter
from tapwright.runtime.numbering import Numbering
from tapwright.runtime.outcome import Executed, Outcome, Performed, Verdict
from tapwright.runtime.poller import TIMEOUT, ScreenPoller
from tapwright.runtime.runner import Healer, Runner
from tapwright.runtime.scope import Scope
from tapwright.runtime.scrolling import Scroller
from tapwright.runtime.secret_policy import SecretPolicy
from tapwright.runtime.stability import QUIET
from tapwright.runtime.transition import Transition, risk_of
from tapwright.runtime.widgets.stepper import set_count
from tapwright.screen import Screen

_T = TypeVar("_T")

SkillCaller = Callable[[Runner, str], Verdict]
"""Carries out a clause by whichever skill matches it."""


@dataclass(frozen=True, slots=True)
class Run:
    task: str
    _gate: Gate
    _numbering: Numbering
    _executor: Executor
    _call_skill: SkillCaller
    _inputs_before: int = 0
    _transitions_before: int = 0

    @classmethod
    def through(cls, gate: Gate, task: str, numbering: Numbering, call_skill: SkillCaller) -> "Run":
        return cls(task, gate, numbering, Executor(numbering), call_skill)

    @property
    def scope(self) -> Scope:
        return self._gate.scope

    @property
    def trace(self) -> Recorder:
        return self._gate.trace

    @property
    def view(self) -> ScreenPoller:
        return self._gate.poller

    @property
    def scroller(self) -> Scroller:
        return Scroller(self._gate)

    @property
    def screen(self) -> Screen:
        return self.view.current()

    @property
    def toasts(self) -> list[Toast]:
        return self.view.toasts

    @property
    def performed(self) -> list[Performed]:
        return self._executor.performed

    @property
    def changes(self) -> ChangeLog:
        return self._executor.changes

    @property
    def has_sent_input(self) -> bool:
        return self._gate.history.count > self._inputs_before

    @property
    def commits(self) -> list[str]:
        return self._gate.history.commits

    @property
    def transitions(self) -> list[Transition]:
        count = self._executor.transition_count - self._transitions_before
        return list(self._executor.transitions)[-count:] if count else []

    def anew(self, spec: TaskSpec | None = None) -> "Run":
        run = self.within(self.scope.held_to(spec)) if spec else self
        return replace(run, _transitions_before=self._executor.transition_count)

    def note_passwords_in(self, program: Program) -> None:
        known = self._gate.secrets.passwords
        self._gate.secrets.note_passwords_in(program)
        if self._gate.secrets.passwords != known:
            self.trace.scrub_again()

    def within(self, scope: Scope) -> "Run":
        return replace(self, _gate=self._gate.within(scope))

    def nested(self, task: str, trace: Recorder, scope: Scope) -> "Run":
        """Makes a run inside this one, with a trace and a list of steps of its own."""
        gate = replace(
            self._gate, trace=trace, scope=scope, secret_policy=SecretPolicy(self.scrub(task), self._gate.apps)
        )
        return Run(task, gate, self._numbering, Executor(self._numbering), self._call_skill, gate.history.count)

    def check_can_type(self, text: str) -> None:
        """Refuses a text that the device has no way to enter."""
        self.view.device.prepare_to_write(self._gate.secrets.preview(text))

    def check_can_run(self, program: Program) -> None:
        """Refuses a program with a step that the device lacks."""
        for step in program.steps():
            if step.needs and step.needs not in self.view.capabilities:
                raise UsageError(f"{self.view.device.name} cannot do `{step}`, since it lacks {step.needs}.")

    def run(self, program: Program, args: Values | None = None, heal: Healer | None = None) -> Iterator[Executed]:
        return Interpreter(self, program, args or {}, self.scope.by, heal).run()

    def do(self, step: Step) -> Transition:
        return self.perform(step, ())

    def perform(self, step: Step, earlier: tuple[Screen, ...], mark: Mark = UNMARKED) -> Transition:
        run = self if mark == UNMARKED else self.within(self.scope.marked(mark))
        if not isinstance(step, Call | Count):
            return self._executor.perform(step, run._gate, earlier)
        before = self.view.peek()  # these two are made of other steps, which record themselves
        if isinstance(step, Call):  # a skill that only reads has no step to record its page
            self.trace.screen(before)
        verdict = self._call_skill(run, step.text) if isinstance(step, Call) else set_count(run, step)
        answer = None if verdict.answer is None else str(verdict.answer)
        outcome = Outcome(before, self.view.peek(), verdict.evidence, is_proven=verdict.is_proven)
        return self._executor.keep(step, replace(outcome, answer=answer), self._gate)

    def tap_unseen(self, step: Tap) -> Outcome:
        return self._executor.perform(step, self._gate, (), gestures.tap_unseen)

    def prefill(self, steps: Sequence[Step]) -> None:
        self._executor.prefill(steps, self._gate)

    def decide(self, condition: Condition, earlier: tuple[Screen, ...]) -> bool:
        self.scope.budget.check_time()
        return checks.decide(StepContext.of(self._gate, earlier), condition)

    def ensure(self, step: Step) -> Outcome:
        outcome = self.do(step)
        return self.do(step) if outcome.in_doubt else outcome

    def go_back(self) -> Outcome:
        self.scroller.close_keyboard(self.view.peek())
        return self.ensure(Press(Key.BACK))

    def witness(self, step: Step, outcome: Outcome, toasts: Sequence[str]) -> Transition:
        self._gate.history.count += 1
        self._gate.poller.toasts = [Toast(text) for text in toasts]
        risk = risk_of(step, outcome.before, outcome.target)
        return self._executor.record(step, outcome, self._gate, risk.danger if risk else None)

    def wait(self, test: Callable[[Screen], _T | None], timeout: float = TIMEOUT) -> _T | None:
        return self.view.until(test, timeout)

    def settled(self, quiet: float = QUIET) -> Screen:
        return self.view.settled(quiet)

    def listed(self, quiet: float) -> Screen:
        return self._numbering.show(self.settled(quiet))

    def close_popup(self) -> bool:
        return Finder(self._gate).close_popup()

    def scroll_to(self, target: Selector) -> None:
        Finder(self._gate).find(target)

    def apps_called(self, name: str, loosely: bool = True) -> list[str]:
        return self._gate.apps.candidates(name, loosely)

    def check_secrets(self, text: str) -> None:
        self._gate.secrets.check(text)

    def scrub(self, text: str) -> str:
        return self._gate.secrets.scrub(text)
