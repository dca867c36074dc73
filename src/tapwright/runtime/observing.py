"""The steps that only look, though some of them scroll to do so."""

from tapwright.language import Direction, Distance, Role, Selector, quote
from tapwright.runtime import locators
from tapwright.runtime.finder import toward
from tapwright.runtime.outcome import Outcome
from tapwright.runtime.rig import Rig
from tapwright.screen import Screen
from tapwright.screen.resolve import Match, match, matches, resolve, surroundings

_WAIT_SECONDS = 15.0


def wait_for(rig: Rig, target: Selector) -> Outcome:
    before = rig.poller.current()

    def has_come(screen: Screen) -> bool:
        rig.collect_toasts()
        return _toast(rig, target) is not None or len(matches(screen, target)) >= (target.nth or 1)

    rig.poller.until(has_come, _WAIT_SECONDS)
    after = rig.poller.current()
    return Outcome(before, after, _toast(rig, target) or f"{locators.sighting(after, target).brief()} is there")


def find(rig: Rig, target: Selector, in_full: bool) -> Outcome:
    before = rig.poller.current()
    if toast := _toast(rig, target):
        return Outcome(before, before, toast)
    after, element = rig.finder.find(target, locators.sighting)
    if (
        in_full
        and toward(after.card_of(element) or element) is Direction.UP
        and rig.finder.scroll(Direction.UP, Distance.SHORT)
    ):
        after, element = rig.finder.find(target, locators.sighting)
    return Outcome(before, after, f"{element.brief()} is there")


def read(rig: Rig, target: Selector) -> Outcome:
    before = rig.poller.current()
    screen, element = rig.finder.find(target, resolve)
    card = screen.card_of(element) or element
    if direction := toward(card):
        rig.finder.scroll(direction, Distance.SHORT)
    rig.poller.settled(0.5)
    screen, element = rig.finder.find(target, resolve)
    said = [
        text
        for member in surroundings(screen, element)
        if member is element or member.role not in (Role.BUTTON, Role.TAB)
        for text in (member.label, member.value, {True: "on", False: "off", None: ""}[member.checked])
    ]
    answer = ", ".join(dict.fromkeys(filter(None, said)))
    return Outcome(before, screen, quote(answer), answer=answer)


def _toast(rig: Rig, target: Selector) -> str | None:
    return next(
        (f"{toast.kind} {quote(toast)}" for toast in rig.toasts if match([toast], target.label) < Match.NONE), None
    )
