"""What the page shows, kept up to date from a run's events."""

import contextlib
import json
import threading
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from tapwright.console.wording import plain
from tapwright.knowledge.trace import Event, picture_path, screen_of
from tapwright.language import words
from tapwright.screen import Screen
from tapwright.screen.element import Element
from tapwright.screen.identity import control_for

_FRAMES_KEPT = 8
_ITEMS_SHOWN = 600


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
    site: str = ""
    """The website's address, if that is the device."""
    model: str = ""
    apps: list[str] = field(default_factory=list)
    problem: Event | None = None
    """Why the phone cannot be seen."""
    frame: Event | None = None
    activity: str = ""
    """Empty, "working", or "teaching" while a lesson waits for its next step."""
    is_lesson: bool = False
    is_recording: bool = False
    """Whether the lesson is shown on the phone itself, and not by clicking on its picture."""
    is_thinking: bool = False
    is_stopping: bool = False
    progress: tuple[int, int] | None = None
    task: str = ""
    items: list[ItemView] = field(default_factory=list)
    notice: str = ""
    question: Event | None = None
    result: Event | None = None
    review: Event | None = None


class ConsoleState:
    def __init__(self, runs: Path) -> None:
        self.view = View()
        self._runs = runs
        self.frames: dict[int, tuple[Screen, bytes]] = {}
        """The latest screens, since a click may come for one that has just been replaced."""
        self.lock = threading.RLock()
        self._traces: list[Path] = []
        """The run's own, and that of any run inside it. A list asks a model for an item in such a run."""
        self._is_aside = False
        """Whether the run is one touch of the user's, which must not take the place of a task's result."""
        self._item = ItemView("")

    @contextlib.contextmanager
    def changing(self) -> Iterator[View]:
        with self.lock:
            yield self.view
            self.view.version += 1

    def snapshot(self) -> str:
        with self.lock:
            return json.dumps(asdict(replace(self.view, items=self.view.items[-_ITEMS_SHOWN:])))

    @property
    def started_task(self) -> str:
        """The task of the run that has just been begun, unless that is one touch."""
        return "" if self._is_aside else self.view.task

    def begin(self, is_lesson: bool = False, is_aside: bool = False) -> None:
        with self.changing() as view:
            view.activity, view.is_lesson, view.notice = "working", is_lesson, ""
            self._traces, self._is_aside = [], is_aside
            if not is_aside:
                view.items, view.result, view.progress = [], None, None
                view.task = ""

    def finish(self, result: Event | None) -> None:
        with self.changing() as view:
            if view.is_lesson:
                view.notice = ""
            view.activity = ""
            view.is_lesson = view.is_recording = view.is_thinking = view.is_stopping = False
            view.question = view.progress = None
            if result and self._is_aside:
                view.notice = _notice_of(result)
                return
            view.result = result
            for item in view.items:
                ending = result["outcome"] if result else "done"
                item.state = {"working": ending, "waiting": "unreached"}.get(item.state, item.state)

    def show(self, screen: Screen, picture: bytes, size: tuple[int, int], keyboard_top: int | None = None) -> None:
        """What lies under the keyboard cannot be clicked, since it is not drawn."""
        with self.lock:
            number = max(self.frames, default=0)
            is_same = number and (self.frames[number][0].content, self.frames[number][1]) == (screen.content, picture)
            if is_same and self.view.frame and self.view.frame["keyboard"] == keyboard_top:
                return
            number += 1
            self.frames[number] = screen, picture
            self.frames.pop(number - _FRAMES_KEPT, None)
            drawn = (e for e in screen.elements if keyboard_top is None or e.point.y < keyboard_top)
            with self.changing() as view:
                view.frame = {
                    "number": number,
                    "size": size,
                    "elements": [_spot(element, screen) for element in drawn],
                    "keyboard": keyboard_top,
                }

    def hear(self, event: Event) -> None:
        with self.changing() as view:
            match event["event"]:
                case "trace":
                    self._traces.append(self._runs / event["run"] / "trace.jsonl")
                case "end":
                    self._traces.pop()
                case "screen" if view.frame and (path := picture_path(self._traces[-1], event["number"])).exists():
                    self.show(screen_of(event), path.read_bytes(), view.frame["size"])
                case "step" | "error" if event["by"] != "restorer" and not self._is_aside:
                    change, state = (
                        (plain(event["reason"]), "failed") if "reason" in event else (event["change"], "kept")
                    )
                    self._item.steps.append({"step": event["step"], "change": change, "state": state})
                case "undo":
                    last_kept = next(step for step in reversed(self._item.steps) if step["state"] == "kept")
                    last_kept["state"] = "undone"
                case "notice":
                    view.notice = plain(event["text"])
                case "asking" | "model" | "model_failed":
                    view.is_thinking = event["event"] == "asking"
                case "progress":
                    view.progress = event["place"], event["of"]
                case "question" | "answered":
                    view.question = event if event["event"] == "question" else None
                case _ if len(self._traces) == 1 and not self._is_aside:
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
            case "gave_up":
                self._item.state = "failed"
            case "purchase":
                bought = event["item"]
                for item in view.items:
                    if item.text != f"{bought['quantity']} x {bought['name']}":
                        continue
                    nearest = f"Nearest: {'; '.join(bought['alternatives'])}" if bought["alternatives"] else ""
                    said = bought["product"], bought["price"], bought["note"], nearest
                    item.state = bought["status"]
                    item.note = plain(" · ".join(filter(None, said)))


def _notice_of(touch: Event) -> str:
    """Says how one touch of the user's ended. The picture is enough for one that worked and needed no consent."""
    if touch["outcome"] != "done":
        return f"{touch['words']}. {touch['text']}"
    return " ".join(("Approved, and done.", *touch["changes"])) if touch["was_asked"] else ""


def _spot(element: Element, screen: Screen) -> Event:
    """Describes an element for a person. Its texts are those that could be the answer to a question."""
    state = {True: "on", False: "off", None: ""}[element.checked]
    name = ", ".join(filter(None, (element.label or f"Unnamed {element.role}", element.value, state)))
    texts = [element.value] if element.value else list(dict.fromkeys(map(words.tidy, element.texts)))
    facts = {"number": element.number, "role": element.role, "bounds": element.bounds}
    control = control_for(element, screen)  # a click on a caption is meant for its field
    facts |= {"acts_as": control.role, "is_password": control.password}
    return facts | {"name": name, "label": element.label, "texts": texts}
