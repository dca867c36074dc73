"""Steps that a person wrote, performed as they stand."""

from collections.abc import Sequence

from tapwright.agent import Goal, Run, Strategy, Verdict
from tapwright.language import Expect, Step, Type, WaitFor


def script(steps: Sequence[Step]) -> Goal:
    def follow(run: Run) -> Verdict:
        doubt, answers = "", []
        for number, step in enumerate(steps, 1):
            outcome = run.perform(step)
            answers += [outcome.answer] if outcome.answer is not None else []
            if outcome.in_doubt:
                rest = f" The {len(steps) - number} after it were not performed." if number < len(steps) else ""
                return Verdict(f"The link dropped during `{step}`, and nothing shows that it arrived.{rest}", False)
            if isinstance(step, Expect | WaitFor):
                doubt = ""  # the author's own check vouches for what led to it
            elif not outcome.is_proven:
                doubt = doubt or f"The screen shows no effect of `{step}`."
        return Verdict(doubt or str(run.performed[-1]), not doubt, "\n".join(answers) if answers else None)

    texts = tuple(step.text for step in steps if isinstance(step, Type))
    return Goal(f"{len(steps)} steps" if len(steps) > 1 else "one step", (Strategy("user", follow),), texts)
