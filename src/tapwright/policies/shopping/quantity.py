"""Setting the quantity on a row, through its stepper, its field or its drop-down."""

from collections.abc import Callable

from tapwright.agent import Run
from tapwright.errors import Impossible, StepError
from tapwright.language import Key, Press, Role, Select, Selector, Tap, Type, quote, words
from tapwright.policies.shopping.results import Row, rows
from tapwright.screen import Element, Screen
from tapwright.screen.identity import selector_for
from tapwright.screen.steppers import Stepper, count_in

MAX_QUANTITY = 99

Located = tuple[Stepper, Callable[[Element], Selector]]
"""A stepper, and the way to name its buttons."""
Locate = Callable[[Screen], Located | None]
OnSheet = Callable[[Screen], object]
"""Sees through a sheet that a stepper has opened, given the screen from before it."""


class QuantityRefused(Impossible):
    def __init__(self, name: str, reached: int, wanted: int) -> None:
        self.reached = reached
        super().__init__(f"The quantity of {quote(name)} stays at {reached}, not {wanted}. The shop may limit it.")


def adjust(run: Run, row: Row, count: int, on_sheet: OnSheet | None = None) -> None:
    if row.stepper:

        def locate(screen: Screen) -> Located | None:
            now = row.on(screen)
            return (now.stepper, now.selector) if now and now.stepper else None

        step_to(run, row.name, locate, count, on_sheet)
    elif row.quantity and count_in(row.quantity) != count:
        _enter(run, row, row.quantity, count)


def step_to(run: Run, name: str, locate: Locate, count: int, on_sheet: OnSheet | None = None) -> None:
    """Each tap is seen to have counted before the next is sent."""

    def reading(screen: Screen) -> int | None:
        found = locate(screen)
        return found[0].count if found else None

    def uncovered(screen: Screen) -> Located | None:
        return locate(run.screen if run.rig.finder.close_popup() else screen)

    for _ in range(2 * MAX_QUANTITY):
        found = run.until(uncovered, 2 if count else 0)
        if not found:
            if count == 0:
                return
            raise StepError(f"The counter on {quote(name)} is no longer on the screen.")
        stepper, describe = found
        if stepper.count == count:
            return
        button = stepper.more if stepper.count < count else stepper.fewer
        if not button.enabled:
            break
        outcome = run.perform(Tap(describe(button)))
        if outcome.in_doubt:
            continue
        if on_sheet and count and reading(outcome.after) is None and not run.rig.finder.close_popup():
            on_sheet(outcome.before)
        if not outcome.is_proven or not _await_other(run, reading, stepper.count):
            break
        if (now := reading(run.screen)) is not None and abs(now - count) > abs(stepper.count - count):
            raise StepError(f"The counter on {quote(name)} went from {stepper.count} to {now}, away from {count}.")
    raise QuantityRefused(name, stepper.count, count)


def _await_other(run: Run, reading: Callable[[Screen], int | None], was: int) -> bool:
    return bool(run.until(lambda screen: reading(screen) != was and not screen.is_loading))


def _enter(run: Run, row: Row, box: Element, count: int) -> None:
    if box.role is Role.DROPDOWN:
        run.ensure(Select(str(count), row.selector(box)))
    else:
        run.ensure(Type(str(count), row.selector(box)))
    if not row.add:  # in a cart, where a new quantity may have to be submitted
        now = row.on(run.screen)
        near = [*(run.screen.inside(now.card) if now else ()), *(e for e in run.screen.elements if not e.card)]
        if update := next((e for e in near if e.is_control and words.equals(e.label, "update")), None):
            run.ensure(Tap(selector_for(run.screen, update)))
        elif box.role is Role.FIELD:
            run.ensure(Press(Key.ENTER))
        run.settled()
    now = row.on(run.screen)
    reached = count_in(now.quantity) if now and now.quantity else 0 if rows(run.screen) or not count else None
    if reached != count:
        raise QuantityRefused(row.name, reached or 0, count)
