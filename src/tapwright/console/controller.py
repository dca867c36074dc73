"""What the page can ask of the phone: one thing at a time."""

import contextlib
import queue
import time
from collections.abc import Callable
from concurrent.futures import Future

from tapwright.agent import Result
from tapwright.api.session import Session
from tapwright.api.session_thread import SessionThread, reason_for
from tapwright.console import wording
from tapwright.console.choices import ModelChoice
from tapwright.console.memory import Memory
from tapwright.console.review import Review, Revision
from tapwright.console.state import ConsoleState
from tapwright.errors import UsageError
from tapwright.knowledge.home import Home
from tapwright.knowledge.library import Library
from tapwright.knowledge.settings import Settings
from tapwright.knowledge.trace import Event
from tapwright.language import Program, Step
from tapwright.learning.review import Learned
from tapwright.policies.teaching.finger import RECORDING
from tapwright.policies.teaching.prompt import HELP
from tapwright.report import WORDS, Summary
from tapwright.runtime.secrets import Secrets
from tapwright.screen import Screen

Job = Callable[[Session, bool], Result]
"""Is also told whether to go on from where its last run stopped."""

_LOOK_SECONDS = 2.0
_KEYBOARD_SHARE = 0.38
"""Of the screen's height, where the device does not say how high its keyboard is."""


class Controller:
    def __init__(self, settings: Settings, home: Home, is_phone_named: bool) -> None:
        self.memory = Memory(home.console)
        if not is_phone_named:
            settings = self.memory.with_phone(settings)
        self.state = ConsoleState(home.runs)
        self.home = home
        self.library = Library(home.apps)
        self.session_thread = SessionThread(settings, home, self.state.hear)
        self._lines: queue.SimpleQueue[str] = queue.SimpleQueue()
        self._look_due = 0.0
        self._app: str | None = None
        self._last_job: tuple[Job, bool] | None = None
        self._review: Review | None = None
        self._chosen_device: str | None = None
        """It is remembered once it has been seen to work."""
        self._model_trial = object()
        """Stands for the one trial of a model that may still save it."""
        self._show_settings()
        with contextlib.suppress(UsageError, LookupError, ValueError):  # there is none, or its run is no longer kept
            self._show_review(Review.of(self.memory.review, home.runs))

    def watch(self) -> None:
        """Starts a look at the phone, if one is due.

        It is called while a page is open and in view, so a phone that nobody is watching is left alone.
        """
        with self.state.lock:
            if not self.state.view.activity and time.monotonic() >= self._look_due:
                self._look_due = float("inf")
                self.session_thread.start(self._look).add_done_callback(self._looked)

    def start(self, job: Job, can_resume: bool = False, resume: bool = False) -> None:
        with self.state.lock:
            self._begin(lambda phone: job(phone, resume))
            self._last_job, self._app = (job, can_resume), None

    def start_task(self, task: str, app: str | None) -> None:
        self.start(lambda phone, _: phone.run(task, app=app))
        self._app = app

    def finish_task(self) -> None:
        """Runs the parts of the last task that are not done, so that nothing is done twice."""
        self.start_task(", then ".join(item.text for item in self.state.view.items if item.state != "done"), self._app)

    def repeat(self, resume: bool) -> None:
        if self._last_job is None:
            raise UsageError("There is nothing to try again. Give the task afresh.")
        self.start(*self._last_job, resume=resume)

    def perform(self, step: Step) -> None:
        """Performs a step: as the next step of a lesson, or otherwise as a run of its own."""
        if self.state.view.is_lesson:
            self.tell_lesson(str(step))
        else:
            self._begin(lambda phone: phone.perform(Program((step,))), is_aside=True)

    def choose_phone(self, settings: Settings) -> None:
        self._configure(settings)
        self._chosen_device = settings.device

    def choose_model(self, trial: Callable[[Settings], ModelChoice]) -> str:
        """Saves a model once it has passed its trial, unless the user has meanwhile stopped that or chosen another."""
        self._check_idle()
        self._model_trial = this_trial = object()
        choice = trial(self.session_thread.settings)
        with self.state.lock:
            if self._model_trial is not this_trial:
                raise UsageError("Nothing was saved, since the trial was stopped.")
            self._configure(choice.applied_to(self.session_thread.settings))
            choice.save(self.home)
        return choice.report

    def stop_model_trial(self) -> None:
        with self.state.lock:
            self._model_trial = object()

    def stop(self) -> None:
        """Stops the run. A lesson that waits for its next step is ended instead, so that it can be reviewed."""
        with self.state.changing() as view:
            if view.activity == "teaching":
                self.tell_lesson("done")
            elif view.activity:
                view.is_stopping = True
                self.session_thread.stop()
                self._lines.put("quit")

    def close(self) -> None:
        self.stop_model_trial()
        self._lines.put("quit")
        self.session_thread.close()

    def teach(self, task: str, app: str | None, by_doing: bool) -> None:
        if self._review:
            raise UsageError("Save or discard the last lesson first.")
        teacher = _ByDoing if by_doing else _ByClicking
        with self.state.changing() as view:
            self._begin(lambda phone: phone.record_lesson(task, app, teacher(self, phone), by_doing), is_lesson=True)
            view.is_recording = by_doing

    def tell_lesson(self, line: str) -> None:
        with self.state.lock:
            if self.state.view.activity != "teaching":
                raise UsageError("The lesson is not ready for that. Wait for the last step to finish.")
            with self.state.changing() as view:
                view.activity = "working"
                view.notice = ""
            self._lines.put(line)

    def next_line(self) -> str:
        with self.state.changing() as view:
            view.activity = "teaching"
        return self._lines.get()

    def revise(self, revision: Revision) -> None:
        self._show_review(Review(self._open_review().trace, revision))

    def save_lesson(self) -> Learned:
        self._check_idle()
        shown = self._open_review().demonstration()
        learned = self.session_thread.start(lambda phone: phone.learn(shown)).result()
        self.discard_lesson()
        return learned

    def discard_lesson(self) -> None:
        self._show_review(None)
        with self.state.changing() as view:
            view.items = []

    def show(self, phone: Session, screen: Screen) -> None:
        picture = phone.picture(screen)
        keyboard_top = screen.keyboard.top if screen.keyboard else None
        if keyboard_top is None and screen.focused_field and phone.device.keyboard_is_open():
            keyboard_top = round(picture.size[1] * (1 - _KEYBOARD_SHARE))
        self.state.show(screen, picture.encode("JPEG"), picture.size, keyboard_top)

    def _open_review(self) -> Review:
        if self._review is None:
            raise UsageError("That lesson has been saved or discarded already.")
        return self._review

    def _show_review(self, review: Review | None) -> None:
        shown = review and review.shown(self.library)
        with self.state.changing() as view:
            self._review, view.review = review, shown or None
        stored = review.stored() if review else {}
        if review:  # its words may have been given a password
            (secrets := Secrets()).begin_task(stored["task"])
            stored["task"] = secrets.scrub(stored["task"])
        self.memory.keep("review", stored)

    def _configure(self, settings: Settings) -> None:
        """Changes the phone or the model. The next job connects afresh."""
        self._check_idle()
        self.session_thread.settings = settings
        self.session_thread.disconnect()
        self._show_settings()
        self._look_due = 0.0

    def _show_settings(self) -> None:
        settings = self.session_thread.settings
        kind, _, address = (settings.device or "").partition(":")
        with self.state.changing() as view:
            view.model = "" if settings.model in (None, "none") else str(settings.model)
            view.site = address if kind == "browser" else ""
            view.device, view.apps, view.problem = "", [], None

    def _check_idle(self) -> None:
        if self.state.view.activity:
            raise UsageError("The phone is busy. Wait for it, or press Stop.")

    def _begin(self, job: Callable[[Session], Result], is_lesson: bool = False, is_aside: bool = False) -> None:
        with self.state.lock:
            self._check_idle()
            self.state.begin(is_lesson, is_aside)
            self._lines = queue.SimpleQueue()
            self.session_thread.start(job).add_done_callback(self._ended)

    def _look(self, phone: Session) -> tuple[str, list[str]]:
        self.show(phone, phone.look())
        if self._chosen_device and self._chosen_device == phone.settings.device:
            self.memory.keep_phone(phone.settings)
            self._chosen_device = None
        is_known = self.state.view.device == phone.device.name
        apps = self.state.view.apps if is_known else sorted({app.label or app.id for app in phone.device.apps()})
        return phone.device.name, apps

    def _looked(self, work: Future[tuple[str, list[str]]]) -> None:
        self._look_due = time.monotonic() + _LOOK_SECONDS
        error, view = work.exception(), self.state.view
        seen = ("", [], wording.problem(reason_for(error))) if error else (*work.result(), None)
        if seen != (view.device, view.apps, view.problem):
            with self.state.changing():
                view.device, view.apps, view.problem = seen

    def _ended(self, work: Future[Result]) -> None:
        self._look_due = 0.0
        ending: Event | None = None
        try:
            summary = Summary.of(trace := work.result().trace)
            if (
                self.state.view.is_lesson
                and (review := Review(trace, Revision(summary.task))).shown(self.library)["steps"]
            ):
                self._show_review(review)
            else:
                ending = self._with_ways_on(wording.ending(summary))
        except Exception as error:
            ending = wording.refusal(reason := reason_for(error))
            if task := self.state.started_task:
                self.memory.add_refusal(task, reason)
        self.state.finish(ending)

    def _with_ways_on(self, ending: Event) -> Event:
        """Adds the buttons for a run that is not done. One that may have worked is not offered again."""
        if ending["command"] == "teach" and self.state.view.is_recording and ending["outcome"] == "failed":
            return ending | {"buttons": []}  # it says what the recording missed
        if ending["command"] == "teach":
            return ending | {"outcome": "stopped", "words": "Nothing was shown", "text": "The lesson had no steps."}
        can_resume = self._last_job is not None and self._last_job[1]
        buttons = list(ending["buttons"])
        if can_resume:
            is_open = (WORDS[state] in row for state in ("unreached", "failed") for row in ending["table"][1:])
            buttons += ["resume"] if ending["outcome"] in ("stopped", "declined") or any(is_open) else []
        elif ending["outcome"] in ("stopped", "declined") or (ending["outcome"] == "failed" and not ending["changes"]):
            buttons.append("rest" if self._has_done_a_part() else "again")
        if ending["outcome"] in ("failed", "unverified") and ending["command"] in ("run", "trial") and not can_resume:
            buttons.append("teach")
        return ending | {"buttons": list(dict.fromkeys(buttons))}

    def _has_done_a_part(self) -> bool:
        done = [item for item in self.state.view.items if item.state == "done"]
        return any(not item.text.startswith("open ") for item in done)


class _ByClicking:
    def __init__(self, controller: Controller, phone: Session) -> None:
        self._controller = controller
        self._phone = phone

    def tell(self, message: str) -> None:
        if message not in (HELP, RECORDING):
            self._controller.state.hear({"event": "notice", "text": self._phone.secrets.scrub(message)})

    def show(self, screen: Screen) -> None:
        self._controller.show(self._phone, screen)

    def read(self) -> str:
        return self._controller.next_line()


class _ByDoing(_ByClicking):
    def read(self) -> str:
        while (line := super().read()) not in ("done", "quit"):
            self.tell("Do the task on the phone itself, and then press Finish.")
        return line
