"""Reads the list on the screen to its end, through every page of it."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from itertools import chain

from tapwright.errors import NeedsApproval, StepError
from tapwright.language import Tap
from tapwright.policies.joined_views import MAX_SWIPES_BACK, JoinedViews
from tapwright.runtime import Runner, views
from tapwright.screen import Element, Screen
from tapwright.screen.collection import Cell, Row, RowKind
from tapwright.screen.columns import header_above
from tapwright.screen.identity import selector_for
from tapwright.screen.lists import main_list
from tapwright.screen.membership import Members, members_of
from tapwright.screen.overlap import View
from tapwright.screen.pagers import (
    foot_under,
    is_a_later_page,
    is_followed_under_cover,
    link_to_the_rest,
    loader_under,
    pager_above,
    pager_back,
    pager_under,
    stated_totals,
)
from tapwright.screen.stitching import Page

_WEIGHTS = {RowKind.TABLE: 4, RowKind.CARD: 2}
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
    """Why some of it may not have been read, if that is so."""
    members: Members | None = None
    """The page's own list without its strays, once the reading has ended."""

    @property
    def rows(self) -> list[Row]:
        return self.members.rows if self.members else max(self.lists.values(), key=_weight, default=[])


def read_list(run: Runner, max_rows: int, is_enough: Callable[[Listing], bool] = lambda _: False) -> Listing:
    """Reads from the top of the list. It gives no consent, so it cannot pay, send or delete on the way."""
    return _Reader(run.within(run.scope.without_consent()), max_rows, is_enough).read()


def turn_page(run: Runner, number: int) -> bool:
    """Goes on to the page with this number, from the foot of the one before. Returns whether there was one."""
    screen = run.screen
    pager = pager_under(screen, Page().add(View(screen, main_list(screen) or screen.frame), 0)[:1], number)
    if pager is None and screen.url:
        run.scroller.rewind(MAX_SWIPES_BACK)
        pager = pager_above(run.screen, number)
    return pager is not None and _turn(run.within(run.scope.without_consent()), pager)


def seek_on_later_pages(run: Runner, is_found: Callable[[Screen], object]) -> bool:
    """Turns the pages of a list until a view passes the test. Returns whether one did."""
    for number in range(2, _MAX_PAGES):
        if any(map(is_found, views(run, MAX_SWIPES_BACK))):
            return True
        if not turn_page(run, number):
            return False
    return False


class _Reader:
    def __init__(self, run: Runner, max_rows: int, is_enough: Callable[[Listing], bool]) -> None:
        self._run, self._max_rows, self._is_enough = run, max_rows, is_enough
        self._listing = Listing()
        self._pages: list[Page] = []
        self._totals = 0, 0
        """How many rows and pages the list says that it has."""
        self._has_turned_back = False

    def read(self) -> Listing:
        try:
            while (pager := self._read_page()) and _turn(self._run, pager):
                pass
        except (NeedsApproval, StepError) as error:
            self._listing.shortfall = f"It could not go further. {error}"
        listing = self._listing
        listing.pages = len(self._pages)
        if listing.rows:
            listing.members = members_of(listing.rows, [list(chain(*page.lists.values())) for page in self._pages])
        if not (listing.shortfall or self._is_enough(listing)):
            rows, pages = self._totals
            if (unread := rows - len(listing.rows)) > 0:
                listing.shortfall = f"The page says that there are {unread:,} more, and no way to them was found."
            elif pages > listing.pages:
                listing.shortfall = f"The list says that it has {pages:,} pages, and no way to the others was found."
        return listing

    def _read_page(self) -> Element | None:
        """Returns the control that turns the page, if there is one and more is wanted."""
        run, listing = self._run, self._listing
        run.settled()
        run.close_popup()
        views = JoinedViews(run)
        self._pages.append(Page())
        number, address = len(self._pages) + 1, run.screen.url
        has_pager_above = pager_above(run.screen, number) is not None
        shown = self._read_to_foot(views)
        if shown is None or not listing.rows or self._drop_repeat():
            return None
        if number == 2 and not self._has_turned_back and (back := pager_back(run.screen, shown)):
            self._turn_back(back)
            self._listing, self._pages, self._has_turned_back = Listing(), [], True
            return self._read_page()
        if number == 2 and is_a_later_page(address):
            raise StepError("This is not its first page. Open that, and try again.")
        if pager := pager_under(run.screen, shown, number):
            return pager
        if link := link_to_the_rest(run.screen, shown):
            raise StepError(f"It is only a part, since {link.brief()} follows it. Open that, and try again.")
        if not has_pager_above:
            return None
        run.scroller.rewind(MAX_SWIPES_BACK)
        return pager_above(run.screen, number)

    def _read_to_foot(self, views: JoinedViews) -> list[Row] | None:
        """Reads as far as the pager or the end, and returns the rows that show there. None means to read no more."""
        listing = self._listing
        starts = {shape: len(rows) for shape, rows in listing.lists.items()}
        idle_views, loaded_at = 0, 0
        shift: int | None = 0
        while shift is not None:
            count, screen = len(listing.rows), views.view.screen
            shown = self._take(views.view, shift, starts)
            self._totals = max(self._totals, stated_totals(screen, shown))
            idle_views = idle_views + 1 if len(listing.rows) == count else 0
            if len(listing.rows) > self._max_rows:
                listing.shortfall = f"It stopped at its limit of {self._max_rows:,} rows, and the list goes on."
            if idle_views > _MAX_IDLE_VIEWS:
                listing.shortfall = "The page goes on far below it, and its end was not reached."
            if listing.shortfall or self._is_enough(listing):
                return None
            loader = loader_under(screen, shown) if len(listing.rows) > loaded_at else None
            control = loader or foot_under(screen, shown, len(self._pages) + 1)
            is_at_foot = listing.rows and control and views.is_at_foot(shown, control)
            shift = None if is_at_foot else views.advance(shown)
            if shift is None and loader:
                loaded_at = len(listing.rows)
                self._run.ensure(Tap(selector_for(screen, loader)))
                shift = views.look_again()
        if shown and is_followed_under_cover(views.view.screen, shown[-1]):
            listing.shortfall = "A bar covers its end, so its last row could not be read."
        return shown

    def _take(self, view: View, shift: int, starts: dict[Hashable, int]) -> list[Row]:
        """Adds a view's rows, and returns those that are of the main list. This page's rows begin at `starts`."""
        listing = self._listing
        shown = self._pages[-1].add(view, shift)
        for row in shown:
            if row.shape not in listing.captions:
                listing.captions[row.shape] = header_above(view.screen, row)
        for shape, rows in self._pages[-1].lists.items():
            listing.lists[shape][starts.get(shape, 0) :] = rows
        main = listing.rows
        return [row for row in shown if row.shape == main[0].shape]

    def _drop_repeat(self) -> bool:
        """Forgets this page if it is an earlier one again, as a "Next" that is never disabled may bring."""
        shape = self._listing.rows[0].shape
        *earlier, texts = ([row.texts for row in page.lists.get(shape, ())] for page in self._pages)
        if not texts or texts not in earlier:
            return False
        if texts.count(texts[0]) == len(texts) > 1:
            raise StepError("Two of its pages read alike, so one may have been read twice.")
        for own, rows in self._pages.pop().lists.items():
            del self._listing.lists[own][len(self._listing.lists[own]) - len(rows) :]
        return True

    def _turn_back(self, pager: Element) -> None:
        """Goes to the first page, from the foot of another."""
        run = self._run
        for _ in range(_MAX_PAGES):
            foot = _labels(run.screen)
            _turn(run, pager)
            found = next(filter(None, (pager_back(view, []) for view in views(run, MAX_SWIPES_BACK))), None)
            if found is None or _labels(run.screen) == foot:
                return
            pager = found
        raise StepError("Its first page was not reached.")


def _turn(run: Runner, pager: Element) -> bool:
    """Returns False if the list is as it was, since a last page's "Next" is not always disabled."""
    before = run.screen
    run.within(run.scope.searching()).ensure(Tap(selector_for(before, pager)))
    after = run.settled()
    if after.app != before.app:
        raise StepError(f"{pager.brief()} led to another app.")
    return after.url != before.url or _labels(after) != _labels(before)


def _labels(screen: Screen) -> list[str]:
    return [element.label for element in screen.elements]


def _weight(rows: list[Row]) -> float:
    """Says how much of a page a list makes up. Rows that the device knows as a table's count for more."""
    if not rows or rows[0].is_note:
        return 0
    sample = rows[:20]
    texts = len(rows) * sum(min(len(row.texts), 4) for row in sample) / len(sample)
    return texts * _WEIGHTS.get(rows[0].kind, 1) * (1 if len(rows) > 1 else 0.5)
