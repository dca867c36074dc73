"""Gets to the page where a routine begins, from wherever its app was left."""

from collections.abc import Callable

from tapwright.errors import TargetNotFound
from tapwright.knowledge.routines import Routine
from tapwright.language import Open
from tapwright.runtime import Runner
from tapwright.screen import Screen
from tapwright.screen.resolve import Match, match

_MAX_BACKS = 6


def reach_start(run: Runner, routine: Routine, shows_first_target: Callable[[Screen], object]) -> None:
    def is_there(screen: Screen) -> bool:
        names = [name for element in screen.elements for name in element.names]
        seen = sum(match(names, label) < Match.PART for label in routine.begins_on)
        if shows_first_target(screen):  # though another page may have a control of the same name
            return seen > 0 or not routine.begins_on
        return seen * 2 > len(routine.begins_on) or not routine.begins_on

    to_first_page(run, is_there)


def to_first_page(run: Runner, is_there: Callable[[Screen], bool] = lambda screen: False) -> None:
    """Goes back until a screen passes `is_there`, or until there is no further back to go."""
    app = run.screen.app
    for _ in range(_MAX_BACKS):
        if is_there(run.screen) or is_there(run.settled()) or (run.close_popup() and is_there(run.screen)):
            return
        if run.scroll_back(is_there) and is_there(run.screen):
            return
        outcome = run.go_back()
        if outcome.after.app != app:  # so that was its first page, whatever it looks like now
            run.do(Open(app))
            return
        if not outcome.is_proven:
            return


def open_routines_app(run: Runner, routine: Routine) -> None:
    """Opens a routine's app by its package, or by its label on a phone where the package differs."""
    if routine.package and run.view.front_app() == routine.package:
        return
    is_installed = routine.package and run.apps_called(routine.package)
    if not (is_installed or routine.app):
        raise TargetNotFound(f"The routine's app, {routine.package}, is not on this phone.")
    run.do(Open(routine.package if is_installed else routine.app))
