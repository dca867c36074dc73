"""Sliders. One is moved by its range or its arrow keys where the device has them, and otherwise by taps."""

from collections.abc import Callable
from decimal import Decimal
from itertools import pairwise, zip_longest

from tapwright.devices import Pointing
from tapwright.errors import Impossible, StepError
from tapwright.language import Point, quote
from tapwright.language.values import Value
from tapwright.runtime.context import StepContext
from tapwright.runtime.inputs import Nudge, Slide, Touch
from tapwright.runtime.outcome import Outcome
from tapwright.runtime.stability import BRIEF, QUIET
from tapwright.screen import Bounds, Element, Screen
from tapwright.screen.sliders import numbers_by, same_slider, value_of_slider
from tapwright.screen.tree import Range

_MAX_MOVES = 14
_MAX_KEYS = 120
_MOVE_TIMEOUT = 1.0
_MAX_CORRECTIONS = 3
_FINE_PIXELS = 30
_SECOND_TRY = 0.2
"""How far from the first tap the second goes, as a share of the track, since one tap says nothing of the scale."""


def slide_to(context: StepContext, screen: Screen, slider: Element, text: str) -> Outcome:
    wanted = Value.parse(text).number
    if wanted is None:
        raise Impossible(f"{slider.brief()} takes a number, and {quote(text)} is not one.")
    if not slider.enabled:
        raise StepError(f"{slider.brief()} is disabled, so it was not touched.")
    sliding = _Sliding(context, slider, screen)
    if sliding.value == wanted:
        return Outcome(screen, screen, f"already {text}", slider)
    if not numbers_by(screen, slider):
        if not 0 <= wanted <= 100:
            raise Impossible(f"{slider.brief()} shows no number, so give it a share of its track, from 0 to 100.")
        if slider.range and slider.range.track and not _has_a_step_at(slider.range, float(wanted)):
            steps = slider.range.high - slider.range.low
            raise Impossible(
                f"{slider.brief()} shows no number, so give it a percentage that is one of its {steps:g} steps."
            )
        sliding.move_to(float(wanted) / 100)
        if not numbers_by(now := context.poller.current(), sliding.on(now)):
            return sliding.outcome_by_share(screen, float(wanted))
        # It shows its number only now that it has moved.
    sliding.reach(wanted)
    if sliding.value != wanted:
        reached = "no number beside it changes" if sliding.value is None else f"it now reads {sliding.value}"
        raise StepError(f"{slider.brief()} could not be set to {text}: {reached}.")
    return Outcome(screen, context.poller.current(), f"it reads {text}", slider)


class _Sliding:
    def __init__(self, context: StepContext, slider: Element, screen: Screen) -> None:
        self._context, self._slider = context, slider
        self._numbers = numbers_by(screen, slider)
        self._range = slider.range
        self._place: int | None = None
        """Which of the numbers beside it is its value, once one has been seen to change."""
        self.value = value_of_slider(screen, slider)

    def reach(self, wanted: Decimal) -> None:
        has_keys = isinstance(self._context.poller.device, Pointing)
        step: Decimal | None = None
        tried: dict[float, Decimal | None] = {}
        if self._range and self.value is not None:
            tried[round(self._range.share, 4)] = self.value
        for _ in range(_MAX_MOVES):
            was = self.value
            distance = wanted - was if was is not None else Decimal(1)
            times = round(distance / step) if step else 1 if distance > 0 else -1
            if not distance or not times:
                return
            if has_keys and abs(times) <= _MAX_KEYS:
                has_keys = self.nudge(times)
                if was is not None and self.value is not None and has_keys:
                    step = step or (self.value - was) / times
            elif (step and abs(times) <= _MAX_KEYS) or (share := _next_share(tried, wanted, self._range)) is None:
                return
            else:
                self.move_to(share)
                tried[share] = self.value

    def move_to(self, share: float) -> None:
        if self._range is None:
            self._send(lambda screen, slider: Touch(screen, _along(slider.bounds, share), element=slider))
        elif self._range.track is None:
            self._slide(self._range.at(share))
        else:
            self._tap_until(round(self._range.at(share)), self._range.track)

    def _tap_until(self, goal: int, track: tuple[float, float]) -> None:
        """Corrects each tap by the range. A step too fine to tap is set, and then its thumb is tapped."""
        assert self._range
        pixels_a_unit = (track[1] - track[0]) / (self._range.high - self._range.low)
        x = track[0] + (goal - self._range.low) * pixels_a_unit
        for attempt in range(_MAX_CORRECTIONS):
            if attempt and pixels_a_unit < _FINE_PIXELS:
                self._slide(goal)
            has_moved = self._tap_at(round(x))  # a tap on the thumb leaves it where it is
            if self._range.now == goal:
                return
            x += (goal - self._range.now) * pixels_a_unit if has_moved else 0

    def _tap_at(self, x: int) -> bool:
        def touch(screen: Screen, slider: Element) -> Touch:
            box = slider.bounds
            return Touch(screen, Point(min(max(x, box.left), box.right - 1), box.centre.y), element=slider)

        return self._send(touch)

    def _slide(self, value: float) -> None:
        self._send(lambda screen, slider: Slide(screen, slider.point, element=slider, value=value))

    def outcome_by_share(self, before: Screen, percent: float) -> Outcome:
        after = self._context.poller.current()
        if self._range is None:
            return Outcome(before, after, "it shows no number to read back", self._slider, is_proven=False)
        reached = 100 * self._range.share
        return Outcome(before, after, f"it stands at {reached:.0f}%", self._slider, _is_near(reached, percent))

    def nudge(self, times: int) -> bool:
        return self._send(lambda screen, slider: Nudge(screen, slider.point, element=slider, times=times))

    def _send(self, make: Callable[[Screen, Element], Touch]) -> bool:
        """Sends an input, and returns whether the slider moved."""
        poller = self._context.poller
        self._context.gate.send(lambda: make(screen := poller.current(), self.on(screen)))

        def has_moved(now: Screen) -> bool:
            slider = self.on(now)
            return (slider.range, numbers_by(now, slider)) != (self._range, self._numbers)

        if not poller.until(has_moved, _MOVE_TIMEOUT):
            return False
        screen = poller.settled(BRIEF if self._range else QUIET)
        self._range = self.on(screen).range
        old, self._numbers = self._numbers, numbers_by(screen, self.on(screen))
        if self._place is None:
            pairs = enumerate(zip_longest(old, self._numbers))
            self._place = next((place for place, (was, now) in pairs if was != now), None)
        self.value = (
            self._numbers[self._place] if self._place is not None and self._place < len(self._numbers) else None
        )
        return True

    def on(self, screen: Screen) -> Element:
        if (slider := same_slider(screen, self._slider)) is None:
            raise StepError(f"{self._slider.brief()} is no longer on the screen.")
        return slider


def _next_share(tapped: dict[float, Decimal | None], wanted: Decimal, declared: Range | None) -> float | None:
    """Says where to go next, from what the earlier tries gave. None means that nowhere is left to try."""
    known = sorted((share, float(value)) for share, value in tapped.items() if value is not None)
    goal = float(wanted)
    if not known:
        first_tries = [round(goal / 100, 4), 0.5, 0.3] if 0 <= goal <= 100 else [0.5, 0.3]
        share = next((own for own in first_tries if own not in tapped), 0.5)
    elif declared and len(known) == 1 and known[0][1] == declared.now:  # it shows its range's own number
        share = declared._replace(now=goal).share
    elif declared and len(known) == 1 and all(known[0]):  # most scales begin at nought
        share = known[0][0] * goal / known[0][1]
    elif bracket := next(((a, b) for a, b in pairwise(known) if (a[1] - goal) * (b[1] - goal) < 0), None):
        (low, at_low), (high, at_high) = bracket
        # Kept off the bracket's ends, so that a track whose scale is not even is still searched quickly.
        part = (goal - at_low) / (at_high - at_low)
        share = low + (high - low) * (part if declared and len(known) == 2 else min(0.8, max(0.2, part)))
    elif known[0][1] != known[-1][1]:
        (low, at_low), (high, at_high) = known[0], known[-1]
        share = low + (high - low) * (goal - at_low) / (at_high - at_low)
    else:
        share = known[-1][0] + _SECOND_TRY if goal > known[0][1] else known[0][0] - _SECOND_TRY
    share = round(min(1.0, max(0.0, share)), 4)
    is_tried = share in dict(known) if known else share in tapped
    return None if is_tried else share


def _has_a_step_at(declared: Range, percent: float) -> bool:
    return _is_near(100 * declared._replace(now=round(declared.at(percent / 100))).share, percent)


def _is_near(reached: float, percent: float) -> bool:
    """True if one percentage is within a point of another. The 1 of "1 star" is not a way to say nought."""
    return abs(reached - percent) <= 1 and bool(reached) == bool(percent)


def _along(track: Bounds, share: float) -> Point:
    """Gives a point of a track. One that stands upright rises."""
    if track.height > track.width:
        return Point(track.centre.x, track.bottom - 1 - round(share * (track.height - 1)))
    return Point(track.left + round(share * (track.width - 1)), track.centre.y)
