"""What makes exploring safe: what is left alone, what is put back, and the way home."""

import contextlib
from collections.abc import Iterator
from dataclasses import replace

from tapwright.agent import Run, Verdict
from tapwright.errors import NeedsApproval, StepError
from tapwright.language import Open, Role, Select, Set, quote, words
from tapwright.policies.shopping.cart import put_in_cart
from tapwright.policies.shopping.quantity import Located, step_to
from tapwright.policies.shopping.results import Row, is_add, rows
from tapwright.runtime.consent import Consent
from tapwright.runtime.guard import judge_touch
from tapwright.runtime.outcome import Outcome
from tapwright.screen import Element, Screen
from tapwright.screen.diff import diff
from tapwright.screen.identity import selector_for
from tapwright.screen.steppers import raises, steppers


class ExplorationGuard:
    def __init__(self, run: Run) -> None:
        self._run, self.app = run, run.screen.app
        self.unrestored: list[str] = []
        self._pending: Row | None = None
        """A product whose Add has opened a sheet."""

    @contextlib.contextmanager
    def taken(self) -> Iterator[None]:
        """No consent holds while exploring, not even consent given in advance."""
        rig = self._run.rig
        consent, rig.consent, rig.veto = rig.consent, Consent(), self.objection
        try:
            yield
        finally:
            rig.consent, rig.veto = consent, None

    def objection(self, screen: Screen, element: Element | None) -> str | None:
        """Why this is not to be touched. Saving and adding are allowed only towards a task."""
        if element is None or not (element.label or element.value):
            is_step = any(element in (stepper.more, stepper.fewer) for stepper in steppers(screen))
            return None if is_step or (element and element.role is Role.FIELD) else "Nothing says what it does."
        if risk := judge_touch(screen, element):
            return f"It may {risk.danger}."
        is_content = element.role is Role.ITEM and screen.is_product(element)
        if screen.is_system or (words.contains(element.title[:60], "off_limits") and not is_content):
            return "It may do something that is hard to undo."
        commits = (
            words.starts_with(element.label, "save") or words.starts_with(element.label, "confirm") or is_add(element)
        )
        commits |= raises(element) and not any(element is stepper.more for stepper in steppers(screen))
        if commits and (not self._run.task or (screen.is_modal and not is_add(element) and not _is_a_form(screen))):
            return "It may change something for good."
        return None

    def put_back(self, outcome: Outcome) -> None:
        """Undoes a switch, a choice or a quantity. In an editor with a Save button they are only a draft."""
        limits = self._run.budget.limits
        self._run.budget.limits = replace(
            limits, max_steps=limits.max_steps + 200, max_seconds=limits.max_seconds + 600
        )
        self._run.rig.veto, policy, self._run.policy = None, self._run.policy, "restorer"
        try:
            self._restore_quantity(outcome)
            if not (self._run.task and any(words.equals(e.label, "save") for e in outcome.after.elements)):
                self._restore_states(outcome)
        except (StepError, NeedsApproval) as error:
            self.unrestored.append(f"{outcome.target.brief() if outcome.target else 'A change'} ({error})")
        finally:
            self._run.budget.limits, self._run.rig.veto, self._run.policy = limits, self.objection, policy

    def verdict(self, summary: str, is_met: bool = True) -> Verdict:
        left = f" This could not be put back: {'; '.join(self.unrestored)}." * bool(self.unrestored)
        return Verdict(summary + left, is_met and not left)

    def come_back(self) -> None:
        """From another app, or from a screen that cannot be read."""
        for _ in range(2):
            screen = self._run.rig.glance()
            if screen.app == self.app and screen.elements:
                return
            self._run.go_back()
        if self._run.rig.glance().app != self.app:
            self._run.perform(Open(self.app))

    def _restore_states(self, outcome: Outcome) -> None:
        change = diff(outcome.before, self._run.rig.poller.settled(0.5))
        flips = [(old, new) for old, new in change.altered if old.checked != new.checked and old.role is not Role.TAB]
        for old, new in sorted(flips, key=lambda pair: not pair[0].checked)[:1]:
            self._run.perform(Set(selector_for(self._run.screen, new), bool(old.checked)))
        for old, new in change.altered:
            if old.role is Role.DROPDOWN and old.value != new.value:
                self._run.perform(Select(old.value, selector_for(self._run.screen, new)))

    def _restore_quantity(self, outcome: Outcome) -> None:
        target, before = outcome.target, outcome.before
        stepper = next((s for s in steppers(before) if target in (s.more, s.fewer)), None)
        if target is None or not (stepper or is_add(target) or raises(target)):
            return
        row = next((row for row in rows(before) if row.card.number == target.card), self._pending)
        self._run.until(
            lambda screen: screen.is_modal or (row and (now := row.on(screen)) and now.count != row.count), 3
        )
        now = row.on(self._run.screen) if row else None
        self._pending = row if now is None and self._run.screen.is_modal else None
        if row and now and (now.count is not None or row.count is not None):
            put_in_cart(self._run, now, row.count or 0)
        elif stepper and not row:

            def locate(screen: Screen) -> Located | None:
                same = [s for s in steppers(screen) if s.counter.bounds.overlaps(stepper.counter.bounds)]
                return (same[0], lambda button: selector_for(screen, button)) if same else None

            step_to(self._run, "the counter", locate, stepper.count)
        elif not self._pending:
            raise StepError(f"no counter shows how many of {quote(row.title if row else 'it')} the cart held before")


def _is_a_form(screen: Screen) -> bool:
    return any(element.role in (Role.FIELD, Role.RADIO, Role.CHECKBOX) for element in screen.elements)
