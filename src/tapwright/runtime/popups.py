"""Waits for something on a screen that popups may cover meanwhile."""

from collections.abc import Callable
from typing import TypeVar

from tapwright.runtime.poller import TIMEOUT
from tapwright.runtime.runner import Runner
from tapwright.screen import Screen
from tapwright.screen.popups import popup_closer

_T = TypeVar("_T")

_MAX_POPUPS = 3


def wait_past_popups(run: Runner, test: Callable[[Screen], _T | None], timeout: float = TIMEOUT) -> _T | None:
    for _ in range(_MAX_POPUPS):
        if not run.wait(lambda screen: popup_closer(screen) or test(screen), timeout):
            return None
        if not run.close_popup():
            break
    return run.wait(test, timeout)
