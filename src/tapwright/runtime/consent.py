"""Consent comes from the user, in advance or when asked. Nothing on a screen or in a model's reply can give it."""

from collections.abc import Callable
from dataclasses import dataclass

from tapwright.errors import NeedsApproval
from tapwright.language import Danger
from tapwright.runtime.guard import Risk


@dataclass(frozen=True, slots=True)
class Question:
    """Asks the user to consent to one action."""

    risk: Risk

    def __str__(self) -> str:
        return f"The next step needs your consent: {self.risk}. Go ahead?"


@dataclass(frozen=True, slots=True)
class Consent:
    allowed: frozenset[Danger] = frozenset()
    ask: Callable[[Question], bool] | None = None

    def obtain(self, risk: Risk) -> None:
        """Returns once the user has agreed, and otherwise raises `NeedsApproval`."""
        if self.ask is None:
            raise NeedsApproval(f"Stopped because {risk}. To consent, add --allow {risk.danger}.")
        if not self.ask(Question(risk)):
            raise NeedsApproval(f"Stopped because {risk}, and you declined.")
