"""A browser's requests: which are still open, which of them write, and how each ended."""

import re
import time
from dataclasses import replace
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from tapwright.screen import Write, WriteState

if TYPE_CHECKING:
    from playwright.sync_api import BrowserContext, Page, Request, Response, WebSocket

_WRITING_METHODS = frozenset({"POST", "PUT", "PATCH", "DELETE"})
_WRITING_TYPES = frozenset({"document", "fetch", "xhr"})
"""Beacons, pings and reports are posted too, but they save nothing of the user's."""
_WRITES_KEPT = 20
_OLDEST_REQUEST = 8.0
"""A request that has been open for longer is a stream, and nothing to wait for."""
_OLDEST_MESSAGE = 0.5
"""A message on a socket may never be answered."""
_FIRST_ERROR_STATUS = 400
_SECOND_LEVELS = frozenset({"ac", "co", "com", "edu", "gov", "ne", "net", "or", "org"})
"""Under a country's domain, as in example.co.uk, these belong to no one site."""


class Network:
    def __init__(self, context: "BrowserContext") -> None:
        self.response_count = 0
        self._open: dict[Request, float] = {}
        self._writes: dict[Request, Write] = {}
        self._write_count = 0
        self._writes_before_document = 0
        self._sockets: set[WebSocket] = set()
        self._unanswered: dict[WebSocket, float] = {}
        """When each socket last sent a message, if none has come back since."""
        context.on("request", self._on_request)
        context.on("response", self._on_response)
        context.on("requestfinished", self._on_end)
        context.on("requestfailed", self._on_end)
        context.on("page", self._watch_page)
        for page in context.pages:
            self._watch_page(page)

    @property
    def writes(self) -> tuple[Write, ...]:
        return tuple(self._writes.values())

    @property
    def awaits_answer(self) -> bool:
        now = time.monotonic()
        has_open_request = any(now - began < _OLDEST_REQUEST for began in self._open.values())
        return has_open_request or any(now - sent < _OLDEST_MESSAGE for sent in self._unanswered.values())

    @property
    def is_connected(self) -> bool:
        """Whether a request or a socket is open, by which a server may yet send something."""
        return bool(self._open) or any(not socket.is_closed() for socket in self._sockets)

    def _watch_page(self, page: "Page") -> None:
        page.on("websocket", self._watch_socket)
        page.on("domcontentloaded", lambda _: self._abandon_writes(page, self._writes_before_document))
        page.on("close", lambda _: self._abandon_writes(page, self._write_count))

    def _watch_socket(self, socket: "WebSocket") -> None:
        self._sockets.add(socket)
        socket.on("framesent", lambda _: self._unanswered.update({socket: time.monotonic()}))
        socket.on("framereceived", lambda _: self._unanswered.update({socket: 0}))

    def _on_request(self, request: "Request") -> None:
        self._open[request] = time.monotonic()
        if request.method in _WRITING_METHODS and request.resource_type in _WRITING_TYPES:
            self._write_count += 1
            is_same_site = _site(request.url) == _site(_sender(request))
            self._writes[request] = Write(self._write_count, request.method, is_same_site)
            self._writes = dict(list(self._writes.items())[-_WRITES_KEPT:])

    def _on_response(self, response: "Response") -> None:
        self.response_count += 1
        if response.request.is_navigation_request():
            self._writes_before_document = self._write_count
        if write := self._writes.get(response.request):
            state = WriteState.OK if response.status < _FIRST_ERROR_STATUS else WriteState.FAILED
            self._writes[response.request] = replace(write, status=response.status, state=state)

    def _on_end(self, request: "Request") -> None:
        self._open.pop(request, None)
        write = self._writes.get(request)
        if write and write.state is WriteState.PENDING:
            self._writes[request] = replace(write, state=WriteState.FAILED)

    def _abandon_writes(self, page: "Page", last: int) -> None:
        """Ends the writes of a document that has gone, of which Chromium says no more. An answer still corrects one."""
        for request, write in list(self._writes.items()):
            is_scripts = not (request.is_navigation_request() or request.service_worker)
            if is_scripts and write.number <= last and request.frame.page is page:
                self._on_end(request)


def why_failed(message: str) -> str:
    """Puts Chromium's name for a failed load, such as net::ERR_CONNECTION_REFUSED, into words."""
    code = re.search(r"net::ERR_(\w+)", message)
    return code[1].replace("_", " ").lower().replace("ssl", "HTTPS") if code else message.splitlines()[0]


def _sender(request: "Request") -> str:
    """Gives the address of the page that made a request. A form that opens a new tab has only its origin."""
    if request.service_worker:
        return request.service_worker.url
    if request.is_navigation_request():
        origin = request.headers.get("origin", "null")
        return request.url if origin == "null" else origin
    return request.frame.page.url


def _site(url: str) -> str:
    labels = (urlsplit(url).hostname or "").split(".")
    if labels[-1].isdecimal():
        return ".".join(labels)
    has_second_level = len(labels) > 2 and len(labels[-1]) == 2 and labels[-2] in _SECOND_LEVELS
    return ".".join(labels[-3 if has_second_level else -2 :])
