"""Gets to the page where a routine begins, and to its subject, from wherever its app was left."""

import contextlib
import re
from collections.abc import Callable
from dataclasses import dataclass

from tapwright.errors import Impossible, StepError, TargetNotFound
from tapwright.knowledge.maps import TO_SUBJECT, AppMap
from tapwright.knowledge.routines import Routine
from tapwright.language import Fit, Key, Open, Press, Role, Selector, Step, Tap, quote, words
from tapwright.policies.routines.signing_in import check_signed_in
from tapwright.remedies import Remedy
from tapwright.runtime import Runner, is_safe_to_explore, judge_touch, target_on
from tapwright.screen import Element, Screen
from tapwright.screen.identity import selector_for
from tapwright.screen.lists import is_row
from tapwright.screen.pages import count_shown, headings, signature
from tapwright.screen.resolve import Match, match

_MAX_BACKS = 6
_MAX_LINKS = 6


@dataclass(frozen=True, slots=True)
class Start:
    """A routine's first page, for one run's values."""

    routine: Routine
    subject: str
    shows_first_target: Callable[[Screen], object]

    def is_on(self, screen: Screen) -> bool:
        return self.is_its_page(screen) and self.has_subject(screen)

    def is_its_page(self, screen: Screen) -> bool:
        address = self.routine.begins_at
        return not (address and screen.url and _plain(screen.url) != _plain(address)) and self.looks_right(screen)

    def looks_right(self, screen: Screen) -> bool:
        labels = self.routine.begins_on
        seen = count_shown(screen, labels)
        if self.shows_first_target(screen):  # though another page may have a control of the same name
            return seen > 0 or not labels
        return seen * 2 > len(labels) or not labels

    def has_subject(self, screen: Screen) -> bool:
        return not self.subject or any(match(e.names, self.subject) < Match.PART for e in headings(screen))


def reach_start(run: Runner, start: Start, app_map: AppMap) -> None:
    """Tries the quickest way first. If none arrives, the steps are still tried, unless the subject is in doubt."""
    way = _Way(run.within(run.scope.without_consent()), start, app_map)
    has_arrived = way.is_there() or way.by_address() or way.by_going_back() or way.by_reloading()
    if not has_arrived and not start.shows_first_target(run.screen):
        check_signed_in(run.screen, start.routine)
    if not (has_arrived or start.has_subject(run.screen)):
        raise Impossible(f"The page of {quote(start.subject)} was not found. Open it, and try again.")


def reach_start_elsewhere(run: Runner, start: Start, taught_on: str) -> None:
    """Does the same on another site than the lesson's, where the page must be beyond doubt."""

    def is_the_app(screen: Screen) -> bool:
        labels = start.routine.begins_on
        return bool(labels) and count_shown(screen, labels) * 2 > len(labels) and start.has_subject(screen)

    if not is_the_app(run.settled()) and start.routine.begins_at:
        run.do(Open(start.routine.package + start.routine.begins_at))
    if not run.wait(is_the_app, 1):
        raise Impossible(
            f"The routine was taught on {taught_on}, and {start.routine.package} does not show its first page. "
            f"{Remedy.OWN_SITE.about(taught_on)}"
        )


@dataclass(frozen=True, slots=True)
class _Way:
    run: Runner
    start: Start
    app_map: AppMap

    def is_there(self) -> bool:
        return _is_showing(self.run, self.start.is_on)

    def by_address(self) -> bool:
        address, now = self.start.routine.begins_at, self.run.screen.url
        return bool(address and now) and _plain(address) != _plain(now) and self.by_reloading()

    def by_reloading(self) -> bool:
        """Opens the page's address. If that has a number, such as a day's, the site's own first page may be newer."""
        address = self.start.routine.begins_at
        if not (address and self.run.screen.url):
            return False
        if (
            re.search(r"\d", address)
            and self._after(Press(Key.HOME))
            and _shape(self.run.screen.url) == _shape(address)
        ):
            return True
        opening = Open(self.start.routine.package + address)
        if (
            "#" in address and self.run.screen.url != address
        ):  # the first leaves the app's dialogs and modes as they are
            self.run.do(opening)
        return self._after(opening)

    def by_going_back(self) -> bool:
        """Goes back a page at a time, and from each tries the ways forward that it knows."""
        # A browser's history leads to old forms and to the sign-in page, and an address is a surer way.
        has_address = self.start.routine.begins_at and self.run.screen.url
        to_first_page(self.run, self.start.is_on, self._goes_forward, 1 if has_address else _MAX_BACKS)
        return self.start.is_on(self.run.screen)

    def _goes_forward(self) -> bool:
        for _ in range(_MAX_LINKS):
            if self.start.is_on(self.run.screen) or self._opens_subject():
                return True
            step = self._next_link()
            if step is None or not self._follow(step):
                return False
        return False

    def _next_link(self) -> Step | None:
        labels = self.start.routine.begins_on
        pages = self.app_map.pages.values()
        goals = {page.name for page in pages if labels and len(set(labels) & set(page.labels)) * 2 > len(labels)}
        if self.start.subject:  # a link to one row's page may be to the wrong row's
            goals = {page.name for page in pages if page.links.get(TO_SUBJECT) in goals} or goals
        here = self.app_map.page_with(signature(self.run.screen))
        return self.app_map.first_step(here, goals) if here and here.name not in goals else None

    def _opens_subject(self) -> bool:
        """Taps the subject's row, if this page lists it. On another subject's page, only a tab leads to it."""
        screen = self.run.screen
        if not self.start.subject:
            return False
        row = Selector(self.start.subject, fit=Fit.EXACT)
        if self.start.is_its_page(screen) and self.start.shows_first_target(screen):
            tabs = (e for e in screen.elements if e.role in (Role.TAB, Role.BUTTON) and e.title)
            tabs = (tab for tab in tabs if not is_row(screen, screen.card_of(tab) or tab))
            tab = next((tab for tab in tabs if words.has_words(self.start.subject, tab.title)), None)
            return tab is not None and self._follow(Tap(selector_for(screen, tab))) and self.is_there()
        with contextlib.suppress(StepError):
            self.run.scroll_to(row)
        return self._follow(Tap(row)) and self.is_there()

    def _follow(self, step: Step) -> bool:
        """Taps a link, if it is still there and still only leads somewhere."""
        element = target_on(self.run.screen, step) if isinstance(step, Tap) else None
        is_safe = element is not None and element.checked is not True and is_safe_to_explore(self.run.screen, element)
        return is_safe and self.run.do(step).is_proven and bool(self.run.settled())

    def _after(self, step: Step) -> bool:
        self.run.do(step)
        return self.is_there() or (self.start.looks_right(self.run.screen) and self.start.has_subject(self.run.screen))


def to_first_page(
    run: Runner,
    is_there: Callable[[Screen], bool] = lambda screen: False,
    goes_forward: Callable[[], bool] = lambda: False,
    max_backs: int = _MAX_BACKS,
) -> None:
    """Goes back until a screen passes `is_there` or `goes_forward` gets there, or until there is no further back."""
    app = run.screen.app
    is_first = False
    for backs in range(max_backs + 1):
        if _is_showing(run, is_there):
            return
        was_above = run.scroller.scroll_back(is_there) and is_there(run.screen)
        if was_above or goes_forward() or is_first or backs == max_backs:
            return
        outcome = run.go_back()
        if outcome.after.app != app:  # so that was its first page, whatever it looks like now
            run.do(Open(app))
            is_first = True
        elif not outcome.is_proven:
            button = _way_back(run.screen)
            if button is None or not run.do(Tap(selector_for(run.screen, button))).is_proven:
                return


def open_routines_app(run: Runner, routine: Routine) -> None:
    """Opens a routine's app by its package, or by its label on a phone where the package differs."""
    if routine.package and run.view.front_app() == routine.package:
        return
    is_installed = routine.package and run.apps_called(routine.package)
    if not (is_installed or routine.app):
        raise TargetNotFound(f"The routine's app, {routine.package}, is not on this phone.")
    run.do(Open(routine.package if is_installed else routine.app))


def _is_showing(run: Runner, is_page: Callable[[Screen], bool]) -> bool:
    """Whether a page is in view now, once the screen has settled, or once a popup is closed."""
    return is_page(run.screen) or is_page(run.settled()) or (run.close_popup() and is_page(run.screen))


def _way_back(screen: Screen) -> Element | None:
    """Finds the page's own way back, for an app that ignores the key. Cancel is one only on a form or a dialog."""
    is_a_form = screen.is_modal or any(element.role is Role.FIELD for element in screen.elements)
    kinds = ("way_back", "cancel") if is_a_form else ("way_back",)
    buttons = (e for e in screen.elements if e.role is Role.BUTTON and not e.card and not judge_touch(screen, e))
    return next((button for button in buttons if any(words.equals(button.label, kind) for kind in kinds)), None)


def _plain(address: str) -> str:
    return address.rstrip("#/?")


def _shape(address: str) -> str:
    return re.sub(r"\d+", "0", _plain(address))
