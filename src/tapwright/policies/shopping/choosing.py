"""Chooses a row of a list: the Nth, or the one with a name."""

from collections.abc import Iterator

from tapwright.errors import AmbiguousTarget, TargetNotFound
from tapwright.language import Direction, Distance, quote
from tapwright.policies.shopping.matching import Wanted
from tapwright.policies.shopping.results import Row, rows
from tapwright.policies.skills.search import is_empty
from tapwright.runtime import Runner
from tapwright.screen import Screen
from tapwright.screen.lists import main_list

_MAX_PAGES = 25
_PAGES_FOR_A_BETTER_FIT = 2


class NoSuchProduct(TargetNotFound):
    def __init__(self, wanted: Wanted, seen: list[Row]) -> None:
        self.alternatives = list(dict.fromkeys(row.name for row in seen))[:3]
        nearest = f" The nearest are: {'; '.join(map(quote, self.alternatives))}." if seen else ""
        super().__init__(f"Nothing here is {quote(wanted.text)}.{nearest}")


def nth_row(run: Runner, nth: int) -> Row:
    """Finds the Nth row of the list. Advertisements are not counted."""
    seen = 0
    for page in pages(run):
        if seen + len(page) >= nth:
            return page[nth - seen - 1]
        seen += len(page)
    found = f"only {seen}" if seen else "no results on this screen"
    raise TargetNotFound(f"There is no result number {nth}: there are {found}.")


def named_row(run: Runner, wanted: Wanted, may_take_first: bool = False) -> Row:
    """Finds the row with the closest title.

    Where several are as close, the shop's own order decides only if the caller allows it.
    """
    seen: list[Row] = []
    best: list[Row] = []
    pages_since = 0
    for page in pages(run):
        seen += page
        scored = [(score, row) for row in seen if (score := fit(wanted, row))]
        least = min((score for score, _ in scored), default=None)
        best = [row for score, row in scored if score == least]
        if best:
            pages_since += 1
        if least and (least[1] == 0 or pages_since > _PAGES_FOR_A_BETTER_FIT):
            break
    if not best:
        raise NoSuchProduct(wanted, sorted(seen, key=lambda row: -wanted.overlap(row.name)))
    if len({row.name for row in best}) > 1 and not may_take_first:
        listed = "; ".join(quote(row.name) for row in best[:5])
        raise AmbiguousTarget(f"{quote(wanted.text)} fits {len(best)} results equally well: {listed}. Say which.")
    return bring_back(run, best[0])


def bring_back(run: Runner, row: Row) -> Row:
    """Returns the row as it is now, scrolled into view if it has left."""
    for direction in Direction.DOWN, Direction.UP:
        for _ in range(_MAX_PAGES):
            if (now := row.on(run.screen)) and (now.add or now.stepper or not (row.add or row.stepper)):
                return now
            if not run.scroll(direction):
                break
    raise TargetNotFound(f"{quote(row.name)} is no longer in the list.")


def fit(wanted: Wanted, row: Row) -> tuple[int, int, bool, bool] | None:
    """Scores how well a row fits what is wanted. Lower is better. Returns None for another product or size."""
    distance = wanted.distance(row.title)
    is_other_size = wanted.size is not None and wanted.size not in row.sizes
    if distance is None or (is_other_size and not row.has_options and (row.sizes or row.add)):
        return None
    return int(is_other_size), distance, row.is_sold_out, not row.count  # of equals, the one already in the cart


def pages(run: Runner, limit: int = _MAX_PAGES) -> Iterator[list[Row]]:
    """Yields the rows that each view of the list adds, from its top.

    Each row is whole, and on the screen when it is yielded.
    """
    run.wait_past_popups(lambda screen: rows(screen) or is_empty(screen))
    if is_empty(run.screen) or is_empty(run.settled()):  # whatever is listed below that is only a suggestion
        return
    run.rewind(limit)
    screen = run.screen
    seen: set[tuple[str, str]] = set()
    is_last = False
    for number in range(limit):
        listed = [row for row in rows(screen) if not row.is_sponsored]
        whole = [row for row in listed if (is_last or not row.is_cut_off) and not (number and _is_at_top(row))]
        yield [row for row in whole if (row.name, row.price) not in seen]
        seen |= {(row.name, row.price) for row in whole}
        if is_last or not rows(screen) or not _may_go_on(screen):
            return
        share = max((row.card.bounds.height / row.card.area.height for row in listed if row.card.area), default=0.3)
        is_last = not run.scroll(Direction.UP, _swipe_distance(share))
        screen = run.screen


def _swipe_distance(row_share: float) -> Distance:
    """Chooses a swipe that skips no row, given the share of the list's height that the tallest row takes."""
    if row_share > 0.4:
        return Distance.SHORT
    return Distance.MEDIUM if row_share > 0.18 else Distance.LONG


def _may_go_on(screen: Screen) -> bool:
    """Whether the list may have more rows. One that stops well short of its area has ended, which saves a swipe."""
    area = main_list(screen)
    lowest = max((element.bounds.bottom for element in screen.elements if element.area == area), default=0)
    return area is not None and (screen.is_from_pixels or lowest > area.bottom - area.height * 0.15)


def _is_at_top(row: Row) -> bool:
    return row.card.area is not None and row.card.bounds.top <= row.card.area.top
