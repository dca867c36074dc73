"""Asks the model, within the budget and with secrets scrubbed, and writes each call to the trace."""

import contextlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from tapwright.errors import ModelError, NoPicture
from tapwright.knowledge.maps import AppMap
from tapwright.knowledge.settings import Settings
from tapwright.language import Capability
from tapwright.models import Model, Prompt, Reply
from tapwright.models.prices import cost_of
from tapwright.policies.model.phone.forms import PhoneForm, form_for
from tapwright.runtime import Runner
from tapwright.screen import Screen


@dataclass(frozen=True, slots=True)
class ModelClient:
    model: Model
    settings: Settings
    hand_over: Callable[[str], str] | None = None
    """Puts a request to the user, and returns what they say."""
    notes: Callable[[Screen], Sequence[str]] = lambda screen: ()
    map_of: Callable[[str], AppMap] = lambda package: AppMap()

    @property
    def phone_form(self) -> PhoneForm | None:
        return form_for(self.model.name, self.settings)

    @property
    def writes_steps(self) -> bool:
        """Whether it can be asked for a plan, a program or a phrase. One that only picks or points cannot."""
        return not (self.settings.choose or self.phone_form)

    def ask(self, run: Runner, prompt: Prompt) -> Reply:
        budget = run.scope.budget
        run.view.check_cancel()
        budget.spend_call()
        prompt = replace(prompt, text=run.scrub(prompt.text), check_cancel=run.view.check_cancel)
        began = budget.seconds
        run.trace.record("asking", name=self.model.name)
        try:
            reply = self.model.complete(prompt)
        except ModelError as error:
            run.trace.record("model_failed", name=self.model.name, reason=str(error))
            raise
        run.view.invalidate()
        cost = cost_of(self.model, reply, self.settings.input_price, self.settings.output_price)
        budget.charge(reply.input_tokens + reply.output_tokens, cost)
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
            seconds=round(budget.seconds - began, 3),
        )
        return reply

    def can_see(self, run: Runner) -> bool:
        has_screenshots = Capability.SCREENSHOTS in run.view.capabilities
        return has_screenshots and self.model.can_see and self.settings.vision is not False

    def picture(self, run: Runner, screen: Screen, as_grid: bool) -> bytes | None:
        from tapwright.screen.picture import Picture

        with contextlib.suppress(NoPicture):
            picture = Picture(screen, run.view.screenshot())
            return (picture.gridded() if as_grid else picture.numbered()).encode("JPEG")
        return None
