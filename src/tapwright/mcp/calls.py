"""A tool call, from its start to its reply, with any questions for the user on the way.

Before the protocol of 2026-07-28 a server asks in the middle of a call. From then on it ends the call with the
question, and the client calls again with the answer. Either way the run waits on its own thread, and is never repeated.

A job that outlasts its call goes on too, and the client takes it up again with `wait`.
"""

import asyncio
import queue
import time
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any

import anyio
from mcp.server.mcpserver import Context
from mcp.server.mcpserver.exceptions import ToolError
from mcp.shared.exceptions import MCPError
from mcp.types import (
    CallToolResult,
    ElicitRequest,
    ElicitRequestFormParams,
    ElicitResult,
    InputRequiredResult,
    TextContent,
)

from tapwright.api.session import Session
from tapwright.api.session_thread import SessionThread
from tapwright.errors import TapwrightError
from tapwright.knowledge.home import Home
from tapwright.knowledge.settings import Settings
from tapwright.knowledge.trace import Event
from tapwright.remedies import advice_in

_ASKS_BY_RETRY_SINCE = "2026-07-28"
_ANSWER_SECONDS = 60
_CALL_SECONDS = 45
"""Many clients give up on a call after 60 s, whatever progress it reports."""
_STILL_RUNNING = "Call `wait` for its result, or `wait` with `stop` to end it."


class Calls:
    def __init__(self, settings: Settings, home: Home) -> None:
        self._news: queue.SimpleQueue[Event] = queue.SimpleQueue()
        self._session_thread = SessionThread(settings, home, lambda event: self._news.put(event))
        self._turn = asyncio.Lock()
        self._paused: tuple[Event, Future[CallToolResult]] | None = None
        self._paused_at = 0.0
        self._running: Future[CallToolResult] | None = None
        """The job that has outlasted its call, until its result has been taken."""

    async def make(
        self, call: Context[Any, Any], job: Callable[[Session], CallToolResult] | None
    ) -> CallToolResult | InputRequiredResult:
        """With no job, it waits for the one that is running."""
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
            if self._running and job:
                raise ToolError(f"An earlier call has not given its result yet. {_STILL_RUNNING}")
            if work := self._running:
                self._running = None
                return await self._follow(call, work)
            if job is None:
                raise ToolError("Nothing is running. `look` lists what is on the screen.")
            news = self._news = queue.SimpleQueue()
            self._session_thread.can_ask = bool(
                call.client_capabilities and call.client_capabilities.elicitation is not None
            )
            work = self._session_thread.start(job)
            work.add_done_callback(lambda _: news.put({"event": "returned"}))
            return await self._follow(call, work)

    def stop(self) -> None:
        self._session_thread.stop()

    def close(self) -> None:
        self._session_thread.close()

    async def _follow(
        self, call: Context[Any, Any], work: Future[CallToolResult]
    ) -> CallToolResult | InputRequiredResult:
        deadline = time.monotonic() + _CALL_SECONDS
        steps = 0
        try:
            while True:
                next_event = partial(self._news.get, timeout=max(0, deadline - time.monotonic()))
                event = await anyio.to_thread.run_sync(next_event, abandon_on_cancel=True)
                if event["event"] == "returned":
                    return work.result()
                if event["event"] == "step":
                    steps += 1
                    await call.report_progress(steps, message=f"{event['step']}: {event['change']}")
                elif work.done():  # so a question that came between calls is no longer open
                    continue
                elif event["event"] == "question" and (call.protocol_version or "") >= _ASKS_BY_RETRY_SINCE:
                    self._paused = (event, work)
                    self._paused_at = time.monotonic()
                    asking = {"user": ElicitRequest(params=_form(event))}
                    return InputRequiredResult(input_requests=dict(asking), request_state=event["id"])
                elif event["event"] == "question":
                    self._answer(event, await _elicit(call, _form(event)))
        except queue.Empty:
            self._running = work
            text = f"running: It is still being done. {_STILL_RUNNING}"
            said = TextContent(type="text", text=text)
            return CallToolResult(content=[said], structured_content={"status": "running", "text": text})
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
