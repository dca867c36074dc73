"""Sets the quantity on a row, through its stepper, its field or its drop-down."""

from collections.abc import Callable

from tapwright.language import Direction, Key, Press, Role, Select, Tap, Type, words
from tapwright.policies.results.rows import Row, rows
from tapwright.runtime import CountRefused, FoundStepper, Runner, step_to, views
from tapwright.screen import Element, Screen
from tapwright.screen.identity import selector_for
from tapwright.screen.steppers import count_in

_MAX_SWIPES = 60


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
        _submit(run, row, box)
        run.settled()
    now = row.on(run.screen) or (_found_again(run, row) if count else None)
    if now and now.quantity:
        reached = count_in(now.quantity)
    elif rows(run.screen) or not count:
        reached = 0
    else:
        reached = None
    if reached != count:
        raise CountRefused(row.name, reached or 0, count)


def _submit(run: Runner, row: Row, box: Element) -> None:
    """Taps Update. A web page has it below its last line, and its Enter may lead to the checkout instead."""
    buttons = (_update_button(screen, row) for screen in views(run, _MAX_SWIPES if run.screen.url else 0))
    update = next(filter(None, buttons), None)
    if update:
        run.ensure(Tap(selector_for(run.screen, update)))
    elif box.role is Role.FIELD:
        run.ensure(Press(Key.ENTER))


def _update_button(screen: Screen, row: Row) -> Element | None:
    """Finds the row's own Update, or else one that is on no other line."""
    now = row.on(screen)
    own = screen.inside(now.card) if now else ()
    lines = {line.card.number for line in rows(screen) if line.quantity}
    shared = [element for element in screen.elements if element.card not in lines]
    return next((e for e in (*own, *shared) if e.role is Role.BUTTON and words.equals(e.label, "update")), None)


def _found_again(run: Runner, row: Row) -> Row | None:
    """Looks for a line in a cart that has moved, as a web page does when it loads again."""
    for direction in Direction.UP, Direction.DOWN:
        for screen in views(run, _MAX_SWIPES, direction):
            if (now := row.on(screen)) and now.quantity:
                return now
    return None
