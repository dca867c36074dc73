"""Reads the text in a picture with RapidOCR. One of its models finds the lines, and the other reads each."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache, partial
from typing import Any

import cv2
import numpy as np

from tapwright.devices.pixels.images import Pixels, bounds_of, crop, grown, ink_of, moved, runs, scaled
from tapwright.errors import UsageError
from tapwright.screen import Bounds
from tapwright.screen.drawing import Text

_PIXELS_PER_DP = 1.3
"""Enough to find a line. It is then read from the full picture."""
_MARGIN = 20
_GRID = 32
"""The finder's picture must be a multiple of this, or it is stretched."""
_LEAST_CONTRAST = 30
_HINT_CONTRAST = 165
_SPACE = 0.25
"""The least gap between words, as a share of their height."""
_WIDEST_SIGN = 1.25
_SURE = 0.8
_SURE_OF_ONE = 0.95
_ICON_BEFORE_TEXT = re.compile(r"^(?:[^\w\s$€£¥₹#(+−-]|Q)\s+(?=[A-Za-z]{2})|^[\u2e80-\u9fff]\s*(?=[ -~]{4,}$)")
_ELLIPSIS = re.compile(r"\.{2,}$")
_ICON_AFTER_TEXT = re.compile(r"(?<=[^\W\d]{2})\s*[^\w\s$€£¥₹%#&*?!:;.,…)\]\"'’”+/？！：。，）-]$")


class TextReader:
    def __init__(self, script: str) -> None:
        self._script = script
        self._last: Pixels = np.zeros((0, 0, 3))
        self._texts: list[Text] = []

    def read(self, pixels: Pixels, dp: float) -> list[Text]:
        bands = self._changed_bands(pixels, dp)
        kept = [text for text in self._texts if text.bounds.bottom <= len(pixels)]
        kept = [text for text in kept if not any(band.overlaps(text.bounds) for band in bands)]
        found = (
            text for band in bands for line in self._lines_in(pixels, band, dp) for text in self._read(pixels, line)
        )
        self._last, self._texts = pixels, sorted([*kept, *found], key=lambda text: text.bounds[1::-1])
        return self._texts

    def _changed_bands(self, pixels: Pixels, dp: float) -> list[Bounds]:
        """Finds the strips across the picture that have changed. None of them cuts through a line that is known."""
        height, width = pixels.shape[:2]
        is_changed = np.ones(height, bool)
        if shared := min(height, len(self._last)) * (self._last.shape[1] == width):
            is_changed[:shared] = (pixels[:shared] != self._last[:shared]).reshape(shared, -1).any(axis=1)
        for top, bottom in runs(is_changed):
            is_changed[max(top - round(_MARGIN * dp), 0) : bottom + round(_MARGIN * dp)] = True
        for box in [grown(text.bounds, 2 * dp) for text in (*self._texts, *reversed(self._texts))]:
            is_changed[box.top : box.bottom] |= is_changed[box.top : box.bottom].any()
        return [Bounds(0, top, width, bottom) for top, bottom in runs(is_changed, _MARGIN * dp)]

    def _lines_in(self, pixels: Pixels, band: Bounds, dp: float) -> Iterator[Bounds]:
        scale = _PIXELS_PER_DP / dp
        small = cv2.resize(crop(pixels, band), None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        if (small == small[0]).all():
            return
        below, beside = (-side % _GRID for side in small.shape[:2])
        small = cv2.copyMakeBorder(small, 0, below, 0, beside, cv2.BORDER_REPLICATE)
        found = _engine(self._script)(small, use_det=True, use_rec=False).boxes
        for corners in () if found is None else found:
            yield moved(scaled(bounds_of(np.array(corners, np.float32)), 1 / scale), 0, band.top).clip(band)

    def _read(self, pixels: Pixels, line: Bounds) -> Iterator[Text]:
        """Cuts a line down to its ink, so that it has the same bounds and the same pixels at each sight."""
        if min(line.size) < 4:
            return
        ink = ink_of(crop(pixels, line))
        mask = _letters_in(ink)
        read = partial(self._piece, pixels, line, ink, mask)
        for left, right in _pieces_of(mask):
            text = read(left, right)
            (_, first_end), *others = blots = runs(mask[:, left:right].any(axis=0), _SPACE * text.bounds.height)
            # An icon at an end adds a sign to the reading, or nothing. Without it, the shapes find it as an icon.
            if others and first_end < _WIDEST_SIGN * text.bounds.height:
                rest = read(left + others[0][0], right)
                if rest.text == text.text or _ICON_BEFORE_TEXT.match(text.text):
                    text, left, blots = rest, left + others[0][0], [(0, end - others[0][0]) for _, end in others]
            if blots[1:] and right - left - blots[-2][1] < 2 * _WIDEST_SIGN * text.bounds.height:
                rest = read(left, left + blots[-2][1])
                text = rest if rest.text in (text.text, _ICON_AFTER_TEXT.sub("", text.text)) else text
            if text.text:
                yield replace(text, text=_ELLIPSIS.sub("...", _ICON_BEFORE_TEXT.sub("", text.text)))

    def _piece(self, pixels: Pixels, line: Bounds, ink: Pixels, mask: Pixels, left: int, right: int) -> Text:
        box = moved(bounds_of(_without_caret(mask[:, left:right])), left, 0)
        if box.height < 4:
            return Text(box, "")
        own = crop(pixels, line)
        contrast = np.percentile(crop(ink, box)[crop(mask, box) > 0], 90)
        colour = np.median(crop(own, box)[crop(ink, box) >= contrast], axis=0)
        paper = tuple(np.median(own[ink < _LEAST_CONTRAST / 2], axis=0)) if ink.min() < 9 else (0,) * 3
        box = moved(box, line.left, line.top)
        letters = crop(pixels, grown(box, 1))
        text, score = _recognised(self._script, letters.tobytes(), letters.shape, paper)
        is_sure = score > (_SURE if text[1:] or text.isdecimal() else _SURE_OF_ONE)
        return Text(box, text, bool(contrast < _HINT_CONTRAST), is_sure, tuple(map(int, colour)))


def _letters_in(ink: Pixels) -> Pixels:
    """Leaves out an underline, a box's edge, and what reaches in from the lines above and below."""
    height, width = ink.shape
    middle = ink[height // 3 : height - height // 3]
    mask = (ink > max(_LEAST_CONTRAST, 0.35 * np.percentile(middle, 97))).astype(np.uint8)
    if width > 1.3 * height:
        mask &= ~cv2.morphologyEx(mask, cv2.MORPH_OPEN, np.ones((1, height | 1), np.uint8))
    _, labels, parts, _ = cv2.connectedComponentsWithStats(mask)
    tops, bottoms = parts[:, 1], parts[:, 1] + parts[:, 3]
    is_stray = ((tops == 0) & (bottoms < height * 0.3)) | ((bottoms == height) & (tops > height * 0.7))
    is_stray |= (parts[:, 3] == height) & (parts[:, 2] * 5 < height)
    return mask & ~is_stray[labels]


def _pieces_of(mask: Pixels) -> Iterator[tuple[int, int]]:
    """Parts a line at a wide gap, and at a narrower one beside what may be an icon at its end."""
    height, is_inked = bounds_of(mask).height, mask.any(axis=0)
    for left, right in runs(is_inked, bridging=height):
        first, *rest = ((left + start, left + end) for start, end in runs(is_inked[left:right], 0.45 * height))
        if rest and first[1] - first[0] < _WIDEST_SIGN * height:
            yield first
            first, *rest = rest
        last = [rest.pop()] if rest and rest[-1][1] - rest[-1][0] < _WIDEST_SIGN * height and len(rest) == 1 else []
        yield from [(first[0], (first, *rest)[-1][1]), *last]


def _without_caret(mask: Pixels) -> Pixels:
    """A caret is a thin stroke at one end, which stands out both above and below the letters."""
    whole = bounds_of(mask)
    for left, right in runs(mask.sum(axis=0) >= 0.95 * whole.height):
        rest = mask.copy()
        rest[:, max(left - 1, 0) : right + 1] = 0
        letters = bounds_of(rest)
        is_at_an_end = left - whole.left < 3 or whole.right - right < 3
        stands_out = (letters.top - whole.top) * 10 > whole.height and letters.bottom < whole.bottom
        if is_at_an_end and stands_out and (right - left) * 6 < whole.height:
            return rest
    return mask


@lru_cache(512)
def _recognised(script: str, letters: bytes, shape: tuple[int, ...], paper: tuple[float, ...]) -> tuple[str, float]:
    """A line that has only scrolled is not read again."""
    margin = max(shape[0] // 4, 2)
    pixels = np.frombuffer(letters, np.uint8).reshape(shape)
    pixels = cv2.copyMakeBorder(pixels, margin, margin, margin, margin, cv2.BORDER_CONSTANT, value=paper)
    read = _engine(script)(pixels, use_det=False, use_rec=True)
    return (read.txts[0].strip(), read.scores[0]) if read.txts else ("", 0)


@cache
def _engine(script: str) -> Any:
    from rapidocr import LangRec, ModelType, OCRVersion, RapidOCR

    settings = {
        "Global.log_level": "critical",
        "Global.use_cls": False,
        "Global.use_preprocess_img": False,
        "Global.use_vertical_padding": False,
        "Det.limit_type": "max",
        "Det.limit_side_len": 4096,
        "Rec.rec_img_shape": [3, 48, 64],  # else each word is padded to 320 pixels
        "EngineConfig.onnxruntime.intra_op_num_threads": 1,  # more threads spend their time in waiting
        "EngineConfig.onnxruntime.enable_cpu_mem_arena": True,
    }
    if not script:
        return RapidOCR(params=settings)
    settings |= {"Rec.lang_type": LangRec(script), "Rec.ocr_version": OCRVersion.PPOCRV5}
    try:
        engine = RapidOCR(params=settings | {"Rec.model_type": ModelType.MOBILE})
        engine(np.zeros((48, 48, 3), np.uint8), use_det=False, use_rec=True)  # which downloads the model
    except Exception as error:  # its errors have no class in common
        raise UsageError(
            f"The OCR model for {script} could not be loaded: {error} Its first use needs the internet."
        ) from None
    return engine
