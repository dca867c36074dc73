"""Tracks how long each element has kept its place, and how long it must before it is touched."""

import math
from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import NamedTuple

from tapwright.devices.events import QUIET_SECONDS
from tapwright.language import Role
from tapwright.screen import Element, Screen

QUIET = 1.5
"""Results arrive in stages, so a card is trusted only once it has kept its place for this long."""
BRIEF = 0.25
"""This is enough for a control that is in no list, such as a picker's."""
_QUIET_ROW = 1.0
_GAPS_TO_TIME = 5
_EARLY = 0.02
"""A wait may end this much before its time."""
_LOOKS_TO_TRUST = 3


class Read(NamedTuple):
    began: float
    ended: float
    idle_seconds: float
    """For how long the device itself waited for the screen to keep still."""
    changed_at: float | None
    """When the device last heard of a change, if it has events."""
    is_second_look: bool
    """Whether no input has come since the read before."""


@dataclass(slots=True)
class _Stages:
    """How an app's lists arrive, as timed on a device whose events say when the screen changes."""

    gaps: list[float] = field(default_factory=list)
    """The longest few between one stage and the next."""
    lists_seen: int = 0
    """How many have been watched until they had kept still for the whole of `QUIET`."""

    @property
    def quiet(self) -> float:
        """Gaps vary, so an app that has any must show more of them than the lists of one that has none."""
        is_known = len(self.gaps) == _GAPS_TO_TIME if self.gaps else self.lists_seen >= _LOOKS_TO_TRUST
        return max(2 * max(self.gaps, default=0), QUIET_SECONDS) if is_known else QUIET


class Stability:
    def __init__(self) -> None:
        self.quickest_read = 0.0
        self._last: Screen | None = None
        self._read_at = 0.0
        self._changed_at = 0.0
        self._input_at = 0.0
        self._silent_apps: set[str] = set()
        self._seen_since: dict[Hashable, float] = {}
        self._confirmations: dict[str, float] = defaultdict(float)
        """For each app, how often a second look at a list has shown what the first did. One change spoils it."""
        self._stages: dict[str, _Stages] = defaultdict(_Stages)
        self._listed_before_input: set[Hashable] = set()
        self._is_final: dict[int, bool] = {}
        """For the hash of a layout, whether it has kept still whenever it came. Such a form is waited for only once."""
        self._layout_before_input = 0

    @property
    def unchanged_for(self) -> float:
        """For how long the whole screen had been the same when it was last read."""
        return self._read_at - self._changed_at

    @property
    def pause_after_input(self) -> float:
        """For how much longer the last input may yet bring something, as typing brings suggestions."""
        field = self._last.focused_field if self._last else None
        return (QUIET if field and field.suggests and field.value else BRIEF) - (self._read_at - self._input_at)

    def is_silent(self, screen: Screen) -> bool:
        """Whether an app has changed without an event, on a device that has them. Compose sends the driver none."""
        return screen.app in self._silent_apps

    def note(self, screen: Screen, read: Read) -> None:
        has_changed = self._last is None or screen.content != self._last.content
        if self._last and read.is_second_look and read.idle_seconds:
            self._weigh_second_look(self._last, has_changed, read.idle_seconds)
        still_since = self._still_since(screen, read)
        if self._last and not read.is_second_look and read.changed_at is not None:
            self._listed_before_input = _listed(self._last)
        if self._last and read.is_second_look and read.changed_at is not None:
            self._time_stages(self._last, screen, still_since, read.ended)
        if not read.is_second_look:
            self._input_at = read.began
        if self._last and has_changed and read.changed_at is not None and read.changed_at <= self._read_at:
            self._silent_apps.add(screen.app)
        if has_changed:
            self._changed_at = still_since
        last_layout = self._layout
        places = (_place(screen, element) for element in screen.elements)
        self._seen_since = {place: self._seen_since.get(place, still_since) for place in places}
        if not read.is_second_look:
            self._layout_before_input = last_layout
        elif last_layout not in (self._layout, self._layout_before_input):
            self._is_final[last_layout] = False
        self._last = screen
        self._read_at = read.ended
        self.quickest_read = min(self.quickest_read or math.inf, read.ended - read.began + 1e-9)

    def shortened(self, quiet: float, screen: Screen) -> float:
        """Cuts a wait to twice the longest gap between stages, once a few of the app's lists have been timed."""
        return min(quiet, self._stages[screen.app].quiet)

    def seconds_to_wait(self, screen: Screen, element: Element, is_sure: bool) -> float:
        """Says for how much longer the element must keep its place before it is safe to touch."""
        if not is_sure:  # a better match may be on its way
            return max(self.shortened(QUIET, screen) - self.unchanged_for, self.pause_after_input)
        still_for = self._read_at - self._seen_since.get(_place(screen, element), self._read_at)
        remaining = self.shortened(_quiet_needed(screen, element), screen) - still_for
        if _is_in_a_form(screen, element):
            if remaining <= _EARLY:
                self._is_final.setdefault(self._layout, True)
            if self._is_final.get(self._layout):
                remaining = 0
        return max(remaining, self.pause_after_input)

    @property
    def _layout(self) -> int:
        return hash(frozenset(self._seen_since))

    def _still_since(self, screen: Screen, read: Read) -> float:
        """Says since when whatever is new on this screen is known to have been there."""
        if read.changed_at is not None:  # with no event since the last read, one was missed
            return min(read.changed_at, read.ended) if read.changed_at > self._read_at else read.ended
        is_trusted = read.idle_seconds and self._confirmations[screen.app] >= _LOOKS_TO_TRUST
        return read.ended - (QUIET if is_trusted else min(read.ended - read.began, read.idle_seconds))

    def _time_stages(self, last: Screen, screen: Screen, changed_at: float, now: float) -> None:
        if not last.lists or last.is_loading:
            return
        stages = self._stages[last.app]
        if _listed(screen) != _listed(last):
            # The last search's results are no stage of this one's, and nor is a popup.
            if _listed(last) != self._listed_before_input and not screen.is_modal:
                stages.gaps = sorted([*stages.gaps, changed_at - self._changed_at])[-_GAPS_TO_TIME:]
        elif self.unchanged_for < QUIET - _EARLY <= now - self._changed_at:
            stages.lists_seen += 1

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
    return _QUIET_ROW if element.area else BRIEF


def _is_in_a_form(screen: Screen, element: Element) -> bool:
    """True for a field or a button that scrolls with a field. A row may be left from the last search, so it is not."""
    has_a_field = any(other.role is Role.FIELD and other.area == element.area for other in screen.elements)
    return has_a_field and _quiet_needed(screen, element) == _QUIET_ROW


def _listed(screen: Screen) -> set[Hashable]:
    return {_place(screen, element) for element in screen.elements if element.area}


def _place(screen: Screen, element: Element) -> Hashable:
    """Gives an element's place. A control has its card's, so a stepper can be used as soon as it replaces a button."""
    anchor = screen.card_of(element) or element
    name = "" if anchor.role is Role.FIELD else anchor.title
    return screen.app, name, anchor.bounds.left, anchor.bounds.top
