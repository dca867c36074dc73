"""A phone on a thread of its own, for a front end that must go on listening while it works."""

import contextlib
import logging
import queue
import secrets
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from tapwright.api.opening import open_session
from tapwright.api.session import Session
from tapwright.errors import DeviceLost, Stopped, TapwrightError
from tapwright.knowledge.home import Home
from tapwright.knowledge.settings import Settings
from tapwright.knowledge.trace import Event, Listener
from tapwright.runtime.consent import Question

_T = TypeVar("_T")
_ANSWER_SECONDS = 600


class SessionThread:
    """Runs jobs on a session, one at a time, on a thread of its own.

    Its listener hears each event of a trace, and a `question` event whenever the user must answer.
    """

    def __init__(self, settings: Settings, home: Home, listener: Listener) -> None:
        self.settings = settings
        self.home = home
        self._listener = listener
        self.can_ask = True
        self._thread = ThreadPoolExecutor(1, "phone")
        self._phone: Session | None = None
        self._waiting: dict[str, queue.SimpleQueue[str | None]] = {}
        self._stop_signal = threading.Event()
        """Shared by the jobs that have been started since the last stop."""

    def start(self, job: Callable[[Session], _T]) -> Future[_T]:
        """Queues a job. It connects first if need be, so a phone may be plugged in at any time."""
        return self._thread.submit(self._work, job, self._stop_signal)

    def answer(self, question: str, reply: str | None) -> bool:
        """Answers a question, and returns whether it was still open.

        None declines. An answer counts once, and only for the question that it names.
        """
        if waiting := self._waiting.pop(question, None):
            waiting.put(reply)
        return waiting is not None

    def stop(self) -> None:
        """Ends every job started so far, before its next input."""
        signal = self._stop_signal
        self._stop_signal = threading.Event()
        signal.set()
        for question in list(self._waiting):
            self.answer(question, None)

    def disconnect(self) -> None:
        self._thread.submit(self._disconnect)

    def close(self) -> None:
        self.stop()
        self.disconnect()
        self._thread.shutdown()

    def _work(self, job: Callable[[Session], _T], stop_signal: threading.Event) -> _T:
        if self._phone is None:
            asking = (self._ask, self._hand_over, self._ask_consent, self._inquire) if self.can_ask else ()
            self._phone = open_session(self.settings, self.home, *asking)
            self._phone.listener = self._listener
        self._phone.stop_signal = stop_signal
        try:
            return job(self._phone)
        except TapwrightError as error:
            self._phone.failure = error
            error.args = (self._phone.secrets.scrub(str(error)),)
            raise
        finally:
            if isinstance(self._phone.failure, DeviceLost):
                self._disconnect()

    def _disconnect(self) -> None:
        phone = self._phone
        self._phone = None
        with contextlib.suppress(TapwrightError):
            if phone:
                phone.close()

    def _ask(self, question: str) -> bool:
        return self._await({"text": question, "wants_text": False}) is not None

    def _ask_consent(self, question: Question) -> bool:
        return self._await({**question.facts(), "wants_text": False}) is not None

    def _hand_over(self, request: str) -> str:
        if (reply := self._await({"text": request, "wants_text": True})) is None:
            raise Stopped(Stopped.ON_REQUEST)
        return reply

    def _inquire(self, question: str) -> str:
        return self._await({"text": question, "wants_text": True, "wants_value": True}) or ""

    def _await(self, facts: Event) -> str | None:
        name = secrets.token_hex(8)
        replies = queue.SimpleQueue[str | None]()
        self._waiting[name] = replies
        try:
            if self._phone and self._phone.stop_signal.is_set():
                return None
            self._listener({"event": "question", "id": name, **facts})
            return replies.get(timeout=_ANSWER_SECONDS)
        except queue.Empty:
            return None
        finally:
            self._waiting.pop(name, None)
            self._listener({"event": "answered"})


def reason_for(error: BaseException) -> str:
    """Returns what to tell the user of a job that raised. An unexpected error is logged too."""
    if isinstance(error, TapwrightError):
        return str(error)
    logging.getLogger("tapwright").error("This is a fault in Tapwright. Please report it.", exc_info=error)
    return "Something went wrong in Tapwright itself. The terminal has the details."
