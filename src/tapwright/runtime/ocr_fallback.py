"""What stands in for the tree on a game, a canvas, or a screen that never goes idle."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from tapwright.devices import DeviceReader
from tapwright.errors import NoPicture, NoTree
from tapwright.runtime.secrets import Secrets
from tapwright.screen import Element, Screen, Tree


@dataclass(slots=True)
class OcrFallback:
    device: DeviceReader
    secrets: Secrets
    read_pixels: Callable[[bytes, str], Tree] | None = None
    has_vision: bool = False
    """Whether a model can go on from a picture alone."""

    def in_place_of(self, error: NoTree) -> Screen:
        try:
            if self.read_pixels:
                return self._read("")
            if self.has_vision:
                self.device.screenshot()
                return Screen((), self.device.size())
        except NoPicture as second:
            raise NoTree(f"{error} {second}") from None
        raise NoTree(f"{error} With the `ocr` extra installed, its text would be read from pixels.")

    def complete(self, screen: Screen) -> Screen:
        """Adds the text that the tree does not have."""
        try:
            seen = self._read(screen.app)
        except NoPicture:
            return screen
        known = [e for e in screen.elements if e.texts and e.bounds.area * 4 < screen.frame.area]
        if screen.is_blank and not any(element.is_control for element in known):
            return seen if seen.elements else screen
        canvas = screen.canvas or seen.frame
        added = [e for e in seen.elements if canvas.holds(e.point) and not any(k.bounds.holds(e.point) for k in known)]
        if screen.is_modal:  # and not what lies dimmed behind it
            added = [element for element in added if screen.window.holds(element.point)]
        return replace(screen, elements=_numbered(screen.elements, added), is_from_pixels=True) if added else screen

    def _read(self, app: str) -> Screen:
        assert self.read_pixels
        tree = self.read_pixels(self.device.screenshot(), app)
        self.secrets.scrub_tree(tree)
        return replace(Screen.of(tree), is_from_pixels=True)


def _numbered(first: tuple[Element, ...], added: list[Element]) -> tuple[Element, ...]:
    numbers = {element.number: number for number, element in enumerate(added, len(first) + 1)}
    return (*first, *(replace(e, number=numbers[e.number], card=numbers.get(e.card or 0)) for e in added))
