"""Pictures of a screen: numbered, under a grid, or as a wireframe where there is no screenshot."""

import io
import sys
from collections.abc import Iterable, Iterator

from PIL import Image, ImageDraw

from tapwright.errors import UsageError
from tapwright.language import Role, words
from tapwright.screen.element import Element, shorten
from tapwright.screen.fonts import font, wide_font
from tapwright.screen.geometry import Bounds
from tapwright.screen.grid import Grid
from tapwright.screen.screen import Screen

LONGEST_SIDE = 1280
"""Hosted models shrink anything much larger, and charge for it first."""

_COLOURS = ("#c2185b", "#1553c9", "#0a7a43", "#9a3d00", "#6a2fbf", "#00707a")
_TAG_HEIGHT = 20
_MAX_TAGS = 400


class Picture:
    def __init__(self, screen: Screen, screenshot: bytes | None = None, longest: int = LONGEST_SIDE) -> None:
        """Starts from the screenshot or a wireframe, and blacks out whatever shows a password or a secret."""
        self._screen = screen
        shot = _opened(screenshot) if screenshot else None
        self.size = _screen_size(screen, shot)
        """The screen's size, in the tree's coordinates."""
        self._scale = min(1.0, longest / max(self.size))
        shrunk = tuple(max(1, round(side * self._scale)) for side in self.size)
        blank = Image.new("RGB", (shrunk[0], shrunk[1]), "#f3f4f8")
        self.image = shot.resize(blank.size, Image.Resampling.LANCZOS, reducing_gap=2) if shot else blank
        self._pen = ImageDraw.Draw(self.image, "RGBA")
        if not shot:
            for element in screen.elements[:_MAX_TAGS]:
                self._sketch(element)
        for element in screen.elements:
            if _shows_a_secret(screen, element):
                self._pen.rectangle(self._placed(element.bounds), "black")

    def numbered(self) -> "Picture":
        tags = self.tags()
        for element in tags:
            if element.is_control:
                self._pen.rounded_rectangle(self._placed(element.bounds), 4, outline=_colour(element), width=2)
        for element, box in tags.items():
            self._tag(box, str(element.number), _colour(element))
        return self

    def gridded(self) -> "Picture":
        for number, area in enumerate(Grid(*self.size).areas, 1):
            box = self._placed(area)
            self._pen.rectangle(box, outline="#00000099", width=2)
            self._pen.rectangle(box, outline="#ffffffbb")
            self._tag(_tag_at(box.left + 2, box.top + 2, number), str(number), _COLOURS[1])
        return self

    def pointing_at(self, element: Element) -> "Picture":
        self._pen.rounded_rectangle(self._placed(element.bounds), 8, "#ffb30033", "#ff8f00", 4)
        return self

    def tags(self) -> dict[Element, Bounds]:
        """Returns where each number goes. The smallest elements choose first, since they have the fewest places."""
        canvas = Bounds(0, 0, *self.image.size)
        taken: dict[Element, Bounds] = {}
        placed = (self._placed(element.bounds) for element in self._screen.elements if element.is_control)
        small = [box for box in placed if box.area < 4 * _TAG_HEIGHT**2]
        for element in sorted(self._screen.elements[:_MAX_TAGS], key=lambda element: element.bounds.area):
            free = (
                place
                for place in _places(self._placed(element.bounds), element.number)
                if canvas.contains(place) and not any(map(place.overlaps, (*taken.values(), *small)))
            )
            if place := next(free, None):
                taken[element] = place
        return taken

    def encode(self, kind: str = "PNG") -> bytes:
        file = io.BytesIO()
        self.image.save(file, kind, quality=80)
        return file.getvalue()

    def _placed(self, box: Bounds) -> Bounds:
        return Bounds(*(round(edge * self._scale) for edge in box))

    def _tag(self, box: Bounds, text: str, colour: str) -> None:
        """Draws a number in white on a deep colour with a white rim, which stands out on light and dark apps alike."""
        self._pen.rounded_rectangle((box.left, box.top, box.right - 1, box.bottom - 1), 5, colour, "white")
        self._pen.text(((box.left + box.right) / 2, box.centre.y), text, "white", font(15), "mm", stroke_width=0.4)

    def _sketch(self, element: Element) -> None:
        box = self._placed(element.bounds)
        if element.is_control or element.role is Role.ITEM:
            plain_fill = "#e6ebf7" if element.role is Role.BUTTON else "white"
            fill = "#c7d6fb" if element.checked else plain_fill
            self._pen.rounded_rectangle(box, 6, fill, "#c3c9d8")
        spans = [(span.text, span.bounds) for span in element.spans]
        if not spans:
            spans = [(element.value or element.label, element.bounds)]
        first_text_at = {bounds: text for text, bounds in reversed(spans)}
        for bounds, text in first_text_at.items():
            place = self._placed(bounds)
            if len(spans) == 1 or bounds != element.bounds:
                size = 26 if self._screen.is_modal and place.height > 50 else 14  # a menu's rows are read and clicked
                room = place.width * 7 // (size * 4)
                line = shorten(words.tidy(text), room) if room > 4 else words.tidy(text)[: max(1, room - 1)]
                self._pen.text((place.left + 6, place.centre.y), line, "#1b2130", wide_font(size), "lm")


def without_secrets(screenshot: bytes, screens: Iterable[Screen]) -> bytes:
    """Blacks out each place where any of these screens shows a secret."""
    for screen in screens:
        if any(_shows_a_secret(screen, element) for element in screen.elements):
            screenshot = Picture(screen, screenshot, longest=sys.maxsize).encode("PNG")
    return screenshot


def _shows_a_secret(screen: Screen, element: Element) -> bool:
    may_show_a_key = element.is_drawn or (element.focused and not screen.url)  # a phone echoes the last one
    is_empty = element.role is Role.FIELD and not (element.value or may_show_a_key)
    return (element.password and not is_empty) or "{secret:" in "".join(element.texts) or "•••" in element.value


def _opened(screenshot: bytes) -> Image.Image:
    try:
        return Image.open(io.BytesIO(screenshot)).convert("RGB")
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
        raise UsageError("The screenshot is not a picture that can be read. Use a PNG or a JPEG.") from None


def _screen_size(screen: Screen, shot: Image.Image | None) -> tuple[int, int]:
    """Returns the screen's size in the tree's coordinates.

    A saved screenshot may have been shrunk, and the dump of a dialog does not reach the screen's edge.
    """
    frame = screen.frame
    if shot and shot.width >= frame.right:
        return shot.size
    width = frame.right + (screen.window.left if screen.window.left * 3 < frame.right else 0)
    if shot:
        return width, round(width * shot.height / shot.width)
    below = screen.window.top if screen.window.left and screen.is_modal else 0
    return (width, frame.bottom + below) if frame.area else (1080, 2400)


def _colour(element: Element) -> str:
    return _COLOURS[element.number % len(_COLOURS)]


def _tag_at(left: int, top: int, number: int) -> Bounds:
    return Bounds(left, top, left + 10 + 9 * len(str(number)), top + _TAG_HEIGHT)


def _places(box: Bounds, number: int) -> Iterator[Bounds]:
    """Yields places for a number: the corners, where it hides little text, and then further and further away."""
    width = _tag_at(0, 0, number).width
    half = _TAG_HEIGHT // 2
    left, top = max(0, box.left - width // 2), max(0, box.top - half)
    if box.width < 3 * width and box.height < 2 * _TAG_HEIGHT:  # a number on its corner would hide it
        yield from (_tag_at(box.left, y, number) for y in (box.top - _TAG_HEIGHT, box.bottom))
        yield from (_tag_at(x, box.top, number) for x in (box.left - width, box.right))
    for x, y in (
        (left, top),
        (box.right - width, top),
        (left, box.bottom - half),
        (box.right - width, box.bottom - half),
    ):
        yield _tag_at(x, y, number)
    for ring in range(1, 16):
        steps = [(x, y) for x in range(-ring, ring + 1) for y in range(-ring, ring + 1) if ring in (abs(x), abs(y))]
        for x, y in sorted(steps, key=lambda step: (step[0] < 0 or step[1] < 0, abs(step[0]) + abs(step[1]))):
            yield _tag_at(left + x * width, top + y * _TAG_HEIGHT, number)
