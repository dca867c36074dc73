"""A run as a GIF: the phone on the left, and on the right the task and its steps as they come."""

import io
import textwrap

from PIL import Image, ImageDraw

from tapwright.errors import UsageError
from tapwright.report.timeline import Timeline
from tapwright.screen.fonts import wide_font
from tapwright.screen.picture import Picture

_SIZE = (880, 560)
_PHONE = (300, 512)
_MARGIN = 24
_PAGE = "#10121a"
_INK = "#e9ebf4"
_MUTED = "#a3abc4"
_ACCENT = "#a5b0ff"
_TONES = {"done": "#63d695", "failed": "#ff9288"}
_LINES_SHOWN = 16
_MAX_STEPS = 150

Line = tuple[str, str]
"""A text and its colour."""


def animation(timeline: Timeline) -> bytes:
    if timeline.step_count > _MAX_STEPS or timeline.items_left_out:
        raise UsageError(f"A GIF holds up to {_MAX_STEPS} steps, and this run is too long. Make an .html report.")
    frames: list[tuple[Image.Image, int]] = []
    lines: list[Line] = []

    def add(screen: int | None, target: int | None, milliseconds: int) -> None:
        if picture := timeline.picture(screen, target, _PHONE[1]):
            frames.append((_frame(timeline.start["task"], lines, picture), milliseconds))

    for step in timeline.steps:
        lines += _wrapped(step["step"], _ACCENT)
        add(step["screen"], step.get("target"), 1100)
        lines += _wrapped(step["change"], _MUTED, "   ")
        add(step["after"], None, 700)
    ending = f"{timeline.end['status']}: {timeline.end['reason']}"
    lines += [("", _INK), *_wrapped(ending, _TONES.get(timeline.end["status"], "#f5c065"))]
    lines += _wrapped(f"Model calls: {timeline.end.get('model_calls', 0)}", _MUTED)
    add(max(timeline.screens, default=None), None, 3500)
    if not frames:
        raise UsageError("This run saw no screen, so there is nothing to show. Make an .html report.")
    images, durations = zip(*frames, strict=True)
    gif = io.BytesIO()
    images[0].save(gif, "GIF", save_all=True, append_images=images[1:], duration=durations, loop=0)
    return gif.getvalue()


def _frame(task: str, lines: list[Line], picture: Picture) -> Image.Image:
    frame = Image.new("RGB", _SIZE, _PAGE)
    phone = picture.image
    phone.thumbnail(_PHONE)
    corners = Image.new("L", phone.size)
    ImageDraw.Draw(corners).rounded_rectangle((0, 0, *phone.size), 18, 255)
    frame.paste(phone, (_MARGIN, (_SIZE[1] - phone.height) // 2), corners)
    pen = ImageDraw.Draw(frame)
    left = phone.width + 2 * _MARGIN + 8
    top = _MARGIN + 8
    for text in textwrap.wrap(task, 46, max_lines=3):
        pen.text((left, top), text, _INK, wide_font(21))
        top += 30
    for index, (text, colour) in enumerate(lines[-_LINES_SHOWN:]):
        pen.text((left, top + 20 + 25 * index), text, colour, wide_font(15))
    return frame.quantize(dither=Image.Dither.NONE)


def _wrapped(text: str, colour: str, indent: str = "") -> list[Line]:
    parts = textwrap.wrap(text, 66, initial_indent=indent, subsequent_indent=indent, max_lines=2, placeholder=" …")
    return [(part, colour) for part in parts]
