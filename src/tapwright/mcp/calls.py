"""A tool call, from its start to its reply, with any questions for the user on the way.

Before the protocol of 2026-07-28 a server asks in the middle of a call. From then on it ends the call with the
question, and the client calls again with the answer. Either way the run waits on its own thread, and is never repeated.
"""

import asyncio
import queue
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

import anyio
from mcp.server.mcpserver import Context
from mcp.server.mcpserver.exceptions import ToolError
from mcp.shared.exceptions import MCPError
from mcp.types import CallToolResult, ElicitRequest, ElicitRequestFormParams, ElicitResult, InputRequiredResult

from tapwright.api.session import Session
from tapwright.api.session_thread import SessionThread
from tapwright.errors import TapwrightError
from tapwright.knowledge.home import Home
from tapwright.knowledge.settings import Settings
from tapwright.knowledge.trace import Event
from tapwright.remedies import advice_in

_ASKS_BY_RETRY_SINCE = "2026-07-28"
_ANSWER_SECONDS = 60


class Calls:
    def __init__(self, settings: Settings, home: Home) -> None:
        self._news: queue.SimpleQueue[Event] = queue.SimpleQueue()
        self._session_thread = SessionThread(settings, home, lambda event: self._news.put(event))
        self._turn = asyncio.Lock()
        self._paused: tuple[Event, Future[CallToolResult]] | None = None
        self._paused_at = 0.0

    async def make(
        self, call: Context[Any, Any], job: Callable[[Session], CallToolResult]
    ) -> CallToolResult | InputRequiredResult:
        async with self._turn:
            if self._paused and not call.request_state and time.monotonic() - self._paused_at < _ANSWER_SECONDS:
                raise ToolError("The user is being asked about an earlier call. Wait for that, then call again.")
            paused = self._paused
            self._paused = None
            if paused and call.request_state == paused[0]["id"]:
                self._answer(paused[0], (call.input_responses or {}).get("user"))
                return await self._follow(call, paused[1])
            if paused:  # the client has walked away from the question
                self._session_thread.stop()
                await asyncio.wait([asyncio.wrap_future(paused[1])])
            if call.request_state:
                raise ToolError("That question is no longer open. Look at the screen before doing anything again.")
            self._news = queue.SimpleQueue()
            self._session_thread.can_ask = bool(
                call.client_capabilities and call.client_capabilities.elicitation is not None
            )
            return await self._follow(call, self._session_thread.start(job))

    def close(self) -> None:
        self._session_thread.close()

    async def _follow(
        self, call: Context[Any, Any], work: Future[CallToolResult]
    ) -> CallToolResult | InputRequiredResult:
        work.add_done_callback(lambda _, news=self._news: news.put({"event": "returned"}))  # type: ignore[misc]
        steps = 0
        try:
            while True:
                event = await anyio.to_thread.run_sync(self._news.get, abandon_on_cancel=True)
                if event["event"] == "returned":
                    return work.result()
                if event["event"] == "step":
                    steps += 1
                    await call.report_progress(steps, message=f"{event['step']}: {event['change']}")
                elif event["event"] == "question" and (call.protocol_version or "") >= _ASKS_BY_RETRY_SINCE:
                    self._paused = (event, work)
                    self._paused_at = time.monotonic()
                    asking = {"user": ElicitRequest(params=_form(event))}
                    return InputRequiredResult(input_requests=dict(asking), request_state=event["id"])
                elif event["event"] == "question":
                    self._answer(event, await _elicit(call, _form(event)))
        except TapwrightError as error:
            raise ToolError(advice_in(str(error), "mcp").text) from None
        except asyncio.CancelledError:
            self._session_thread.stop()
            raise

    def _answer(self, question: Event, reply: object) -> None:
        answer = None
        if isinstance(reply, ElicitResult) and reply.action == "accept":
            filled = reply.content or {}
            if question["wants_text"] or filled.get("approve") is True:
                answer = str(filled.get("reply", ""))
        self._session_thread.answer(question["id"], answer)


def _form(question: Event) -> ElicitRequestFormParams:
    """Builds the form for a question. Consent is a box to tick, since a client may accept an empty form unseen."""
    consent = {"properties": {"approve": {"type": "boolean", "title": "Go ahead"}}, "required": ["approve"]}
    help_ = {"properties": {"reply": {"type": "string", "title": "Your reply, if any"}}}
    schema = {"type": "object", **(help_ if question["wants_text"] else consent)}
    return ElicitRequestFormParams(message=question["text"], requested_schema=schema)


async def _elicit(call: Context[Any, Any], form: ElicitRequestFormParams) -> object:
    try:
        return await call.session.elicit_form(form.message, form.requested_schema, call.request_id)
    except MCPError:
        return None
