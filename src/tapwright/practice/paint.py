"""The practice phone's pixels."""

import io

from PIL import Image, ImageDraw

from tapwright.practice.icons import draw_icon
from tapwright.practice.phone import PracticePhone
from tapwright.practice.views import INK, KEYBOARD, MUTED, SCREEN, WHITE, Box, View, at
from tapwright.screen.fonts import font


def paint(phone: PracticePhone) -> bytes:
    image = Image.new("RGB", (SCREEN.width, SCREEN.height), WHITE)
    for window in phone.windows():
        if window.is_window and window.kind != "ListView":
            ImageDraw.Draw(image, "RGBA").rectangle(SCREEN, "#00000088")
        _paint(image, window, phone)
    pen = ImageDraw.Draw(image, "RGBA")
    pen.text((56, 48), "9:41", WHITE, font(36), "lm")
    pen.rounded_rectangle((960, 34, 1020, 62), 8, WHITE)
    if phone.state.has_keyboard:
        _paint_keyboard(pen)
    pen.rounded_rectangle((400, 2364, 680, 2374), 5, "#8888aa")
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=1)
    return file.getvalue()


def _paint(image: Image.Image, view: View, phone: PracticePhone) -> None:
    pen = ImageDraw.Draw(image, "RGBA")
    box = view.box
    outline = phone.app.colour if view.kind == "EditText" and view.name == phone.state.focus else view.outline
    if view.fill or outline:
        pen.rounded_rectangle(box, view.radius, view.fill or None, outline or None, 3)
    if view.icon:
        draw_icon(pen, view.icon, box, view.ink, bool(view.checked))
    if view.text or view.hint:
        _paint_text(pen, view)
    # A list's rows are drawn on a copy, of which only the list's own part is kept.
    canvas = image.copy() if view.kind == "RecyclerView" else image
    for child in view.children:
        _paint(canvas, child, phone)
    if canvas is not image:
        image.paste(canvas.crop(box), box[:2])


def _paint_text(pen: ImageDraw.ImageDraw, view: View) -> None:
    face = font(view.size)
    text = " ".join((view.text or view.hint).split())[:80]
    inset = 0
    ink = view.ink if view.text else MUTED
    if view.icon == "radio":
        inset = 130
        ink = INK
    elif view.kind == "EditText" and not view.is_centred:
        inset = 36
    while len(text) > 4 and face.getlength(text) > view.box.width - inset:
        text = text[:-4] + "..."
    stroke = 0.8 if view.is_bold else 0.0
    x, anchor = (view.box.centre.x, "mm") if view.is_centred else (view.box.left + inset, "lm")
    pen.text((x, view.box.centre.y), text, ink, face, anchor, stroke_width=stroke, stroke_fill=ink)


def _paint_keyboard(pen: ImageDraw.ImageDraw) -> None:
    pen.rectangle(KEYBOARD, "#dfe3ec")
    for row, letters in enumerate(("qwertyuiop", "asdfghjkl", "zxcvbnm")):
        for column, letter in enumerate(letters):
            key = at(546 - len(letters) * 53 + column * 106, KEYBOARD.top + 60 + row * 170, 94, 146)
            pen.rounded_rectangle(key, 18, WHITE)
            pen.text((key.centre.x, key.centre.y), letter, INK, font(52), "mm")
    pen.rounded_rectangle(Box(230, 2130, 850, 2276), 18, WHITE)
