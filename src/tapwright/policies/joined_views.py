"""Scrolls a page from its top to its end, and gives each view with its proven distance from the one before."""

from collections import defaultdict
from collections.abc import Sequence

from tapwright.errors import StepError
from tapwright.language import Direction, Distance
from tapwright.runtime import Runner
from tapwright.screen import Bounds, Element, Row
from tapwright.screen.lists import main_list, whole_list
from tapwright.screen.overlap import SLACK, View, reach_the_edge

MAX_SWIPES_BACK = 200
_MAX_SECOND_LOOKS = 4
_UNJOINED = "Two views of it could not be joined for sure: its rows read alike, or it moved too far, or it changed."


class JoinedViews:
    """Raises `StepError` where a gap or a repeat cannot be ruled out. `rows` are always the list's, in `view`."""

    def __init__(self, run: Runner) -> None:
        self._run = run
        self._distance = Distance.MEDIUM
        self._measured: dict[Distance, list[int]] = defaultdict(list)
        """How far each length of swipe has really moved the list, which may coast."""
        self._is_reckoned = False
        self._stuck: set[Bounds] = set()
        self._seen_here: set[str] = set()
        """The texts that have shown since the list last moved."""
        self._rewind()
        self.view = self._view_of(main_list(run.screen) or run.screen.frame)

    def advance(self, rows: Sequence[Row]) -> int | None:
        """Moves to the next view, and returns its distance. Returns None at the end."""
        screen = self.view.screen
        for area in dict.fromkeys([*self.view.boxes_round(rows), main_list(screen)]):
            if area is None or area in self._stuck:
                continue
            if whole_list(screen, area) != self.view.area:
                self.view = View(screen, whole_list(screen, area))
                return 0
            for distance in self._distance, Distance.SHORT:
                before = self._run.screen
                if self._swipe(Direction.UP, distance, area):
                    shift = self._join(area, distance)
                elif self._run.settled().content != before.content and not self._run.close_popup():
                    shift = self._join(area, None)  # it may have grown by itself
                else:
                    continue
                # A row that only reacts to the finger changes the screen too, and would do so for ever.
                if shift > SLACK or not self.view.texts <= self._seen_here:
                    self._seen_here = self.view.texts | (self._seen_here if shift <= SLACK else set())
                    self._stuck = set()
                    return shift
            if self.view.has_more(Direction.UP) and reach_the_edge(rows, area):
                raise StepError("It says that it goes on, but a swipe does not move it.")
            self._stuck.add(area)
        if self._is_reckoned:  # the end of the list may have cut that swipe short
            raise StepError(_UNJOINED)
        return None

    def look_again(self) -> int:
        """Takes the view that something other than a swipe has brought."""
        self._run.settled()
        self._stuck = set()
        return self._join(self.view.area, None)

    def is_at_foot(self, rows: Sequence[Row], control: Element) -> bool:
        """Whether a control follows the last row. One in a bar, or under the list's box, shows long before that."""
        boxes = self.view.boxes_round(rows)
        return control in self.view.moving and not (boxes and reach_the_edge(rows, boxes[0]))

    def _rewind(self) -> None:
        for box in [scroll.bounds for scroll in self._run.screen.tree.scrolls if scroll.above > SLACK]:
            for _ in range(MAX_SWIPES_BACK):
                if not self._swipe(Direction.DOWN, Distance.LONG, box):
                    break
        self._run.scroller.rewind(MAX_SWIPES_BACK)
        if (area := main_list(self._run.screen)) and self._view_of(area).has_more(Direction.DOWN):
            raise StepError("The top of the list was not reached.")

    def _view_of(self, area: Bounds) -> View:
        return View(self._run.screen, whole_list(self._run.screen, area))

    def _swipe(self, direction: Direction, distance: Distance, area: Bounds) -> bool:
        """Returns whether the area moved. Rows that read alike can hide that, where the device does not say."""
        before = self._view_of(area)
        has_changed = self._run.scroller.scroll(direction, distance, area)
        return bool(has_changed or self._view_of(area).declared_shift_from(before))

    def _join(self, area: Bounds, swipe: Distance | None) -> int:
        """Measures the screen against the last view. Failing that, it looks again, and then goes back a little."""
        last, view = self.view, View(self._run.screen, self.view.area)
        shift = view.shift_from(last)
        measured = self._measured[swipe] if swipe else []
        is_steady = len(measured) > 1 and max(measured) - min(measured) <= 1
        is_reckoned = shift is None and is_steady and view.may_have_moved(last, measured[0])
        if is_reckoned:  # among rows that read alike, a swipe that has always gone one distance has done so again
            shift = measured[0]
        elif shift is not None:
            measured.append(shift)
        looks = 0
        while shift is None or shift < -SLACK:
            if (looks := looks + 1) > _MAX_SECOND_LOOKS:
                raise StepError(_UNJOINED)
            if looks > 1:
                self._distance = Distance.SHORT
                self._swipe(Direction.DOWN if shift is None else Direction.UP, Distance.SHORT, area)
            else:
                self._run.close_popup()
            view = View(self._run.settled(), last.area)
            shift = view.shift_from(last)
        if looks > 1 and shift <= SLACK and swipe is Distance.SHORT:  # the shortest swipe gets no further than this
            raise StepError(_UNJOINED)
        if shift > SLACK:
            self._is_reckoned = is_reckoned
        if view.is_a_long_move(shift):
            self._distance = Distance.SHORT
        self.view = view
        return shift
