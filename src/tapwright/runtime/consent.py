"""Consent comes from the user, in advance or when asked. Nothing on a screen or in a model's reply can give it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace

from tapwright.errors import NeedsApproval
from tapwright.knowledge.grants import Grants
from tapwright.language import Danger, Step
from tapwright.remedies import Remedy
from tapwright.runtime.guard import Risk
from tapwright.runtime.guard.risk import is_confirmation
from tapwright.runtime.transition import entry_of
from tapwright.screen import Element, Screen
from tapwright.screen.diff import is_same_page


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


@dataclass(frozen=True, slots=True)
class ApprovedEffect:
    """A yes whose touch has been sent. It also covers the later touches that only carry the same effect through."""

    risk: Risk
    pages: Sequence[Screen]
    """Those that the run had acted on by then. A return to one of them begins another effect."""
    is_early: bool
    """Whether the screen has yet to show the risk, which only the task or the lesson told of."""

    def covers(self, risk: Risk, screen: Screen, control: Element | None) -> bool:
        agreed = self.risk
        is_no_more = (
            risk.danger is agreed.danger
            and risk.amount in ("", agreed.amount)
            and risk.recipient in ("", agreed.recipient)
            and (risk.count or 1) <= max(agreed.count or 1, len(agreed.things))
        )
        is_in_a_list = control is not None and not screen.is_modal and entry_of(screen, control) is not None
        is_further_on = not any(is_same_page(page, screen) for page in self.pages if screen.is_modal == page.is_modal)
        return is_no_more and is_further_on and not is_in_a_list and (self.is_early or is_confirmation(screen))

    def after(self, screen: Screen, is_guarded: bool) -> "ApprovedEffect":
        return replace(self, pages=(*self.pages, screen), is_early=self.is_early and not is_guarded)


def _wording(screen: Screen) -> set[tuple[object, ...]]:
    """Gives what a screen says, in order. A clock or a countdown says the same whatever its time."""
    return {(e.number, re.sub(r"\d\d?:\d\d", "", e.label), e.value, e.checked) for e in screen.elements}
