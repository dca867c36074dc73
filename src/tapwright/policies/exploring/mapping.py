"""Exploring with no model: try each control once, depth first, and let the diffs say what leads where."""

import contextlib
import re

from tapwright.agent import Run, Verdict
from tapwright.errors import NeedsApproval, StepError
from tapwright.language import Open, Role, Tap, words
from tapwright.policies.exploring.guard import ExplorationGuard
from tapwright.screen import Element, Screen
from tapwright.screen.identity import selector_for
from tapwright.screen.pages import page_name
from tapwright.screen.steppers import steppers

_STEPS_TO_FINISH = 2
"""Kept in hand, to put a switch back."""


def map_app(run: Run) -> Verdict:
    guard, tried = ExplorationGuard(run), set[tuple[str, str]]()
    pages, dead_ends = set[str](), 0
    with guard.taken():
        while run.budget.steps + _STEPS_TO_FINISH <= run.budget.limits.max_steps and dead_ends < 4:
            guard.come_back()
            screen = run.rig.poller.settled(0.5)
            pages.add(page_name(screen))
            element = next(
                (
                    e
                    for e in _in_order(screen, run.task)
                    if _kind(screen, e) not in tried and not guard.objection(screen, e)
                ),
                None,
            )
            if element is None:
                dead_ends += 1
                if run.go_back().after.app != guard.app:  # all that its first page leads to has been tried
                    run.perform(Open(guard.app))
                    break
                continue
            dead_ends = 0
            tried.add(_kind(screen, element))
            with contextlib.suppress(StepError, NeedsApproval):
                guard.put_back(run.perform(Tap(selector_for(screen, element))))
    return guard.verdict(f"Tried {len(tried)} controls on {len(pages)} pages.")


def _in_order(screen: Screen, task: str) -> list[Element]:
    """What stays on the page comes first, and of the rest, what the task speaks of."""
    counters = [part for stepper in steppers(screen) for part in (stepper.fewer, stepper.counter)]
    controls = [
        element
        for element in dict.fromkeys((*screen.find(task), *screen.elements))
        if element.is_control and element.enabled and element not in counters
        if element.role in (Role.BUTTON, Role.ITEM, Role.SWITCH) or (element.role is Role.TAB and not element.checked)
        if not (words.equals(element.label, "way_back") or words.equals(element.label, "cancel"))
    ]
    return sorted(controls, key=lambda element: element.role is Role.TAB)


def _kind(screen: Screen, element: Element) -> tuple[str, str]:
    """Rows of content, such as products or chats, all do the same, and so do the controls on them."""
    if element.role is Role.TAB:
        return "", element.title
    is_content = element.role is Role.ITEM and bool(re.search(r"\d", element.label))
    name = "a row" if is_content else "a switch" if element.role is Role.SWITCH and element.card else element.title
    return page_name(screen), re.sub(r"[\d\s]+", "", name)
