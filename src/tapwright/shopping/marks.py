"""What is drawn on and round a line of a list: bullets, boxes, ticks, strikes and emphasis."""

import re
from dataclasses import dataclass

from tapwright.shopping.entry import folded, phrase_of

_BULLET = re.compile(
    r"^(?:[-+–—>](?!\d)\s*|\*\s+|\*(?!.*\*)|[•◦‣·▪●○・→]\s*|\(?\d{1,3}[.)](?!\d)\s*|\d{1,3} - (?=\D))+"
)
_EMPTY_BOX = re.compile(r"^(?:\[ ?\]|\( \)|[☐□◻⬜])\s*")
_TICK = re.compile(r"\[ ?[xX] ?\]|\([xX]\)|[☑☒✅✓✔√🗸🗹❌❎✗✘🚫⛔]|✖(?! ?\d)")
_STRUCK = re.compile(
    r"~~[^~]+~~|(?<!\w)~[^~\s](?:[^~]*[^~\s])?~(?!\w)|^-\w[^-]*\w-$|<(s|del|strike)>.*?</\1>|(?<!\S)\S*[\u0335-\u0338]\S*"
)
_EMPHASIS = re.compile(r"(?<!\w)(\*+|_+)(?=\S)([^*_]+)(?<=\S)\1(?!\w)")
_RULED = re.compile(r"#.*|([-=—_*~])\1+ .* \1+|([-=—])\2+[^-=—]+\2+|[\[【][^\]】]{2,}[\]】]")
_EMOJI = re.compile("[\U0001f000-\U0001faff\u2600-\u27bf\u2b00-\u2bff]|(?<!\\S)(?:[:;]-?[)(DP]|<3)(?!\\S)")


@dataclass(frozen=True, slots=True)
class Marked:
    text: str
    """Without its marks, and without what is struck out."""
    struck: str = ""
    is_bulleted: bool = False
    is_ticked: bool = False
    is_ticked_in_front: bool = False
    is_bold: bool = False
    is_ruled: bool = False
    """Drawn as only a heading is: "# Dairy", "--- Dairy ---" or "[Dairy]"."""


def read_marks(line: str) -> Marked:
    if _RULED.fullmatch(line) and not line.startswith("~~") and not _TICK.match(line):
        return Marked(line.strip("#-=—_*~[]【】 "), is_ruled=True)
    if _STRUCK.fullmatch(line):
        return Marked("", line)
    text = _EMPTY_BOX.sub("", _BULLET.sub("", line))
    is_bulleted = text != line
    struck = " ".join(found[0] for found in _STRUCK.finditer(text))
    text = _STRUCK.sub("", text).strip()
    is_ticked_in_front = bool(_TICK.match(text))
    text, ticks = _TICK.subn("", text)
    text = _EMOJI.sub("", text.replace("✖", "x").replace("\u20e3", "")).strip()
    is_bold = bool(_EMPHASIS.fullmatch(text.removesuffix(":")))
    text = " ".join(_EMPHASIS.sub(r"\2", text).split())
    is_ticked = bool(ticks) or _says_done(text)
    return Marked(text, struck, is_bulleted or is_ticked_in_front, is_ticked, is_ticked_in_front, is_bold)


def _says_done(text: str) -> bool:
    """Whether a remark such as "(done)" or "- got it" follows the item."""
    return bool(re.search(rf"(?:[(\[,:=]| -+>?) ?{phrase_of('ticked_off')}[)\].!]*$", folded(text)))
