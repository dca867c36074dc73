"""Looks for an app's icon in the launcher, where a device cannot list its apps' labels."""

import re
from dataclasses import dataclass

from tapwright.language import Direction, Key, words
from tapwright.runtime.gate import Gate
from tapwright.runtime.inputs import Drag, Input, KeyPress, Purpose, Touch
from tapwright.screen import Element, Screen
from tapwright.screen.resolve import Match, match

_MAX_PAGES = 12
_QUIET = 0.5


def bring_icon_into_view(gate: Gate, name: str, before: Screen) -> Gate | None:
    """Looks through the drawer and then the home screen's pages. Returns a gate that may tap the icon, or None."""
    for look_through in _Search.drawer, _Search.pages:
        gate.send(lambda: KeyPress(before, Key.HOME, purpose=Purpose.FIND_APP))
        home = gate.poller.settled(_QUIET)
        at_home = gate.within(gate.scope.with_apps(also=[home.app]).filtered(None))
        if icon_of(home, name) or look_through(_Search(at_home, name, home)):
            return at_home
    return None


def icon_of(screen: Screen, name: str) -> Element | None:
    controls = (element for element in screen.elements if element.is_control and not _is_a_folder(element))
    return next((control for control in controls if match(control.names, name) < Match.PART), None)


@dataclass(frozen=True, slots=True)
class _Search:
    gate: Gate
    name: str
    home: Screen

    def drawer(self) -> bool:
        """A swipe up opens it. Another scrolls most drawers, but closes Samsung's, which has pages side by side."""
        for _ in range(_MAX_PAGES):
            if not self._swipe(Direction.UP):
                return False
            if self._screen.content == self.home.content:
                return self._swipe(Direction.UP) and self.pages()
            if icon_of(self._screen, self.name):
                return True
        return False

    def pages(self) -> bool:
        for _ in range(_MAX_PAGES):
            if icon_of(self._screen, self.name) or self._is_in_a_folder():
                return True
            if not self._swipe(Direction.LEFT):
                return False
        return False

    @property
    def _screen(self) -> Screen:
        return self.gate.poller.current()

    def _is_in_a_folder(self) -> bool:
        """Opens each folder on the page, and leaves the one with the icon open."""
        page = self._screen
        for folder in filter(_is_a_folder, page.elements):
            if self._screen.content != page.content:
                return False
            if self._send(Touch.on(page, folder, purpose=Purpose.FIND_APP)):
                if icon_of(self._screen, self.name):
                    return True
                self._send(KeyPress(self._screen, Key.BACK, purpose=Purpose.FIND_APP))
        return False

    def _swipe(self, direction: Direction) -> bool:
        return self._send(Drag(self._screen, self._screen.frame, direction, purpose=Purpose.FIND_APP))

    def _send(self, aimed: Input) -> bool:
        """Returns whether the screen changed."""
        if not self.gate.would_pass(aimed):
            return False
        self.gate.send(lambda: aimed)
        return self.gate.poller.settled(_QUIET).content != aimed.screen.content


def _is_a_folder(element: Element) -> bool:
    """Launchers describe one as "Folder: Google" or "Google, Folder". An app may be called "Secure Folder"."""
    parts = (part for name in element.names if "," in name or ":" in name for part in re.split("[,:]", name))
    return element.is_control and any(words.fold(part.strip()) == "folder" for part in parts)
