"""The one loop: take the checklist in order, cheapest strategy first, and judge the whole by its weakest item."""

from collections.abc import Sequence
from typing import NamedTuple

from tapwright.agent.goal import Goal, Plan
from tapwright.agent.result import Result, Status
from tapwright.errors import Impossible, NeedsApproval, StepError, Stopped, TapwrightError, UsageError
from tapwright.knowledge.trace import Trace
from tapwright.runtime import Verdict
from tapwright.runtime.run import Run


class Ending(NamedTuple):
    result: Result
    error: TapwrightError | None = None
    """What cut the run short."""


def carry_out(plan: Plan, run: Run, trace: Trace) -> Ending:
    """Follows a plan to its result. It raises `UsageError` only while no input has been sent."""
    verdicts: list[Verdict] = []

    def finish(status: Status, reason: str, error: TapwrightError | None = None) -> Ending:
        return Ending(_result(run, trace, status, reason, _answer(verdicts)), error)

    try:
        for goals in plan(run):
            trace.record("checklist", items=[goal.text for goal in goals])
            _check_device(goals, run)
            for goal in goals:
                run = run.within(run.scope.with_apps(goal.apps, goal.also))
                verdicts.append(_pursue(len(verdicts) + 1, goal, run))
    except NeedsApproval as error:
        return finish(Status.NEEDS_APPROVAL, str(error))
    except KeyboardInterrupt:
        return finish(Status.FAILED, Stopped.ON_REQUEST)
    except TapwrightError as error:
        if isinstance(error, UsageError) and not run.has_sent_input:
            raise
        return finish(Status.FAILED, str(error), error)
    if doubts := [verdict.evidence for verdict in verdicts if not verdict.is_proven]:
        return finish(Status.UNVERIFIED, " ".join(doubts))
    return finish(Status.DONE, verdicts[-1].evidence)


def _check_device(goals: Sequence[Goal], run: Run) -> None:
    for goal in goals:
        if goal.program:
            run.check_can_run(goal.program)
        for text in goal.texts_to_type:
            run.check_can_type(text)


def _pursue(number: int, goal: Goal, run: Run) -> Verdict:
    failure = None
    if goal.on_start:
        goal.on_start(run)
    for strategy in goal.strategies:
        run.trace.record("item", number=number, text=goal.text, by=strategy.by)
        try:
            verdict = strategy.follow(run.within(run.scope.acting_as(strategy.by)))
        except StepError as error:
            run.trace.record("gave_up", number=number, by=strategy.by, reason=str(error))
            failure = error
            if isinstance(error, Impossible):
                break
        else:
            run.trace.record("verdict", number=number, proven=verdict.is_proven, evidence=verdict.evidence)
            return verdict
    raise StepError(str(failure))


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
    trace.end(status=status, reason=reason, answer=answer, model_calls=spent.calls, tokens=spent.tokens, cost=cost)
    return Result(status, reason, tuple(run.performed), spent.calls, spent.tokens, cost, answer, trace.path)
