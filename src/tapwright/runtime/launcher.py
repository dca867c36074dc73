"""Looks for an app's icon in the launcher, where a device cannot list its apps' labels."""

import re
from dataclasses import dataclass

from tapwright.language import Direction, Key
from tapwright.runtime.gate import Gate
from tapwright.runtime.inputs import Drag, Input, KeyPress, Purpose, Touch
from tapwright.screen import Element, Kind, Node, Screen
from tapwright.screen.resolve import Match, match

_MAX_PAGES = 12
_QUIET = 0.5
_FOLDER_ID = re.compile(":id/(folder_icon|preview_icons_container)")
"""The first is Launcher3's, on which most makers build, and the second is Xiaomi's."""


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
    folders = _folders_on(screen)
    controls = (element for element in screen.elements if element.is_control and element not in folders)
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
        """Looks forwards and then backwards, since a drawer opens on the page where it was left."""
        seen = {self._screen.content}
        if self._is_on_the_page():
            return True
        for direction in Direction.LEFT, Direction.RIGHT:
            for _ in range(_MAX_PAGES):
                if not self._swipe(direction) or self._screen.app != self.home.app:  # a feed may lie beyond the end
                    break
                if self._screen.content not in seen:
                    seen.add(self._screen.content)
                    if self._is_on_the_page():
                        return True
                elif direction is Direction.LEFT:  # the pages go round
                    return False
        return False

    @property
    def _screen(self) -> Screen:
        return self.gate.poller.current()

    def _is_on_the_page(self) -> bool:
        """Opens each folder if need be, and leaves the one with the icon open."""
        page = self._screen
        if icon_of(page, self.name):
            return True
        for folder in _folders_on(page):
            if self._screen.content != page.content:
                return False
            if self._send(Touch.on(page, folder, purpose=Purpose.FIND_APP)):
                if self._screen.app == page.app and icon_of(self._screen, self.name):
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


def _folders_on(screen: Screen) -> list[Element]:
    parents = (node for window in screen.tree.windows for node in window.walk())
    places = {node.bounds for parent in parents for node in parent.children if _is_a_folder(node, parent)}
    return [
        element for element in screen.elements if element.is_control and (element.whole or element.bounds) in places
    ]


def _is_a_folder(node: Node, parent: Node) -> bool:
    """A folder in the dock has no caption, and so no id. But it is a group, and the apps beside it are plain texts."""
    if not node.clickable or any(inner.clickable for child in node.children for inner in child.walk()):
        return False
    sizes = (other.bounds.size for other in parent.children if other.clickable and other.kind is Kind.TEXT)
    is_unlike_apps = node.kind is Kind.GROUP and node.is_labelled and node.bounds.size in sizes
    return is_unlike_apps or any(_FOLDER_ID.search(inner.id) for inner in node.walk())
