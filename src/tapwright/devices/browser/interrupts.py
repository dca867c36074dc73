"""Gets control back from a call into Playwright that is blocked, as every call is while a page shows a `confirm`."""

import asyncio
import contextlib
from collections.abc import Callable, Iterator

_POLL_SECONDS = 0.03


@contextlib.contextmanager
def interruptible(loop: asyncio.AbstractEventLoop, check: Callable[[], None]) -> Iterator[None]:
    """Raises in the block whatever `check` raises, as soon as it does. The call that was blocked goes on by itself.

    Playwright's synchronous API runs its event loop in another greenlet while a call waits, so a timer on that loop can
    throw into the caller.
    """
    from greenlet import getcurrent

    caller = getcurrent()
    timer: asyncio.TimerHandle

    def poll() -> None:
        nonlocal timer
        try:
            check()
        except Exception as error:
            caller.throw(error)
        else:
            timer = loop.call_later(_POLL_SECONDS, poll)

    check()
    timer = loop.call_later(_POLL_SECONDS, poll)
    try:
        yield
    finally:
        timer.cancel()
