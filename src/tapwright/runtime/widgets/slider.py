"""Sliders. One is moved by its arrow keys where the device has them, and otherwise by taps that close in on a value."""

from collections.abc import Callable
from decimal import Decimal
from itertools import pairwise, zip_longest

from tapwright.devices import Pointing
from tapwright.errors import Impossible, StepError
from tapwright.language import Point, quote
from tapwright.language.values import numbers_in
from tapwright.runtime.context import StepContext
from tapwright.runtime.inputs import Nudge, Touch
from tapwright.runtime.outcome import Outcome
from tapwright.screen import Bounds, Element, Screen
from tapwright.screen.sliders import numbers_by, same_slider, value_of_slider

_MAX_MOVES = 14
_MAX_KEYS = 120
_MOVE_TIMEOUT = 1.0
_SECOND_TRY = 0.2
"""How far from the first tap the second goes, as a share of the track, since one tap says nothing of the scale."""


def slide_to(context: StepContext, screen: Screen, slider: Element, text: str) -> Outcome:
    readings = numbers_in(text)
    if not readings:
        raise Impossible(f"{slider.brief()} takes a number, and {quote(text)} is not one.")
    if not slider.enabled:
        raise StepError(f"{slider.brief()} is disabled, so it was not touched.")
    wanted = min(readings)
    sliding = _Sliding(context, slider, screen)
    if sliding.value == wanted:
        return Outcome(screen, screen, f"already {text}", slider)
    if not numbers_by(screen, slider):
        if not 0 <= wanted <= 100:
            raise Impossible(f"{slider.brief()} shows no number, so give it a share of its track, from 0 to 100.")
        sliding.tap(float(wanted) / 100)
        return Outcome(screen, context.poller.current(), "it shows no number to read back", slider, is_proven=False)
    sliding.reach(wanted)
    if sliding.value != wanted:
        reached = "no number beside it changes" if sliding.value is None else f"it now reads {sliding.value}"
        raise StepError(f"{slider.brief()} could not be set to {text}: {reached}.")
    return Outcome(screen, context.poller.current(), f"it reads {text}", slider)


class _Sliding:
    def __init__(self, context: StepContext, slider: Element, screen: Screen) -> None:
        self._context, self._slider = context, slider
        self._numbers = numbers_by(screen, slider)
        self._place: int | None = None
        """Which of the numbers beside it is its value, once one has been seen to change."""
        self.value = value_of_slider(screen, slider)

    def reach(self, wanted: Decimal) -> None:
        has_keys = isinstance(self._context.poller.device, Pointing)
        step: Decimal | None = None
        tapped: dict[float, Decimal | None] = {}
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
            elif (step and abs(times) <= _MAX_KEYS) or (share := _next_share(tapped, wanted)) is None:
                return
            else:
                self.tap(share)
                tapped[share] = self.value

    def tap(self, share: float) -> None:
        self._send(lambda screen, slider: Touch(screen, _along(slider.bounds, share), element=slider))

    def nudge(self, times: int) -> bool:
        return self._send(lambda screen, slider: Nudge(screen, slider.point, element=slider, times=times))

    def _send(self, make: Callable[[Screen, Element], Touch]) -> bool:
        """Sends an input, and returns whether a number changed."""
        poller = self._context.poller
        self._context.gate.send(lambda: make(screen := poller.current(), self._on(screen)))
        if not poller.until(lambda now: numbers_by(now, self._on(now)) != self._numbers, _MOVE_TIMEOUT):
            return False
        screen = poller.settled()
        old, self._numbers = self._numbers, numbers_by(screen, self._on(screen))
        if self._place is None:
            pairs = enumerate(zip_longest(old, self._numbers))
            self._place = next((place for place, (was, now) in pairs if was != now), None)
        self.value = (
            self._numbers[self._place] if self._place is not None and self._place < len(self._numbers) else None
        )
        return True

    def _on(self, screen: Screen) -> Element:
        if (slider := same_slider(screen, self._slider)) is None:
            raise StepError(f"{self._slider.brief()} is no longer on the screen.")
        return slider


def _next_share(tapped: dict[float, Decimal | None], wanted: Decimal) -> float | None:
    """Says where to tap next, from what the earlier taps gave. None means that nowhere is left to try."""
    known = sorted((share, float(value)) for share, value in tapped.items() if value is not None)
    goal = float(wanted)
    if not known:
        first_tries = [round(goal / 100, 4), 0.5, 0.3] if 0 <= goal <= 100 else [0.5, 0.3]
        share = next((own for own in first_tries if own not in tapped), 0.5)
    elif bracket := next(((a, b) for a, b in pairwise(known) if (a[1] - goal) * (b[1] - goal) < 0), None):
        (low, at_low), (high, at_high) = bracket
        # Kept off the bracket's ends, so that a track whose scale is not even is still searched quickly.
        share = low + (high - low) * min(0.8, max(0.2, (goal - at_low) / (at_high - at_low)))
    elif known[0][1] != known[-1][1]:
        (low, at_low), (high, at_high) = known[0], known[-1]
        share = low + (high - low) * (goal - at_low) / (at_high - at_low)
    else:
        share = known[-1][0] + _SECOND_TRY if goal > known[0][1] else known[0][0] - _SECOND_TRY
    share = round(min(1.0, max(0.0, share)), 4)
    is_tried = share in dict(known) if known else share in tapped
    return None if is_tried else share


def _along(track: Bounds, share: float) -> Point:
    """Gives a point of a track. One that stands upright rises."""
    if track.height > track.width:
        return Point(track.centre.x, track.bottom - 1 - round(share * (track.height - 1)))
    return Point(track.left + round(share * (track.width - 1)), track.centre.y)
