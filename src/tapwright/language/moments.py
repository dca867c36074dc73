"""A date or a time as the value of a control: what a step asks for, and whether a text shows it."""

import re
from datetime import date, time

from tapwright.errors import Impossible
from tapwright.language import words
from tapwright.language.dates import DATE, read_date
from tapwright.language.formats import readings_of, written
from tapwright.language.slots import Either, Slot, SlotKind
from tapwright.language.targets import quote
from tapwright.language.times import TIME, read_time

Moment = date | time

_CLOCK = r"\d\d?:\d\d(?: ?[ap]\.?m\b)?"
_PARTS = {"yyyy": "%Y", "yy": "%y", "mm": "%m", "dd": "%d"}


def moment_of(text: str) -> Moment | None:
    """Reads a step's value. A time with no AM or PM is on the 24-hour clock."""
    if re.fullmatch(DATE, text, re.IGNORECASE):
        day = read_date(text, date.today())
        if isinstance(day, Either):
            raise Impossible(f"{quote(text)} may be {day.one} or {day.other}. Write the one that you mean.")
        return date.fromisoformat(day) if day else None
    is_a_time = re.fullmatch(TIME, text, re.IGNORECASE) and re.search(r"(?i):|[ap]\.?m|noon|midnight", text)
    clock = read_time(text, is_24_hour=True) if is_a_time else None
    return time.fromisoformat(clock) if isinstance(clock, str) else None


def shows_moment(text: str, moment: Moment) -> bool | None:
    """Whether a text has this date or time in it. It is None if the text has none of that kind."""
    said = words.fold(text)
    if isinstance(moment, time):
        readings = [read_time(found) for found in re.findall(_CLOCK, said)]
        wanted = f"{moment:%H:%M}"
    else:
        days = re.findall(rf"\b(?:{DATE})\b", re.sub(r"(\d{4})[/.] ?(\d\d?)[/.] ?(\d\d?)", _in_iso_form, said))
        readings = [read_date(day, moment) for day in days if re.search(r"\d", day) and not re.search("ago|in ", day)]
        wanted = moment.isoformat()
    if not any(readings):
        return None
    return any(wanted in (reading if isinstance(reading, Either) else (reading,)) for reading in readings)


def as_field_wants(moment: Moment, hint: str, held: str, said: str) -> str:
    """Writes a moment as a field's hint says, such as "dd/mm/yyyy", or as its present value is written.

    Failing both, it is as it was said, unless that was in words such as "tomorrow".
    """
    kind = SlotKind.TIME if isinstance(moment, time) else SlotKind.DATE
    value = moment.strftime("%H:%M" if kind is SlotKind.TIME else "%Y-%m-%d")
    pattern = re.search(r"[dmy]{2,4}([/.-])[dm]{2}\1[dmy]{2,4}", hint.lower())
    if pattern and kind is SlotKind.DATE:
        return written(Slot(kind, format=re.sub("yyyy|yy|mm|dd", lambda part: _PARTS[part[0]], pattern[0])), value)
    readings = list(readings_of(held, kind))
    is_plain = len({meaning for _, meaning in readings}) == 1 and not re.match(r"(\d+)\W\1\W", held)
    if is_plain:
        return written(Slot(kind, format=readings[0][0]), value)
    return said if any(readings_of(said, kind)) else value


def _in_iso_form(found: re.Match[str]) -> str:
    return f"{found[1]}-{found[2]:0>2}-{found[3]:0>2}"
