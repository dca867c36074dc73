"""The step that drags an element, and sees that it has arrived."""

from tapwright.errors import StepError
from tapwright.language import DragTo, Point, Selector
from tapwright.runtime.context import StepContext
from tapwright.runtime.effects import await_effect
from tapwright.runtime.inputs import Carry
from tapwright.runtime.outcome import Outcome
from tapwright.screen import Bounds, Element, Screen
from tapwright.screen.partial_labels import point_of
from tapwright.screen.resolve import matches, resolve

_DROP_TIMEOUT = 3.0


def drag(context: StepContext, step: DragTo) -> Outcome:
    source, destination = step.selector, step.destination
    assert source
    assert isinstance(destination, Selector | Point)

    def aim() -> Carry:
        if isinstance(destination, Selector):
            context.finder.find(destination)
        screen, element = context.finder.reach(source)
        end = _place_of(screen, destination, element).centre
        return Carry(screen, point_of(element, source.label), element=element, end=end)

    sent = context.gate.send(aim)
    before, dragged = sent.screen, sent.element
    assert dragged

    def has_arrived(after: Screen) -> bool:
        return _has_arrived(before, after, dragged, source, destination)

    outcome = await_effect(context.gate, before, dragged, has_arrived, _DROP_TIMEOUT)
    if outcome.is_proven and not has_arrived(context.poller.settled()):
        raise StepError(f"{dragged.brief()} has gone back to where it was. The app may not allow it there.")
    if not (outcome.is_proven or outcome.in_doubt) and outcome.after.content == before.content:
        raise StepError(f"{dragged.brief()} was dragged, but did not move.")
    return outcome


def _place_of(screen: Screen, destination: Selector | Point, dragged: Element) -> Bounds:
    if isinstance(destination, Point):
        if not screen.frame.holds(destination):
            raise StepError(f"The point {destination.x},{destination.y} is off the screen.")
        return Bounds(destination.x, destination.y, destination.x, destination.y)
    if not matches(screen, destination):
        raise StepError(f"{destination} is not in view together with what is to be dragged there.")
    place = resolve(screen, destination)
    # What the dragged thing itself hides is free once it has been picked up.
    return place.whole if place.whole and dragged.bounds.holds(place.whole.centre) else place.bounds


def _has_arrived(
    before: Screen, after: Screen, dragged: Element, source: Selector, destination: Selector | Point
) -> bool:
    """Whether it has gone into its destination, has taken its place, or has come to stand under it."""
    old_place = _place_of(before, destination, dragged)
    still_there = isinstance(destination, Point) or matches(after, destination)
    moved = [element for element in after.elements if element.title == dragged.title and element.role is dragged.role]
    if not moved:
        return bool(still_there) and not after.is_modal and not matches(after, source)
    old_boxes = {element.bounds for element in before.elements if element.title == dragged.title}
    new_place = (
        next((e.bounds for e in matches(after, destination)), None) if isinstance(destination, Selector) else None
    )
    for box in (element.bounds for element in moved if element.bounds not in old_boxes):
        if box.holds(old_place.centre) or old_place.holds(box.centre):
            return True
        if new_place and box.is_under(new_place) and not _is_scrolled(dragged.bounds, box, old_place, new_place):
            return True
    return False


def _is_scrolled(was: Bounds, now: Bounds, other_was: Bounds, other_now: Bounds) -> bool:
    """Whether two things have moved together, as they do when a list takes a drag for a swipe."""
    return now.offset_from(was) == other_now.offset_from(other_was)
