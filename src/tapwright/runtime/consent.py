"""Consent comes from the user, in advance or when asked. Nothing on a screen or in a model's reply can give it."""

from collections.abc import Callable
from dataclasses import dataclass

from tapwright.errors import NeedsApproval
from tapwright.language import Danger
from tapwright.runtime.guard import Risk


class Question(str):
    """Words for whoever asks the user, with their parts for a front end that lays them out."""

    risk: Risk


@dataclass(frozen=True, slots=True)
class Consent:
    allowed: frozenset[Danger] = frozenset()
    ask: Callable[[str], bool] | None = None

    def obtain(self, risk: Risk) -> None:
        if self.ask is None:
            raise NeedsApproval(f"Stopped because {risk}. To consent, add --allow {risk.danger}.")
        question = Question(f"The next step needs your consent: {risk}. Go ahead?")
        question.risk = risk
        if not self.ask(question):
            raise NeedsApproval(f"Stopped because {risk}, and you declined.")
