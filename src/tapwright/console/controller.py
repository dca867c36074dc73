"""What the page can ask of the phone: one thing at a time."""

import queue
import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace

from tapwright.agent import Result
from tapwright.api.session import Session
from tapwright.api.session_thread import SessionThread, reason_for
from tapwright.console.state import ConsoleState
from tapwright.errors import UsageError
from tapwright.knowledge.home import Home
from tapwright.knowledge.settings import Settings
from tapwright.language import Program, Step, Tap, Type
from tapwright.policies.teaching.prompt import HELP
from tapwright.screen import Screen
from tapwright.screen.identity import selector_for

_LOOK_SECONDS = 2.0


class Controller:
    def __init__(self, settings: Settings, home: Home) -> None:
        self.state = ConsoleState(home.runs)
        self.home = home
        self.session_thread = SessionThread(settings, home, self.state.hear)
        self._lines: queue.SimpleQueue[str] = queue.SimpleQueue()
        self._look_due = 0.0

    def watch(self) -> None:
        """Starts a look at the phone, if one is due.

        It is called while a page is open and in view, so a phone that nobody is watching is left alone.
        """
        with self.state.lock:
            if not self.state.view.activity and time.monotonic() >= self._look_due:
                self._look_due = float("inf")
                self.session_thread.start(self._look).add_done_callback(self._looked)

    def start(self, job: Callable[[Session], Result], is_lesson: bool = False) -> None:
        with self.state.lock:
            if self.state.view.activity:
                raise UsageError("The phone is busy. Wait for it, or press Stop.")
            self.state.begin(is_lesson)
            self._lines = queue.SimpleQueue()
            self.session_thread.start(job).add_done_callback(self._ended)

    def teach(self, task: str, app: str | None) -> None:
        self.start(lambda phone: phone.take_lesson(task, app, _ByClicking(self, phone)), is_lesson=True)

    def perform(self, step: Step) -> None:
        """Performs a step: as the next step of a lesson, or otherwise as a run of its own."""
        if self.state.view.is_lesson:
            self.tell_lesson(str(step))
        else:
            self.start(lambda phone: phone.perform(Program((step,))))

    def tell_lesson(self, line: str) -> None:
        with self.state.lock:
            if self.state.view.activity != "teaching":
                raise UsageError("The lesson is not ready for that. Wait for the last step to finish.")
            with self.state.changing() as view:
                view.activity = "working"
                view.notice = ""
            self._lines.put(line)

    def step_for(self, frame: int, number: int, text: str | None) -> Step:
        """Returns the step for a click.

        It names the element by label, to be found on the live screen like any other.
        """
        screen, _ = self.state.frames.get(frame, (None, b""))
        if screen is None or not 0 < number <= len(screen.elements):
            raise UsageError("The screen has changed since that picture. Click again.")
        target = selector_for(screen, screen.elements[number - 1])
        return Tap(target) if text is None else Type(text, target)

    def use_practice_phone(self) -> None:
        self.session_thread.settings = replace(self.session_thread.settings, device="practice")
        self.session_thread.disconnect()
        self._look_due = 0.0

    def stop(self) -> None:
        self.session_thread.stop()
        self._lines.put("quit")

    def close(self) -> None:
        self.stop()
        self.session_thread.close()

    def show(self, phone: Session, screen: Screen) -> None:
        picture = phone.picture(screen)
        self.state.show(screen, picture.encode("JPEG"), picture.size)

    def next_line(self) -> str:
        with self.state.changing() as view:
            view.activity = "teaching"
        return self._lines.get()

    def _look(self, phone: Session) -> str:
        self.show(phone, phone.look())
        return phone.device.name

    def _looked(self, work: Future[str]) -> None:
        self._look_due = time.monotonic() + _LOOK_SECONDS
        error = work.exception()
        seen = ("", reason_for(error)) if error else (work.result(), "")
        if seen != (self.state.view.device, self.state.view.problem):
            with self.state.changing() as view:
                view.device, view.problem = seen

    def _ended(self, work: Future[Result]) -> None:
        error = work.exception()
        self._look_due = 0.0
        self.state.finish({"status": None, "reason": reason_for(error)} if error else work.result().to_dict())


class _ByClicking:
    def __init__(self, controller: Controller, phone: Session) -> None:
        self._controller = controller
        self._phone = phone

    def tell(self, message: str) -> None:
        if message != HELP:
            self._controller.state.hear({"event": "notice", "text": self._phone.secrets.scrub(message)})

    def show(self, screen: Screen) -> None:
        self._controller.show(self._phone, screen)

    def read(self) -> str:
        return self._controller.next_line()
