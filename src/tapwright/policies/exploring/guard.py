"""Keeps exploring safe: leaves risky controls alone, puts changes back, and returns to the app."""

from tapwright.errors import NeedsApproval, StepError
from tapwright.language import Open, Role, Select, Set, quote, words
from tapwright.policies.results.rows import Row, is_add, rows
from tapwright.policies.skills.registry import perform_clause
from tapwright.policies.skills.skill import Topic
from tapwright.runtime import (
    Actor,
    FoundStepper,
    Outcome,
    Runner,
    TargetFilter,
    Verdict,
    is_safe_to_explore,
    judge_touch,
    step_to,
)
from tapwright.screen import Element, Screen
from tapwright.screen.diff import diff
from tapwright.screen.identity import selector_for
from tapwright.screen.prices import is_priced
from tapwright.screen.steppers import raises, steppers

_STEPS_TO_RESTORE = 200
_SECONDS_TO_RESTORE = 600


class ExplorationGuard:
    def __init__(self, run: Runner) -> None:
        self._run = run.within(run.scope.without_consent())  # none holds here, not even consent given in advance
        self.app = run.screen.app
        self.unrestored: list[str] = []
        self._pending: Row | None = None
        """A product whose Add has opened a sheet."""

    def runner(self, objection: TargetFilter) -> Runner:
        """Returns a runner that has no consent, and that touches nothing which the target filter rejects."""
        return self._run.within(self._run.scope.filtered(objection))

    def objection(self, screen: Screen, element: Element | None) -> str | None:
        """Returns why an element must not be touched, or None if it may be.

        Saving and adding are allowed only towards a task.
        """
        if element is None or not (element.label or element.value):
            is_step = any(element in (stepper.more, stepper.fewer) for stepper in steppers(screen))
            return None if is_step or (element and element.role is Role.FIELD) else "Nothing says what it does."
        if risk := judge_touch(screen, element):
            return f"It may {risk.danger}."
        if not is_safe_to_explore(screen, element):
            return "This screen may be about to pay, send or delete, so only what leads away from it is tried."
        is_content = element.role is Role.ITEM and is_priced(screen, element)
        if screen.is_system or (words.contains(element.title[:60], "off_limits") and not is_content):
            return "It may do something that is hard to undo."
        commits = any(words.starts_with(element.label, kind) for kind in ("save", "confirm")) or is_add(element)
        commits |= raises(element) and not any(element is stepper.more for stepper in steppers(screen))
        if commits and (not self._run.task or (screen.is_modal and not is_add(element) and not _is_a_form(screen))):
            return "It may change something for good."
        return None

    def put_back(self, outcome: Outcome) -> None:
        """Undoes a switch, a choice or a quantity. In an editor with a Save button they are only a draft."""
        scope = self._run.scope
        budget = scope.budget.extended(_STEPS_TO_RESTORE, _SECONDS_TO_RESTORE)
        restorer = self._run.within(scope.acting_as(Actor.RESTORER).with_budget(budget))
        is_draft = self._run.task and any(words.equals(element.label, "save") for element in outcome.after.elements)
        try:
            self._restore_quantity(restorer, outcome)
            if not is_draft:
                _restore_states(restorer, outcome)
        except (StepError, NeedsApproval) as error:
            self.unrestored.append(f"{outcome.target.brief() if outcome.target else 'A change'} ({error})")

    def verdict(self, summary: str, is_met: bool = True) -> Verdict:
        if self.unrestored:
            return Verdict(f"{summary} This could not be put back: {'; '.join(self.unrestored)}.", False)
        return Verdict(summary, is_met)

    def come_back(self) -> None:
        """Returns to the app from another one, or from a screen that cannot be read."""
        for _ in range(2):
            screen = self._run.view.peek()
            if screen.app == self.app and screen.elements:
                return
            self._run.go_back()
        if self._run.view.peek().app != self.app:
            self._run.do(Open(self.app))

    def _restore_quantity(self, run: Runner, outcome: Outcome) -> None:
        target = outcome.target
        before = outcome.before
        stepper = next((s for s in steppers(before) if target in (s.more, s.fewer)), None)
        if target is None or not (stepper or is_add(target) or raises(target)):
            return
        row = next((row for row in rows(before) if row.card.number == target.card), self._pending)
        run.wait(lambda screen: screen.is_modal or (row and (now := row.on(screen)) and now.count != row.count), 3)
        now = row.on(run.screen) if row else None
        self._pending = row if now is None and run.screen.is_modal else None
        if row and now and (now.count is not None or row.count is not None):
            perform_clause(Topic(row=now), run, f"set the quantity to {row.count or 0}")
        elif stepper and not row:

            def locate(screen: Screen) -> FoundStepper | None:
                same = [s for s in steppers(screen) if s.counter.bounds.overlaps(stepper.counter.bounds)]
                return FoundStepper.on(screen, same[0]) if same else None

            step_to(run, "the counter", locate, stepper.count)
        elif not self._pending:
            raise StepError(f"no counter shows how many of {quote(row.title if row else 'it')} the cart held before")


def _restore_states(run: Runner, outcome: Outcome) -> None:
    change = diff(outcome.before, run.settled(0.5))
    flips = [(old, new) for old, new in change.altered if old.checked != new.checked and old.role is not Role.TAB]
    if flips:
        old, new = min(flips, key=lambda pair: not pair[0].checked)  # one that was on, if there is one
        run.do(Set(selector_for(run.screen, new), bool(old.checked)))
    for old, new in change.altered:
        if old.role is Role.DROPDOWN and old.value != new.value:
            run.do(Select(old.value, selector_for(run.screen, new)))


def _is_a_form(screen: Screen) -> bool:
    return any(element.role in (Role.FIELD, Role.RADIO, Role.CHECKBOX) for element in screen.elements)
