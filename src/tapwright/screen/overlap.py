"""Finds how far a list moved between two views, from what the device declares and from the texts that both show."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from tapwright.language import Direction
from tapwright.screen.collection import Row
from tapwright.screen.element import Element, Span
from tapwright.screen.geometry import Bounds
from tapwright.screen.paged_lists import paged_list
from tapwright.screen.screen import Screen

SLACK = 4
_LONG_MOVE = 0.7
_LEAST_OVERLAP = 0.2
"""With less of two views in common, one text that chances to be in both could join them."""


class _Fit(NamedTuple):
    """How two views agree if the list moved by some distance."""

    shift: int
    is_consistent: bool
    anchors: int
    """How many texts agree that each view shows only once."""


class View:
    """One sight of an area that scrolls."""

    def __init__(self, screen: Screen, area: Bounds) -> None:
        self.screen, self.area = screen, area
        inside = [element for element in screen.elements if element.bounds.overlaps(area)]
        scrolls = any(element.area and _is_most_of(element.area, area) for element in inside)
        self.moving: list[Element] = [element for element in inside if element.area or not scrolls]
        """What is in the area, less the bars and buttons that are pinned over it."""
        spans = (span for element in self.moving for span in element.spans)
        self._spans = [span for span in spans if area.top < span.bounds.top and span.bounds.bottom < area.bottom]
        self._places: dict[str, set[Bounds]] = defaultdict(set)
        for span in self._spans:
            self._places[span.text].add(span.bounds)
        self._scrolls = [scroll for scroll in screen.tree.scrolls if _is_most_of(scroll.bounds, area)]
        self._numbered = paged_list(screen, area)

    @property
    def texts(self) -> set[str]:
        return set(self._places)

    def has_more(self, swipe: Direction) -> bool:
        """Whether the device says that there is content beyond the edge from which this swipe would bring it."""
        beyond = (scroll.below if swipe is Direction.UP else scroll.above for scroll in self._scrolls)
        return max(beyond, default=0) > SLACK * 2 or bool(self._numbered and self._numbered.turn_for(swipe))

    def boxes_round(self, rows: Sequence[Row]) -> list[Bounds]:
        """Lists the boxes that hold the rows and say that they have more, from the innermost. A sliver comes last."""
        unfinished = (scroll.bounds for scroll in self.screen.tree.scrolls if scroll.below > SLACK)
        holding = (box for box in unfinished if sum(box.overlaps(row.bounds) for row in rows) * 2 > len(rows))
        return sorted(holding, key=lambda box: (box.height * 6 < self.screen.frame.height, box.area))

    def is_a_long_move(self, shift: int) -> bool:
        """Whether another move of this length could leave too little overlap."""
        return shift > self.area.height * _LONG_MOVE

    def declared_shift_from(self, old: "View") -> int | None:
        if self._scrolls and len(self._scrolls) == len(old._scrolls):
            return sum(scroll.above for scroll in self._scrolls) - sum(scroll.above for scroll in old._scrolls)
        was, now = (view._numbered.rows if view._numbered else {} for view in (old, self))
        inner = sorted(was.keys() & now.keys())[1:]  # the edge of a view cuts off the top of its first row
        return was[inner[0]].top - now[inner[0]].top if inner else None

    def shift_from(self, old: "View") -> int | None:
        """Gives the distance that the content has moved up, or None if there is no proof of it."""
        fits, declared = self._fits(old), self.declared_shift_from(old)
        attested = [fit for fit in fits if declared is not None and abs(fit.shift - declared) <= SLACK]
        ample = (fit for fit in fits if abs(fit.shift) < self.area.height * (1 - _LEAST_OVERLAP))
        possible = [fit for fit in ample if fit.is_consistent]
        if attested and attested[0].is_consistent:
            return attested[0].shift
        # The buttons that every row has may also agree at the very edges of two views. Two anchors outweigh that.
        anchored = [fit for fit in possible if fit.anchors]
        if len(anchored) == 1 and (len(possible) == 1 or anchored[0].anchors > 1):
            return anchored[0].shift
        if attested and attested[0].anchors:  # some text has changed by itself, as a row's age does
            return attested[0].shift
        if declared is None or abs(declared) >= self.area.height:
            return None
        is_blank = not old._within(self.area.top + declared, self.area.bottom + declared)
        return declared if is_blank and not self._within(old.area.top - declared, old.area.bottom - declared) else None

    def may_have_moved(self, old: "View", shift: int) -> bool:
        return any(fit.is_consistent and abs(fit.shift - shift) <= 1 for fit in self._fits(old))

    def _within(self, top: int, bottom: int) -> list[Span]:
        return [span for span in self._spans if top < span.bounds.top and span.bounds.bottom < bottom]

    def _fits(self, old: "View") -> list[_Fit]:
        """Tries each distance that would bring some text of the old view onto the same text of this one."""
        moves: dict[int, list[str]] = defaultdict(list)
        for text in old._places.keys() & self._places.keys():
            for was in old._places[text]:
                for now in (now for now in self._places[text] if was.in_line_with(now)):
                    moves[was.top - now.top].append(text)
        fits = []
        while moves:
            shift = max(moves, key=lambda move: (len(moves[move]), move))
            agreed = [text for move in range(shift - SLACK, shift + SLACK + 1) for text in moves.pop(move, ())]
            anchors = sum(len(old._places[text]) == len(self._places[text]) == 1 for text in agreed)
            fits.append(_Fit(shift, self._agrees_with(old, shift, len(agreed)), anchors))
        return fits

    def _agrees_with(self, old: "View", shift: int, agreed: int) -> bool:
        """No place may have two different texts. A few may be missing, since a bar or a button may cover them."""
        old_top, old_bottom = old._extent()
        top, bottom = self._extent()
        was, now = old._within(top + shift, bottom + shift), self._within(old_top - shift, old_bottom - shift)
        for one in was:
            box = one.bounds._replace(top=one.bounds.top - shift, bottom=one.bounds.bottom - shift)
            level = (span for span in now if abs(span.bounds.top - box.top) <= SLACK and span.bounds.overlaps(box))
            texts = [span.text for span in level if (span.id, span.style) == (one.id, one.style)]
            if texts and one.text not in texts:
                return False
        return len(was) + len(now) < agreed * 3

    def _extent(self) -> tuple[int, int]:
        boxes = [span.bounds for span in self._spans]
        return min(box.top for box in boxes) - SLACK, max(box.bottom for box in boxes) + SLACK


def reach_the_edge(rows: Sequence[Row], area: Bounds) -> bool:
    return any(row.bounds.bottom + row.bounds.height * 2 > area.bottom for row in rows)


def _is_most_of(box: Bounds, area: Bounds) -> bool:
    return box.clip(area).area * 2 > area.area
