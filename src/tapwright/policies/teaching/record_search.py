"""Goes to look for a lesson's record, where its last screen does not show it. What finds it joins the routine."""

import contextlib
from collections.abc import Sequence
from itertools import dropwhile, takewhile

from tapwright.errors import NeedsApproval, StepError
from tapwright.language import Checked, Condition, Expect, HasValue, Program, Role, Tap, words
from tapwright.policies.teaching.lesson import Lesson
from tapwright.runtime import Actor, Observation, Runner, Transition, evidence_for, is_safe_to_explore, views_below
from tapwright.screen import Element, Screen
from tapwright.screen.diff import is_same_page
from tapwright.screen.identity import selector_for
from tapwright.screen.layout import chips_with
from tapwright.screen.pages import headings
from tapwright.screen.resolve import surroundings

_MAX_TABS = 5


def look_for_record(lesson: Lesson) -> None:
    """It taps only what leads somewhere, and nothing that needs consent."""
    run = lesson.run
    shown = list(run.transitions)
    looker = run.within(run.scope.acting_as(Actor.RESTORER).without_consent())
    run.trace.record("record_search")
    with contextlib.suppress(StepError, NeedsApproval):
        if not (_by_reopening(lesson, looker, shown) or _to_the_side(lesson, looker)):
            _on_other_tabs(lesson, looker, shown)


def _by_reopening(lesson: Lesson, looker: Runner, shown: Sequence[Transition]) -> bool:
    """Opens the row that the lesson edited again, the way that the lesson did."""
    views = [looker.screen, *(one.after for one in shown[-1:])]  # the search for the record has scrolled it since
    from_list = dropwhile(lambda one: not any(_opens_a_row(one, view, looker.task) for view in views), shown)
    way = list(takewhile(lambda one: isinstance(one.step, Tap) and one.leaves_page and not one.commits, from_list))
    edits = [one for one in shown[shown.index(way[-1]) :] if one.edits and one.target] if way else []
    if not edits or not (state := _state_after(edits[-1])):
        return False
    for one in way:
        looker.do(one.step)
    is_kept = bool(evidence_for(state, Observation(looker.settled())))
    if is_kept:
        lesson.run.trace.record("record_found", steps=len(way))
        lesson.perform(Program((Expect(state),)))
        return True
    for _ in way:
        looker.go_back()
    return False


def _opens_a_row(one: Transition, listing: Screen, task: str) -> bool:
    beside = surroundings(one.before, one.target) if one.target else []  # its button may stand outside its card
    rows = filter(None, map(one.before.row_of, beside))
    is_named = any(words.has_words(task, name) for row in rows for e in row.elements for name in e.names)
    return is_named and one.leaves_page and is_same_page(one.before, listing)


def _state_after(edit: Transition) -> Condition | None:
    assert edit.target
    control = selector_for(edit.before, edit.target)
    if edit.target.checked is not None:
        return Checked(control, not edit.target.checked)
    return HasValue(control, edit.entered) if edit.entered and not edit.target.password else None


def _to_the_side(lesson: Lesson, looker: Runner) -> bool:
    """Looks along a page that scrolls sideways, as a board of columns does. A routine's check will do the same."""
    for record in lesson.records[:1] if looker.screen.sideways else ():
        with contextlib.suppress(StepError):
            looker.scroll_to(record)
            lesson.run.trace.record("record_found", steps=0)
            lesson.run.trace.screen(looker.settled())
            return True
    return False


def _tabs_on(screen: Screen, shown: Sequence[Transition]) -> list[Element]:
    """Lists the declared tabs, or else the buttons that are known to lead to a page. Any other may be an action."""
    tabs = [element for element in screen.elements if element.role is Role.TAB]
    buttons = [element for element in screen.elements if element.role is Role.BUTTON and not element.card]
    tabs = tabs or [button for button in buttons if "tab" in words.id_words(button.id).split()]
    first_page = [text.title for one in shown[:1] for text in headings(one.before) if text.role is Role.TEXT]
    tabs = tabs or [button for button in buttons if button.title in first_page and len(chips_with(screen, button)) > 2]
    return [tab for tab in tabs if is_safe_to_explore(screen, tab)]


def _on_other_tabs(lesson: Lesson, looker: Runner, shown: Sequence[Transition]) -> None:
    final = looker.screen
    tabs = _tabs_on(final, shown)
    others = [tab for tab in tabs if not tab.checked][:_MAX_TABS] if lesson.records else []
    for tab in others:
        _open(looker, final, tab)
        if screen := next(filter(lesson.shows_record, views_below(looker)), None):
            lesson.run.trace.record("record_found", steps=1)
            lesson.run.trace.screen(screen)
            return
    if others and (first := next((tab for tab in tabs if tab.checked), None)):
        _open(looker, final, first)


def _open(looker: Runner, screen: Screen, tab: Element) -> None:
    looker.do(Tap(selector_for(screen, tab)))
