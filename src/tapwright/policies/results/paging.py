"""Goes through a list of results, view by view and page by page."""

from collections.abc import Callable, Iterator

from tapwright.errors import TargetNotFound
from tapwright.language import Direction, Distance
from tapwright.policies.listing import turn_page
from tapwright.policies.results.rows import Row, is_empty, rows
from tapwright.runtime import Runner, wait_past_popups
from tapwright.screen import Screen
from tapwright.screen.lists import goes_on, reaches_edge

MAX_PAGES = 25


def nth_row(run: Runner, nth: int) -> Row:
    """Finds the Nth row of the list, on whichever page it is. Advertisements are not counted."""
    seen = 0
    for number in range(2, MAX_PAGES):
        for page in pages(run):
            if seen + len(page) >= nth:
                return page[nth - seen - 1]
            seen += len(page)
        if not (seen and turn_page(run, number)):
            break
    found = f"only {seen}" if seen else "no results on this screen"
    raise TargetNotFound(f"There is no result number {nth}: there are {found}.")


def pages(run: Runner, limit: int = MAX_PAGES, read: Callable[[Screen], list[Row]] = rows) -> Iterator[list[Row]]:
    """Yields the rows that each view of the list adds, from its top.

    Each row is whole, and on the screen when it is yielded.
    """
    wait_past_popups(run, lambda screen: read(screen) or is_empty(screen))
    if is_empty(run.screen) or is_empty(run.settled()):  # whatever is listed below that is only a suggestion
        return
    run.scroller.rewind(limit)
    screen = run.screen
    seen: set[tuple[str, str]] = set()
    is_last = False
    for number in range(limit):
        listed = [row for row in read(screen) if not row.is_sponsored]
        whole = [row for row in listed if (is_last or not row.is_cut_off) and not (number and _is_at_top(row))]
        yield [row for row in whole if (row.name, row.price) not in seen]
        seen |= {(row.name, row.price) for row in whole}
        if is_last or not read(screen) or not goes_on(screen):
            return
        share = max((row.card.bounds.height / row.card.area.height for row in listed if row.card.area), default=0.3)
        is_last = not run.scroller.scroll(Direction.UP, _swipe_distance(share))
        screen = run.screen


def _swipe_distance(row_share: float) -> Distance:
    """Chooses a swipe that skips no row, given the share of the list's height that the tallest row takes."""
    if row_share > 0.4:
        return Distance.SHORT
    return Distance.MEDIUM if row_share > 0.18 else Distance.LONG


def _is_at_top(row: Row) -> bool:
    return reaches_edge(row.card, row.card.area, Direction.UP)
