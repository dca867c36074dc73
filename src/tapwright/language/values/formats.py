"""Writes a time, a date or a duration as the app's control wants it, which is as the slot's example is written.

A format is one of `strftime`, in which `%-d` has no leading zero and `%P` is "am" or "pm" on every system.
"""

import re
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from itertools import product

from tapwright.errors import Impossible
from tapwright.language.slots import Either, Slot, SlotKind
from tapwright.language.targets import quote
from tapwright.language.values.spoken_dates import DATE, read_date
from tapwright.language.values.value import Value, clocks_as_durations

_HINTED = {"yyyy": "%Y", "yy": "%y", "mm": "%m", "dd": "%d"}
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
    if not (form and value):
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
    """Gives each format in which a text is written, with the value that it then stands for."""
    if kind is SlotKind.DURATION:
        values = [length.written() for length in clocks_as_durations(text)]
    else:
        parsed = Value.parse(text)
        meanings = parsed.meanings if parsed.kind == kind.value else ()
        values = [meaning.strftime(_PLAIN[kind]) for meaning in meanings if isinstance(meaning, date | time)]
    readings = product(_FORMATS[kind], dict.fromkeys(values))
    return ((form, value) for form, value in readings if written(Slot(kind, format=form), value) == text)


def date_or_time_of(text: str) -> date | time | None:
    """Reads the value of a `set … to` step, if it is a date or a time. One with two meanings is refused."""
    said = read_date(text, date.today()) if re.fullmatch(DATE, text, re.IGNORECASE) else None
    value = Value.parse(said if isinstance(said, str) else text)
    if isinstance(said, Either) or (value.is_ambiguous and value.number is None):
        one, other = said if isinstance(said, Either) else value.meanings
        raise Impossible(f"{quote(text)} may be {one} or {other}. Write the one that you mean.")
    return value.meaning if isinstance(value.meaning, date | time) and value.has_year else None


def as_field_wants(wanted: date | time, hint: str, held: str, said: str) -> str:
    """Writes a date or a time as a field's hint says, such as "dd/mm/yyyy", or as its present value is written.

    Failing both, it is as it was said, unless that was in words such as "tomorrow".
    """
    kind = SlotKind.TIME if isinstance(wanted, time) else SlotKind.DATE
    value = wanted.strftime(_PLAIN[kind])
    pattern = re.search(r"[dmy]{2,4}([/.-])[dm]{2}\1[dmy]{2,4}", hint.lower())
    if pattern and kind is SlotKind.DATE:
        return written(Slot(kind, format=re.sub("yyyy|yy|mm|dd", lambda part: _HINTED[part[0]], pattern[0])), value)
    readings = list(readings_of(held, kind))
    is_plain = len({meaning for _, meaning in readings}) == 1 and not re.match(r"(\d+)\W\1\W", held)
    if is_plain:
        return written(Slot(kind, format=readings[0][0]), value)
    return said if any(readings_of(said, kind)) else value


def in_plain_words(kind: SlotKind, value: str) -> str:
    """Words a value for a question, so that it cannot be misread."""
    if kind is SlotKind.DURATION:
        counts = {"hour": int(value) // 3600, "minute": int(value) // 60 % 60, "second": int(value) % 60}
        return " ".join(f"{count} {unit}{'s' if count > 1 else ''}" for unit, count in counts.items() if count)
    if kind is SlotKind.SWITCH:
        return "yes" if value == "true" else "no"
    forms = {SlotKind.TIME: "%-I:%M %P", SlotKind.DATE: "%A %-d %B %Y"}
    return written(Slot(kind, format=forms.get(kind, "")), value)


def _formatted(when: datetime, form: str) -> str:
    def part(found: re.Match[str]) -> str:
        if found[2] == "P":
            return when.strftime("%p").lower()
        text = when.strftime(f"%{found[2]}")
        return (text.lstrip("0") or "0") if found[1] else text

    return re.sub(r"%(-?)([aAbBdHImMpPSyY])", part, form)
