"""The one loop: take the checklist in order, cheapest strategy first, and judge the whole by its weakest item."""

from collections.abc import Callable, Iterable, Sequence

from tapwright.agent.goal import Goal, Verdict
from tapwright.agent.result import Result, Status
from tapwright.agent.run import Run
from tapwright.errors import Impossible, NeedsApproval, StepError, Stopped, TapwrightError, UsageError

Plan = Callable[[Run], Iterable[Sequence[Goal]]]
"""Gives the checklist in stages, each once the one before is done."""


def carry_out(plan: Plan, run: Run) -> Result:
    """Raises `UsageError` only while no input has been sent. After that, every ending is a result."""
    verdicts: list[Verdict] = []
    try:
        for goals in plan(run):
            run.trace.record("checklist", items=[goal.text for goal in goals])
            for text in (text for goal in goals for text in goal.texts_to_type):
                run.rig.device.prepare_to_write(run.rig.secrets.preview(text))
            for goal in goals:
                verdicts.append(_pursue(len(verdicts) + 1, goal, run))
    except NeedsApproval as error:
        return _finish(run, Status.NEEDS_APPROVAL, str(error), verdicts)
    except KeyboardInterrupt:
        return _finish(run, Status.FAILED, Stopped.ON_REQUEST, verdicts)
    except TapwrightError as error:
        run.failure = error
        if isinstance(error, UsageError) and not run.has_sent_input:
            raise
        return _finish(run, Status.FAILED, str(error), verdicts)
    if doubts := [verdict.evidence for verdict in verdicts if not verdict.is_proven]:
        return _finish(run, Status.UNVERIFIED, " ".join(doubts), verdicts)
    return _finish(run, Status.DONE, verdicts[-1].evidence, verdicts)


def _pursue(number: int, goal: Goal, run: Run) -> Verdict:
    failure = None
    if any(strategy.policy == "model" for strategy in goal.strategies):
        run.item_start = run.rig.glance()
    for strategy in goal.strategies:
        run.policy = strategy.policy
        run.trace.record("item", number=number, text=goal.text, by=strategy.policy)
        try:
            verdict = strategy.follow(run)
        except StepError as error:
            run.trace.record("gave_up", number=number, by=strategy.policy, reason=str(error))
            failure = error
            if isinstance(error, Impossible):
                break
        else:
            run.trace.record("verdict", number=number, proven=verdict.is_proven, evidence=verdict.evidence)
            return verdict
    raise StepError(str(failure))


def _finish(run: Run, status: Status, reason: str, verdicts: list[Verdict]) -> Result:
    answers = [verdict.answer for verdict in verdicts if verdict.answer is not None]
    is_prose = all(isinstance(answer, str) for answer in answers)
    answer = None if not answers else "\n".join(map(str, answers)) if is_prose else answers[-1]
    spent, reason = run.budget, run.rig.secrets.scrub(reason)
    cost = spent.cost and round(spent.cost, 6)
    result = Result(status, reason, tuple(run.performed), spent.calls, spent.tokens, cost, answer, run.trace.path)
    run.trace.end(status=status, reason=reason, answer=answer, model_calls=spent.calls, tokens=spent.tokens, cost=cost)
    return result
