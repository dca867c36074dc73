"""For how long each part of the screen has kept its place, and for how long it must before it is touched."""

import math
from collections import defaultdict
from collections.abc import Hashable

from tapwright.language import Role
from tapwright.screen import Element, Screen

QUIET = 1.5
"""Results arrive in stages, so a card is trusted only once it has kept its place for this long."""
_QUIET_ROW = 1.0
_QUIET_FIXED = 0.25
_LOOKS_TO_TRUST = 3


class Stillness:
    def __init__(self) -> None:
        self.quickest_read = 0.0
        self._last: Screen | None = None
        self._read_at = 0.0
        self._changed_at = 0.0
        self._seen_since: dict[Hashable, float] = {}
        self._confirmations: dict[str, float] = defaultdict(float)
        """For each app, how often a second look at a list has shown what the first did. One change spoils it."""

    @property
    def unchanged_for(self) -> float:
        """For how long the whole screen had been the same when it was last read."""
        return self._read_at - self._changed_at

    def note(self, screen: Screen, began: float, now: float, idle_seconds: float, is_second_look: bool) -> None:
        """Takes in a read that ran from `began` to `now`, on a device that waits `idle_seconds` for stillness."""
        has_changed = self._last is None or screen.content != self._last.content
        if self._last and is_second_look and idle_seconds:
            self._weigh_second_look(self._last, has_changed, idle_seconds)
        is_trusted = idle_seconds and self._confirmations[screen.app] >= _LOOKS_TO_TRUST
        still_since = now - (QUIET if is_trusted else min(now - began, idle_seconds))
        if has_changed:
            self._changed_at = still_since
        places = (_place(screen, element) for element in screen.elements)
        self._seen_since = {place: self._seen_since.get(place, still_since) for place in places}
        self._last = screen
        self._read_at = now
        self.quickest_read = min(self.quickest_read or math.inf, now - began + 1e-9)

    def seconds_to_wait(self, screen: Screen, element: Element, is_sure: bool) -> float:
        """Says for how much longer the element must keep its place before it is safe to touch."""
        if not is_sure:  # a better match may be on its way
            return QUIET - self.unchanged_for
        still_for = self._read_at - self._seen_since.get(_place(screen, element), self._read_at)
        return _quiet_needed(screen, element) - still_for

    def _weigh_second_look(self, first: Screen, has_changed: bool, idle_seconds: float) -> None:
        """Counts towards trusting a dump's own wait for idle, in an app whose lists keep proving final after it."""
        has_waited = self.quickest_read >= idle_seconds
        if has_changed and (first.lists or not has_waited):
            self._confirmations[first.app] = -math.inf
        elif first.lists:
            self._confirmations[first.app] += 1


def _quiet_needed(screen: Screen, element: Element) -> float:
    has_buttons = bool(element.card or screen.inside(element))
    is_listed_item = element.role is Role.ITEM and element.area is not None
    if has_buttons or is_listed_item:
        return QUIET
    return _QUIET_ROW if element.area else _QUIET_FIXED


def _place(screen: Screen, element: Element) -> Hashable:
    """Gives an element's place. A control has its card's, so a stepper can be used as soon as it replaces a button."""
    anchor = screen.card_of(element) or element
    name = "" if anchor.role is Role.FIELD else anchor.title
    return screen.app, name, anchor.bounds.left, anchor.bounds.top
