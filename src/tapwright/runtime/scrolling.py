"""Moves a screen's lists, and closes the keyboard that covers them."""

from collections.abc import Callable, Iterator

from tapwright.devices import Searchable
from tapwright.language import Capability, Direction, Distance, Key
from tapwright.language.words import squeezed
from tapwright.runtime.gate import Gate
from tapwright.runtime.inputs import Drag, Jump, KeyPress, Purpose, Reveal, TurnPage
from tapwright.screen import Bounds, Screen
from tapwright.screen.lists import goes_on, inner_lists, listed_rows, main_list, sideways_rows
from tapwright.screen.paged_lists import paged_list

MAX_SWIPES = 40
_MAX_INNER_SWIPES = 20
_SWIPES_BEFORE_A_JUMP = 2
_MAX_PLACES = 5
_KEYBOARD_TIMEOUT = 3.0
_MAX_PAGES = 150
"""The most pages to read of a list that turns them on request, which is far quicker than a swipe."""


class Scroller:
    def __init__(self, gate: Gate) -> None:
        self._gate = gate
        self._poller = gate.poller
        self.has_moved = False
        self.has_hit_limit = False
        """Whether a search gave up before the end of a list."""

    def scroll(
        self, direction: Direction, distance: Distance = Distance.MEDIUM, area: Bounds | None = None
    ) -> Screen | None:
        """Moves the main list, or another area, and returns its new view. Returns None at its end."""
        is_scrolling = isinstance(self._gate.history.last_sent, Drag)
        before = self._poller.current() if is_scrolling else self._poller.after_input()
        if self.close_keyboard(before):
            before = self._poller.look()
        area = area or main_list(before)
        if area is None or Capability.SWIPE not in self._poller.capabilities:
            return None
        drag = Drag(before, area, direction, distance, self._poller.has_momentum, purpose=Purpose.SCROLL)
        if direction.is_sideways and not self._gate.would_pass(drag):
            return None
        self._gate.send(lambda: drag)
        after = self._poller.at_rest()
        if after.is_loading:
            after = self._poller.settled()
        has_moved = _rows(after, area) != _rows(before, area)
        self.has_moved |= has_moved
        return after if has_moved or self._gate.history.in_doubt else None

    def scroll_back(self, until: Callable[[Screen], object]) -> bool:
        """Scrolls towards the start of the list until the test passes. Returns whether it moved at all."""
        has_moved = False
        for swipes, screen in enumerate(self._swipes(MAX_SWIPES, Direction.DOWN, Distance.LONG), 1):
            has_moved = True
            if until(screen) or (swipes == _SWIPES_BEFORE_A_JUMP and until(self._jump(Direction.DOWN))):
                break
        return has_moved

    def rewind(self, max_swipes: int) -> None:
        """Scrolls to the start of the list, unless it is known to be there."""
        for swipes in range(1, max_swipes + 1):
            if self._gate.history.is_list_at_start or not self.scroll(Direction.DOWN, Distance.LONG):
                break
            if swipes == _SWIPES_BEFORE_A_JUMP:
                self._jump(Direction.DOWN)
        self.note_new_list()

    def note_new_list(self) -> None:
        self._gate.history.is_list_at_start = True

    def foot_if_lacking(self, text: str) -> tuple[Screen, str] | None:
        """Gives a long list's last view and its page's text, if the device sees it whole and it lacks this text."""
        device, screen = self._poller.device, self._poller.current()
        area = main_list(screen)
        if not (isinstance(device, Searchable) and area and goes_on(screen, area)):
            return None
        page = squeezed(device.page_text())
        listed = [own for row in listed_rows(screen)[-1:] for own in row.texts]
        if squeezed(text) in page or not (listed and all(squeezed(own) in page for own in listed)):
            return None
        self._jump(Direction.UP)
        foot = self._poller.settled()
        is_whole = squeezed(device.page_text()) == page  # some lists draw or load their rows only as they come
        self._jump(Direction.DOWN)
        return (foot, page) if is_whole else None

    def pages(self, name: str = "") -> Iterator[Screen]:
        """Yields each further view of the main list: at any far place with the name, down to its end, and back up."""
        yield from self._views_with(name)
        yield from self.views_towards(Direction.UP)
        yield from self.views_towards(Direction.DOWN, 2 * MAX_SWIPES)

    def views_towards(self, direction: Direction, max_swipes: int = MAX_SWIPES) -> Iterator[Screen]:
        """Yields each further view of the main list in one direction. A swipe may bring more than it had declared."""
        yield from self._turned_pages(direction)
        yield from self._swipes(max_swipes, direction)

    def _views_with(self, text: str) -> Iterator[Screen]:
        device = self._poller.device
        count = device.far_places(text) if text and isinstance(device, Searchable) else 0
        for nth in range(min(count, _MAX_PLACES)):
            screen = self._poller.current()
            area = main_list(screen) or screen.frame
            reveal = Reveal(screen, area, Direction.UP, purpose=Purpose.SCROLL, text=text, nth=nth)
            self._gate.send(lambda: reveal)  # noqa: B023  (it is called at once)
            self.has_moved = True
            yield self._poller.at_rest()

    def _jump(self, direction: Direction) -> Screen:
        """Goes to an end of the main list, if the device can."""
        screen = self._poller.current()
        if not (isinstance(self._poller.device, Searchable) and (area := main_list(screen))):
            return screen
        self._gate.send(lambda: Jump(screen, area, direction, purpose=Purpose.SCROLL))
        return self._poller.at_rest()

    def _swipes(
        self, limit: int, direction: Direction, distance: Distance = Distance.MEDIUM, area: Bounds | None = None
    ) -> Iterator[Screen]:
        """Yields the view after each swipe, until the list ends."""
        for _ in range(limit):
            if (screen := self.scroll(direction, distance, area)) is None:
                return
            yield screen
        self.has_hit_limit = True

    def _turned_pages(self, direction: Direction) -> Iterator[Screen]:
        """Yields the views of a list that numbers its rows, for as long as it offers a further page."""
        for _ in range(_MAX_PAGES):
            before = self._poller.current()
            area = main_list(before)
            was = paged_list(before, area)
            if not (area and was and (action := was.turn_for(direction))) or before.keyboard:
                return
            turn = TurnPage(before, area, direction, purpose=Purpose.SCROLL, key=was.key, action=action)
            self._gate.send(lambda: turn)  # noqa: B023  (it is called at once)
            after = self._poller.at_rest(lambda screen: screen.content != before.content)  # noqa: B023
            now = paged_list(after, main_list(after))
            if now is None or now.in_view == was.in_view or after.content == before.content:
                return
            self.has_moved = True
            yield after
            if not now.adjoins(was):  # a row went by behind a bar
                back = Direction.DOWN if direction is Direction.UP else Direction.UP
                yield self.scroll(back, Distance.SHORT) or after

    def inner_pages(self, may_go_sideways: bool) -> Iterator[Screen]:
        """Yields each view of the smaller lists on the page, from its top down."""
        seen: set[str] = set()
        for _ in range(MAX_SWIPES):
            screen = self._poller.current()
            areas = [(area, (Direction.UP, Direction.DOWN)) for area in inner_lists(screen)]
            if may_go_sideways:
                areas += [(area, (Direction.LEFT, Direction.RIGHT)) for area in sideways_rows(screen)]
            for area, directions in areas:
                if not seen.issuperset(label for label, *_ in _rows(screen, area)):
                    for view in self.views_of(area, directions):
                        seen.update(label for label, *_ in _rows(view, area))
                        yield view
            if self.scroll(Direction.UP) is None:
                return

    def views_of(self, area: Bounds, directions: tuple[Direction, ...]) -> Iterator[Screen]:
        """Yields each view of one area, to its end in each direction."""
        for direction in directions:
            yield from self._swipes(_MAX_INNER_SWIPES, direction, area=area)

    def close_keyboard(self, screen: Screen) -> bool:
        """Closes the keyboard, and returns whether there was one to close."""
        history = self._gate.history
        is_suspected = bool(screen.focused_field or screen.is_from_pixels) and not history.is_keyboard_closed(screen)
        is_open = bool(screen.keyboard) or (is_suspected and self._poller.keyboard_is_open())
        if is_open:
            self._gate.send(lambda: KeyPress(screen, Key.BACK, purpose=Purpose.CLOSE_KEYBOARD))
        if screen.keyboard:  # while it slides away, a second Back would leave the page
            self._poller.until(lambda now: not now.keyboard, _KEYBOARD_TIMEOUT)
        if not (is_open and history.in_doubt):
            history.note_keyboard_closed(screen)
        return is_open


def _rows(screen: Screen, area: Bounds) -> list[tuple[str, int, int]]:
    return [(e.label, e.bounds.left, e.bounds.top) for e in screen.elements if area.contains(e.bounds)]
