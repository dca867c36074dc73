"""A person's hand at a real browser window. It goes by places in the picture, and knows nothing of Tapwright."""

import contextlib
import itertools
import os
import queue
from collections.abc import Iterator
from pathlib import Path

from PIL import ImageGrab

from tests.person import Person

_KEY_MILLISECONDS = 110
_MOVES_IN_A_SWIPE = 10
_SECONDS_TO_LOOK = 0.6


class Hand(Person):
    _pictures: Iterator[Path] | None = None

    def photograph(self, folder: Path) -> None:
        """Performs the touches with no lesson, and keeps a picture of the window before each, and at the end."""
        self._pictures = (folder / f"{number}.png" for number in itertools.count())
        with self._watching():
            while not self._finished.is_set():
                with contextlib.suppress(queue.Empty):
                    self.get(timeout=0.05)
            self._take_picture()

    def _take_picture(self) -> None:
        if self._pictures:
            size = self._browser.page.viewport_size
            left, top = self._corner
            box = (left, top, left + size["width"], top + size["height"])
            ImageGrab.grab(box, xdisplay=os.environ["DISPLAY"]).save(next(self._pictures))

    def _at(self, x: str | float, y: str | float) -> tuple[object, ...]:
        return "mousemove", round(float(x) + self._corner[0]), round(float(y) + self._corner[1])

    def _perform(self, line: str) -> Iterator[float]:
        self._take_picture()
        yield self._do(*self._commands(line))
        yield _SECONDS_TO_LOOK

    def _commands(self, line: str) -> tuple[object, ...]:
        match line.strip().split(" "):
            case ["tap", x, y]:
                return *self._at(x, y), "sleep", 0.2, "click", 1
            case ["double", x, y]:
                return *self._at(x, y), "sleep", 0.2, "click", "--repeat", 2, "--delay", 90, 1
            case ["hover", x, y]:
                return self._at(x, y)
            case ["hold", x, y]:
                return *self._at(x, y), "mousedown", 1, "sleep", 0.9, "mouseup", 1
            case ["swipe", *numbers]:
                return self._swipe(*map(int, numbers))
            case ["scroll", x, y, notches]:
                return *self._at(x, y), "click", "--repeat", abs(int(notches)), 5 if int(notches) > 0 else 4
            case ["type", *words]:
                return "type", "--delay", _KEY_MILLISECONDS, "--", " ".join(words)
            case ["key", *names]:
                return "key", "--delay", _KEY_MILLISECONDS, *names
        raise ValueError(f"{line!r} is no touch.")

    def _swipe(self, from_x: int, from_y: int, to_x: int, to_y: int) -> tuple[object, ...]:
        shares = [(number + 1) / _MOVES_IN_A_SWIPE for number in range(_MOVES_IN_A_SWIPE)]
        places = [self._at(from_x + (to_x - from_x) * share, from_y + (to_y - from_y) * share) for share in shares]
        moves = [word for place in places for word in (*place, "sleep", 0.03)]
        return *self._at(from_x, from_y), "mousedown", 1, *moves, "mouseup", 1
