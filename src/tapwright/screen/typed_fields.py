"""The fields that have been typed into on a screen that is read from pixels, where nothing else says what they are."""

import re
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import TypeVar

from tapwright.screen.drawing import Drawing, Text
from tapwright.screen.element import Element, Span
from tapwright.screen.geometry import Bounds, hull
from tapwright.screen.infer.drawn_fields import texts_in
from tapwright.screen.screen import Screen
from tapwright.screen.tree import Kind, Node

_Line = TypeVar("_Line", bound=Text | Span)

_MAX_REMEMBERED = 20
_SLACK = 4
_FEWEST_SHOWN = 12
"""So many characters must show of a text that is too long for its field."""
_LOOKALIKES = str.maketrans("i1|0", "lllo")


@dataclass(slots=True)
class _Entry:
    name: str
    place: Bounds
    typed: str
    is_hidden: bool
    """True for a password or a secret, whose text is kept off the screen however it is read."""
    has_a_shape: bool = False
    """True once it has been found by its box or its line, as it then must be again."""
    shown: str = ""
    """What the field was last read as."""


class TypedFields:
    def __init__(self) -> None:
        self._entries: deque[_Entry] = deque(maxlen=_MAX_REMEMBERED)
        self._focused: _Entry | None = None
        self._before: list[Text] = []
        """What was drawn before the keys went to the focused field."""

    def note_typing(self, field: Element, typed: str, is_hidden: bool, before: Drawing) -> None:
        name = field.label if field.label != field.value else ""
        for entry in [entry for entry in self._entries if entry.place.overlaps(field.bounds)]:
            self._entries.remove(entry)
        self._focused, self._before = _Entry(name, field.bounds, typed, is_hidden), before.texts
        self._entries.append(self._focused)

    def note_other_input(self) -> None:
        self._focused = None

    def added_to(self, fields: list[Node], drawing: Drawing) -> list[Node]:
        """Names the fields that were found by their shapes, and adds those that only typing has shown."""
        fields = list(fields)
        for entry in self._entries:
            is_focused = entry is self._focused
            texts = self._echo_of(entry, drawing, fields) if is_focused else _found_again(entry, drawing, fields)
            if not (texts or is_focused):
                continue
            box = hull(text.bounds for text in texts) if texts else entry.place
            node = next((field for field in fields if field.bounds.holds(box.centre)), None)
            entry.has_a_shape |= node is not None
            if node is None:
                is_in_place = entry.place.holds(box.centre)
                fields.append(
                    node := Node(hull([entry.place, box]) if is_in_place else box, Kind.FIELD, clickable=True)
                )
            node.kind = Kind.FIELD  # a number's arrows make it look like a drop-down
            entry.place, entry.shown = node.bounds, " ".join(text.text for text in texts)
            is_right = reads_as(entry.shown, entry.typed)
            node.text = entry.typed if is_right else "" if entry.is_hidden else entry.shown
            node.password = entry.is_hidden and not is_right
            node.hint = entry.name or (node.hint if node.caption else "")
            node.caption = node.caption if node.caption != entry.shown else node.hint
            node.focused = is_focused
        return fields

    def _echo_of(self, entry: _Entry, drawing: Drawing, fields: list[Node]) -> list[Text]:
        """Takes the nearest new text that reads right, as a keyboard may move its field, or else what is in place."""
        old = {(text.text, text.bounds.left) for text in self._before}
        new = paragraphs([text for text in drawing.texts if (text.text, text.bounds.left) not in old])
        new = [lines for lines in new if reads_as(" ".join(line.text for line in lines), entry.typed)]
        in_place = _own_texts(entry, drawing, entry.place)
        if new and not reads_as(" ".join(text.text for text in in_place), entry.typed):
            return min(new, key=lambda lines: (-len(lines), lines[0].bounds.gap_to(entry.place)))
        return in_place


def new_texts(before: Screen, after: Screen) -> list[Span]:
    """Leaves out what has only moved up or down, as all does when a keyboard comes."""
    old = {(span.text, span.bounds.left) for element in before.elements for span in element.spans}
    return [span for element in after.elements for span in element.spans if (span.text, span.bounds.left) not in old]


def shift_between(before: Screen, after: Screen, near: Bounds) -> int:
    """Says how far down a place has moved, by the nearest text that both screens have once. A bar stays put."""
    old, new = ([span for element in screen.elements for span in element.spans] for screen in (before, after))
    for span in sorted(new, key=lambda span: span.bounds.gap_to(near)):
        same = {one.bounds for one in old if one.text == span.text and one.bounds.in_line_with(span.bounds)}
        if len(same) == 1 and abs((was := same.pop()).height - span.bounds.height) < 3:
            return span.bounds.top - was.top
    return 0


def paragraphs(lines: Sequence[_Line]) -> list[list[_Line]]:
    """Gives each line alone, and with each number of the lines that follow it as a wrapped text's do."""
    found: list[list[_Line]] = []
    for line in sorted(lines, key=lambda line: line.bounds.top):
        for above in found.copy():
            if _wraps(above[-1].bounds, line.bounds):
                found.append([*above, line])
        found.append([line])
    return found


def _wraps(above: Bounds, below: Bounds) -> bool:
    return 0 <= below.top - above.bottom < 1.5 * above.height and abs(below.left - above.left) < above.height


def reads_as(seen: str, typed: str, may_be_cut_off: bool = True) -> bool:
    """Allows for what OCR cannot tell: spaces, letter case, letters that look alike, and a caret."""
    one, other = _squeezed(seen), _squeezed(typed)
    with_caret = {_squeezed(re.sub(caret, "", seen)) for caret in (r"[|lI]$", r"^[|lI]")}
    is_cut_off = len(one) >= _FEWEST_SHOWN and (other.endswith(one[1:]) and len(other) > 2 * _FEWEST_SHOWN)
    return bool(other) and (other in (one, *with_caret) or (is_cut_off and may_be_cut_off))


def resembles(seen: str, secret: str) -> bool:
    """True if a text holds most of a secret, which OCR may have garbled."""
    one, other = _squeezed(seen), _squeezed(secret)
    shared = (block.size for block in SequenceMatcher(None, one, other).get_matching_blocks())
    return len(other) > 3 and sum(size for size in shared if size > 1) >= max(0.7 * len(other), 4)


def _found_again(entry: _Entry, drawing: Drawing, fields: list[Node]) -> list[Text]:
    """Its text must be in its place, or in a field in line with that. Anywhere else it is the app's own record."""
    in_line = (f.bounds for f in fields if abs(f.bounds.left - entry.place.left) < _SLACK * drawing.dp)
    for place in in_line if entry.has_a_shape else (entry.place, *in_line):
        texts = _own_texts(entry, drawing, place)
        seen = " ".join(text.text for text in texts)
        if reads_as(seen, entry.shown) or reads_as(seen, entry.typed):
            return texts
    return []


def _own_texts(entry: _Entry, drawing: Drawing, place: Bounds) -> list[Text]:
    """Leaves out the field's hint, which may have floated up. What was typed may be longer than what it replaced."""
    begun_here = (
        t for t in drawing.texts if place.holds(t.bounds._replace(right=t.bounds.left + t.bounds.height).centre)
    )
    texts = dict.fromkeys((*texts_in(drawing, place), *begun_here))
    return [text for text in texts if not reads_as(text.text, entry.name) or reads_as(text.text, entry.typed)]


def _squeezed(text: str) -> str:
    return "".join(text.casefold().split()).translate(_LOOKALIKES)
