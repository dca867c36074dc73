"""A picker of the time with a dial of twelve numbers, which turns to the minutes once an hour is chosen.

As on Android, a button turns the dial into two fields, which take any minute.
"""

import math
from collections.abc import MutableMapping
from functools import partial

from tapwright.practice.views import WHITE, Action, Box, View, at, button, entry, icon, label


def picker(values: MutableMapping[str, str], colour: str, on_cancel: Action, on_ok: Action) -> View:
    face = values.get("alarm.face") or "hour"
    header = [label(at(150, 640, 780, 60), "Select time", 36)]
    for index, part in enumerate(("hour", "minute")):
        box = at(150 + 290 * index, 730, 250, 200)
        shown = View(box, "Button", values[f"alarm.{part}"], f"Select {part}", size=120, is_centred=True)
        shown.on_tap = partial(values.__setitem__, "alarm.face", part)
        header.append(entry(box, f"alarm.{part}") if face == "text" else shown)
    for index, half in enumerate(("AM", "PM")):
        choice = View(at(740, 730 + 100 * index, 190, 100), "RadioButton", half, checked=values["alarm.half"] == half)
        choice.on_tap = partial(values.__setitem__, "alarm.half", half)
        header.append(choice)
    answers = [
        button(at(480, 1760, 220, 110), "Cancel", on_cancel, colour, solid=False),
        button(at(720, 1760, 220, 110), "OK", on_ok, colour),
    ]
    spoken = f"Switch to {'clock' if face == 'text' else 'text input'} mode for the time input."
    switch_mode = partial(values.__setitem__, "alarm.face", "minute" if face == "text" else "text")
    answers.insert(0, icon(at(130, 1760, 110, 110), "clock", spoken, switch_mode))
    numbers = [] if face == "text" else [_number(values, face, place) for place in range(12)]
    return View(Box(90, 600, 990, 1920), children=[*header, *numbers, *answers], is_window=True, fill=WHITE, radius=48)


def _number(values: MutableMapping[str, str], face: str, place: int) -> View:
    text = str(place or 12) if face == "hour" else f"{5 * place:02}"
    angle = place * math.pi / 6
    box = at(round(480 + 290 * math.sin(angle)), round(1290 - 290 * math.cos(angle)), 120, 120)
    spoken = f"{text} o'clock" if face == "hour" else f"{int(text)} minutes"
    number = View(box, "TextView", text, spoken, is_selected=values[f"alarm.{face}"] == text, is_centred=True)
    number.on_tap = partial(values.update, {f"alarm.{face}": text, "alarm.face": "minute"})
    return number
