"""Chooses the product that has a name, among the results or in a catalogue."""

from typing import NamedTuple

from tapwright.errors import AmbiguousTarget, TargetNotFound
from tapwright.language import Direction, quote, words
from tapwright.policies.results.paging import MAX_PAGES, pages
from tapwright.policies.results.rows import Row, is_cart, rows, rows_and_links
from tapwright.policies.skills.search import search_entry, uncover_entry
from tapwright.runtime import Runner, views
from tapwright.shopping.matching import Wanted
from tapwright.shopping.pieces import misfit

_PAGES_FOR_A_BETTER_FIT = 2


class Fit(NamedTuple):
    """What counts against a row, the weightiest first. Lower is better."""

    is_other_size: bool
    distance: int
    is_sold_out: bool
    misfit: tuple[int, int]
    lacks_the_number: bool
    is_not_in_cart: bool


class NoSuchProduct(TargetNotFound):
    def __init__(self, wanted: Wanted, seen: list[Row]) -> None:
        self.seen = seen
        self.alternatives = list(dict.fromkeys(row.name for row in seen))[:3]
        nearest = f" The nearest are: {'; '.join(map(quote, self.alternatives))}." if seen else ""
        super().__init__(f"Nothing here is {quote(wanted.text)}.{nearest}")


def named_row(run: Runner, wanted: Wanted, may_take_first: bool = False) -> Row:
    """Finds the row with the closest title.

    Where several are as close, the shop's own order decides only if the caller allows it.
    """
    seen: list[Row] = []
    best: list[Row] = []
    pages_since = 0
    for page in pages(run, read=rows_and_links):
        seen += page
        if any(row.is_product for row in seen):  # then a link is a filter or a category
            seen = [row for row in seen if not row.is_link]
        scored = [(score, row) for row in seen if (score := fit(wanted, row))]
        least = min((score for score, _ in scored), default=None)
        best = [row for score, row in scored if score == least]
        if best:
            pages_since += 1
        is_exact = least is not None and least.distance == 0 and not least.misfit[0] and not best[0].is_link
        if least and (is_exact or pages_since > _PAGES_FOR_A_BETTER_FIT):
            break
    if not best:
        seen = [row for row in seen if not row.is_link or wanted.overlap(row.name)]
        raise NoSuchProduct(wanted, sorted(seen, key=lambda row: -wanted.overlap(row.name)))
    if len({row.name for row in best}) > 1 and not may_take_first:
        listed = "; ".join(quote(row.name) for row in best[:5])
        raise AmbiguousTarget(f"{quote(wanted.text)} fits {len(best)} results equally well: {listed}. Say which.")
    return bring_back(run, best[0])


def reach_catalogue(run: Runner) -> bool:
    """Returns whether the shop lists products to add and has no search box. It leaves the cart to find out."""
    if is_cart(run.screen) and not uncover_entry(run):
        run.go_back()
    screen = run.screen
    if search_entry(screen) or is_cart(screen):
        return False
    is_listing = sum(bool(row.add or row.stepper or row.remove) for row in rows(screen)) > 1
    return is_listing and not uncover_entry(run)


def bring_back(run: Runner, row: Row) -> Row:
    """Returns the row as it is now, scrolled into view if it has left."""
    for direction in Direction.DOWN, Direction.UP:
        for screen in views(run, MAX_PAGES, direction):
            if (now := row.on(screen)) and (now.add or now.stepper or now.remove or not (row.add or row.stepper)):
                return now
    raise TargetNotFound(f"{quote(row.name)} is no longer in the list.")


def fit(wanted: Wanted, row: Row) -> Fit | None:
    """Scores how well a row fits what is wanted. Returns None for another product or size."""
    distance = wanted.distance(row.title)
    is_other_size = wanted.size is not None and wanted.size not in row.sizes
    if distance is None or (is_other_size and not row.has_options and (row.sizes or row.add)):
        return None
    is_count_in_name = words.has_words(row.title, f"{wanted.number} {wanted.text.split()[0]}")
    closeness = max(distance - 2, 0) if is_count_in_name else distance
    is_lacking = not (row.count or row.remove)
    return Fit(
        is_other_size, closeness, row.is_sold_out, misfit(wanted.pieces, row.name), not is_count_in_name, is_lacking
    )
