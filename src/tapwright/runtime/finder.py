"""Finds a target on the live screen: waits for it, uncovers it, and scrolls to it."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from tapwright.errors import AmbiguousTarget, StepError, TargetNotFound
from tapwright.language import Direction, Distance, Fit, Role, Selector, quote, words
from tapwright.runtime.gate import Gate
from tapwright.runtime.guard import is_about_search
from tapwright.runtime.inputs import Purpose, Touch, Write
from tapwright.runtime.poller import LOADING_TIMEOUT, TIMEOUT
from tapwright.runtime.scope import Actor
from tapwright.runtime.scrolling import Scroller
from tapwright.runtime.stability import BRIEF, QUIET
from tapwright.runtime.transition import is_commit_label
from tapwright.screen import Element, Screen
from tapwright.screen.layout import hangs_from_focus, may_be_under_keyboard
from tapwright.screen.lists import goes_on, inner_lists, is_scrolled, main_list, sideways_rows, swipe_to_uncover
from tapwright.screen.obstacles import clear_point
from tapwright.screen.popups import popup_closer
from tapwright.screen.resolve import Match, match, matches, named_card, resolve

Locate = Callable[[Screen, Selector], Element]

_MAX_POPUPS = 2
_MAX_SWIPES_TO_A_TWIN = 8
_ARRIVAL_PAUSE = 0.7


class Finder:
    def __init__(self, gate: Gate) -> None:
        self._gate = gate
        self._poller = gate.poller
        self.scroller = Scroller(gate)
        self._sought_exactly: set[Selector] = set()
        self._has_seen_inner_list = False
        self._has_seen_sideways_row = False
        self._has_seen_wide_area = False
        self.asides: list[str] = []
        """What was done on the way that the step's report should mention."""

    def search(
        self,
        selector: Selector,
        test: Callable[[Screen], object],
        timeout: float = TIMEOUT,
        may_go_sideways: bool = False,
    ) -> bool:
        """Looks wherever the selector's target may be, until a screen passes the test. Returns whether one did."""
        began = self._poller.clock.now()
        if any(map(test, self._views(selector))):
            return True
        remaining = timeout - (self._poller.clock.now() - began)
        if self._poller.until(test, max(0.0, remaining)):
            return True
        # A popup may have come late.
        if timeout and self.close_popup() and self._poller.until(lambda screen: bool(test(screen))):
            return True
        may_go_sideways = (may_go_sideways and self._has_seen_sideways_row) or (
            bool(timeout) and self._has_seen_wide_area
        )
        has_more = self._has_seen_inner_list or may_go_sideways
        return has_more and any(map(test, self.scroller.inner_pages(may_go_sideways)))

    def find(
        self, selector: Selector, locate: Locate = resolve, may_go_sideways: bool = False
    ) -> tuple[Screen, Element]:
        def is_in_view(screen: Screen) -> bool:
            try:
                return bool(locate(screen, selector))
            except StepError as error:
                return isinstance(error, AmbiguousTarget)

        # A routine was shown where its targets are, so it swipes a row sideways only where its lesson had to.
        may_go_sideways |= selector.is_by_label and self._gate.scope.by is not Actor.ROUTINE
        is_found = self.search(selector, is_in_view, may_go_sideways=may_go_sideways)
        if not is_found and self.scroller.has_hit_limit:
            raise TargetNotFound(
                f"The search for {selector} gave up before the end of this long list. Narrow the list, and try again."
            )
        if is_found and self._may_have_better(selector):
            self._poller.settled()  # the whole label may be in a dialog that is on its way, and a scroll would close it
        if is_found and self._may_have_better(selector):
            self._seek_exact(selector, is_in_view)
        screen = self._poller.current()
        self._check_is_one_row(screen, selector)
        try:
            return screen, locate(screen, selector)
        except AmbiguousTarget:  # an old list and a new one can show together for a moment
            screen = self._poller.settled()
            return screen, self._suggestion(screen, selector) or locate(screen, selector)

    def reach(self, selector: Selector, locate: Locate = resolve) -> tuple[Screen, Element]:
        """Finds the element, and returns once it is safe to touch: still, and clear of the keyboard."""
        # The gate would refuse the touch, but only after a search that ends in a less helpful error.
        self._gate.apps.check_may_use(self._poller.current().app, self._gate.scope)
        screen, element = self.find(selector, locate)
        if clear_point(screen, element, element.point) != element.point and not _counts_what_is_in_view(selector):
            self.scroller.scroll(Direction.UP, Distance.SHORT)
            screen, element = self.find(selector, locate)
        began = self._poller.clock.now()
        while (waited := self._poller.clock.now() - began) < LOADING_TIMEOUT:
            if may_be_under_keyboard(screen, element) and self.scroller.close_keyboard(screen):
                self._poller.look()
            elif (pause := self._pause_needed(screen, selector, element, waited)) > 0.01:
                self._poller.look_after(pause, is_awaiting=not element.enabled)
            else:
                return screen, element
            screen, element = self.find(selector, locate)
        raise TargetNotFound(f"{selector} keeps moving, so it was not touched. Try again once the screen is still.")

    def close_popup(self) -> bool:
        """Closes a popup that only asks to be closed, and returns whether there was one."""
        if popup_closer(self._poller.current()) is None:
            return False
        screen = self._poller.settled(0.25)
        closer = popup_closer(screen)
        if closer is None:
            return False
        touch = Touch.on(screen, closer, purpose=Purpose.CLOSE_POPUP)
        if not self._gate.would_pass(touch):
            return False
        self._gate.send(lambda: touch)
        self._poller.until(lambda after: after.content != screen.content)
        self.asides.append(f"closed a popup with {quote(closer.label)}")
        return True

    def _check_is_one_row(self, screen: Screen, selector: Selector) -> None:
        """Where a row has several like controls, a routine's `nth` counts those, and must not choose the row too."""
        if self._gate.scope.by is Actor.ROUTINE and selector.nth and selector.within:
            cards = [element.card for element in matches(screen, selector)]
            if 1 < len(set(cards)) < len(cards):
                named = " and ".join(map(quote, selector.within))
                raise AmbiguousTarget(f"{len(set(cards))} rows have {named}. Name one by all of its title.")

    def _suggestion(self, screen: Screen, selector: Selector) -> Element | None:
        """Finds the one match that typing its label has just brought. The page may have had others all along."""
        typed = self._gate.history.last_sent
        if not (isinstance(typed, Write) and typed.text and words.has_words(selector.label, typed.text)):
            return None
        old = {element.bounds for element in matches(typed.screen, selector)}
        form = screen.focused_field.card if screen.focused_field else None
        new = [e for e in matches(screen, selector) if e.bounds not in old and e.card in (None, form)]
        if len(new) > 1:  # a list that has shrunk uncovers what was under it
            new = [element for element in new if hangs_from_focus(screen, element)]
        return new[0] if len(new) == 1 else None

    def _may_have_better(self, selector: Selector) -> bool:
        """Whether only a part of a label is in view, in a list whose other rows may have the whole."""
        screen = self._poller.current()
        if (
            _counts_what_is_in_view(selector)
            or selector.id
            or selector.fit is not Fit.WORDS
            or selector in self._sought_exactly
        ):
            return False
        area = main_list(screen)
        if area is None or matches(screen, replace(selector, fit=Fit.EXACT)):
            return False
        is_listed = any(element.area for element in matches(screen, selector))
        return is_listed and (goes_on(screen, area) or is_scrolled(screen, area))

    def _seek_exact(self, selector: Selector, is_in_view: Callable[[Screen], bool]) -> None:
        """Scrolls to the whole label if the page has it, and otherwise back to the part that was in view."""
        self._sought_exactly.add(selector)
        first = [(element.label, element.role) for element in matches(self._poller.current(), selector)]
        exact = replace(selector, fit=Fit.EXACT)
        if any(
            matches(screen, exact) and is_in_view(screen) for screen in self.scroller.pages(_name_to_seek(selector))
        ):
            return

        def is_back(screen: Screen) -> bool:
            return is_in_view(screen) and any((e.label, e.role) in first for e in matches(screen, selector))

        if not is_back(self._poller.current()):
            any(map(is_back, self.scroller.pages()))

    def _pause_needed(self, screen: Screen, selector: Selector, element: Element, waited: float) -> float:
        # A screen with a clock or a carousel on it never rests, though its target does.
        has_waited_enough = waited > TIMEOUT
        if selector.fit is Fit.NODE:  # whose place is not followed from one read to the next
            return 0 if has_waited_enough else self._poller.stability.seconds_to_wait(screen, element, is_sure=False)
        is_sure = has_waited_enough or (not selector.nth and _is_named_in_full(screen, selector, element))
        pause = self._poller.stability.seconds_to_wait(screen, element, is_sure)
        is_arriving = (element.area and screen.is_loading) or not (element.enabled or is_stand_in(element))
        return max(pause, _ARRIVAL_PAUSE) if is_arriving and not has_waited_enough else pause

    def _views(self, selector: Selector) -> Iterator[Screen]:
        """Yields the screen as it is, and then after each thing that might bring the target into view."""
        yield self._poller.current()
        yield self._poller.look_after(0.3)
        yield self._poller.settled(BRIEF if self._is_only_covered(selector) else QUIET)
        for _ in range(_MAX_POPUPS):
            if self.close_popup():
                yield self._poller.current()
                yield self._poller.settled()
        if self.scroller.close_keyboard(self._poller.current()):
            yield self._poller.settled(0.25)
        yield self._poller.look_closer()
        if not _counts_what_is_in_view(selector):
            yield from self._scrolled_views(selector)

    def _is_only_covered(self, selector: Selector) -> bool:
        """True for a form's Save while its keyboard is up. Typing may bring suggestions, but never that."""
        last = self._gate.history.last_sent
        if not isinstance(last, Write) or "\n" in last.text or last.text in selector.label:
            return False
        return bool(self._poller.current().keyboard) and is_commit_label(selector.label)

    def _scrolled_views(self, selector: Selector) -> Iterator[Screen]:
        screen = self._poller.current()
        pages = self.scroller.pages(_name_to_seek(selector))
        # Once the card itself is here, scrolling on could only find one that resembles it.
        while (card := named_card(screen, selector)) is None:
            self._has_seen_inner_list |= bool(inner_lists(screen))
            self._has_seen_sideways_row |= bool(sideways_rows(screen))
            self._has_seen_wide_area |= bool(screen.sideways)
            if (following := next(pages, None)) is None:
                return
            yield (screen := following)
        if direction := swipe_to_uncover(card):
            yield self.scroller.scroll(direction, Distance.SHORT) or screen
        for area in (area for area in self._poller.current().sideways if area.overlaps(card.bounds)):
            yield from self.scroller.views_of(area, (Direction.LEFT, Direction.RIGHT))
        yield from self._views_of_twins(selector, card)

    def _views_of_twins(self, selector: Selector, card: Element) -> Iterator[Screen]:
        """Yields the later cards with the same name, which may have the control that this one lacks."""
        swipes = 0
        has_more = card.area is not None and goes_on(self._poller.current(), card.area)
        while has_more and swipes < _MAX_SWIPES_TO_A_TWIN and (screen := self.scroller.scroll(Direction.UP)):
            swipes += 1
            if named_card(screen, selector):
                yield screen
        for _ in range(swipes):
            if not named_card(self._poller.current(), selector):
                self.scroller.scroll(Direction.DOWN)


def is_stand_in(element: Element) -> bool:
    """Whether a field may be a search box that only opens a search page. Those are often disabled."""
    return element.role is Role.FIELD and (is_about_search(element) or element.label.endswith("?"))


def _name_to_seek(selector: Selector) -> str:
    return selector.within[0] if selector.within else selector.label


def _counts_what_is_in_view(selector: Selector) -> bool:
    """Whether a scroll would make a selector name something else."""
    is_of_one_row = selector.within and (selector.nth == 1 or not (selector.label or selector.id))  # as its icons are
    return selector.fit is Fit.NODE or bool(selector.nth and not is_of_one_row)


def _is_named_in_full(screen: Screen, selector: Selector, element: Element) -> bool:
    is_label_full = not selector.label or match(element.names, selector.label) < Match.PART
    return is_label_full and (not selector.within or named_card(screen, selector) is not None)
