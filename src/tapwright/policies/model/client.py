"""Asking the model: within the budget, with secrets scrubbed, and on the record."""

import contextlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from tapwright.agent import Run
from tapwright.errors import NoPicture
from tapwright.models import Model, Prompt, Reply
from tapwright.models.prices import cost_of
from tapwright.screen import Screen


@dataclass(frozen=True, slots=True)
class ModelClient:
    model: Model
    hand_over: Callable[[str], str] | None = None
    """Puts a request to the user, and returns what they say."""
    notes: Callable[[Screen], Sequence[str]] = lambda screen: ()

    def ask(self, run: Run, prompt: Prompt) -> Reply:
        run.rig.poller.check_cancel()
        run.budget.allow_call(run.seconds)
        prompt, began, limits = replace(prompt, text=run.rig.secrets.scrub(prompt.text)), run.seconds, run.budget.limits
        reply = self.model.complete(prompt)
        run.rig.poller.invalidate()
        cost = cost_of(self.model, reply, limits.input_price, limits.output_price)
        run.budget.charge(reply.input_tokens + reply.output_tokens, cost)
        run.trace.record(
            "model",
            name=self.model.name,
            prompt=prompt.text,
            picture=prompt.image is not None and self.model.can_see,
            reply=reply.text,
            input_tokens=reply.input_tokens,
            output_tokens=reply.output_tokens,
            cached_tokens=reply.cached_tokens,
            cost=cost,
            seconds=round(run.seconds - began, 3),
        )
        return reply

    def can_see(self, run: Run) -> bool:
        return self.model.can_see and run.budget.limits.vision is not False

    def picture(self, run: Run, screen: Screen, as_grid: bool) -> bytes | None:
        from tapwright.screen.picture import Picture

        with contextlib.suppress(NoPicture):
            picture = Picture(screen, run.rig.screenshot())
            return (picture.gridded() if as_grid else picture.numbered()).encode("JPEG")
        return None
