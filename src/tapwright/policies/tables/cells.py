"""A cell as the value of a slot. It is never read as language: it is the whole value, or the row is bad."""

import re

from tapwright.knowledge.workbooks import UNCALCULATED
from tapwright.language import Slot, SlotKind, quote, words
from tapwright.language.phrases import SlotType
from tapwright.language.slot_types import takes_any_text
from tapwright.language.slots import Either, SlotValue
from tapwright.language.values.columns import Column, time_in
from tapwright.language.values.formats import format_of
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
_YES = "y 1 x ✓ ✔ ☑ ✅ wahr vrai verdadero verdadeiro vero waar prawda doğru истина"
_NO = "n 0 - ☐ ✗ ❌ falsch faux falso onwaar fałsz yanliş ложь"
_TICKS = {"": "no", **dict.fromkeys(_YES.split(), "yes"), **dict.fromkeys(_NO.split(), "no")}
"""How a column of ticks is kept, and what a spreadsheet in another language saves for TRUE and FALSE."""
_ERROR = re.compile(r"#[¡¿]?[A-ZА-ЯÀ-Ý]+(/0)?[!?]|#(N/[AD]|N/B|NV|Н/Д|##+)|Err:\d{3}")
_UNKNOWN = Column()


class BadCell(ValueError):
    """Says what is wrong with a cell, and how to write it."""


def checked_text(text: str) -> str:
    """Refuses a text that would do more than be typed."""
    if len(text) > _MAX_LENGTH:
        raise BadCell(f"is longer than the limit of {_MAX_LENGTH:,} characters")
    if re.search(r"[\x00-\x1f]", text):
        raise BadCell("has a line break or a control character, which could submit its field. Put it on one line")
    if "{secret:" in text.lower():
        raise BadCell("holds a secret's placeholder, which only the task itself may")
    if re.fullmatch(r"\d[.,]\d+E\+\d\d", text):
        raise BadCell("is a long number that the spreadsheet has rounded. Format its column as text")
    if text == UNCALCULATED:
        raise BadCell("is a formula with no result. Open the workbook in a spreadsheet, and save it")
    if _ERROR.fullmatch(text):
        raise BadCell(f"is the spreadsheet's error {text}. Mend its formula")
    return text


def value_of(text: str, slot: Slot, slot_type: SlotType, column: Column = _UNKNOWN) -> SlotValue:
    checked_text(text)
    if takes_any_text(slot):
        return tuple(filter(None, map(str.strip, re.split("[,;]", text)))) if slot.kind is SlotKind.LIST else text
    if not text and slot.kind is not SlotKind.SWITCH:
        return () if slot.kind is SlotKind.LIST else ""
    values = readings_of(text, slot, slot_type, column)
    wanted = _EXAMPLES.get(slot.kind) or f"one of: {shorten(', '.join(slot.options), 200)}"
    if len(values) > 1:
        unit = " seconds" if slot.kind is SlotKind.DURATION else ""
        wanted = "it with no mark between thousands, or a fourth decimal" if slot.kind is SlotKind.NUMBER else wanted
        raise BadCell(f"is {quote(text)}, which could be {values[0]} or {values[1]}{unit}. Write {wanted}")
    if not values:
        raise BadCell(f"is {quote(shorten(text, 40))}, and must be {wanted}")
    return values[0]


def readings_of(text: str, slot: Slot, slot_type: SlotType, column: Column = _UNKNOWN) -> list[SlotValue]:
    """Lists what a cell may stand for, whether it is as a spreadsheet shows it or as a task would give it."""
    said = words.tidy(text.replace(";", ",") if slot.kind is SlotKind.LIST else text)
    said = _TICKS.get(said.lower(), said) if slot.kind is SlotKind.SWITCH else said
    read = slot_type.read(said) if re.fullmatch(slot_type.pattern, said, re.IGNORECASE) else None
    in_words: list[SlotValue] = [] if read is None else list(read) if isinstance(read, Either) else [read]
    match slot.kind:
        case SlotKind.NUMBER if numbers := column.numbers(said):
            mark = "," if re.fullmatch(r"-?\d+,(\d\d?|\d{4,})|0,\d+", slot.example) else "."  # as its lesson typed
            is_a_code = said.isascii() and said.isdecimal()  # whose zeros matter
            return [said if is_a_code else f"{number:f}".replace(".", mark) for number in numbers]
        case SlotKind.DATE if (days := column.dates(said)) and (len(days) == 1 or not in_words):
            return [day.isoformat() for day in days]
        case SlotKind.TIME if (clock := time_in(said)) and not clock.second and (column.is_24_hour or not in_words):
            return [f"{clock:%H:%M}"]
        case SlotKind.DURATION if length := re.fullmatch(r"(\d{1,5}):([0-5]\d)(?::([0-5]\d))?", said):
            count, form = int(length[1]) * 60 + int(length[2]), format_of(slot)
            if length[3]:
                return [str(count * 60 + int(length[3]))]
            return (
                [str(count * 60 if "H" in form else count)] if form.count(":") == 1 else [str(count * 60), str(count)]
            )
    return in_words
