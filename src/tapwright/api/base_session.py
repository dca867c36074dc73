"""What every call of a session shares: it holds the phone, shows its screen, and gives each run its gate and trace."""

import contextlib
import math
import shutil
import threading
from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Self

from tapwright.agent import Plan, Result
from tapwright.agent.loop import OnDone, carry_out
from tapwright.api.devices import eyes_for
from tapwright.api.ownership import Ownership
from tapwright.devices import Borrowed, Device
from tapwright.errors import NoPicture, Stopped, TapwrightError
from tapwright.knowledge.home import Home
from tapwright.knowledge.library import Library
from tapwright.knowledge.phones import PhoneMemory
from tapwright.knowledge.settings import Settings
from tapwright.knowledge.trace import Listener, NoTrace, Recorder, Trace
from tapwright.models import Model
from tapwright.policies.skills.registry import perform_clause
from tapwright.policies.skills.skill import Topic
from tapwright.runtime import Scope
from tapwright.runtime.budget import Budget, Limits
from tapwright.runtime.connection import Connection
from tapwright.runtime.consent import Consent, Question
from tapwright.runtime.gate import Gate
from tapwright.runtime.pixel_reader import PixelReader
from tapwright.runtime.poller import ScreenPoller
from tapwright.runtime.run import Run
from tapwright.runtime.secrets import Secrets
from tapwright.screen import Screen

if TYPE_CHECKING:
    from tapwright.screen.picture import Picture

_AWAKE_SECONDS = 1.0


class BaseSession:
    def __init__(
        self,
        device: Device,
        settings: Settings,
        home: Home,
        ask: Callable[[Question], bool] | None = None,
        model: Model | None = None,
        hand_over: Callable[[str], str] | None = None,
        confirm: Callable[[str], bool] | None = None,
        inquire: Callable[[str], str] | None = None,
    ) -> None:
        self.device = device
        self.settings = settings
        self.home = home
        self.library = Library(home.apps)
        self.secrets = Secrets()
        self.pixels = PixelReader(self.secrets, eyes_for(settings), is_forced=not settings.tree)
        self.pixels.has_vision = model is not None and settings.vision is not False
        self.listener: Listener | None = None
        self.ownership = Ownership()
        self.stop_signal = threading.Event()
        """A front end's own stop. Unlike `stop`, it also ends a run that had not begun when it was set."""
        self.failure: TapwrightError | None = None
        """What ended the last run, if it did not reach its end."""
        self._model = model
        self._hand_over = hand_over
        self._consent = Consent(settings.allow, ask, confirm, inquire or hand_over, self.library.grants)
        self._cancel = threading.Event()
        memory = PhoneMemory(home.phones, device.name)
        self._connection = Connection(device, memory, self.secrets, self.pixels, self._is_cancelled)
        self._last_poller: ScreenPoller | None = None
        """Kept only to show a front end the screen that was last read."""
        self._used_at = -math.inf
        """When the phone was last seen to be awake."""
        self._is_busy = False
        device.set_cancel_check(self._check_cancel_while_busy)

    def look(self) -> Screen:
        with self._turn():
            return self._connection.numbering.show(self._open_gate().poller.look())

    def listing(self) -> Screen:
        """Like `look`, but content with the screen that a run has only just read."""
        return self._connection.numbering.show(self._poller.current())

    def screenshot(self) -> bytes:
        return self._poller.screenshot()

    def picture(self, screen: Screen) -> "Picture":
        """Makes a picture of the screen in view. It is a wireframe if there can be no screenshot."""
        from tapwright.screen.picture import Picture

        try:
            return Picture(screen, self.screenshot())
        except NoPicture:
            return Picture(screen)

    def stop(self) -> None:
        self._cancel.set()

    def close(self) -> None:
        self.device.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def _poller(self) -> ScreenPoller:
        return self._last_poller or self._open_gate().poller

    def _photograph(self, screen: Screen) -> bytes | None:
        return self.picture(screen).encode("JPEG") if self._poller.shows(screen) else None

    def _is_cancelled(self) -> bool:
        return self._cancel.is_set() or self.stop_signal.is_set()

    def _check_cancel_while_busy(self) -> None:
        """Ends a device's wait after a stop. Once the call is over, the device may be used again, as to close it."""
        if self._is_busy and self._is_cancelled():
            raise Stopped(Stopped.ON_REQUEST)

    def _limits(self, max_steps: int | None = None) -> Limits:
        given = self.settings
        return Limits(
            max_steps or given.max_steps, given.max_calls, given.max_tokens, given.max_cost, given.max_seconds
        )

    def _tell(self, text: str) -> None:
        if self.listener:
            self.listener({"event": "notice", "text": text})

    @contextlib.contextmanager
    def _turn(self) -> Iterator[None]:
        """Holds the phone for one call."""
        self._cancel.clear()
        self.failure = None
        in_use = self.device.in_use() if isinstance(self.device, Borrowed) else contextlib.nullcontext()
        with self.ownership.held(), in_use:
            self._is_busy = True
            try:
                yield
            finally:
                self._is_busy = False

    def _open_gate(self, task: str = "", trace: Recorder | None = None, limits: Limits | None = None) -> Gate:
        scope = Scope(Budget.starting(limits or self._limits(), self.device.clock), self._consent)
        gate = self._connection.open_gate(task, trace or NoTrace(), scope)
        self._last_poller = gate.poller
        # The screen may have timed out meanwhile, and a sleeping phone can still give a tree.
        if self.device.clock.now() - self._used_at > _AWAKE_SECONDS:
            with contextlib.suppress(Stopped):  # the run itself will end on that, with a result
                gate.wake()
                self._used_at = self.device.clock.now()
        return gate

    def _run_through(self, gate: Gate, task: str) -> Run:
        return Run.through(gate, task, self._connection.numbering, partial(perform_clause, Topic()))

    @contextlib.contextmanager
    def _tracing(self, command: str, task: str, app: str | None) -> Iterator[Trace]:
        camera = self._photograph if self.settings.screenshots else None
        trace = Trace(self.home.runs, self.device.clock, self.secrets.scrub, self.listener, camera)
        trace.record("start", command=command, task=task, app=app, device=self.device.name)
        try:
            yield trace
        except TapwrightError as error:
            shutil.rmtree(trace.path.parent, ignore_errors=True)  # nothing happened, so there is no run to keep
            self.failure = error
            error.args = (self.secrets.scrub(str(error)),)
            raise

    def _carry_out(
        self, command: str, task: str, app: str | None, plan: Plan, limits: Limits, on_done: OnDone | None = None
    ) -> Result:
        with self._turn(), self._tracing(command, task, app) as trace:
            run = self._run_through(self._open_gate(task, trace, limits), task)
            result, self.failure = carry_out(plan, run, trace, on_done)
            return result

    @contextlib.contextmanager
    def _dry_run(self, task: str) -> Iterator[Run]:
        with self._turn():
            scope = Scope(Budget.starting(self._limits(), self.device.clock), Consent())
            yield self._run_through(self._connection.open_gate(task, NoTrace(), scope), task)
