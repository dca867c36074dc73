"""Settles the consent for each input of a run: whether it is needed, whether it has been given, and asking for it."""

from collections import deque
from dataclasses import dataclass, field, replace
from functools import partial

from tapwright.errors import NeedsApproval
from tapwright.knowledge.grants import Grants
from tapwright.knowledge.trace import Recorder
from tapwright.language import Danger, Step, words
from tapwright.language.spec import TaskSpec
from tapwright.runtime.consent import Question
from tapwright.runtime.guard import Risk
from tapwright.runtime.guard.labels import meaning_of
from tapwright.runtime.guard.risk import is_confirmation
from tapwright.runtime.inputs import Input, Purpose
from tapwright.runtime.risk_sources import declared_risk, texts_outside_rows, with_subject
from tapwright.runtime.scope import Actor, Scope
from tapwright.runtime.transition import ActionClass, contents_of, entry_of, writes_between
from tapwright.screen import Element, Screen
from tapwright.screen.diff import is_same_page

_PAGES_KEPT = 12
_TOUCHES_KEPT = 4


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
        screen = aimed.screen
        is_its_sequel = self.early_for is spec if self.early_for else is_confirmation(screen)
        is_in_a_list = aimed.element is not None and not screen.is_modal and entry_of(screen, aimed.element)
        is_no_more = self._has_its_facts(risk, spec) and not self._offers_more(risk, aimed)
        return is_its_sequel and is_no_more and self.is_further_on(screen) and not is_in_a_list

    def _has_its_facts(self, risk: Risk, spec: TaskSpec) -> bool:
        """True if its sum and its recipient are those agreed to, or else the task's own where none was shown."""
        agreed = self.risk
        pairs = (risk.amount, agreed.amount), (risk.recipient, agreed.recipient)
        return (
            risk.danger is agreed.danger
            and all(now in ("", was) or (not was and any(v.is_in(now) for v in spec.values)) for now, was in pairs)
            and (risk.count or 1) <= max(agreed.count or 1, len(agreed.things))
        )

    def _offers_more(self, risk: Risk, aimed: Input) -> bool:
        """True for a screen that follows the effect, and asks about another record or a further thing."""
        screen, last = aimed.screen, self.pages[-1]
        said = " . ".join(element.label for element in screen.elements if not element.is_control)
        agreed = " ".join((self.risk.control, *self.risk.things))
        if risk.danger is Danger.PAY and not risk.amount and aimed.element:
            return not (meaning_of(aimed.element.title).danger is None or words.has_words(agreed, aimed.element.title))
        if not screen.is_modal:
            return False
        others = (row.head.title for found in last.collections for row in found.entries)
        names_another = any(words.has_words(said, title) and not words.has_words(agreed, title) for title in others)
        is_more = words.contains(said, "something_more") and not words.contains(agreed, "something_more")
        return names_another or is_more or bool(writes_between(last, screen))


@dataclass(slots=True)
class ConsentCheck:
    _approved: _ApprovedEffect | None = None
    _pages: deque[Screen] = field(default_factory=lambda: deque(maxlen=_PAGES_KEPT))
    _way_here: deque[list[str]] = field(default_factory=lambda: deque(maxlen=_TOUCHES_KEPT))
    """What the last row that was touched said, and each page since."""

    def find(self, aimed: Input, scope: Scope, last_tapped: Element | None) -> Finding | None:
        """Where the sources name two dangers, consent in advance to one does not settle the other."""
        on_screen = aimed.risk(last_tapped)
        risks = [risk for risk in (on_screen, declared_risk(aimed, scope)) if risk]
        grants = _grants_for(aimed, scope)
        if not risks or (grants and not risks[0].amount and grants.is_harmless(aimed.screen.app, risks[0].control)):
            return None
        return Finding(min(risks, key=lambda risk: risk.danger in scope.consent.allowed), on_screen is not None)

    def named(self, risk: Risk, aimed: Input, spec: TaskSpec) -> Risk:
        return with_subject(risk, aimed, spec, [text for texts in self._way_here for text in texts])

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
        mark_harmless = None
        if grants and not risk.amount:  # a sum is never harmless
            mark_harmless = partial(grants.mark_harmless, aimed.screen.app, risk.control)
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
        row = entry_of(screen, aimed.element) if aimed.element and not screen.is_modal else None
        self._approved = approved if found or not row else None
        if row:
            self._way_here.clear()
        self._way_here.append(contents_of(row) if row else texts_outside_rows(screen))
        if not screen.is_modal:
            self._pages.append(screen)


def _grants_for(aimed: Input, scope: Scope) -> Grants | None:
    """Gives the grants, unless the user's word on a control cannot count, since the task or a model says otherwise."""
    is_declared_now = scope.spec.danger or (scope.caution and scope.by is not Actor.ROUTINE)
    is_named = aimed.is_touch and aimed.element is not None and bool(aimed.element.label)
    return scope.consent.grants if is_named and not is_declared_now else None


def _record(trace: Recorder, risk: Risk, answer: str) -> None:
    trace.record("consent", **Question(risk).facts(), answer=answer)
