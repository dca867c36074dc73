"""Follows a routine, and judges by its last step whether it worked."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeGuard

from tapwright.errors import StepError
from tapwright.knowledge.library import Library
from tapwright.knowledge.routines import Routine
from tapwright.language import (
    Expect,
    If,
    Open,
    Program,
    Step,
    Tap,
    Type,
    Values,
    Visible,
)
from tapwright.language.program import Simple, map_steps, mark_of, options_of, simple_statements
from tapwright.language.templates import SLOT, fill, names_in
from tapwright.policies.routines import targets
from tapwright.policies.routines.form_clauses import FormClause, with_form_clauses
from tapwright.policies.routines.forms import FormFiller
from tapwright.policies.routines.healing import CheckFailed, NewTarget, RoutineHealer
from tapwright.policies.routines.spec import spec_of, with_danger_marked
from tapwright.policies.routines.start import Start, open_routines_app, reach_start, reach_start_elsewhere
from tapwright.policies.routines.unrolling import required_statements
from tapwright.runtime import Executed, Runner, Verdict, is_commit_label
from tapwright.screen import Element, Screen
from tapwright.screen.resolve import Match, match, matches
from tapwright.verify import Expectation, verify
from tapwright.verify.accepted import unwritten
from tapwright.verify.baseline import Baseline


@dataclass(frozen=True)
class Replay:
    routine: Routine
    values: Values
    library: Library
    new_target: NewTarget | None = None
    may_open_app: bool = True
    taught_on: str = ""
    """The site of its lesson, if it has been pointed at another."""
    secrets: Sequence[str] = ()
    """Those that it has been granted."""
    form_clauses: Sequence[FormClause] = ()
    on_baseline: Callable[[Baseline], None] = lambda _: None
    """Is given the baseline of its record, before that is taken."""

    def __call__(self, run: Runner) -> Verdict:
        run.trace.record("routine", name=self.routine.name)
        self.go_to_start(run)
        spec = spec_of(self.routine, self.values)
        run = run.within(run.scope.with_secrets(self.secrets)).anew(spec)
        expectation = Expectation(run.screen, self.routine.ends_saying, self._baseline(run))
        program = self.routine.program
        pinned = {step: targets.pinned(step, program, self.values) for step in program.steps()}
        program = replace(program, body=map_steps(program.body, pinned.__getitem__))
        program = with_form_clauses(program, self.form_clauses, run.screen, spec.texts)
        try:
            executed = list(self._follow(run, with_danger_marked(program, spec.danger), expectation))
        except CheckFailed as failure:
            if failure.check == program.body[-1] and (verdict := expectation.judge_unseen(run)):
                return verify(run, verdict)
            raise
        if self.routine.sends_a_write and (doubt := unwritten(run)):
            return Verdict(doubt, False)
        verdict = verify(run, expectation)
        if verdict.is_proven:
            self._save_repairs(executed, {own: step for step, own in pinned.items()})
        answers = (done.outcome.answer for done in executed if done.outcome.answer is not None)
        return replace(verdict, answer="\n".join(answers) or None)

    def _baseline(self, run: Runner) -> Baseline | None:
        routine = self.routine
        *_, check = routine.program.steps()
        if not (checks_a_record(check) and check.selector):
            return None
        baseline = Baseline(fill(check.selector, self.values), routine.ends_on or (), routine.ends_at)
        self.on_baseline(baseline)
        may_end_here = routine.ends_on is None and any(map(may_commit_line, simple_statements(routine.program.body)))
        ends_where_it_begins = bool(routine.ends_on) and routine.ends_on == routine.begins_on
        if ends_where_it_begins and run.screen.url and not routine.ends_at and not baseline.is_its_page(run.screen):
            run.scroller.scroll_back(baseline.is_its_page)  # the last run may have left its heading out of view
        if may_end_here or (ends_where_it_begins and not run.screen.url) or baseline.is_its_page(run.screen):
            baseline.take(run)
        return baseline

    def _follow(self, run: Runner, program: Program, expectation: Expectation) -> Iterator[Executed]:
        """Runs the steps, and takes the baseline if they pass the record's list before anything is committed."""
        healer = RoutineHealer(run, self.routine, self.new_target)
        forms = FormFiller(run, self.routine, self.values)
        last_input = [step for step in program.steps() if not step.only_looks][-1:]
        baseline = expectation.baseline
        for done in run.run(program, self.values, healer):
            yield done
            if isinstance(done.statement, If):
                expectation.idle = Verdict(f"Nothing was to be done, since {done.outcome.report}.")
                continue
            if done.outcome.in_doubt:
                raise StepError(f"The link dropped during `{done.outcome.line}`, and nothing shows whether it arrived.")
            healer.has_typed |= isinstance(done.statement, Type)
            has_committed = healer.has_typed and run.transitions[-1].commits
            if has_committed or done.written in last_input or isinstance(done.statement, Expect):
                baseline = None
            if baseline and baseline.is_its_page(run.screen):
                baseline.take(run)
            forms.note_done(done.statement)

    def go_to_start(self, run: Runner) -> None:
        if self.routine.ignores_tree:
            run.view.ignore_tree_of(self.routine.package)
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


def checks_a_record(step: Step) -> TypeGuard[Expect]:
    """True for a step that expects to see something with the task's values in it."""
    return isinstance(step, Expect) and isinstance(step.condition, Visible) and bool(names_in(step))


def may_commit_line(line: Simple) -> bool:
    """True for a line that its mark or its words show to commit, before any screen is seen."""
    step = options_of(line)[0]
    is_named_so = isinstance(step, Tap) and step.selector is not None and is_commit_label(step.selector.label)
    return mark_of(line).commits or is_named_so or step.presses_enter
