"""Types into whatever has the focus in a page."""

import contextlib
from datetime import datetime
from typing import TYPE_CHECKING, Any

from tapwright.clock import Clock
from tapwright.devices.browser.trees import script
from tapwright.language import SlotKind
from tapwright.language.values.formats import readings_of

if TYPE_CHECKING:
    from playwright.sync_api import Frame, Page

_MAX_KEYS = 12
_LAST_KEYS = 3
_MAX_SLOW_KEYS = 200
_ECHO_SECONDS = 0.8
"""The longest wait for a server to echo one key. It is cut short once nothing is on its way."""
_FOCUSED = "window[Symbol.for('tapwright')].focused()"
_WRITTEN = {
    "date": (("%m/%d/%Y", "%Y-%m-%d", "%d.%m.%Y"), "%Y-%m-%d"),
    "time": (("%I:%M %p", "%I:%M%p", "%H:%M"), "%H:%M"),
    "datetime-local": (("%Y-%m-%d %H:%M", "%Y-%m-%dT%H:%M", "%Y-%m-%d %I:%M %p"), "%Y-%m-%dT%H:%M"),
    "month": (("%Y-%m", "%B %Y"), "%Y-%m"),
}


def type_into_focus(page: "Page", clock: Clock, text: str, replacing: int, slowly: bool) -> None:
    frame, field = _focused(page)
    keyboard = page.keyboard
    if (exact := _exact_value(field["type"], text)) and (own := frame.evaluate_handle(_FOCUSED).as_element()):
        own.fill(exact)
        return
    if not field["isEmpty"]:
        keyboard.press("ControlOrMeta+a")
    if not field["takesText"]:  # a canvas, which may know no way to select
        for _ in range(replacing):
            keyboard.press("Backspace")
        keyboard.type(text)
        return
    # A second try types over the selection, since an emptied field may refill.
    if not (field["isEmpty"] or (slowly and text)):
        keyboard.press("Backspace")
    if slowly:
        for keys in text if len(text) <= _MAX_SLOW_KEYS else [text]:
            clock.sleep(_ECHO_SECONDS)
            keyboard.type(keys)
        return
    first_key = len(text) - _keys_to_press(text, field["hearsKeys"])
    if pasted := text[:first_key]:
        keyboard.insert_text(pasted)
    if pressed := text[first_key:]:
        keyboard.type(pressed)


def _keys_to_press(text: str, is_heard: bool) -> int:
    """Pages listen for keys, as the boxes of a code do, but a long text would take too long that way."""
    if "\n" in text:
        return len(text)
    if not is_heard:
        return 0
    return len(text) if len(text) <= _MAX_KEYS else _LAST_KEYS


def _focused(page: "Page") -> tuple["Frame", dict[str, Any]]:
    """Finds the innermost frame that has the focus, and describes its field."""
    fields = ((frame, frame.evaluate(script("field.js"), not frame.parent_frame)) for frame in page.frames[::-1])
    return next((frame, field) for frame, field in fields if field)


def _exact_value(kind: str, text: str) -> str | None:
    """Converts a text to the value of a date or time field, which is made of segments and cannot be typed into."""
    forms, own = _WRITTEN.get(kind, ((), ""))
    for form in forms:
        with contextlib.suppress(ValueError):
            return datetime.strptime(text.strip(), form).strftime(own)
    return next((value for _, value in readings_of(text.strip(), SlotKind.DATE)), None) if kind == "date" else None
