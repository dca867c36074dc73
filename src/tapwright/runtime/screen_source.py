"""Makes a screen of the device's tree, of its pixels, or of both, with every secret left out."""

import contextlib
from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass, field, replace

from tapwright.clock import pause
from tapwright.devices import DeviceReader
from tapwright.errors import NoPicture, NoTree, UsageError
from tapwright.runtime.field_hints import FieldHints
from tapwright.runtime.pixel_reader import NO_OCR, PixelReader
from tapwright.runtime.secrets import Secrets
from tapwright.screen import Bounds, Screen, Tree

_LATE_TREE_SECONDS = 2.0
_POLL_SECONDS = 0.2


@dataclass(slots=True)
class ScreenSource:
    _device: DeviceReader
    _secrets: Secrets
    _pixels: PixelReader
    _hints: FieldHints
    _check_cancel: Callable[[], None]
    _on_unreadable: Callable[[], None]
    _apps_without_tree: set[str] = field(default_factory=set)
    _reads_pixels_too: bool = False
    _was_from_pixels: bool = False
    _was_undescribed: bool = False

    def read(self) -> Screen:
        screen = self._read()
        self._was_from_pixels = screen.is_from_pixels
        self._reads_pixels_too &= screen.is_from_pixels
        return screen

    def may_find_more_on(self, screen: Screen) -> bool:
        """If so, the next read takes in the pixels too."""
        has_more = bool(self._pixels.eyes) and screen.has_void and not screen.is_from_pixels
        self._reads_pixels_too |= has_more
        return has_more

    def ignore_tree_of(self, app: str) -> bool:
        """Returns whether that changes anything."""
        if not self._pixels.eyes:
            raise UsageError(f"The routine was taught with --no-tree. {NO_OCR}")
        is_new = not (self._pixels.is_forced or app in self._apps_without_tree)
        self._apps_without_tree.add(app)
        return is_new

    def glimpse(self) -> Callable[[], Screen]:
        """Captures the screen now, and leaves the slow reading of its pixels until the result is called."""
        tree = self._tree_if_any()
        try:
            screenshot = self._device.screenshot()
            # A keyboard that came or went meanwhile would be read as a part of the app, or would hide one.
            if not (tree.url or self._device.idle_seconds) and _windows(now := self._tree_if_any()) != _windows(tree):
                tree, screenshot = now, self._device.screenshot()
        except NoPicture as error:
            if not (tree.is_modal and tree.is_top_layer):
                self._on_unreadable()
                raise NoTree(str(error)) from None
            return lambda: self.screen_of(tree)  # the browser's own menu
        if self._ignores(tree) or not tree.windows:
            return lambda: self._from_pixels(tree, screenshot)
        return lambda: self._completed(self.screen_of(deepcopy(tree)), screenshot)

    def screenshot_of(self, screen: Screen) -> bytes:
        if self._secrets.has_been_typed and (screen.is_blank or screen.canvas) and not screen.is_from_pixels:
            raise NoPicture("A secret has been typed, and with no tree there is no telling where to black it out.")
        screenshot = self._device.screenshot()
        if not self._secrets.values:
            return screenshot
        if screen.is_from_pixels:
            return self._pixels.blacked_out(screenshot)
        from tapwright.screen.picture import without_secrets

        # A secret may have come into view, or moved, since the screen was read.
        return without_secrets(screenshot, (screen, self.screen_of(self._tree_if_any())))

    def screen_of(self, tree: Tree) -> Screen:
        self._secrets.scrub_tree(tree)
        scrub = self._secrets.scrub
        screen = Screen.of(replace(tree, url=scrub(tree.url), alerts=tuple(map(scrub, tree.alerts))))
        self._hints.restore(screen)
        return screen

    def _read(self) -> Screen:
        if self._pixels.is_forced or self._apps_without_tree:
            return self.glimpse()()
        try:
            screen = self._read_described()
            self._reads_pixels_too &= screen.has_void
            if self._needs_pixels(screen) and not (self._was_from_pixels or screen.is_undescribed):
                pause(self._device.clock, 0.5)  # it may only be between two pages
                screen = self._read_tree()
        except NoTree as error:
            self._on_unreadable()
            return self._without_a_tree(error)
        with contextlib.suppress(NoPicture):
            if self._needs_pixels(screen):
                return self._completed(screen, self._device.screenshot())
        return screen

    def _tree_if_any(self) -> Tree:
        with contextlib.suppress(NoTree):
            return self._device.tree()
        return Tree(())

    def _ignores(self, tree: Tree) -> bool:
        return self._pixels.is_forced or any(window.package in self._apps_without_tree for window in tree.windows)

    def _completed(self, screen: Screen, screenshot: bytes) -> Screen:
        tree = self._pixels.added_to(screen, screenshot) if self._needs_pixels(screen) else None
        return replace(self.screen_of(tree), is_from_pixels=True) if tree else screen

    def _from_pixels(self, tree: Tree, screenshot: bytes) -> Screen:
        screen = self.screen_of(self._pixels.in_place_of(tree, screenshot))
        return replace(screen, is_from_pixels=True, ignores_tree=self._ignores(tree))

    def _without_a_tree(self, error: NoTree) -> Screen:
        if not (self._pixels.eyes or self._pixels.has_vision):
            raise NoTree(f"{error} With the `ocr` extra installed, its text would be read from pixels.")
        try:
            screenshot = self._device.screenshot()
        except NoPicture as second:
            raise NoTree(f"{error} {second}") from None
        return self._from_pixels(Tree(()), screenshot) if self._pixels.eyes else Screen((), self._device.size())

    def _read_described(self) -> Screen:
        """Waits for a tree that comes late, unless the last one never came."""
        deadline = self._device.clock.now() + (0 if self._was_undescribed else _LATE_TREE_SECONDS)
        while (screen := self._read_tree()).is_undescribed and self._device.clock.now() < deadline:
            self._check_cancel()
            self._device.clock.sleep(_POLL_SECONDS)
        self._was_undescribed = screen.is_undescribed
        return screen

    def _needs_pixels(self, screen: Screen) -> bool:
        return bool(self._pixels.eyes and (screen.is_blank or screen.canvas or self._reads_pixels_too))

    def _read_tree(self) -> Screen:
        return self.screen_of(self._device.tree())


def _windows(tree: Tree) -> list[Bounds]:
    return [window.bounds for window in tree.windows]
