"""Shows how far a list or a table has got."""

import time
from typing import Any

from tapwright.cli.terminal import Terminal

_BAR_WIDTH = 20


class Progress:
    """Listens to a run, and prints a line for each entry in the place of its steps."""

    def __init__(self, terminal: Terminal) -> None:
        self._terminal = terminal
        self._began = time.monotonic()
        self._ended: set[int] = set()
        self._timed = 0

    def __call__(self, event: dict[str, Any]) -> None:
        if event["event"] == "notice":
            self._terminal.show(event)
        if event["event"] != "progress":
            return
        self._ended.add(event["place"])
        self._timed += event["fresh"]
        count, total = len(self._ended), event["of"]
        filled = _BAR_WIDTH * count // total
        self._terminal.say(
            (f"{'█' * filled}{'░' * (_BAR_WIDTH - filled)} ", "cyan"),
            f"[{count}/{total}] {event['text']}: ",
            (event["outcome"], "green" if event["good"] else "red"),
            (self._time_left(total - count), "dim"),
        )

    def _time_left(self, entries: int) -> str:
        if not (entries and self._timed):
            return ""
        seconds = round((time.monotonic() - self._began) / self._timed * entries)
        return f"  about {seconds} s left" if seconds < 90 else f"  about {round(seconds / 60)} min left"
