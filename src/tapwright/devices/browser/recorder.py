"""Hears what a person does in the browser's own window."""

import contextlib
import json
import queue
import secrets
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from tapwright.devices.browser.popups import Confirm
from tapwright.devices.browser.trees import script, walker
from tapwright.language import Key, Point
from tapwright.screen import Tree
from tapwright.screen.gestures import FingerTouch, Gesture, Keystroke, Onset, Unknown

if TYPE_CHECKING:
    from playwright.sync_api import BrowserContext

Report = dict[str, Any]
"""What record.js says of one gesture."""


@dataclass(slots=True)
class Recorder:
    context: "BrowserContext"
    scale: float
    tree_of_page: Callable[[dict[str, Any], str], Tree]
    tree_of_question: Callable[[Confirm], Tree]
    take_question: Callable[[], Confirm | None]
    """Gives the question that the page had asked, and forgets it."""
    _events: deque[Onset | Gesture] = field(default_factory=deque)
    _is_leaving: bool = False
    """Whether the page has said that it is going to another."""

    @contextlib.contextmanager
    def listening(self) -> Iterator["Recorder"]:
        name = f"tapwright{secrets.token_hex(8)}"
        start = f"({script('record.js')})({walker()}, {json.dumps(name)})"
        self.context.expose_binding(name, lambda _, report: self._hear(report))
        with self.context.add_init_script(start):
            self._run_everywhere(start)
            try:
                yield self
            finally:
                if question := self.take_question():  # it would block its page
                    question.dialog.dismiss()
                self._run_everywhere(f"window[Symbol.for({json.dumps(name)})]?.()")

    def get(self, *, timeout: float) -> Onset | Gesture | None:
        from playwright.sync_api import Error

        if not self._events:
            with contextlib.suppress(Error, IndexError):  # Playwright delivers events only during a call
                self.context.pages[-1].wait_for_timeout(timeout * 1000)
        if not self._events:
            raise queue.Empty
        return self._events.popleft()

    def _run_everywhere(self, source: str) -> None:
        from playwright.sync_api import Error

        for frame in (frame for page in self.context.pages for frame in page.frames):
            with contextlib.suppress(Error):
                frame.evaluate(source)

    def _hear(self, report: Report) -> None:
        if report["kind"] == "answer":
            self._events += self._answering(report)
        elif report["kind"] == "leaving":
            self._is_leaving = True
        elif report["kind"] == "arrived":
            if not self._is_leaving:
                self._events.append(Key.BACK if report["isBack"] else Unknown("a move by the browser's own bar"))
            self._is_leaving = False
        elif report["corner"] is None:
            self._events.append(Unknown("what was done inside a frame from another site"))
        else:
            self._events.append(Onset(self.tree_of_page(report["page"], report["url"]) if "page" in report else None))
            self._events.append(self._gesture(report, *report["corner"]))

    def _gesture(self, report: Report, left: float, top: float) -> Gesture:
        def point(name: str) -> Point:
            return Point(round((report[name][0] + left) * self.scale), round((report[name][1] + top) * self.scale))

        match report["kind"]:
            case "touch":
                return FingerTouch(
                    point("start"), point("end"), report.get("seconds", 0), report.get("isRepeat", False)
                )
            case "key":
                return Keystroke(point("start"), report["text"]) if "text" in report else Keystroke()
            case "enter" | "back":
                return Key(report["kind"])
        return Unknown(report["what"])

    def _answering(self, report: Report) -> Iterator[Onset | Gesture]:
        """Tells of an answer to `confirm` or `prompt` as the touches on its menu that a routine would make."""
        if (question := self.take_question()) is None:
            return
        if report["text"] is not None:
            yield from (Onset(self.tree_of_question(question)), Keystroke(None, report["text"]))
            question.write(report["text"])
        tree = self.tree_of_question(question)
        cancel, accept = tree.windows[0].children[-2:]
        place = (accept if report["isYes"] else cancel).bounds.centre
        yield from (Onset(tree), FingerTouch(place, place, 0))
