"""Consent comes from the user, in advance or when asked. Nothing on a screen or in a model's reply can give it."""

import re
from collections.abc import Callable
from dataclasses import asdict, dataclass

from tapwright.errors import NeedsApproval
from tapwright.knowledge.grants import Grants
from tapwright.language import Danger, Step
from tapwright.remedies import Remedy
from tapwright.runtime.guard import Risk
from tapwright.screen import Screen


@dataclass(frozen=True, slots=True)
class Question:
    """Asks the user to consent to one effect."""

    risk: Risk
    step: Step | None = None
    """The one that would send it."""
    extent: str = ""
    """What else a yes would cover, in sentences."""
    mark_harmless: Callable[[], None] | None = None
    """Stops the question for good, for this control in this app. It is not offered if the task raised it."""

    def __str__(self) -> str:
        return " ".join(filter(None, (f"The next step needs your consent: {self.risk}.", self.extent, "Go ahead?")))

    def facts(self) -> dict[str, object]:
        """Gives its parts as plain data, for a trace and for a front end that lays them out."""
        facts = {"text": str(self), **asdict(self.risk), "subject": self.risk.subject, "unsaid": self.risk.unsaid}
        return facts | ({"extent": self.extent} if self.extent else {})


@dataclass(frozen=True, slots=True)
class Consent:
    allowed: frozenset[Danger] = frozenset()
    ask: Callable[[Question], bool] | None = None
    confirm: Callable[[str], bool] | None = None
    """Puts any other yes-or-no question to the user."""
    inquire: Callable[[str], str] | None = None
    """Asks the user for a value that the task left out."""
    grants: Grants | None = None

    def obtain(self, question: Question) -> None:
        """Returns once the user has agreed, and otherwise raises `NeedsApproval`."""
        risk = question.risk
        if self.ask is None:
            raise NeedsApproval(f"Stopped because {risk}. {Remedy.ALLOW.about(risk.danger)}")
        if not self.ask(question):
            raise NeedsApproval(f"Stopped because {risk}, and you declined.")


@dataclass(frozen=True, slots=True)
class Approval:
    """A yes to a touch that has yet to be sent. It holds while the screen says what it said."""

    risk: Risk
    screen: Screen
    restless: frozenset[object] = frozenset()
    """The places that have changed by themselves before, as a banner's does. They would never let a yes stand."""

    def covers(self, risk: Risk, screen: Screen) -> bool:
        return risk == self.risk and screen.app == self.screen.app and self._changes(screen) <= self.restless

    def renewed(self, risk: Risk, screen: Screen) -> "Approval":
        return Approval(risk, screen, self.restless | self._changes(screen))

    def _changes(self, screen: Screen) -> frozenset[object]:
        return frozenset(place for place, *_ in _wording(self.screen) ^ _wording(screen))


def _wording(screen: Screen) -> set[tuple[object, ...]]:
    """Gives what a screen says, in order. A clock or a countdown says the same whatever its time."""
    return {(e.number, re.sub(r"\d\d?:\d\d", "", e.label), e.value, e.checked) for e in screen.elements}
