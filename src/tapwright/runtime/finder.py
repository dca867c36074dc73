"""Finding a target on the live screen: waiting for it, uncovering it, and scrolling to it."""

from collections.abc import Callable, Iterator

from tapwright.clock import Clock
from tapwright.errors import AmbiguousTarget, StepError, TargetNotFound
from tapwright.language import Direction, Distance, Selector, quote
from tapwright.runtime.guard import judge_touch
from tapwright.runtime.hands import Hands
from tapwright.runtime.poller import LOADING_TIMEOUT, TIMEOUT, ScreenPoller
from tapwright.screen import Bounds, Element, Screen
from tapwright.screen.popups import way_out
from tapwright.screen.resolve import Match, match, named_card

Locate = Callable[[Screen, Selector], Element]

MAX_SWIPES = 40


class Finder:
    def __init__(self, poller: ScreenPoller, hands: Hands, clock: Clock) -> None:
        self._poller, self._hands, self._clock = poller, hands, clock
        self.asides: list[str] = []
        """What was done on the way that the step's report should mention."""

    def find(self, selector: Selector, locate: Locate) -> tuple[Screen, Element]:
        began = self._clock.now()

        def seen(screen: Screen) -> bool:
            try:
                return bool(locate(screen, selector))
            except StepError as error:
                return isinstance(error, AmbiguousTarget)

        if not any(map(seen, self._views(selector))):
            self._poller.until(seen, max(0.0, TIMEOUT - (self._clock.now() - began)))
        screen = self._poller.current()
        try:
            return screen, locate(screen, selector)
        except AmbiguousTarget:  # an old list and a new one can show together for a moment
            screen = self._poller.settled()
            return screen, locate(screen, selector)

    def reach(self, selector: Selector, locate: Locate) -> tuple[Screen, Element]:
        """Finds the element, and returns once it is safe to touch: still, and clear of the keyboard."""
        screen, element = self.find(selector, locate)
        began = self._clock.now()
        while self._clock.now() - began < LOADING_TIMEOUT:
            is_sure = not selector.nth and _is_named_in_full(screen, selector, element)
            is_unready = (element.area and screen.is_loading) or not element.enabled
            is_arriving = is_unready and self._clock.now() - began < TIMEOUT
            # A screen with a clock or a carousel on it never rests, though its target does.
            owed = self._poller.owed(screen, element, is_sure or self._clock.now() - began > TIMEOUT)
            is_low = element.point.y > screen.frame.height * (
                0.45 if screen.frame.height > screen.frame.width else 0.25
            )
            if is_low and not screen.keyboard and not element.focused and self._hands.close_keyboard(screen):
                self._poller.look()
            elif owed > 0.01 or is_arriving:
                self._poller.look_after(max(owed, 0.7 if is_arriving else 0))
            else:
                return screen, element
            screen, element = self.find(selector, locate)
        raise TargetNotFound(f"{selector} keeps moving, so it was not touched. Try again once the screen is still.")

    def scroll(self, direction: Direction, distance: Distance = Distance.MEDIUM) -> Screen | None:
        """Moves the main list. None at its end."""
        before = self._poller.current()
        if self._hands.close_keyboard(before):
            before = self._poller.look()
        area = main_list(before)
        if area is None:
            return None
        self._hands.swipe(area, direction, distance)
        after = self._poller.look()
        if after.is_loading:
            after = self._poller.settled()
        has_moved = _rows(after, area) != _rows(before, area)
        return after if has_moved or self._hands.in_doubt else None

    def scroll_back(self, until: Callable[[Screen], object]) -> bool:
        """Towards the start of the list, until the test passes. Whether it moved at all."""
        for swipes in range(MAX_SWIPES):
            if (screen := self.scroll(Direction.DOWN, Distance.LONG)) is None or until(screen):
                return screen is not None or swipes > 0
        return True

    def pages(self) -> Iterator[Screen]:
        """Each further view of the main list: down to its end, then back up to its start."""
        for direction in Direction.UP, Direction.DOWN:
            for _ in range(MAX_SWIPES * (1 if direction is Direction.UP else 2)):
                if (screen := self.scroll(direction)) is None:
                    break
                yield screen

    def close_popup(self) -> bool:
        screen = self._poller.current()
        if way_out(screen) is None:
            return False
        screen = self._poller.settled(0.25)
        control = way_out(screen)
        if control is None or judge_touch(screen, control):
            return False
        self._hands.tap(control.point)
        self._poller.until(lambda after: after.content != screen.content)
        self.asides.append(f"closed a popup with {quote(control.label)}")
        return True

    def _views(self, selector: Selector) -> Iterator[Screen]:
        """The screen as it is, and then after each thing that might bring the target into view."""
        yield self._poller.current()
        yield self._poller.look_after(0.3)
        yield self._poller.settled()
        for _ in range(2):
            if self.close_popup():
                yield self._poller.current()
                yield self._poller.settled()
        if self._poller.current().keyboard and self._hands.close_keyboard(self._poller.current()):
            yield self._poller.settled(0.25)
        yield self._poller.look_closer()
        if selector.nth:  # which counts what is in view
            return
        screen = self._poller.current()
        pages = self.pages()
        # Once the card itself is here, scrolling on could only find one that resembles it.
        while (card := named_card(screen, selector)) is None:
            if (following := next(pages, None)) is None:
                return
            yield (screen := following)
        if direction := toward(card):
            yield self.scroll(direction, Distance.SHORT) or screen


def main_list(screen: Screen) -> Bounds | None:
    if screen.is_from_pixels:
        return screen.frame
    return next((area for area in screen.lists if area.height * 6 > screen.frame.height), None)


def toward(card: Element) -> Direction | None:
    """The swipe that shows the rest of a card which the edge of its list cuts off."""
    if card.area is None:
        return None
    if card.bounds.bottom >= card.area.bottom - card.area.height * 0.1:  # a footer may hide the last of it
        return Direction.UP
    return Direction.DOWN if card.bounds.top <= card.area.top else None


def _rows(screen: Screen, area: Bounds) -> list[tuple[str, int]]:
    return [(element.title, element.bounds.top) for element in screen.elements if area.contains(element.bounds)]


def _is_named_in_full(screen: Screen, selector: Selector, element: Element) -> bool:
    is_label_full = not selector.label or match(element.names, selector.label) < Match.PART
    return is_label_full and (not selector.within or named_card(screen, selector) is not None)
