"""The names that `tapwright` exports."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path

from tapwright.agent import Result
from tapwright.api.opening import open_session
from tapwright.api.phone import Phone
from tapwright.devices.dump import MAX_BYTES, check_size, parse_dump
from tapwright.errors import BadDump, TapwrightError, UsageError
from tapwright.knowledge.files import decode, read_bytes
from tapwright.knowledge.home import Home
from tapwright.knowledge.settings import load_settings
from tapwright.screen import Element, Screen

__all__ = ["Element", "Phone", "Result", "Screen", "TapwrightError", "UsageError", "connect", "read_screen"]


def connect(
    device: str | None = None,
    *,
    model: str | None = None,
    allow: str | Iterable[str] | None = None,
    ask: Callable[[str], bool] | None = None,
    hand_over: Callable[[str], str] | None = None,
    **settings: object,
) -> Phone:
    """Connects to a phone: an adb serial, "practice" or "browser:URL". The default is the only phone attached.

    `allow` consents in advance to some of "pay", "send" and "delete". `ask` is given each yes-or-no question
    for the user; without it, a run stops where it needs consent. `hand_over` is given a model's request for a
    login, a code or a choice, or a question about a value that the task left out, and returns what the user says.
    Other keywords are settings, such as `base_url`.
    """
    home = Home.locate()
    allowed = allow if allow is None or isinstance(allow, str) else list(allow)
    chosen = load_settings(home.settings, {"device": device, "model": model, "allow": allowed, **settings})
    return open_session(chosen, home, ask, hand_over)


def read_screen(dump: bytes | str | os.PathLike[str]) -> Screen:
    """Reads a uiautomator dump, given as its bytes or its path."""
    if isinstance(dump, str) and dump.lstrip("\ufeff \r\n").startswith("<"):
        return Screen.of(parse_dump(dump))
    if isinstance(dump, bytes | bytearray):
        check_size(bytes(dump))
        return Screen.of(parse_dump(decode(bytes(dump), "The dump")))
    try:
        return Screen.of(parse_dump(decode(read_bytes(Path(dump), MAX_BYTES), str(dump))))
    except BadDump as error:
        raise BadDump(f"{dump}: {error}") from None
