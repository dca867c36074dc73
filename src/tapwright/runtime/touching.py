"""The steps that open, tap, swipe, press and choose."""

from dataclasses import replace

from tapwright import language as steps
from tapwright.errors import NoTree, StepError
from tapwright.language import Direction, Distance, Key, Point, Role, Selector, quote
from tapwright.runtime import guard, locators
from tapwright.runtime.finder import main_list
from tapwright.runtime.outcome import Outcome
from tapwright.runtime.rig import Rig
from tapwright.screen import Bounds, Element, Screen
from tapwright.screen.diff import diff
from tapwright.screen.identity import selector_for
from tapwright.screen.resolve import Match, match, matches, resolve, surroundings

_SWIPE_TIMEOUT = 1.0


def open_app(rig: Rig, step: steps.Open) -> Outcome:
    before = rig.glance() if step.is_url else rig.outline()
    if step.name.rstrip("/") == before.app or (not step.is_url and rig.opener.is_in_front(step.name, before)):
        return Outcome(screen := rig.glance(), screen, "already open")
    if rig.fence:
        origin = "/".join(step.name.split("/")[:3])
        rig.check_fence(before, next(iter(rig.opener.candidates(step.name)), origin))
    rig.announce(before, None)
    try:
        after = rig.opener.open(step.name, before)
    except NoTree:
        return rig.conclude(before)
    change = diff(before, after)
    return Outcome(before, after, str(change), is_proven=bool(change) or not step.is_url)


def tap(rig: Rig, target: Selector | Point, hold: bool) -> Outcome:
    if isinstance(target, Point):
        rig.check_point(rig.glance(), target)
        rig.check_veto(rig.glance(), rig.glance().at(target))
        screen = rig.clear(lambda screen: guard.judge_point(screen, target))
        rig.hands.tap(target, hold)
        return rig.conclude(screen, screen.at(target))
    screen, element = rig.aim(target)
    rig.tap(screen, element, hold)
    is_already_so = (
        element.focused if element.role is Role.FIELD else element.checked and element.role in (Role.TAB, Role.RADIO)
    )
    if is_already_so and not hold:
        return replace(rig.conclude(screen, element, timeout=0), is_proven=True)
    return rig.conclude(screen, element)


def set_state(rig: Rig, target: Selector, on: bool) -> Outcome:
    state = "on" if on else "off"
    screen, element = rig.finder.find(target, locators.toggle)
    if element.checked is not on:
        screen, element = rig.aim(
            target, locators.toggle, lambda s, e: None if e.checked is on else guard.judge_touch(s, e)
        )
    if element.checked is on:
        return Outcome(screen, screen, f"already {state}", element)
    if element.checked is None and element.role is not Role.TAB and not _is_chip(screen, element):
        raise StepError(f"{element.brief()} does not show whether it is on, so it cannot be set. Use `tap`.")
    if element.checked is None and not on:
        return Outcome(screen, screen, "it is not marked as on", element, is_proven=False)
    if not on and element.role in (Role.RADIO, Role.TAB) and not _is_chip(screen, element):
        raise StepError(f"{element.brief()} is one of several choices. To turn it off, set another one on.")

    def state_on(after: Screen) -> bool | None:
        try:
            return bool(locators.toggle(after, target).checked)
        except StepError:
            return None

    rig.tap(screen, element)
    outcome = rig.conclude(screen, element, lambda after: state_on(after) is not (not on))
    if outcome.in_doubt or element.checked is None:
        return outcome
    if state_on(outcome.after) is (not on):
        raise StepError(f"{element.brief()} was tapped, but did not turn {state}: {outcome.report}.")
    return replace(outcome, is_proven=state_on(outcome.after) is on)


def select(rig: Rig, option: str, target: Selector) -> Outcome:
    before, holder = rig.finder.find(target, locators.dropdown)
    if holder.role is Role.DROPDOWN and match([holder.value], option) < Match.PART:
        return Outcome(before, before, f"already {quote(holder.value)}", holder)
    choice = Selector(option)
    laid_out = [element for element in matches(before, choice) if element.is_control and element is not holder]
    if laid_out and holder.role in (Role.TEXT, Role.ITEM):  # radio buttons or chips under a heading
        own = [element for element in laid_out if element in surroundings(before, holder)]
        choice = selector_for(before, own[0]) if len(own) == 1 else choice
    else:
        opening = rig.aim(target, locators.dropdown)
        rig.tap(*opening)
        rig.conclude(opening[0])
    screen, element = rig.aim(choice)
    if element.checked and not screen.is_modal:
        return Outcome(before, screen, f"already {quote(option)}", holder)
    rig.tap(screen, element)

    def shows_it(after: Screen) -> bool:
        return any(e.checked or e.role is Role.DROPDOWN for e in matches(after, Selector(option))) or (
            after.is_modal == before.is_modal != screen.is_modal and bool(matches(after, Selector(option)))
        )

    outcome = rig.conclude(screen, holder, shows_it, timeout=2)
    return replace(outcome, before=before, report=str(diff(before, outcome.after)))


def swipe(rig: Rig, direction: Direction, target: Selector | Point | None, distance: Distance) -> Outcome:
    is_sideways = direction in (Direction.LEFT, Direction.RIGHT)
    rig.check_fence(rig.glance())
    if rig.hands.close_keyboard(rig.glance()):
        rig.poller.look()
    element = None
    if isinstance(target, Selector):
        screen, element = rig.aim(target, resolve, guard.judge_touch if is_sideways else lambda s, e: None)
        is_own_track = is_sideways and element.bounds.width * 2 > screen.frame.width
        area = element.bounds if is_own_track else _track(screen, element.bounds.centre, element.area, is_sideways)
    else:
        screen = rig.clear(lambda s: guard.judge_point(s, target or s.frame.centre) if is_sideways else None)
        frame = screen.frame if screen.frame.area else rig.device.size()
        area = (None if is_sideways else main_list(screen)) or frame
        if target:
            rig.check_point(screen, target)
            area = _around(target, frame)
    rig.hands.swipe(area, direction, distance)
    return rig.conclude(screen, element, timeout=_SWIPE_TIMEOUT)


def press(rig: Rig, key: Key) -> Outcome:
    if key is Key.ENTER:
        screen = rig.clear(rig.judge_enter)
    else:
        rig.announce(screen := rig.glance(), None)
    had_keyboard = key is Key.BACK and screen.focused_field is not None and rig.device.keyboard_is_open()
    rig.hands.press(key)
    if had_keyboard and not rig.device.keyboard_is_open():
        return replace(rig.conclude(screen, timeout=0), report="the keyboard closed", is_proven=True)
    outcome = rig.conclude(screen, timeout=2 if key is Key.HOME else 3)
    return replace(outcome, is_proven=True) if key is Key.HOME and not outcome.in_doubt else outcome


def _is_chip(screen: Screen, element: Element) -> bool:
    """One of a row of like buttons, which apps mark only while they are selected."""
    row = [other for other in screen.elements if other.is_control and other.bounds.level_with(element.bounds)]
    return sum(other.bounds.height == element.bounds.height and not other.has_inferred_label for other in row) > 2


def _track(screen: Screen, through: Point, area: Bounds | None, is_sideways: bool) -> Bounds:
    """The line of a swipe: through the element, along the list that holds it."""
    area = area or (None if is_sideways else main_list(screen)) or screen.frame
    if is_sideways:
        return area._replace(top=through.y, bottom=through.y)
    return area._replace(left=through.x, right=through.x) if area.left <= through.x < area.right else area


def _around(start: Point, frame: Bounds) -> Bounds:
    across, down = min(start.x, frame.right - start.x), min(start.y, frame.bottom - start.y)
    return Bounds(start.x - across, start.y - down, start.x + across, start.y + down)
