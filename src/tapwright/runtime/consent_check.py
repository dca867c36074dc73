"""Settles the consent for each input of a run: whether it is needed, whether it has been given, and asking for it."""

from collections import deque
from dataclasses import dataclass, field, replace
from functools import partial

from tapwright.errors import NeedsApproval
from tapwright.knowledge.grants import Grants
from tapwright.knowledge.trace import Recorder
from tapwright.language import Step
from tapwright.language.spec import TaskSpec
from tapwright.runtime.consent import Question
from tapwright.runtime.guard import Risk
from tapwright.runtime.guard.risk import is_confirmation
from tapwright.runtime.inputs import Input, Purpose
from tapwright.runtime.risk_sources import declared_risk
from tapwright.runtime.scope import Actor, Scope
from tapwright.runtime.transition import ActionClass, entry_of
from tapwright.screen import Element, Screen
from tapwright.screen.diff import is_same_page

_PAGES_KEPT = 12


@dataclass(frozen=True, slots=True)
class Finding:
    risk: Risk
    is_on_screen: bool
    """Whether the guard sees it. Otherwise only the task, the lesson or a model tells of it."""


@dataclass(frozen=True, slots=True)
class _ApprovedEffect:
    """A yes whose touch has been sent. It also covers the later touches that only carry the same effect through."""

    risk: Risk
    pages: tuple[Screen, ...]
    """Those that the run had acted on by then. A return to one of them begins another effect."""
    early_for: TaskSpec | None
    """Its task, while the screen has yet to show the risk that the task or the lesson told of."""

    def is_further_on(self, screen: Screen) -> bool:
        return not any(is_same_page(page, screen) for page in self.pages)

    def covers(self, risk: Risk, aimed: Input, spec: TaskSpec) -> bool:
        agreed, screen = self.risk, aimed.screen
        is_no_more = (
            risk.danger is agreed.danger
            and risk.amount in ("", agreed.amount)
            and risk.recipient in ("", agreed.recipient)
            and (risk.count or 1) <= max(agreed.count or 1, len(agreed.things))
        )
        is_in_a_list = aimed.element is not None and not screen.is_modal and entry_of(screen, aimed.element)
        is_its_sequel = self.early_for is spec if self.early_for else is_confirmation(screen)
        return is_no_more and is_its_sequel and self.is_further_on(screen) and not is_in_a_list


@dataclass(slots=True)
class ConsentCheck:
    _approved: _ApprovedEffect | None = None
    _pages: deque[Screen] = field(default_factory=lambda: deque(maxlen=_PAGES_KEPT))

    def find(self, aimed: Input, scope: Scope, last_tapped: Element | None) -> Finding | None:
        """Where the sources name two dangers, consent in advance to one does not settle the other."""
        on_screen = aimed.risk(last_tapped)
        risks = [risk for risk in (on_screen, declared_risk(aimed, scope)) if risk]
        grants = _grants_for(aimed, scope)
        if not risks or (grants and grants.is_harmless(aimed.screen.app, risks[0].control)):
            return None
        return Finding(min(risks, key=lambda risk: risk.danger in scope.consent.allowed), on_screen is not None)

    def is_given(self, risk: Risk, aimed: Input, scope: Scope, trace: Recorder) -> bool:
        if risk.danger in scope.consent.allowed:
            _record(trace, risk, "given in advance")
        elif self._approved and self._approved.covers(risk, aimed, scope.spec):
            _record(trace, risk, "covered by the last yes")
        else:
            return False
        return True

    def ask(self, risk: Risk, aimed: Input, step: Step | None, scope: Scope, trace: Recorder) -> None:
        """Returns once the user has agreed, and otherwise raises `NeedsApproval`."""
        grants = _grants_for(aimed, scope)
        mark_harmless = partial(grants.mark_harmless, aimed.screen.app, risk.control) if grants else None
        try:
            scope.consent.obtain(Question(risk, step, mark_harmless=mark_harmless))
        except NeedsApproval:
            _record(trace, risk, "declined" if scope.consent.ask else "nobody was asked")
            raise
        _record(trace, risk, "approved")

    def note_sent(
        self, aimed: Input, action: ActionClass, found: Finding | None, was_asked: bool, scope: Scope
    ) -> None:
        """Follows the effect that the last yes was for, up to the first input that is no part of it."""
        if aimed.purpose is not Purpose.STEP:
            return
        approved, screen = self._approved, aimed.screen
        if found and was_asked:
            approved = _ApprovedEffect(found.risk, tuple(self._pages), scope.spec)
        if found and approved:
            early_for = None if found.is_on_screen else approved.early_for
            approved = replace(approved, pages=(*approved.pages, screen), early_for=early_for)
        elif approved and not (approved.is_further_on(screen) and (approved.early_for or action is ActionClass.EDIT)):
            approved = None
        self._approved = approved
        if not screen.is_modal:
            self._pages.append(screen)


def _grants_for(aimed: Input, scope: Scope) -> Grants | None:
    """Gives the grants, unless the user's word on a control cannot count, since the task or a model says otherwise."""
    is_declared_now = scope.spec.danger or (scope.caution and scope.by is not Actor.ROUTINE)
    is_named = aimed.is_touch and aimed.element is not None and bool(aimed.element.label)
    return scope.consent.grants if is_named and not is_declared_now else None


def _record(trace: Recorder, risk: Risk, answer: str) -> None:
    trace.record("consent", **Question(risk).facts(), answer=answer)
