"""A connected phone. Programs see it as a `Phone`, which documents its calls, and front ends see all of it."""

import contextlib
import os
import shutil
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from tapwright.agent import Result, Run, Status, Verdict, carry_out
from tapwright.agent.budget import Budget
from tapwright.agent.loop import Plan
from tapwright.api import lessons, shopping
from tapwright.api.devices import ocr_reader, open_device
from tapwright.api.models import open_model
from tapwright.api.ownership import Ownership
from tapwright.clock import RealClock
from tapwright.devices import Device
from tapwright.errors import NoPicture, StepError, TapwrightError, UsageError
from tapwright.knowledge.files import read_bytes
from tapwright.knowledge.home import Home
from tapwright.knowledge.library import Library
from tapwright.knowledge.phones import PhoneMemory
from tapwright.knowledge.routines import Routine
from tapwright.knowledge.settings import Settings
from tapwright.knowledge.trace import Listener, Trace
from tapwright.language import Step, parse_step, parse_steps
from tapwright.learning.demonstration import read_demonstration
from tapwright.learning.learner import Learner
from tapwright.models import Model
from tapwright.policies.exploring.guided import Explorer
from tapwright.policies.exploring.mapping import map_app
from tapwright.policies.model.client import ModelClient
from tapwright.policies.model.data import check_schema
from tapwright.policies.notes import NoteReader
from tapwright.policies.planner import Planner, Request, in_app, opening_of
from tapwright.policies.script import script
from tapwright.policies.shopping.items import ListItem
from tapwright.policies.shopping.lists import read_list
from tapwright.policies.shopping.shopper import Helper, Shopper
from tapwright.policies.teaching.finger import FingerLesson
from tapwright.policies.teaching.lesson import Lesson, Teacher
from tapwright.policies.teaching.prompt import teach_at_prompt
from tapwright.runtime.consent import Consent
from tapwright.runtime.executor import Executor
from tapwright.runtime.rig import Rig
from tapwright.runtime.secrets import Secrets
from tapwright.screen import Screen

if TYPE_CHECKING:
    from tapwright.screen.picture import Picture

MAX_TASK_LENGTH = 2000


class Session:
    def __init__(
        self,
        device: Device,
        settings: Settings,
        home: Home,
        ask: Callable[[str], bool] | None = None,
        model: Model | None = None,
        hand_over: Callable[[str], str] | None = None,
    ) -> None:
        self.device, self.settings, self.home = device, settings, home
        self._model, self._hand_over, self.library = model, hand_over, Library(home.apps)
        self._cancel = threading.Event()
        consent = Consent(settings.allow, ask)
        self.rig = Rig(device, PhoneMemory(home.phones, device.name), Secrets(), consent, self._cancel)
        self.rig.poller.eyes.read_pixels = ocr_reader() if settings.ocr else None
        self.rig.poller.eyes.has_vision = model is not None and settings.vision is not False
        self._executor = Executor(self.rig)
        self.listener: Listener | None = None
        self.ownership = Ownership()
        self.failure: TapwrightError | None = None
        """What ended the last run, if it did not reach its end."""
        self._is_awake = False

    def run(
        self,
        task: str,
        *,
        app: str | None = None,
        also: Iterable[str] = (),
        schema: dict[str, Any] | None = None,
        max_steps: int | None = None,
    ) -> Result:
        self._check_task(task)
        if schema is not None:
            check_schema(schema)
        request, client = (
            Request(app, [also] if isinstance(also, str) else list(also), schema),
            self._client(task, app),
        )
        result = self._carry_out(
            "run", task, app, lambda run: Planner(run, request, self.library, client).stages(), max_steps
        )
        is_new = result.status is Status.DONE and result.model_calls and self.settings.learn and schema is None
        if is_new and (learned := lessons.learn_in_passing(self.library, result.trace)) and self.listener:
            self.listener({"event": "notice", "text": learned})
        return result

    def do(self, *steps: str) -> Result:
        return self.perform(_parsed(steps))

    def teach(self, task: str, steps: Iterable[str], *, app: str | None = None) -> Result:
        return self.take_lesson(task, app, _parsed([steps] if isinstance(steps, str) else list(steps)))

    def explore(self, task: str = "", *, app: str, max_steps: int = 40) -> Result:
        if task:
            self._check_task(task)
        client = self._client(task, app)
        follow = (lambda run: Explorer(client, run).explore()) if client else map_app
        plan = in_app(app, f"explore {app}", "explorer", follow)
        result = self._carry_out("explore", task, app, plan, max_steps, max_calls=2 * max_steps + 2)
        count = Learner(self.library).notes(read_demonstration(result.trace))
        return replace(result, reason=f"{result.reason} Wrote {count} notes, which `tapwright notes` shows.")

    def shop(self, shopping_list: str | os.PathLike[str], *, app: str | None = None, resume: bool = False) -> Result:
        is_text = isinstance(shopping_list, str)
        data = str(shopping_list).encode() if is_text else read_bytes(Path(shopping_list))
        return self.fill_cart(read_list(data, "The list" if is_text else str(shopping_list)).items, app, resume)

    def look(self) -> Screen:
        with self._turn():
            self._executor.listed = self.rig.poller.look()
        return self._executor.listed

    def listing(self) -> Screen:
        """Like `look`, but content with the screen that a run has only just read."""
        self._executor.listed = self.rig.poller.current()
        return self._executor.listed

    def stop(self) -> None:
        self._cancel.set()

    def close(self) -> None:
        self.device.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def perform(self, steps: list[Step]) -> Result:
        text = "\n".join(map(str, steps))
        self.rig.secrets.check(text)
        return self._carry_out("do", text, None, lambda run: [[script(steps)]], len(steps))

    def fill_cart(self, items: list[ListItem], app: str | None, resume: bool) -> Result:
        def run_task(task: str) -> Result:
            self.rig.poller.check_cancel()
            return self.run(task, app=app or self.rig.glance().app)

        def ways() -> list[tuple[str, Helper | None]]:
            return shopping.helpers(self.library, next(iter(self.rig.fence), ""), run_task if self._model else None)

        title = shopping.title_of(items)
        shopper = Shopper(items, shopping.earlier_purchases(self.home.runs, title, app) if resume else [], ways)
        steps = 1000 + sum(40 + 4 * item.quantity for item in items)
        result = self._carry_out(
            "shop",
            title,
            app,
            lambda run: chain([opening_of(Request(app))], shopper.stages(run)),
            steps,
            max_seconds=10**6,
        )
        return replace(result, items=tuple(shopper.purchases))

    def take_lesson(self, task: str, app: str | None, source: list[Step] | Teacher, by_finger: bool = False) -> Result:
        def follow(run: Run) -> Verdict:
            lesson = Lesson(run, self._client(task, app))
            if isinstance(source, list):
                verdict = lesson.follow(source)
            else:
                verdict = FingerLesson(lesson, source).follow() if by_finger else teach_at_prompt(lesson, source)
            try:
                shown = replace(read_demonstration(run.trace.path), has_answer=verdict.answer is not None)
                return replace(verdict, evidence=lessons.announcement(lessons.learn(self.library, shown)))
            except (StepError, UsageError) as error:
                raise StepError(f"The steps were performed, but not learned. {error}") from None

        self._check_task(task)
        self.rig.secrets.check("\n".join(map(str, source)) if isinstance(source, list) else "")
        return self._carry_out("teach", task, app, in_app(app, task, "user", follow), 500, max_seconds=10**5)

    def learn_from(self, task: str, traces: Sequence[Path]) -> Routine:
        """Makes a routine of runs that have just ended."""
        self._check_task(task)
        with self._turn():
            final = self.rig.poller.settled()
            label = next((app.label for app in self.device.apps() if app.id == final.app), "")
        return lessons.learn(self.library, lessons.joined(self.rig.secrets.scrub(task), traces, final, label))

    def picture(self, screen: Screen) -> "Picture":
        """Of the screen in view. It is a wireframe if there can be no screenshot."""
        from tapwright.screen.picture import Picture

        try:
            return Picture(screen, self.rig.screenshot())
        except NoPicture:
            return Picture(screen)

    def _photograph(self, screen: Screen) -> bytes | None:
        return self.picture(screen).encode("JPEG") if self.rig.poller.shows(screen) else None

    def _client(self, task: str, app: str | None) -> ModelClient | None:
        return ModelClient(self._model, self._hand_over, NoteReader(self.library, task, app)) if self._model else None

    def _check_task(self, task: str) -> None:
        if not any(map(str.isalnum, task)):
            raise UsageError('The task is empty. Say what to do, as in "search for rice".')
        if len(task) > MAX_TASK_LENGTH:
            raise UsageError(f"The task is longer than the limit of {MAX_TASK_LENGTH:,} characters. Split it up.")
        self.rig.secrets.check(task)

    @contextlib.contextmanager
    def _turn(self) -> Iterator[None]:
        """Anything may have happened to the phone since the last one."""
        self._cancel.clear()
        self.failure = None
        with self.ownership.held():
            self.rig.poller.invalidate()
            self.rig.hands.forget()
            self.rig.fence.clear()
            if not self._is_awake:
                self.device.wake()
                self._is_awake = True
            yield

    def _carry_out(
        self, command: str, task: str, app: str | None, plan: Plan, max_steps: int | None, **limits: Any
    ) -> Result:
        budget = Budget(replace(self.settings, max_steps=max_steps or self.settings.max_steps, **limits))
        with self._turn():
            camera = self._photograph if self.settings.screenshots else None
            trace = Trace(self.home.runs, self.device.clock, self.rig.secrets.scrub, self.listener, camera)
            trace.record("start", command=command, task=task, app=app, device=self.device.name)
            run = Run(task, self._executor, trace, budget, app or "")
            try:
                return carry_out(plan, run)
            except UsageError as error:
                shutil.rmtree(trace.path.parent, ignore_errors=True)  # nothing happened, so there is no run to keep
                raise type(error)(self.rig.secrets.scrub(str(error))) from None
            finally:
                self.failure = run.failure


def open_session(
    settings: Settings,
    home: Home,
    ask: Callable[[str], bool] | None = None,
    hand_over: Callable[[str], str] | None = None,
) -> Session:
    model = open_model(settings, RealClock())
    session = Session(open_device(settings, home, ask), settings, home, ask, model, hand_over)
    session.ownership = Ownership.of(session.device.name, home)
    return session


def _parsed(lines: Sequence[str]) -> list[Step]:
    is_script = len(lines) == 1 and "\n" in lines[0].strip()
    steps = parse_steps(lines[0], "The steps") if is_script else list(map(parse_step, lines))
    if not steps:
        raise UsageError("""There are no steps. Give one, such as 'open "Clock"'.""")
    return steps
