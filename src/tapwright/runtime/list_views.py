"""The views of a list, one swipe apart."""

from collections.abc import Iterator

from tapwright.language import Direction, Distance
from tapwright.runtime.runner import Runner
from tapwright.screen import Screen
from tapwright.screen.lists import goes_on, swipes_to_spare


def views(
    run: Runner, max_swipes: int, direction: Direction = Direction.UP, distance: Distance = Distance.MEDIUM
) -> Iterator[Screen]:
    """Yields the screen as it is, and then each further view of its main list. It swipes only when asked for more."""
    yield run.screen
    for _ in range(max_swipes):
        if (screen := run.scroller.scroll(direction, distance)) is None:
            return
        yield screen


def views_below(run: Runner) -> Iterator[Screen]:
    """Yields the views that are worth a look only to check on a list. One that ends in view is not swiped."""
    return views(run, swipes_to_spare(run.screen) if goes_on(run.screen) else 0)
