"""Follows a routine, and judges by its last step whether it worked."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from tapwright.errors import StepError
from tapwright.knowledge.library import Library
from tapwright.knowledge.routines import Routine
from tapwright.language import (
    Call,
    Count,
    Expect,
    If,
    Open,
    Read,
    Role,
    Step,
    Swipe,
    Type,
    Values,
    Visible,
    quote,
    words,
)
from tapwright.language.program import map_steps, options_of, simple_statements
from tapwright.language.templates import SLOT, fill, names_in
from tapwright.policies.routines import targets
from tapwright.policies.routines.forms import FormFiller
from tapwright.policies.routines.healing import CheckFailed, NewTarget, RoutineHealer
from tapwright.policies.routines.record import RecordJudge
from tapwright.policies.routines.start import Start, open_routines_app, reach_start, reach_start_elsewhere
from tapwright.policies.routines.unrolling import required_statements
from tapwright.runtime import Executed, Outcome, Runner, Verdict, is_commit
from tapwright.screen import Element, Screen
from tapwright.screen.resolve import Match, match, matches


@dataclass(frozen=True)
class Replay:
    routine: Routine
    values: Values
    library: Library
    new_target: NewTarget | None = None
    may_open_app: bool = True
    taught_on: str = ""
    """The site of its lesson, if it has been pointed at another."""

    def __call__(self, run: Runner) -> Verdict:
        run.trace.record("routine", name=self.routine.name)
        self.go_to_start(run)
        record = RecordJudge.before(run, self.routine, self.values)
        healer = RoutineHealer(run, self.routine, self.new_target)
        program = self.routine.program
        pinned = {step: targets.pinned(step, program, self.values) for step in program.steps()}
        inputs = [step for step in pinned.values() if not step.only_looks]
        judge = _Judge(record, self.values)
        forms = FormFiller(run, self.routine, self.values)
        executed: list[Executed] = []
        is_before_commit = True
        program = replace(program, body=map_steps(program.body, pinned.__getitem__))
        try:
            for done in run.run(program, self.values, healer):
                targets.check_column(done, program, self.values)
                executed.append(done)
                judge.take(done)
                if isinstance(done.statement, Step):
                    healer.has_typed |= isinstance(done.statement, Type)
                    is_before_commit &= not is_commit(done.statement) or not healer.has_typed
                    is_before_commit &= done.written not in inputs[-1:] and not isinstance(done.statement, Expect)
                    record.note(done.statement, done, is_before_commit)
                    forms.note_done(done.statement)
        except CheckFailed as failure:
            if failure.check == program.body[-1] and (verdict := record.judge_unseen(executed)):
                return verdict
            raise
        if judge.verdict.is_proven:
            self._save_repairs(executed, {own: step for step, own in pinned.items()})
        answers = (done.outcome.answer for done in executed if done.outcome.answer is not None)
        return replace(judge.verdict, answer="\n".join(answers) or None)

    def go_to_start(self, run: Runner) -> None:
        if self.may_open_app:
            open_routines_app(run, self.routine)
        start = Start(self.routine, fill(self.routine.subject, self.values), self._shows_first_target)
        if self.taught_on:
            reach_start_elsewhere(run, start, self.taught_on)
        else:
            reach_start(run, start, self.library.map_of(self.routine))
        if self.routine.begins_at and run.screen.url and self._shows_old_sign(run.screen):
            run.do(Open(self.routine.package + run.screen.url))

    def _shows_old_sign(self, screen: Screen) -> bool:
        """Whether the last run's message of success still shows, so that this run's could not be told from it."""
        *_, last = simple_statements(self.routine.program.body)
        signs = (step.condition for step in options_of(last) if isinstance(step, Expect) and not names_in(step))
        return any(isinstance(sign, Visible) and matches(screen, sign.target) for sign in signs)

    def _shows_first_target(self, screen: Screen) -> bool:
        first = next(required_statements(self.routine.program, self.values), None)
        if first is None or isinstance(first, If):
            return True
        return any(step.selector is None or matches(screen, step.selector) for step in options_of(first))

    def _save_repairs(self, executed: Iterable[Executed], as_saved: dict[Step, Step]) -> None:
        """Puts the label of each control that was renamed ahead of its old one."""
        repairs = {}
        for done in executed:
            old, element = as_saved.get(done.written) if done.written else None, done.outcome.target
            if old and element and isinstance(done.statement, Step) and self._is_renamed(old, done.statement, element):
                repairs[old] = targets.relabelled(old, element.title)
        for old, new in repairs.items():
            self.library.repair(self.routine, old, new)

    def _is_renamed(self, old: Step, performed: Step, element: Element) -> bool:
        if not (old.selector and old.selector.label and performed.selector and element.title):
            return False
        known = {step.selector.label for step in self.routine.program.steps() if step.selector}
        is_another = performed.selector.is_by_label and performed.selector.label not in {
            *known,
            *fill(tuple(known), self.values),
        }
        is_by_id = bool(performed.selector.id) and match(element.names, old.selector.label) >= Match.PART
        return (is_another or is_by_id) and not SLOT.search(old.selector.label + element.title)


class _Judge:
    """Keeps the verdict that the steps so far would give, if the routine ended there."""

    def __init__(self, record: RecordJudge, values: Values) -> None:
        self._record = record
        self._values = values
        self._last_step: Verdict | None = None
        self._last_branch = Verdict("The routine had nothing to do.", False)
        self._follows_a_check = False

    @property
    def verdict(self) -> Verdict:
        return self._last_step or self._last_branch

    def take(self, done: Executed) -> None:
        step = done.statement
        if isinstance(step, If):
            self._last_branch = Verdict(f"Nothing was to be done, since {done.outcome.report}.")
        elif isinstance(step, Expect):
            self._last_step = self._record.judge(step, done, self._follows_a_check)
            self._follows_a_check = isinstance(step.condition, Visible)
        elif not (is_a_scroll(step) and self._last_step):  # which only shows more of the result
            self._last_step = _judge_step(step, done.outcome, self._values)
            self._follows_a_check = False


def is_a_scroll(step: object) -> bool:
    return isinstance(step, Swipe) and not step.direction.is_sideways and step.target is None


def save_button(screen: Screen) -> Element | None:
    """Finds the button that a form still waits for. On a page, "Done" may be a list's name, so there it is none."""
    buttons = (e for e in screen.elements if e.role is Role.BUTTON and e.enabled and not e.card and e.checked is None)
    return next((b for b in buttons if words.equals(b.label, "save" if screen.is_modal else "keep")), None)


def _judge_step(step: Step, outcome: Outcome, values: Values) -> Verdict:
    """Says what a step shows, which is the routine's verdict if it is the last."""
    if outcome.in_doubt:
        raise StepError(f"The link dropped during `{outcome.line}`, and nothing shows whether it arrived.")
    if isinstance(step, Read) and not step.name and _only_repeats(outcome.answer or "", values):
        raise StepError(f"`{outcome.line}` found only the task's own words, so there is no answer.")
    if isinstance(step, Call | Count):
        return Verdict(outcome.report, outcome.is_proven)
    is_an_edit = step.reads_back and not (outcome.target and outcome.target.role is Role.TAB)
    if is_an_edit and (button := save_button(outcome.after)):
        return Verdict(f"The routine ends before {quote(button.label)} is tapped, so nothing may be saved.", False)
    if (step.reads_back or isinstance(step, Read)) and outcome.is_proven:
        return Verdict(f"{outcome.line}: {outcome.report}.")
    return Verdict(f"The routine was followed, but it has no check for what `{outcome.line}` did.", False)


def _only_repeats(answer: str, values: Values) -> bool:
    return any(isinstance(value, str) and words.fold(value) == words.fold(answer) for value in values.values())
