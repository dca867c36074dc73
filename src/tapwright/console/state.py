"""What the page shows, kept up to date from a run's events."""

import contextlib
import json
import threading
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path

from tapwright.knowledge.trace import Event, picture_path, screen_of
from tapwright.screen import Screen

_FRAMES_KEPT = 8


@dataclass(slots=True)
class ItemView:
    text: str
    state: str = "waiting"
    by: str = ""
    note: str = ""
    steps: list[Event] = field(default_factory=list)


@dataclass(slots=True)
class View:
    version: int = 0
    device: str = ""
    problem: str = ""
    """Why the phone cannot be seen."""
    frame: Event | None = None
    activity: str = ""
    """Empty, "working", or "teaching" while a lesson waits for its next step."""
    is_lesson: bool = False
    task: str = ""
    run: str = ""
    items: list[ItemView] = field(default_factory=list)
    notice: str = ""
    question: Event | None = None
    result: Event | None = None


class ConsoleState:
    def __init__(self, runs: Path) -> None:
        self.view = View()
        self._runs = runs
        self.frames: dict[int, tuple[Screen, bytes]] = {}
        """The latest screens, since a click may come for one that has just been replaced."""
        self.lock = threading.RLock()
        self._depth = 0
        self._item = ItemView("")
        self._trace = runs

    @contextlib.contextmanager
    def changing(self) -> Iterator[View]:
        with self.lock:
            yield self.view
            self.view.version += 1

    def snapshot(self) -> str:
        with self.lock:
            return json.dumps(asdict(self.view))

    def begin(self, is_lesson: bool) -> None:
        with self.changing() as view:
            view.activity = "working"
            view.is_lesson = is_lesson
            view.items = []
            view.result = None
            view.task = view.run = view.notice = ""
            self._depth = 0

    def finish(self, result: Event) -> None:
        with self.changing() as view:
            if view.is_lesson:
                view.notice = ""
            view.activity = ""
            view.is_lesson = False
            view.question = None
            view.result = result
            if not result["status"]:
                view.run = ""
            for item in view.items:
                if item.state == "working":
                    item.state = result["status"] or "failed"

    def show(self, screen: Screen, picture: bytes, size: tuple[int, int]) -> None:
        with self.lock:
            number = max(self.frames, default=0)
            if number and (self.frames[number][0].content, self.frames[number][1]) == (screen.content, picture):
                return
            number += 1
            self.frames[number] = screen, picture
            self.frames.pop(number - _FRAMES_KEPT, None)
            elements = [
                {"number": e.number, "role": e.role, "line": e.line(), "bounds": e.bounds, "is_control": e.is_control}
                for e in screen.elements
            ]
            with self.changing() as view:
                view.frame = {"number": number, "size": size, "elements": elements}

    def hear(self, event: Event) -> None:
        with self.changing() as view:
            match event["event"]:
                case "trace":
                    self._depth += 1  # a list asks a model for an item in a run of its own
                    view.run = view.run or event["run"]
                    self._trace = self._runs / event["run"] / "trace.jsonl"
                case "end":
                    self._depth = self._depth - 1
                    self._trace = self._runs / view.run / "trace.jsonl"
                case "screen" if view.frame and (path := picture_path(self._trace, event["number"])).exists():
                    self.show(screen_of(event), path.read_bytes(), view.frame["size"])
                case "step" | "error" if event["by"] != "restorer":
                    change, state = (event["reason"], "failed") if "reason" in event else (event["change"], "kept")
                    self._item.steps.append({"step": event["step"], "change": change, "state": state})
                case "undo":
                    last_kept = next(step for step in reversed(self._item.steps) if step["state"] == "kept")
                    last_kept["state"] = "undone"
                case "notice":
                    view.notice = event["text"]
                case "question" | "answered":
                    view.question = event if event["event"] == "question" else None
                case _ if self._depth == 1:
                    self._follow_checklist(view, event)

    def _follow_checklist(self, view: View, event: Event) -> None:
        match event["event"]:
            case "start":
                view.task = event["task"]
            case "checklist":
                view.items += map(ItemView, event["items"])
            case "item":
                self._item = view.items[event["number"] - 1]
                self._item.state = "working"
                self._item.by = event["by"]
            case "verdict" if self._item.by != "list":
                self._item.state = "done" if event["proven"] else "unverified"
            case "purchase":
                bought = event["item"]
                for item in view.items:
                    if item.text != f"{bought['quantity']} x {bought['name']}":
                        continue
                    nearest = f"Nearest: {'; '.join(bought['alternatives'])}" if bought["alternatives"] else ""
                    said = bought["product"], bought["price"], bought["note"], nearest
                    item.state = bought["status"]
                    item.note = " · ".join(filter(None, said))
