"""Explores with no model: tries the navigation, then each kind of control once. The diffs say what leads where."""

import contextlib
import re
from collections.abc import Hashable
from dataclasses import dataclass, field

from tapwright.errors import NeedsApproval, StepError
from tapwright.language import Open, Role, Tap, words
from tapwright.policies.exploring.guard import ExplorationGuard
from tapwright.runtime import Runner, Verdict
from tapwright.screen import Element, Screen
from tapwright.screen.diff import diff
from tapwright.screen.identity import selector_for
from tapwright.screen.pages import landmarks, page_name
from tapwright.screen.steppers import steppers

_Kind = tuple[str, str]

_MAX_DEAD_ENDS = 4
_STEPS_TO_FINISH = 2
"""The steps that are held in reserve, to put a switch back."""


def map_app(run: Runner) -> Verdict:
    guard = ExplorationGuard(run)
    run = guard.runner(guard.objection)
    survey = _Survey(page_name(run.settled(0.5)))
    dead_ends = 0
    while run.scope.budget.steps_left >= _STEPS_TO_FINISH and dead_ends < _MAX_DEAD_ENDS:
        guard.come_back()
        screen = run.settled(0.5)
        untried = survey.untried(screen, run.task)
        element = next((element for element in untried if not guard.objection(screen, element)), None)
        if element is None:
            dead_ends += 1
            if run.go_back().after.app != guard.app:  # all that its first page leads to has been tried
                run.do(Open(guard.app))
                break
            continue
        dead_ends = 0
        survey.note_try(screen, element)
        with contextlib.suppress(StepError, NeedsApproval):
            guard.put_back(run.do(Tap(selector_for(screen, element))))
            if survey.is_a_glance(screen, element, run.settled(0.5)):
                run.go_back()
    return guard.verdict(f"Tried {len(survey.tried | survey.glanced)} controls on {len(survey.pages)} pages.")


@dataclass(slots=True)
class _Survey:
    """What has been tried. Each way out of the first page gets a glance before any is followed further."""

    first_page: str
    tried: set[_Kind] = field(default_factory=set)
    glanced: set[_Kind] = field(default_factory=set)
    pages: set[str] = field(default_factory=set)
    _rows_lead_to: set[Hashable] = field(default_factory=set)
    _is_a_menu: bool = True
    """Whether the first page's rows have each led to a page of another shape, so far."""

    def untried(self, screen: Screen, task: str) -> list[Element]:
        self.pages.add(page_name(screen))
        left = (element for element in _in_order(screen, task) if self._kind(screen, element) not in self.tried)
        return sorted(left, key=lambda element: self._kind(screen, element) in self.glanced)

    def note_try(self, screen: Screen, element: Element) -> None:
        self.tried.add(self._kind(screen, element))

    def is_a_glance(self, before: Screen, element: Element, after: Screen) -> bool:
        kind, is_new = self._kind(before, element), diff(before, after).is_new_screen
        if page_name(before) != self.first_page or kind in self.glanced or _is_navigation(before, element):
            return False
        if element.role is Role.ITEM:
            self._is_a_menu &= is_new and _shape_of(after) not in self._rows_lead_to
            self._rows_lead_to.add(_shape_of(after))
        if is_new:
            self.pages.add(page_name(after))
        if is_new and any(other.is_control for other in after.elements):
            self.tried.discard(kind)
            self.glanced.add(kind)
        return is_new

    def _kind(self, screen: Screen, element: Element) -> _Kind:
        is_an_entry = self._is_a_menu and element.role is Role.ITEM and page_name(screen) == self.first_page
        return (self.first_page, element.title) if is_an_entry else _kind(screen, element)


def _shape_of(page: Screen) -> Hashable:
    """Gives what the pages of one list's records have in common."""
    address = re.sub(r"\d+", "0", page.url.partition("?")[0])
    return address, frozenset((e.id, e.title if e.is_control else "") for e in landmarks(page))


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
    return sorted(
        controls, key=lambda e: (not _is_navigation(screen, e), e not in asked_for, _is_listed(screen, e), bool(e.card))
    )


def _is_navigation(screen: Screen, element: Element) -> bool:
    opens_a_menu = (
        element.role is Role.BUTTON and screen.is_in_top_bar(element) and words.contains(element.title, "menu")
    )
    return element.role is Role.TAB or (opens_a_menu and not _is_listed(screen, element))


def _is_listed(screen: Screen, element: Element) -> bool:
    return bool(screen.fellows_of(screen.row_of(element)))


def _kind(screen: Screen, element: Element) -> _Kind:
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
