"""The statements that test the screen. They may scroll and close a popup, through the gate, and touch nothing else."""

from tapwright.errors import StepError, TargetNotFound
from tapwright.language import (
    Absent,
    Changed,
    Checked,
    Condition,
    Direction,
    Distance,
    Expect,
    Fewer,
    Reached,
    ScrollTo,
    Selector,
    Visible,
    WaitFor,
    quote,
)
from tapwright.runtime.conditions import Evidence, Observation, evidence_for, shown_by_app, value_of
from tapwright.runtime.context import StepContext
from tapwright.runtime.outcome import Outcome
from tapwright.runtime.scrolling import MAX_SWIPES
from tapwright.runtime.widgets import toggle
from tapwright.screen import Element, Screen
from tapwright.screen.lists import swipe_to_uncover
from tapwright.screen.resolve import matches, not_found

_WAIT_SECONDS = 15.0


def wait_for(context: StepContext, step: WaitFor) -> Outcome:
    def has_come(screen: Screen) -> Evidence | None:
        return evidence_for(Visible(step.target), Observation(screen, context.poller.collect_toasts()))

    before = context.poller.current()
    evidence = context.poller.until(has_come, _WAIT_SECONDS)
    if evidence is None:
        raise not_found(context.poller.current(), step.target)
    return Outcome(before, context.poller.current(), evidence.text)


def scroll_to(context: StepContext, step: ScrollTo) -> Outcome:
    before = context.poller.current()
    screen, element = context.finder.find(step.target, any_match, may_go_sideways=True)
    is_cut_off = swipe_to_uncover(screen.card_of(element) or element) is Direction.UP
    if is_cut_off and context.finder.scroller.scroll(Direction.UP, Distance.SHORT):
        screen, element = context.finder.find(step.target, any_match)
    return Outcome(before, screen, f"{element.brief()} is there")


def expect(context: StepContext, step: Expect) -> Outcome:
    before = context.poller.current()
    condition = step.condition
    if isinstance(condition, Absent | Fewer):
        evidence = _await_absence(context, condition)
    else:
        evidence = _seek(context, condition)
    return Outcome(before, context.poller.current(), evidence.text)


def decide(context: StepContext, condition: Condition) -> bool:
    """Says whether the condition of an `if` holds. It looks through the page, and waits for nothing more to come."""
    target = condition.target
    if isinstance(condition, Visible | Absent):
        context.poller.settled()
        return _is_on_page(context, target) == isinstance(condition, Visible)
    if isinstance(condition, Fewer):
        return bool(_test(context, condition, context.poller.settled()))
    if isinstance(condition, Reached | Changed):
        evidence = _test(context, condition, context.poller.settled())
        return evidence is not None and evidence.is_new
    context.finder.search(target, lambda screen: matches(screen, target), timeout=0)
    return bool(_test(context, condition, context.poller.current()))


def any_match(screen: Screen, selector: Selector) -> Element:
    """Locates a target that is not to be touched, so that several matches are no error."""
    found = matches(screen, selector)
    if len(found) < (selector.nth or 1):
        raise not_found(screen, selector)
    return found[(selector.nth or 1) - 1]


def _test(context: StepContext, condition: Condition, screen: Screen) -> Evidence | None:
    return evidence_for(condition, Observation(screen, context.poller.toasts, context.earlier))


def _seek(context: StepContext, condition: Condition) -> Evidence:
    """Finds the condition's target, and then waits for it to be as the condition says."""
    target = condition.target
    if evidence := _test(context, condition, context.poller.current()):
        return evidence
    if not context.finder.search(target, lambda screen: matches(screen, target)[(target.nth or 1) - 1 :]):
        raise not_found(context.poller.current(), target)
    if evidence := context.poller.until(lambda screen: _test(context, condition, screen)):
        return evidence
    screen = context.poller.current()
    if isinstance(condition, Checked):
        state = {True: "is on", False: "is off", None: "cannot be told from its like"}[toggle.read(screen, target)]
    else:
        held = value_of(screen, target)
        state = "holds no value" if held is None else f"reads {quote(held)}"
    raise TargetNotFound(f"`expect {condition}` does not hold: {target} {state}.")


def _await_absence(context: StepContext, condition: Absent | Fewer) -> Evidence:
    context.finder.close_popup()
    context.poller.until(lambda screen: _test(context, condition, screen))
    context.poller.settled()
    context.finder.close_popup()  # one that has come meanwhile
    screen = context.poller.current()
    evidence = _test(context, condition, screen)
    if evidence is None and not shown_by_app(screen, condition.target):
        raise TargetNotFound(f"{condition.target} is not seen to have gone, since a dialog or a spinner may hide it.")
    may_be_out_of_view = isinstance(condition, Absent) or _has_lost_its_place(context, condition.target)
    if evidence is None or (may_be_out_of_view and _is_on_page(context, condition.target)):
        raise TargetNotFound(f"{condition.target} is still there.")
    return evidence


def _has_lost_its_place(context: StepContext, target: Selector) -> bool:
    """Whether the rows that stood round the target are out of view too, so that it may only have scrolled away."""
    now = context.poller.current()
    titles = {element.title for element in now.elements}
    rows = ((screen, row) for screen in context.earlier for row in shown_by_app(screen, target)[:1] if row.area)
    screen, row = next(rows, (None, None))
    if screen is None or row is None or shown_by_app(now, target):
        return False
    others = (e for e in screen.elements if e.role is row.role and e.title != row.title and e.area == row.area)
    nearest = sorted(others, key=lambda other: abs(other.bounds.top - row.bounds.top))[:2]
    return not all(other.title in titles for other in nearest)


def _is_on_page(context: StepContext, target: Selector) -> bool:
    if context.finder.search(target, lambda screen: shown_by_app(screen, target), timeout=0):
        return True
    if context.finder.scroller.has_hit_limit:
        raise StepError(
            f"The list goes on for more than {MAX_SWIPES} swipes, so {target} may be further down. "
            "Narrow it with a search first."
        )
    return False
