"""Follows a routine, and judges by its last step whether it worked."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from tapwright.errors import Impossible, StepError, TargetNotFound
from tapwright.knowledge.library import Library
from tapwright.knowledge.routines import Routine
from tapwright.language import Call, Count, Expect, If, Read, Role, Step, Values, Visible, words
from tapwright.language.program import map_steps, options_of
from tapwright.language.templates import SLOT
from tapwright.policies.routines import targets
from tapwright.policies.routines.record import RecordJudge
from tapwright.policies.routines.start import open_routines_app, reach_start
from tapwright.policies.routines.unrolling import required_statements
from tapwright.runtime import Outcome, Runner, Verdict
from tapwright.screen import Element, Screen
from tapwright.screen.resolve import matches, named_card

NewTarget = Callable[[Runner, Step], Element | None]
"""Asks a model which element has taken the place of a step's target."""


@dataclass(frozen=True)
class Replay:
    routine: Routine
    values: Values
    library: Library
    new_target: NewTarget | None = None
    may_open_app: bool = True

    def __call__(self, run: Runner) -> Verdict:
        if self.may_open_app:
            open_routines_app(run, self.routine)
        reach_start(run, self.routine, self._shows_first_target)
        record = RecordJudge.before(run, self.routine, self.values)
        program = self.routine.program
        pinned = {step: targets.pinned(step, program, self.values) for step in program.steps()}
        healer = _Healer(run, self.new_target)
        executed = run.run(replace(program, body=map_steps(program.body, pinned.__getitem__)), self.values, healer)
        last_step = last_branch = None
        follows_a_check = False
        answers = []
        for done in executed:
            if isinstance(done.statement, If):
                last_branch = Verdict(f"Nothing was to be done, since {done.outcome.report}.")
            elif isinstance(done.statement, Expect):
                last_step = record.judge(done.statement, done, follows_a_check)
                follows_a_check = isinstance(done.statement.condition, Visible)
            else:
                last_step = _judge(done.statement, done.outcome, self.values)
                follows_a_check = False
            if done.outcome.answer is not None:
                answers.append(done.outcome.answer)
        verdict = last_step or last_branch or Verdict("The routine had nothing to do.", False)
        for step in pinned if verdict.is_proven else ():
            if label := healer.new_labels.get(pinned[step]):
                self.library.repair(self.routine, step, targets.relabelled(step, label))
        return replace(verdict, answer="\n".join(answers) or None)

    def _shows_first_target(self, screen: Screen) -> bool:
        first = next(required_statements(self.routine.program, self.values), None)
        if first is None or isinstance(first, If):
            return True
        return any(step.selector is None or matches(screen, step.selector) for step in options_of(first))


def _judge(step: Step, outcome: Outcome, values: Values) -> Verdict:
    """Says what a step shows, which is the routine's verdict if it is the last."""
    if outcome.in_doubt:
        raise StepError(f"The link dropped during `{outcome.line}`, and nothing shows whether it arrived.")
    if isinstance(step, Read) and not step.name and _only_repeats(outcome.answer or "", values):
        raise StepError(f"`{outcome.line}` found only the task's own words, so there is no answer.")
    if isinstance(step, Call | Count):
        return Verdict(outcome.report, outcome.is_proven)
    if (step.reads_back or isinstance(step, Read)) and outcome.is_proven:
        return Verdict(f"{outcome.line}: {outcome.report}.")
    return Verdict(f"The routine was followed, but it has no check for what `{outcome.line}` did.", False)


def _only_repeats(answer: str, values: Values) -> bool:
    return any(isinstance(value, str) and words.fold(value) == words.fold(answer) for value in values.values())


class _Healer:
    """Finds a step's target under another name. It refuses a row that merely resembles the one asked for."""

    def __init__(self, run: Runner, new_target: NewTarget | None) -> None:
        self._run = run
        self._new_target = new_target
        self.new_labels: dict[Step, str] = {}
        """What a model has found the targets of some steps to be called now."""

    def __call__(self, written: Step, step: Step, error: TargetNotFound) -> Step:
        if isinstance(step, Expect):
            raise StepError(f"The routine's check failed. {error}")
        if step.selector is None or written.selector is None:
            raise error
        screen = self._run.screen
        if respelled := targets.respelled(screen, step):
            return respelled
        names_a_row = step.selector.role is Role.ITEM or SLOT.search(written.selector.label)
        has_lost_its_row = step.selector.within and named_card(screen, step.selector) is None
        if names_a_row or has_lost_its_row:
            raise Impossible(f"{error} The routine does not act on anything that only resembles it.")
        element = self._new_target(self._run, step) if self._new_target and not isinstance(step, Count) else None
        if element is None or not element.title:
            raise error
        self.new_labels[written] = element.title  # only this may change: the row, the text and the state are the user's
        return targets.relabelled(step, element.title)
