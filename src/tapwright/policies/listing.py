"""Reads the list on the screen to its end, through every page of it."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field

from tapwright.errors import NeedsApproval, StepError
from tapwright.language import Direction, Tap
from tapwright.runtime import Runner, views
from tapwright.screen import Element, Screen
from tapwright.screen.collection import Cell, Row, RowKind
from tapwright.screen.columns import header_above
from tapwright.screen.identity import selector_for
from tapwright.screen.lists import main_list, swipe_that_skips_none, whole_list
from tapwright.screen.pagers import count_unshown, loader_under, pager_above, pager_under
from tapwright.screen.stitching import Page

_WEIGHTS = {RowKind.TABLE: 4, RowKind.CARD: 2}
_MAX_SWIPES_BACK = 200
_MAX_PAGES = 40
_MAX_IDLE_VIEWS = 40
"""The most views in a row that may add nothing to the list, as the rest of a long page does."""


@dataclass(slots=True)
class Listing:
    """Everything that was seen in rows, by shape. One of those lists is the page's own."""

    lists: dict[Hashable, list[Row]] = field(default_factory=lambda: defaultdict(list))
    captions: dict[Hashable, list[Cell]] = field(default_factory=dict)
    """The line above each list's first row."""
    pages: int = 1
    shortfall: str = ""
    """Why the end was not reached, if it was not."""

    @property
    def rows(self) -> list[Row]:
        return max(self.lists.values(), key=_weight, default=[])


def read_list(run: Runner, max_rows: int, is_enough: Callable[[Listing], bool] = lambda _: False) -> Listing:
    """Reads from the top of the list. It gives no consent, so it cannot pay, send or delete on the way."""
    return _Reader(run.within(run.scope.without_consent()), max_rows, is_enough).read()


def turn_page(run: Runner, number: int) -> bool:
    """Goes on to the page with this number, from the foot of the one before. Returns whether there was one."""
    screen = run.screen
    pager = pager_under(screen, Page().add(screen, main_list(screen) or screen.frame, 0)[:1], number)
    if pager is None and screen.url:
        run.scroller.rewind(_MAX_SWIPES_BACK)
        pager = pager_above(run.screen, number)
    return pager is not None and _turn(run.within(run.scope.without_consent()), pager)


def seek_on_later_pages(run: Runner, is_found: Callable[[Screen], object]) -> bool:
    """Turns the pages of a list until a view passes the test. Returns whether one did."""
    for number in range(2, _MAX_PAGES):
        if any(map(is_found, views(run, _MAX_SWIPES_BACK))):
            return True
        if not turn_page(run, number):
            return False
    return False


class _Reader:
    def __init__(self, run: Runner, max_rows: int, is_enough: Callable[[Listing], bool]) -> None:
        self._run, self._max_rows, self._is_enough = run, max_rows, is_enough
        self._listing = Listing()
        self._page = Page()
        self._starts: dict[Hashable, int] = {}
        """Where this page's rows begin in each list."""
        self._unshown = 0
        """How many rows this page says that there are after it."""

    def read(self) -> Listing:
        try:
            while (pager := self._read_page()) and _turn(self._run, pager):
                self._listing.pages += 1
        except (NeedsApproval, StepError) as error:
            self._listing.shortfall = f"It could not go further. {error}"
        if self._unshown and not (self._listing.shortfall or self._is_enough(self._listing)):
            self._listing.shortfall = f"The page says that {self._unshown:,} more follow, and no way to them was found."
        return self._listing

    def _read_page(self) -> Element | None:
        """Returns the control that turns the page, if there is one and more is wanted."""
        self._run.settled()
        self._run.close_popup()
        self._run.scroller.rewind(_MAX_SWIPES_BACK)
        self._page = Page()
        self._starts = {shape: len(rows) for shape, rows in self._listing.lists.items()}
        has_pager_above = pager_above(self._run.screen, self._listing.pages + 1) is not None
        idle_views, self._unshown = 0, 0
        for screen, shift in self._views():
            count = len(self._listing.rows)
            shown = self._take(screen, shift)
            while (loader := loader_under(screen, shown)) and self._has_room() and self._load(loader):
                before = len(self._listing.rows)
                shown = self._take(screen := self._run.screen, 0)
                if len(self._listing.rows) == before:
                    break
            self._unshown = count_unshown(screen) or self._unshown
            idle_views = idle_views + 1 if len(self._listing.rows) == count else 0
            if not self._has_room() or self._is_enough(self._listing) or idle_views > _MAX_IDLE_VIEWS:
                return None
            if self._listing.rows and (pager := pager_under(screen, shown, self._listing.pages + 1)):
                return pager
        if not (has_pager_above and self._listing.rows):
            return None
        self._run.scroller.rewind(_MAX_SWIPES_BACK)
        return pager_above(self._run.screen, self._listing.pages + 1)

    def _views(self) -> Iterator[tuple[Screen, int]]:
        """Yields each view, with how far it should have moved."""
        run = self._run
        yield run.screen, 0
        while area := main_list(run.screen):
            distance = swipe_that_skips_none([row.bounds for row in self._listing.rows[-10:]], area)
            before = run.screen
            if screen := run.scroller.scroll(Direction.UP, distance):
                yield screen, round(area.height * distance.share)
            elif run.settled().content != before.content and not run.close_popup():  # it grew by itself at its end
                yield run.screen, 0
            elif not (screen := run.scroller.scroll(Direction.UP, distance)):
                return
            else:
                yield screen, round(area.height * distance.share)

    def _take(self, screen: Screen, shift: int) -> list[Row]:
        """Adds a view's rows, and returns those that are of the main list."""
        listing = self._listing
        shown = self._page.add(screen, whole_list(screen, main_list(screen) or screen.frame), shift)
        for row in shown:
            if row.shape not in listing.captions:
                listing.captions[row.shape] = header_above(screen, row)
        for shape in {row.shape for row in shown}:
            listing.lists[shape][self._starts.get(shape, 0) :] = self._page.lists[shape]
        return [row for row in shown if row.shape == listing.rows[0].shape]

    def _has_room(self) -> bool:
        if len(self._listing.rows) > self._max_rows:
            self._listing.shortfall = f"It stopped at its limit of {self._max_rows:,} rows, and the list goes on."
        return not self._listing.shortfall

    def _load(self, loader: Element) -> bool:
        has_answered = self._run.ensure(Tap(selector_for(self._run.screen, loader))).is_proven
        self._run.settled()
        return has_answered


def _turn(run: Runner, pager: Element) -> bool:
    """Returns False if the list is as it was, since a last page's "Next" is not always disabled."""
    before = run.screen
    run.ensure(Tap(selector_for(before, pager)))
    after = run.settled()
    if after.app != before.app:
        raise StepError(f"{pager.brief()} led to another app.")
    return after.url != before.url or _labels(after) != _labels(before)


def _labels(screen: Screen) -> list[str]:
    return [element.label for element in screen.elements]


def _weight(rows: list[Row]) -> float:
    """Says how much of a page a list makes up. Rows that the device knows as a table's count for more."""
    if not rows:
        return 0
    sample = rows[:20]
    texts = len(rows) * sum(min(len(row.texts), 4) for row in sample) / len(sample)
    return texts * _WEIGHTS.get(rows[0].kind, 1) * (1 if len(rows) > 1 else 0.5)
