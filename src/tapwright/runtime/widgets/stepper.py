"""A count between a minus and a plus. It is set by a series of taps, each of which is a step of its own."""

from collections.abc import Callable
from typing import NamedTuple

from tapwright.errors import Impossible, StepError
from tapwright.language import Count, Selector, Tap, quote
from tapwright.runtime.outcome import Verdict
from tapwright.runtime.popups import wait_past_popups
from tapwright.runtime.runner import Runner
from tapwright.screen import Element, Screen
from tapwright.screen.identity import selector_for
from tapwright.screen.resolve import matches
from tapwright.screen.steppers import Stepper, steppers

_MAX_TAPS = 200
_REAPPEAR_TIMEOUT = 2.0


class FoundStepper(NamedTuple):
    stepper: Stepper
    selector_for: Callable[[Element], Selector]
    """Names one of its buttons."""

    @classmethod
    def on(cls, screen: Screen, stepper: Stepper) -> "FoundStepper":
        return cls(stepper, lambda button: selector_for(screen, button))


Locate = Callable[[Screen], FoundStepper | None]


class CountRefused(Impossible):
    def __init__(self, name: str, reached: int, wanted: int) -> None:
        self.reached = reached
        super().__init__(f"The quantity of {quote(name)} stays at {reached}, not {wanted}. The app may limit it.")


def locate(screen: Screen, plus_button: Selector) -> FoundStepper | None:
    buttons = matches(screen, plus_button)
    found = [stepper for stepper in steppers(screen) if stepper.more in buttons]
    return FoundStepper.on(screen, found[0]) if len(found) == 1 else None


def set_count(run: Runner, step: Count) -> Verdict:
    if not step.text.isdecimal() or len(step.text) > 9:
        raise Impossible(f"A counter cannot read {quote(step.text)}.")
    run.scroll_to(step.target)
    step_to(run, " ".join(step.target.within), lambda screen: locate(screen, step.target), int(step.text))
    return Verdict(f"The counter reads {step.text}.")


def step_to(
    run: Runner, name: str, locate: Locate, count: int, on_covered: Callable[[Screen], object] | None = None
) -> None:
    """Taps a stepper until it reads the count. Each tap is seen to have counted before the next is sent.

    `on_covered` deals with whatever a tap has opened over the stepper. It is given the screen from before that tap.
    """

    def read(screen: Screen) -> int | None:
        found = locate(screen)
        return found.stepper.count if found else None

    for _ in range(_MAX_TAPS):
        found = wait_past_popups(run, locate, _REAPPEAR_TIMEOUT if count else 0)
        if found is None and count == 0:  # many give way to an Add button at zero
            return
        if found is None:
            raise StepError(f"The counter on {quote(name)} is no longer on the screen.")
        was = found.stepper.count
        if was == count:
            return
        button = found.stepper.more if was < count else found.stepper.fewer
        if not button.enabled:
            break
        outcome = run.do(Tap(found.selector_for(button)))
        if outcome.in_doubt:
            continue
        if on_covered and count and read(outcome.after) is None and not run.close_popup():
            on_covered(outcome.before)
        if not outcome.is_proven or not _await_change(run, read, was):
            break
        now = read(run.screen)
        if now is not None and abs(now - count) > abs(was - count):
            raise StepError(f"The counter on {quote(name)} went from {was} to {now}, away from {count}.")
    raise CountRefused(name, was, count)


def _await_change(run: Runner, read: Callable[[Screen], int | None], was: int) -> bool:
    return bool(run.wait(lambda screen: read(screen) != was and not screen.is_loading))
