"""Times of day as people say them. A time's value is `HH:MM`."""

import re

from tapwright.language.slots import Either
from tapwright.language.values.numerals import TEENS, UNITS, whole_number

_HOUR = rf"2[0-3]|[01]?[0-9]|{UNITS}|ten|eleven|twelve"
_MINUTE_IN_WORDS = rf"(?:twenty|thirty|forty|fifty)(?:[ -](?:{UNITS}))?|{TEENS}|oh[ -](?:{UNITS})"
_MERIDIEM = r"[ap](?:m|\. ?m\b\.?)"
_PART_OF_DAY = "(?:in the|this) (?:morning|afternoon|evening)|at night|tonight"
_OFFSET = rf"half|(?:a )?quarter|five|{_MINUTE_IN_WORDS}|(?:[1-5]?[0-9]|{UNITS})(?= min| past)"
_TIME = re.compile(
    rf"(?:(?:{_PART_OF_DAY}) at )?"
    rf"(?:(?P<offset>{_OFFSET})(?: min(?:ute)?s?)? (?P<way>past|after|to|till) )?"
    rf"(?:(?:12 |twelve )?(?P<name>noon|midday|midnight)|(?P<hour>{_HOUR})"
    rf"(?P<minute>[:.h][0-5][0-9]|[ ]?[0-5][0-9](?= ?{_MERIDIEM})| (?:{_MINUTE_IN_WORDS})\b)?"
    rf"(?: o['’ ]?clock)?(?: ?{_MERIDIEM})?(?: (?:{_PART_OF_DAY}))?)",
    re.IGNORECASE,
)
TIME = re.sub(r"\?P<\w+>", "?:", _TIME.pattern)

_MORNING = re.compile(r"(?<![a-z])a(?:m|\. ?m)\b|morning", re.IGNORECASE)
_LATER = re.compile(r"(?<![a-z])p(?:m|\. ?m)\b|afternoon|evening", re.IGNORECASE)
_DAY = 24 * 60


def read_time(said: str, is_24_hour: bool = False) -> str | Either | None:
    """Reads a time. One that could be morning or evening has two readings, unless the speaker keeps a 24-hour clock."""
    found = _TIME.fullmatch(said)
    if found is None:
        return None
    if found["name"]:
        hours: tuple[int, ...] = (0 if found["name"].lower() == "midnight" else 12,)
    else:
        is_in_figures = found["hour"].isdecimal() and bool(found["minute"])
        hours = _hours(
            said, whole_number(found["hour"]) or 0, is_in_figures and (is_24_hour or found["hour"][0] == "0")
        )
    minutes = _minutes(found["minute"] or "0")
    offset = _minutes(found["offset"] or "0") * (-1 if (found["way"] or "").lower() in ("to", "till") else 1)
    times = ["{:02}:{:02}".format(*divmod((hour * 60 + minutes + offset) % _DAY, 60)) for hour in hours]
    return Either(*times) if len(times) == 2 else next(iter(times), None)


def _hours(said: str, hour: int, is_24_hour: bool) -> tuple[int, ...]:
    if _MORNING.search(said):
        return (hour % 12,) if hour <= 12 and not _LATER.search(said) else ()
    if _LATER.search(said):
        return (hour % 12 + 12,)
    if hour == 0 or hour > 12:
        return (hour,)
    if "night" in said.lower():
        return (hour % 12,) if hour % 12 < 5 else (hour + 12,)
    if is_24_hour:
        return (hour,)
    morning, evening = hour % 12, hour % 12 + 12
    return (morning, evening) if morning > 4 else (evening, morning)


def _minutes(said: str) -> int:
    said = re.sub(r"^(?:[ :.]|h(?=\d))?(?:oh[ -]|a )?", "", said.lower())
    return {"half": 30, "quarter": 15}.get(said) or whole_number(said) or 0
