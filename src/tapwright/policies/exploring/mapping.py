"""Explores with no model: tries the navigation, then each kind of control once. The diffs say what leads where."""

import contextlib
import re

from tapwright.errors import NeedsApproval, StepError
from tapwright.language import Open, Role, Tap, words
from tapwright.policies.exploring.guard import ExplorationGuard
from tapwright.runtime import Runner, Verdict
from tapwright.screen import Element, Screen
from tapwright.screen.identity import selector_for
from tapwright.screen.pages import page_name
from tapwright.screen.steppers import steppers

_MAX_DEAD_ENDS = 4
_STEPS_TO_FINISH = 2
"""The steps that are held in reserve, to put a switch back."""


def map_app(run: Runner) -> Verdict:
    guard = ExplorationGuard(run)
    run = guard.runner(guard.objection)
    tried: set[tuple[str, str]] = set()
    pages: set[str] = set()
    dead_ends = 0
    while run.scope.budget.steps_left >= _STEPS_TO_FINISH and dead_ends < _MAX_DEAD_ENDS:
        guard.come_back()
        screen = run.settled(0.5)
        pages.add(page_name(screen))
        untried = [element for element in _in_order(screen, run.task) if _kind(screen, element) not in tried]
        element = next((element for element in untried if not guard.objection(screen, element)), None)
        if element is None:
            dead_ends += 1
            if run.go_back().after.app != guard.app:  # all that its first page leads to has been tried
                run.do(Open(guard.app))
                break
            continue
        dead_ends = 0
        tried.add(_kind(screen, element))
        with contextlib.suppress(StepError, NeedsApproval):
            guard.put_back(run.do(Tap(selector_for(screen, element))))
    return guard.verdict(f"Tried {len(tried)} controls on {len(pages)} pages.")


def _in_order(screen: Screen, task: str) -> list[Element]:
    """Lists the controls to try: the app's navigation, then what the task mentions, and the rows last."""
    asked_for = screen.find(task)
    counters = [part for stepper in steppers(screen) for part in (stepper.fewer, stepper.counter)]
    controls = [
        element
        for element in dict.fromkeys((*asked_for, *screen.elements))
        if element.is_control and element.enabled and element not in counters
        if element.role in (Role.BUTTON, Role.ITEM, Role.SWITCH) or (element.role is Role.TAB and not element.checked)
        if not (words.equals(element.label, "way_back") or words.equals(element.label, "cancel"))
    ]
    return sorted(controls, key=lambda e: (not _is_navigation(screen, e), e not in asked_for, _is_listed(screen, e)))


def _is_navigation(screen: Screen, element: Element) -> bool:
    opens_a_menu = (
        element.role is Role.BUTTON and screen.is_in_top_bar(element) and words.contains(element.title, "menu")
    )
    return element.role is Role.TAB or (opens_a_menu and not _is_listed(screen, element))


def _is_listed(screen: Screen, element: Element) -> bool:
    return bool(screen.fellows_of(screen.row_of(element)))


def _kind(screen: Screen, element: Element) -> tuple[str, str]:
    """Returns a key that is shared by controls which do the same, so that only one of them is tried.

    Rows of content, such as products or chats, all do the same, and so do the controls on them.
    """
    if element.role is Role.TAB:
        return "", element.title
    row = screen.row_of(element)
    has_controls = row is not None and any(member.is_control for member in row.elements if member is not row.head)
    is_content = element.role is Role.ITEM and (has_controls or bool(re.search(r"\d", element.label)))
    if is_content:
        name = "a row"
    elif element.role is Role.SWITCH and element.card:
        name = "a switch"
    else:
        name = element.title
    return page_name(screen), re.sub(r"[\d\s]+", "", name)
