"""Sets the quantity on a row, through its stepper, its field or its drop-down."""

from collections.abc import Callable

from tapwright.language import Key, Press, Role, Select, Tap, Type, words
from tapwright.policies.shopping.results import Row, rows
from tapwright.runtime import CountRefused, FoundStepper, Runner, step_to
from tapwright.screen import Element, Screen
from tapwright.screen.identity import selector_for
from tapwright.screen.steppers import count_in

MAX_QUANTITY = 99


def adjust(run: Runner, row: Row, count: int, on_sheet: Callable[[Screen], object] | None = None) -> None:
    """Sets a row's quantity. `on_sheet` completes a sheet that its stepper opens."""

    def locate(screen: Screen) -> FoundStepper | None:
        now = row.on(screen)
        return FoundStepper(now.stepper, now.selector) if now and now.stepper else None

    if row.stepper:
        step_to(run, row.name, locate, count, on_sheet)
    elif row.quantity and count_in(row.quantity) != count:
        _enter(run, row, row.quantity, count)


def _enter(run: Runner, row: Row, box: Element, count: int) -> None:
    if box.role is Role.DROPDOWN:
        run.ensure(Select(str(count), row.selector(box)))
    else:
        run.ensure(Type(str(count), row.selector(box)))
    if not row.add:  # in a cart, where a new quantity may have to be submitted
        now = row.on(run.screen)
        in_row = run.screen.inside(now.card) if now else ()
        outside_rows = [element for element in run.screen.elements if not element.card]
        near = [*in_row, *outside_rows]
        if update := next((e for e in near if e.is_control and words.equals(e.label, "update")), None):
            run.ensure(Tap(selector_for(run.screen, update)))
        elif box.role is Role.FIELD:
            run.ensure(Press(Key.ENTER))
        run.settled()
    now = row.on(run.screen)
    if now and now.quantity:
        reached = count_in(now.quantity)
    elif rows(run.screen) or not count:
        reached = 0
    else:
        reached = None
    if reached != count:
        raise CountRefused(row.name, reached or 0, count)
