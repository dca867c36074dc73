"""Writes a time, a date or a duration as the app's control wants it, which is as the slot's example is written.

A format is one of `strftime`, in which `%-d` has no leading zero and `%P` is "am" or "pm" on every system.
"""

import re
from collections.abc import Iterator
from datetime import datetime, timedelta

from tapwright.language.slots import Slot, SlotKind

_PLAIN = {SlotKind.TIME: "%H:%M", SlotKind.DATE: "%Y-%m-%d"}
_CLOCKS = [f"{hour}:%M{gap}{half}" for hour in ("%-I", "%I") for gap in (" ", "") for half in ("%p", "%P")]
_ORDERS = ("%m/%d/", "%d/%m/", "%-m/%-d/", "%-d/%-m/", "%d.%m.", "%-d.%-m.", "%m-%d-", "%d-%m-")
_NAMED = ("%B %-d, %Y", "%b %-d, %Y", "%B %-d %Y", "%b %-d %Y", "%-d %B %Y", "%-d %b %Y")
_FORMATS = {
    SlotKind.TIME: ("%H:%M", "%-H:%M", *_CLOCKS),
    SlotKind.DATE: ("%Y-%m-%d", "%Y/%m/%d", *(order + year for year in ("%Y", "%y") for order in _ORDERS), *_NAMED),
    SlotKind.DURATION: ("%H:%M:%S", "%-H:%M:%S", "%M:%S", "%-M:%S"),
}


def written(slot: Slot, value: str) -> str:
    """Gives the text to type or to look for. With no format, that is the value itself."""
    form = format_of(slot)
    if not form:
        return value
    if slot.kind is not SlotKind.DURATION:
        return _formatted(datetime.strptime(value, _PLAIN[slot.kind]), form)
    if "H" not in form:  # so the minutes go past 59
        form = re.sub("%(-?)M", lambda found: str(int(value) // 60).zfill(0 if found[1] else 2), form)
    form = re.sub("%(-?)H", lambda found: str(int(value) // 3600).zfill(0 if found[1] else 2), form)
    return _formatted(datetime.min + timedelta(seconds=int(value) % 86400), form)


def format_of(slot: Slot) -> str:
    if slot.kind not in _FORMATS:
        return ""
    return slot.format or next((form for form, _ in readings_of(slot.example, slot.kind)), "")


def readings_of(text: str, kind: SlotKind) -> Iterator[tuple[str, str]]:
    """Yields each format in which a text is written, with the value that it then stands for."""
    for form in _FORMATS[kind] if text[-1:].isalnum() and any(map(str.isdigit, text)) else ():
        try:
            moment = datetime.strptime(text, form.replace("%-", "%").replace("%P", "%p"))
        except ValueError:
            continue
        if _formatted(moment, form) == text:
            seconds = moment.hour * 3600 + moment.minute * 60 + moment.second
            yield form, moment.strftime(_PLAIN[kind]) if kind in _PLAIN else str(seconds)


def in_plain_words(kind: SlotKind, value: str) -> str:
    """Words a value for a question, so that it cannot be misread."""
    if kind is SlotKind.DURATION:
        counts = {"hour": int(value) // 3600, "minute": int(value) // 60 % 60, "second": int(value) % 60}
        return " ".join(f"{count} {unit}{'s' if count > 1 else ''}" for unit, count in counts.items() if count)
    forms = {SlotKind.TIME: "%-I:%M %P", SlotKind.DATE: "%A %-d %B %Y"}
    return written(Slot(kind, format=forms.get(kind, "")), value)


def _formatted(moment: datetime, form: str) -> str:
    def part(found: re.Match[str]) -> str:
        if found[2] == "P":
            return moment.strftime("%p").lower()
        text = moment.strftime(f"%{found[2]}")
        return (text.lstrip("0") or "0") if found[1] else text

    return re.sub(r"%(-?)([aAbBdHImMpPSyY])", part, form)
