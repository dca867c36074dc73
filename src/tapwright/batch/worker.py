"""One phone of a batch. It is the same on this machine and on a node of a cluster."""

import contextlib
import threading
import time
from dataclasses import dataclass, replace
from pathlib import Path

from tapwright.api.opening import open_session
from tapwright.api.session import Session
from tapwright.batch.jobs import Ending, Job
from tapwright.errors import DeviceLost, PhoneInUse, PhoneNotReady, TapwrightError
from tapwright.knowledge.home import Home
from tapwright.knowledge.library import Library
from tapwright.knowledge.settings import Settings
from tapwright.knowledge.trace import Event
from tapwright.runtime.inputs import Purpose


@dataclass(frozen=True, slots=True)
class Attempt:
    ending: Ending | None = None
    """None if the phone is busy with another owner, and nothing was tried."""
    is_phone_lost: bool = False
    is_untouched: bool = True
    """Whether it is certain that no input was sent, so that another phone may take the task."""
    passwords: frozenset[str] = frozenset()
    """Those that went into a password field as plain text, and so must be kept out of the task's wording."""


class DeviceWorker:
    def __init__(self, settings: Settings, device: str, apps: Path | None = None) -> None:
        self.name = device
        self._settings = replace(settings, device=device)
        self._apps = apps
        self._phone: Session | None = None
        self._stop_signal = threading.Event()
        self._has_sent_input = False

    def attempt(self, job: Job) -> Attempt:
        began = time.monotonic()
        self._has_sent_input = False
        try:
            phone = self._phone = self._phone or self._connect()
        except TapwrightError as error:
            return Attempt(Ending(job, self.name, "failed", str(error)), is_phone_lost=True)
        try:
            with phone.ownership.held(timeout=1):
                facts = phone.run(job.task, app=job.app).to_dict()
                failure = phone.failure
        except PhoneInUse:
            return Attempt()
        except TapwrightError as error:
            facts = {"status": "failed", "reason": str(error)}
            failure = error
        seconds = round(time.monotonic() - began, 2)
        return Attempt(
            Ending(job, self.name, facts["status"], facts["reason"], seconds, facts),
            is_phone_lost=isinstance(failure, DeviceLost | PhoneNotReady),
            is_untouched=not self._has_sent_input,
            passwords=phone.secrets.passwords,
        )

    def stop(self) -> None:
        self._stop_signal.set()

    def close(self) -> None:
        with contextlib.suppress(TapwrightError):
            if self._phone:
                self._phone.close()

    def _connect(self) -> Session:
        phone = open_session(self._settings, Home.locate())
        phone.listener = self._hear
        phone.stop_signal = self._stop_signal
        if self._apps:
            phone.library = Library(self._apps)
        return phone

    def _hear(self, event: Event) -> None:
        if event["event"] == "intent" and event["purpose"] != Purpose.WAKE:
            self._has_sent_input = True
