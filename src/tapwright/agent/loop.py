"""The one loop: take the checklist in order, cheapest strategy first, and judge the whole by its weakest item."""

import contextlib
from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from typing import NamedTuple

from tapwright.agent.goal import Goal, Plan, Strategy
from tapwright.agent.result import Result, Status
from tapwright.errors import (
    Impossible,
    ModelError,
    NeedsApproval,
    NotEntered,
    StepError,
    Stopped,
    TapwrightError,
    UsageError,
)
from tapwright.knowledge.trace import Trace
from tapwright.language import quote
from tapwright.runtime import Actor, Runner, Verdict
from tapwright.runtime.outcome import Performed
from tapwright.runtime.run import Run
from tapwright.verify import check_accepted, verify

OnDone = Callable[[Runner, object], None]
"""Is given the answer of a run that is done, while what it spends still counts as the run's."""

_JUDGED = (Actor.ROUTINE, Actor.SKILL, Actor.MODEL)
_MAX_COMMITS_NAMED = 5


class Ending(NamedTuple):
    result: Result
    error: TapwrightError | None = None
    """What cut the run short."""


def carry_out(plan: Plan, run: Run, trace: Trace, on_done: OnDone | None = None) -> Ending:
    """Follows a plan to its result. It raises `UsageError` only while no input has been sent."""
    checklist = _Checklist()

    def finish(status: Status, reason: str, error: TapwrightError | None = None) -> Ending:
        if status is not Status.DONE and run.commits:
            reason = f"{reason} Already sent to the phone: {_listed(run.commits)}."
        return Ending(_result(run, trace, status, reason, _answer(checklist.verdicts)), error)

    try:
        checklist.follow(plan, run)
    except NeedsApproval as error:
        return finish(Status.NEEDS_APPROVAL, str(error))
    except KeyboardInterrupt:
        return finish(Status.FAILED, Stopped.ON_REQUEST)
    except TapwrightError as error:
        if isinstance(error, UsageError) and not run.has_sent_input:
            raise
        reason = checklist.about_current(str(error)) if isinstance(error, StepError) else str(error)
        return finish(Status.FAILED, reason, error)
    if checklist.doubts:
        return finish(Status.UNVERIFIED, " ".join(checklist.doubts))
    if on_done:
        with contextlib.suppress(KeyboardInterrupt):  # the task itself is over
            on_done(run, _answer(checklist.verdicts))
    return finish(Status.DONE, checklist.verdicts[-1].evidence)


class _Checklist:
    def __init__(self) -> None:
        self.verdicts: list[Verdict] = []
        self.doubts: list[str] = []
        self._goals: list[Goal] = []

    def follow(self, plan: Plan, run: Run) -> None:
        """Pursues each item in turn. One that is not proven stops those after it, which may rest on it."""
        for goals in plan(run):
            _check_device(goals, run)
            run.trace.record("checklist", items=[goal.text for goal in goals])
            self._goals += goals
            for goal in goals:
                if self.doubts and (strategy := goal.despite_doubt()):
                    goal = replace(goal, strategies=(strategy,))
                elif self.doubts and not goal.may_follow_doubt:
                    self.doubts.append(f"So nothing was done from {quote(goal.text)} on.")
                    return
                run = run.within(run.scope.with_apps(goal.apps, goal.also))
                verdict = (_pursue_apart if goal.on_end else _pursue)(len(self.verdicts) + 1, goal, run)
                if not verdict.is_proven:
                    self.doubts.append(self.about_current(verdict.evidence))
                self.verdicts.append(verdict)

    def about_current(self, reason: str) -> str:
        """Names the item that a reason is about, where there are several. A closing look is about them all."""
        number = len(self.verdicts) + 1
        if len(self._goals) < 2 or number > len(self._goals) or self._goals[number - 1].may_follow_doubt:
            return reason
        return f"{reason} The item was {quote(self._goals[number - 1].text)}."


def _listed(commits: Sequence[str]) -> str:
    more = len(commits) - _MAX_COMMITS_NAMED
    named = ", ".join(commits[-_MAX_COMMITS_NAMED:])
    return f"{named}, and {more} before those" if more > 0 else named


def _check_device(goals: Sequence[Goal], run: Run) -> None:
    for goal in goals:
        if goal.program:
            run.note_passwords_in(goal.program)
            run.check_can_run(goal.program)
        for text in goal.texts_to_type:
            run.check_can_type(text)


def _pursue_apart(number: int, goal: Goal, run: Run) -> Verdict:
    assert goal.on_end
    try:
        ending: Verdict | StepError = _pursue(number, goal, run)
    except StepError as error:
        ending = error
    goal.on_end(run, ending)
    return Verdict("")


def _pursue(number: int, goal: Goal, run: Run) -> Verdict:
    """Tries each strategy until one proves the item. If a later one can add nothing, the earlier doubt stands."""
    failure: TapwrightError = StepError("There is no way to do it.")
    verdict: Verdict | None = None
    if goal.on_start:
        goal.on_start(run)
    for strategy in goal.strategies:
        run.trace.record("item", number=number, text=goal.text, by=strategy.by)
        steps_before = len(run.performed)
        try:
            verdict = _follow(strategy, run.within(run.scope.acting_as(strategy.by)))
        except (StepError, ModelError) as error:
            failure = error
            verdict = verdict if len(run.performed) == steps_before else None
            run.trace.record("gave_up", number=number, by=strategy.by, reason=str(error))
            if isinstance(error, Impossible):
                break
            continue
        if verdict.is_proven or strategy is goal.strategies[-1]:
            break
        run.trace.record("gave_up", number=number, by=strategy.by, reason=f"It may be done already. {verdict.evidence}")
    if verdict is None:
        raise failure
    run.trace.record("verdict", number=number, proven=verdict.is_proven, evidence=verdict.evidence)
    return verdict


def _follow(strategy: Strategy, run: Run) -> Verdict:
    """Follows a strategy, and holds its word against the app's. The app's own error says more than a failed check."""
    own = run.anew()
    try:
        verdict = strategy.follow(own)
    except StepError as error:
        if strategy.by in _JUDGED and not isinstance(error, Impossible | NotEntered):
            check_accepted(own)
        raise
    if strategy.by is Actor.MODEL and not verdict.is_proven:  # it has had its chance to put a refusal right
        check_accepted(own)
    if strategy.by is not Actor.SKILL:  # the others ask `verify` themselves, since they act on its answer
        return verdict
    may_take_a_form = any(one.commits for one in own.transitions)  # which earlier items have filled in
    return verify(run if may_take_a_form else own, verdict)


def _answer(verdicts: Sequence[Verdict]) -> object:
    """Joins the items' answers if they are prose. If one is data, the last stands alone."""
    answers = [verdict.answer for verdict in verdicts if verdict.answer is not None]
    if not answers:
        return None
    is_prose = all(isinstance(answer, str) for answer in answers)
    return "\n".join(map(str, answers)) if is_prose else answers[-1]


def _result(run: Run, trace: Trace, status: Status, reason: str, answer: object) -> Result:
    spent = run.scope.budget.spent
    reason = run.scrub(reason)
    cost = spent.cost and round(spent.cost, 6)
    answer = run.scrub(answer) if isinstance(answer, str) else answer
    steps = tuple(Performed(run.scrub(done.step), run.scrub(done.change)) for done in run.performed)
    changes = tuple(change.scrubbed(run.scrub) for change in run.changes.listed())
    facts = {"model_calls": spent.calls, "tokens": spent.tokens, "cost": cost, "changes": list(map(asdict, changes))}
    trace.end(status=status, reason=reason, answer=answer, **facts)
    return Result(status, reason, steps, spent.calls, spent.tokens, cost, answer, trace.path, changes=changes)
