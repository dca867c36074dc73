"""A cell as the value of a slot. It is never read as language: it is the whole value, or the row is bad."""

import re
from datetime import time

from tapwright.language import Slot, SlotKind, quote, words
from tapwright.language.phrases import SlotType
from tapwright.language.slot_types import takes_any_text
from tapwright.language.slots import Either, SlotValue
from tapwright.language.values import Value, ValueKind
from tapwright.language.values.formats import in_plain_words
from tapwright.screen.element import shorten

_MAX_LENGTH = 2000
_EXAMPLES = {
    SlotKind.NUMBER: "a number",
    SlotKind.SWITCH: "yes or no",
    SlotKind.ORDINAL: "a place in a list, such as 2nd",
    SlotKind.TIME: "a time, such as 07:30 or 7:30 pm",
    SlotKind.DATE: "a date, such as 2027-03-14",
    SlotKind.DURATION: "a length of time, such as 10 minutes",
}
_KINDS = {
    SlotKind.NUMBER: (ValueKind.NUMBER, ValueKind.AMOUNT),
    SlotKind.TIME: (ValueKind.TIME,),
    SlotKind.DATE: (ValueKind.DATE,),
}
_TICKS = {"y": "yes", "1": "yes", "x": "yes", "✓": "yes", "n": "no", "0": "no", "": "no"}
"""How a column of ticks is kept."""


class BadCell(ValueError):
    """Says what is wrong with a cell, and how to write it."""


def checked_text(text: str) -> str:
    """Refuses a text that would do more than be typed."""
    if len(text) > _MAX_LENGTH:
        raise BadCell(f"is longer than the limit of {_MAX_LENGTH:,} characters")
    if re.search(r"[\x00-\x1f]", text):
        raise BadCell("has a line break or a tab, which could submit or leave its field. Put it on one line")
    if "{secret:" in text.lower():
        raise BadCell("holds a secret's placeholder, which only the task itself may")
    if re.fullmatch(r"\d[.,]\d+E\+\d\d", text):
        raise BadCell("is a long number that the spreadsheet has rounded. Format its column as text")
    if re.fullmatch(r"#(N/A|[A-Z]+(/0)?[!?])", text):
        raise BadCell(f"is the spreadsheet's error {text}. Mend its formula")
    return text


def value_of(text: str, slot: Slot, slot_type: SlotType) -> SlotValue:
    checked_text(text)
    if takes_any_text(slot):
        return tuple(filter(None, map(str.strip, re.split("[,;]", text)))) if slot.kind is SlotKind.LIST else text
    if slot.kind is SlotKind.LIST and not text:
        return ()
    said = words.tidy(text.replace(";", ",") if slot.kind is SlotKind.LIST else text)
    said = _in_plain_form(said, slot, slot_type)
    value = slot_type.read(said) if re.fullmatch(slot_type.pattern, said, re.IGNORECASE) else None
    wanted = _EXAMPLES.get(slot.kind) or f"one of: {shorten(', '.join(slot.options), 200)}"
    if isinstance(value, Either):
        raise BadCell(f"is {quote(text)}, which could be {value.one} or {value.other}. Write {wanted}")
    if value is None:
        raise BadCell(f"is {quote(shorten(text, 40)) if text else 'empty'}, and must be {wanted}")
    assert isinstance(value, str | tuple)
    return value


def _in_plain_form(said: str, slot: Slot, slot_type: SlotType) -> str:
    """Rewrites what a spreadsheet shows, such as "₹1,23,456" or "8:10:00 AM", as a task would give it."""
    if slot.kind is SlotKind.SWITCH:
        return _TICKS.get(said.lower(), said)
    value = Value.parse(said)
    if re.fullmatch(slot_type.pattern, said, re.IGNORECASE) or value.kind not in _KINDS.get(slot.kind, ()):
        return said
    if value.is_ambiguous and value.kind is not ValueKind.AMOUNT:
        return said
    if isinstance(value.meaning, time) and not value.meaning.second:
        return in_plain_words(SlotKind.TIME, value.written())
    has_a_decimal_comma = value.meanings[0] is None
    return value.written().replace(".", ",") if has_a_decimal_comma else value.written()
