"""Reading text from a screenshot with RapidOCR, whose models come in its wheel and run on this machine."""

import io
from functools import cache, lru_cache
from typing import Any

from PIL import Image

from tapwright.devices.android_classes import is_system_app
from tapwright.screen import Bounds, Tree
from tapwright.screen.element import Span
from tapwright.screen.infer.pixels import tree_of

_MAX_SIDE_LENGTH = 1600
_SNAP = 4  # so that a box which wavers by a pixel is still in the same place


def read_tree(screenshot: bytes, app: str = "") -> Tree:
    tree = tree_of(_spans(screenshot), Image.open(io.BytesIO(screenshot)), app)
    tree.windows[0].is_system_prompt = is_system_app(app)
    return tree


@lru_cache(maxsize=1)
def _spans(screenshot: bytes) -> list[Span]:
    picture = Image.open(io.BytesIO(screenshot)).convert("RGB")
    width = picture.width
    picture.thumbnail((_MAX_SIDE_LENGTH, _MAX_SIDE_LENGTH))
    found = _engine()(picture)
    scale = width / picture.width
    if not found.txts:
        return []
    spans = []
    for text, corners in zip(found.txts, found.boxes, strict=True):
        xs, ys = ([round(float(corner[axis]) * scale / _SNAP) * _SNAP for corner in corners] for axis in (0, 1))
        spans.append(Span(text.strip(), Bounds(min(xs), min(ys), max(xs), max(ys))))
    return [span for span in spans if span.text and span.bounds.area]


@cache
def _engine() -> Any:
    from rapidocr import RapidOCR

    return RapidOCR(params={"Global.use_cls": False, "Global.log_level": "error"})
