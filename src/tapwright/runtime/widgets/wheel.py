"""Wheels, and whatever else goes one value further with each tap. Each tap is seen to count before the next."""

from tapwright.errors import StepError
from tapwright.language import quote
from tapwright.language.values import Value, ValueKind, numbers_in, same_value
from tapwright.language.values.datetimes import month_number
from tapwright.runtime.context import StepContext
from tapwright.screen import Element, Screen
from tapwright.screen.steppers import steppers
from tapwright.screen.wheels import Wheel, wheels

_MAX_TAPS = 200
_TURN_TIMEOUT = 3.0


def wheel_at(screen: Screen, shown: Element) -> Wheel | None:
    """Finds the wheel or the stepper whose value stands where this element does."""
    counters = (Wheel(found.counter, str(found.count), found.fewer, found.more) for found in steppers(screen))
    return next((wheel for wheel in (*wheels(screen), *counters) if wheel.shown.bounds.overlaps(shown.bounds)), None)


def turn_to(context: StepContext, shown: Element, wanted: str, period: int = 0) -> None:
    """Turns a wheel until it shows a value. One with a period comes round again, so it goes the shorter way."""
    tried: set[tuple[str, bool]] = set()
    is_forward = True
    for _ in range(_MAX_TAPS):
        wheel = wheel_at(context.poller.current(), shown)
        if wheel is None:
            raise StepError(f"{shown.brief()} is no longer on the screen.")
        if _is_same(wheel.value, wanted):
            return
        is_forward = _goes_forward(wheel, wanted, period, is_forward)
        if (wheel.value, is_forward) in tried or not _turns(context, wheel, is_forward):
            break
        tried.add((wheel.value, is_forward))
    raise StepError(f"The control does not reach {quote(wanted)}. It now reads {quote(wheel.value if wheel else '')}.")


def _turns(context: StepContext, wheel: Wheel, is_forward: bool) -> bool:
    """Taps it once, and returns whether it moved."""

    def on(screen: Screen) -> Wheel | None:
        return wheel_at(screen, wheel.shown)

    def button(screen: Screen) -> Element | None:
        now = on(screen)
        return None if now is None else now.after if is_forward else now.before

    if not ((first := button(context.poller.current())) and first.enabled):
        return False
    context.tap_part(button, "another value")
    return bool(context.poller.until(lambda now: (own := on(now)) and own.value != wheel.value, _TURN_TIMEOUT))


def _goes_forward(wheel: Wheel, wanted: str, period: int, was_forward: bool) -> bool:
    for neighbour, is_forward in (wheel.after, True), (wheel.before, False):
        if neighbour and _is_same(neighbour.label, wanted):
            return is_forward
    now, goal = _rank(wheel.value), _rank(wanted)
    if now is None or goal is None:  # words have no order, so it goes to one end and then to the other
        return was_forward and wheel.after is not None
    if period and wheel.before and wheel.after:
        return (goal - now) % period <= period // 2
    before, after = (_rank(other.label) if other else None for other in (wheel.before, wheel.after))
    falls = before is not None and after is not None and before > now > after
    return (goal > now) != falls


def _rank(value: str) -> int | None:
    return int(value) if value.isdecimal() else month_number(value) or None


def _is_same(shown: str, wanted: str) -> bool:
    is_one_month = month_number(shown) and _rank(shown) == _rank(wanted)
    count = Value.parse(wanted)
    is_one_count = count.kind is ValueKind.NUMBER and [count.is_same(number) for number in numbers_in(shown)] == [True]
    return same_value(shown, wanted) or is_one_count or bool(is_one_month)
