"""A program that a person wrote, performed as it stands."""

from functools import partial

from tapwright.agent import Goal, Strategy
from tapwright.language import Expect, If, Program, Type, WaitFor
from tapwright.runtime import Actor, Runner, Verdict
from tapwright.verify import check_accepted
from tapwright.verify.accepted import unconfirmed


def script(program: Program) -> Goal:
    steps = list(program.steps())
    texts = tuple(step.text for step in steps if isinstance(step, Type))
    title = f"{len(steps)} steps" if len(steps) > 1 else "one step"
    return Goal(title, (Strategy(Actor.USER, partial(_follow, program)),), texts, program)


def _follow(program: Program, run: Runner) -> Verdict:
    last_step = last_branch = doubt = ""
    answers = []
    for statement, outcome, *_ in run.run(program):
        if isinstance(statement, If):
            last_branch = f"Nothing was to be done, since {outcome.report}."
            continue
        if outcome.in_doubt:
            lost = f"The link dropped during `{outcome.line}`, and nothing shows that it arrived."
            return Verdict(f"{lost} Nothing after it was performed.", False)
        if outcome.answer is not None:
            answers.append(outcome.answer)
        if isinstance(statement, Expect | WaitFor):
            doubt = ""  # the author's own check vouches for what led to it
        elif not outcome.is_proven:
            doubt = doubt or f"The screen does not show whether `{outcome.line}` worked: {outcome.report}."
        last_step = f"{outcome.line}: {outcome.report}"
    if not (run.transitions and isinstance(run.transitions[-1].step, Expect | WaitFor)):
        check_accepted(run)
        doubt = doubt or unconfirmed(run) or ""
    evidence = doubt or last_step or last_branch or "Every step was optional, and none applied."
    return Verdict(evidence, not doubt, "\n".join(answers) if answers else None)
