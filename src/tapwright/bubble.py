"""Serving the companion's bubble: its commands go through the same loop as any others."""

import contextlib
import logging
import queue
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import NoReturn

from tapwright.agent import Result
from tapwright.api.session import Session
from tapwright.api.session_thread import SessionThread, reason_for
from tapwright.cancellation import POLL_SECONDS
from tapwright.devices.companion import Address, Link
from tapwright.errors import DeviceError, StepError, UsageError
from tapwright.knowledge.home import Home
from tapwright.knowledge.settings import Settings
from tapwright.knowledge.trace import Event, Listener
from tapwright.remedies import advice_in
from tapwright.screen import Screen

_RETRY_SECONDS = 2


class _AtBubble:
    """A teacher whose panel has its own words for a lesson, and who only presses Finish."""

    def __init__(self) -> None:
        self.has_finished = threading.Event()

    def tell(self, message: str) -> None:
        pass

    def show(self, screen: Screen) -> None:
        pass

    def read(self) -> None:
        self.has_finished.wait()


class Bubble:
    """Carries out the commands given to the companion's bubble, and shows their progress on it.

    Only the thread that calls `serve` talks to the panel. The others leave their events in its queue.
    """

    def __init__(self, settings: Settings, home: Home, secret: str, listener: Listener) -> None:
        self._address = Address.of(str(settings.device))
        self._secret = secret
        self._listener = listener
        self._news: queue.SimpleQueue[Event] = queue.SimpleQueue()
        self._session_thread = SessionThread(settings, home, self._news.put)
        self._is_working = False
        self._item = ""
        self._teacher = _AtBubble()

    def serve(self, announce: Callable[[], None]) -> NoReturn:
        with contextlib.closing(self._session_thread):
            link = self._connect()
            announce()
            while True:
                with contextlib.closing(link), contextlib.suppress(DeviceError):
                    while (event := self._next_event())["event"] != "lost":
                        self._handle(event, link)
                self._session_thread.stop()  # with no bubble there is no Stop button
                logging.getLogger("tapwright").warning("The companion has gone. Waiting for it.")
                link = self._reconnect()

    def _next_event(self) -> Event:
        while True:
            with contextlib.suppress(queue.Empty):  # on Windows, Ctrl-C does not end a wait that has no timeout
                return self._news.get(timeout=POLL_SECONDS)

    def _connect(self) -> Link:
        def hear(event: list[str]) -> None:
            if event[0] in ("command", "record", "finish", "stop", "answer", "lost"):
                self._news.put({"event": event[0], "fields": event[1:]})

        link = Link(self._address, self._secret, hear)
        try:
            link.read("serve")
        except StepError as refusal:
            link.close()
            raise UsageError(str(refusal)) from None
        return link

    def _reconnect(self) -> Link:
        while True:
            time.sleep(_RETRY_SECONDS)
            while not self._news.empty():
                if self._news.get()["event"] == "ended":
                    self._is_working = False
            with contextlib.suppress(DeviceError):
                return self._connect()

    def _handle(self, event: Event, link: Link) -> None:
        self._listener(event)
        match event:
            case {"event": "command", "fields": [text]} if not self._is_working:
                self._start(link, lambda phone: _carry_out(phone, text))
            case {"event": "record", "fields": [task]} if not self._is_working:
                teacher = self._teacher = _AtBubble()
                self._start(link, lambda phone: phone.take_lesson(task, None, teacher, by_finger=True))
            case {"event": "finish"}:
                self._teacher.has_finished.set()
            case {"event": "stop"}:
                self._session_thread.stop()
            case {"event": "answer", "fields": [question, is_yes, reply]}:
                self._session_thread.answer(question, reply if is_yes == "true" else None)
            case {"event": "item"}:
                self._item = f"{event['number']}. {event['text']}"
                link.send("show", "working", self._item)
            case {"event": "step"}:
                link.send("show", "working", f"{self._item}\n{event['step']}: {event['change']}")
            case {"event": "question"}:
                link.send("ask", event["id"], event["text"], event["wants_text"])
            case {"event": "answered"}:
                link.send("show", "working", self._item)
            case {"event": "ended"}:
                self._is_working = False
                link.send("show", event["status"], event["text"])

    def _start(self, link: Link, job: Callable[[Session], Result]) -> None:
        self._is_working = True
        self._item = ""
        link.send("show", "working", "Starting.")
        self._session_thread.start(job).add_done_callback(self._ended)

    def _ended(self, work: Future[Result]) -> None:
        self._teacher.has_finished.set()
        if error := work.exception():
            status = "failed"
            text = reason_for(error)
        else:
            status = work.result().status
            text = str(work.result().answer or work.result().reason)
        self._news.put({"event": "ended", "status": status, "text": advice_in(text, "bubble").text})


def _carry_out(phone: Session, text: str) -> Result:
    """Runs one line as a task, and several lines as a shopping list."""
    return phone.shop(text) if "\n" in text.strip() else phone.run(text)
