"""Reading the screen as seldom as is safe, and knowing for how long each part of it has been still."""

import math
import threading
from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import TypeVar

from tapwright.devices import Device
from tapwright.errors import NoTree, Stopped
from tapwright.language import Role
from tapwright.runtime.ocr_fallback import OcrFallback
from tapwright.runtime.secrets import Secrets
from tapwright.screen import Element, Screen

_T = TypeVar("_T")

TIMEOUT = 5.0
"""Seconds to wait for an effect or a target."""
LOADING_TIMEOUT = 20.0
QUIET = 1.5
"""Results arrive in stages, so a card is trusted only once it has kept its place for this long."""
_QUIET_ROW = 1.0
_QUIET_FIXED = 0.25
_FRESH = 1.0
_LOOKS_TO_TRUST = 3


class ScreenPoller:
    def __init__(self, device: Device, secrets: Secrets, cancel: threading.Event) -> None:
        self._device, self._clock = device, device.clock
        self._secrets, self._cancel = secrets, cancel
        self.reads = 0
        self.eyes = OcrFallback(device, secrets)
        self._screen: Screen | None = None
        self._is_stale, self._looks_closer = True, False
        self._read_at = self._read_seconds = self._changed_at = 0.0
        self._seen_since: dict[Hashable, float] = {}
        self._borne_out: dict[str, float] = defaultdict(float)
        """For each app, how often a second look at a list has shown what the first did. One change spoils it."""
        self._hints: list[tuple[str, Element, str]] = []

    @property
    def is_fresh(self) -> bool:
        """Whether neither an input nor much time has come since the last read."""
        return not self._is_stale and self._clock.now() - self._read_at <= _FRESH

    def shows(self, screen: Screen) -> bool:
        """Whether it is the last screen read, with no input since."""
        return not self._is_stale and self._screen is not None and self._screen.content == screen.content

    def current(self) -> Screen:
        return self._screen if self._screen and self.is_fresh else self.look()

    def look(self) -> Screen:
        self.check_cancel()
        began = self._clock.now()
        screen = self._read()
        now = self._clock.now()
        has_changed = self._screen is None or screen.content != self._screen.content
        if self._screen and not self._is_stale and self._device.idle_seconds:
            self._weigh_second_look(self._screen, has_changed)
        is_trusted = self._device.idle_seconds and self._borne_out[screen.app] >= _LOOKS_TO_TRUST
        still_since = now - (QUIET if is_trusted else min(now - began, self._device.idle_seconds))
        if has_changed:
            self._changed_at = still_since
        places = (_place(screen, element) for element in screen.elements)
        self._seen_since = {place: self._seen_since.get(place, still_since) for place in places}
        self._screen, self._is_stale, self._read_at = screen, False, now
        self._read_seconds = min(self._read_seconds or math.inf, now - began + 1e-9)
        return screen

    def look_closer(self) -> Screen:
        """Reads the pixels too, for as long as the tree leaves much of the screen undescribed."""
        screen = self.current()
        if not self.eyes.read_pixels or screen.is_from_pixels or not screen.has_void:
            return screen
        self._looks_closer = True
        screen = self.look()
        self._looks_closer = screen.is_from_pixels
        return screen

    def invalidate(self) -> None:
        self._is_stale = True

    def until(self, test: Callable[[Screen], _T | None], timeout: float = TIMEOUT) -> _T | None:
        """The first thing that the test finds. A screen that says it is loading is given longer."""
        began, pause = self._clock.now(), 0.1
        screen = self.current()
        reads = self.reads
        while not (found := test(screen)):
            is_late = self._clock.now() - began >= (LOADING_TIMEOUT if screen.is_loading else timeout)
            if not timeout or (is_late and self.reads > reads):  # however slow a read is, a second is made
                return None
            pause = min(pause * 2, 1.0)
            screen = self.look_after(pause)
        return found

    def settled(self, quiet: float = QUIET) -> Screen:
        """The screen once it has stopped changing. One that never does is returned as it is."""
        began, screen = self._clock.now(), self.current()
        while (owed := quiet - (self._read_at - self._changed_at)) > 0.01 or screen.is_loading:
            if self._clock.now() - began > (LOADING_TIMEOUT if screen.is_loading else TIMEOUT):
                break
            screen = self.look_after(owed if owed > 0.01 else 0.5)
        return screen

    def owed(self, screen: Screen, element: Element, is_sure: bool = True) -> float:
        """For how much longer the element must keep its place before it is safe to touch."""
        if not is_sure:  # a better match may be on its way
            return QUIET - (self._read_at - self._changed_at)
        is_card = bool(element.card or element.role is Role.ITEM)
        in_results = is_card and (element.area is not None or screen.is_product(element))
        needed = QUIET if in_results else _QUIET_ROW if element.area else _QUIET_FIXED
        return needed - (self._read_at - self._seen_since.get(_place(screen, element), self._read_at))

    def look_after(self, seconds: float) -> Screen:
        """Reads again this long after the last read. The time that the quickest read took counts as waiting."""
        self._clock.sleep(seconds - self._read_seconds - (self._clock.now() - self._read_at))
        return self.look()

    def keep_hint(self, screen: Screen, field: Element, typed: str) -> None:
        """The stock dump shows a hint only while its field is empty, so the name is kept for later steps."""
        if field.has_inferred_label and field.value and any(map(str.isalpha, field.value)):
            first = replace(
                field, names=tuple(name for name in field.names if all(name != old for *_, old in self._hints))
            )
            self._hints = [*self._hints[-20:], (screen.app, first, typed)]

    def check_cancel(self) -> None:
        if self._cancel.is_set():
            raise Stopped(Stopped.ON_REQUEST)

    def _weigh_second_look(self, first: Screen, has_changed: bool) -> None:
        """A dump's own wait for idle is enough, in an app whose lists have kept proving final after it."""
        has_waited = self._read_seconds >= self._device.idle_seconds
        if has_changed and (first.lists or not has_waited):
            self._borne_out[first.app] = -math.inf
        elif first.lists:
            self._borne_out[first.app] += 1

    def _read(self) -> Screen:
        try:
            screen = self._read_tree()
            self._looks_closer &= screen.has_void
            if not self.eyes.read_pixels or not (screen.is_blank or screen.canvas or self._looks_closer):
                return screen
            if not (self._screen and self._screen.is_from_pixels):  # it may only be between two pages
                self._clock.sleep(0.5)
                screen = self._read_tree()
        except NoTree as error:
            self._device.wake()
            return self.eyes.in_place_of(error)
        return self.eyes.complete(screen) if screen.is_blank or screen.canvas or self._looks_closer else screen

    def _read_tree(self) -> Screen:
        self.reads += 1
        tree = self._device.tree()
        self._secrets.scrub_tree(tree)
        screen = Screen.of(tree)
        for app, earlier, typed in self._hints:
            for field in (element for element in screen.elements if element.role is Role.FIELD):
                if (app, field.id) == (screen.app, earlier.id) and field.value == typed:
                    field.names = tuple(dict.fromkeys((*field.names, *earlier.names)))
        return screen


def _place(screen: Screen, element: Element) -> Hashable:
    """A control is as steady as its card, so a stepper can be used as soon as it replaces an Add button."""
    anchor = screen.card_of(element) or element
    name = "" if anchor.role is Role.FIELD else anchor.title
    return screen.app, name, anchor.bounds.left, anchor.bounds.top
