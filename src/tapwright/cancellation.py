"""Waits in such a way that a stop is heard at once, whatever is being waited for."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import TypeVar

_T = TypeVar("_T")

CheckCancel = Callable[[], None]
"""Raises `Stopped` once the user has asked to stop."""

POLL_SECONDS = 0.1


def never_cancelled() -> None:
    """The check for work that nobody can stop."""


def run_cancellably(work: Callable[[], _T], check_cancel: CheckCancel) -> _T:
    """Does blocking work on a thread of its own. After a stop that thread is left to end by itself."""
    check_cancel()
    if check_cancel is never_cancelled:
        return work()
    result: Future[_T] = Future()

    def run() -> None:
        try:
            result.set_result(work())
        except BaseException as error:
            result.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    while not wait([result], POLL_SECONDS).done:
        check_cancel()
    return result.result()
