"""The values of a task: what a run must enter, touch or find before it can be done."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date, time
from enum import Enum, auto

from tapwright.language import words
from tapwright.language.clauses import QUOTED
from tapwright.language.phrases import any_of
from tapwright.language.slot_types import spellings
from tapwright.language.slots import Either
from tapwright.language.values.durations import UNIT
from tapwright.language.values.spoken_dates import DATE, DAYS, WEEK, WEEKDAY, read_date, with_days_spelled_out
from tapwright.language.values.spoken_times import TIME, read_time
from tapwright.policies.model.judging.readings import numbers_in, shows_moment

NUMBER = r"(?<![\w:.,/-])\d+(?:[.,]\d+)*(?![:/]?\d|st\b|nd\b|rd\b|th\b)"
NAMED = "name label title"
"""The caption of a value that follows "called" or "named"."""

_CODE = r"\{secret:\w+\}|https?://\S*[^\s.,;]|[\w.+-]+@[\w.-]*\w|@\w+|\+?\d+(?:[ -]\d{2,}){2,}|\d{3,}-\d{3,}"
_ADDRESS_CODE = r"\b[A-Z]+\d[A-Z\d]* \d[A-Z][A-Z\d]+\b|(?<![\w.,])\d+[A-Z]\b"
_NAME = r"(?<![\w'’])(?!I\b)[A-ZÀ-Þ][\w-]*(?:['’][A-Z]\w+)?(?: (?!I\b)[A-ZÀ-Þ][\w-]*)*"
_MIXED = r"\b(?=\w*\d)[a-z]\w*"
_IS_A_CLOCK_TIME = re.compile(r":|\d ?[ap]\.?m\b| [ap]\.?m\b|clock|noon|midnight|midday", re.IGNORECASE)
_MASK = "\0"


class Kind(Enum):
    TEXT = auto()
    NAME = auto()
    NUMBER = auto()
    TIME = auto()
    DATE = auto()
    DAY = auto()


@dataclass(frozen=True, slots=True)
class TaskValue:
    text: str
    kind: Kind
    readings: tuple[str, ...] = ()
    """The times or dates that it may mean, in ISO form."""
    start: int = 0
    caption: str = ""
    """The word before it, which may name its field."""

    def is_in(self, text: str) -> bool:
        if self.kind is Kind.NUMBER:
            in_words = (str(words.cardinal(word)) for word in words.split(text) if word not in ("a", "an"))
            return any(numbers_in(own) & numbers_in(self.text) for own in (*re.findall(NUMBER, text), *in_words))
        if self.kind is Kind.TIME and (shown := self._among_moments(text, time)) is not None:
            return shown
        if self.kind in (Kind.DATE, Kind.DAY) and self._among_moments(text, date):
            return True
        return any(words.has_words(text, name) for name in spellings(self.text)) or _is_respelled(text, self.text)

    def is_among(self, texts: Iterable[str]) -> bool:
        """A name's words may be in several texts, as a first and a last name are in two fields."""
        texts = list(texts)
        if any(map(self.is_in, texts)):
            return True
        shown = {words.stem(word) for text in texts for word in words.split(text)}
        return self.kind is Kind.NAME and shown.issuperset(map(words.stem, words.split(self.text)))

    def _among_moments(self, text: str, kind: type[time | date]) -> bool | None:
        shown = [shows_moment(text, kind.fromisoformat(reading)) for reading in self.readings]
        return None if not shown or shown[0] is None else any(shown)


def values_of(task: str) -> list[TaskValue]:
    """Lists the values that the task asks for. One that is only a bound or an exception, as in "under $5", is none."""
    rest, found = task, []
    for find in _quoted, _codes, _dates, _days, _times, _given_names, _numbers, _names:
        for start, end, value in list(find(rest)):
            found.append((start, end, value))
            rest = rest[:start] + _MASK * (end - start) + rest[end:]
    values = (
        replace(value, start=start, caption=value.caption or "".join(words.split(rest[:start])[-1:]))
        for start, end, value in found
        if value.text and not _is_a_bound(rest[:start], rest[end:])
    )
    return sorted(values, key=lambda value: value.start)


def telling_words(text: str) -> set[str]:
    """Gives the stems of the words that say what a text is about."""
    idle = (words.phrases(kind) for kind in ("filler", "connective", "small_word", "determiner", "question_word"))
    return {words.stem(word) for word in set(words.split(text)).difference(*idle)}


_Found = Iterator[tuple[int, int, TaskValue]]


def _quoted(text: str) -> _Found:
    return ((*found.span(), TaskValue(found[0][1:-1].strip(), Kind.TEXT)) for found in re.finditer(QUOTED, text))


def _codes(text: str) -> _Found:
    codes = (found for found in re.finditer(f"{_CODE}|{_ADDRESS_CODE}", text) if not re.fullmatch(DATE, found[0]))
    return ((*found.span(), TaskValue(found[0], Kind.TEXT)) for found in codes)


def _dates(text: str) -> _Found:
    for found in re.finditer(rf"\b(?:{DATE})\b", text, re.IGNORECASE):
        is_only_a_day = re.fullmatch(rf"(?:\w+ )*{WEEKDAY}|today", found[0], re.IGNORECASE)
        if not is_only_a_day and (days := _readings(read_date(found[0], date.today()))):
            yield *found.span(), TaskValue(found[0], Kind.DATE, days)


def _days(text: str) -> _Found:
    several = rf"(?:(?<=every )|(?<=on )|(?<=from ))(?:{DAYS})(?!['’])"  # elsewhere, "weekend" may be any word
    for found in re.finditer(rf"\b(?:{several}|{WEEKDAY}(?<=day)s?)\b", text, re.IGNORECASE):
        for day in with_days_spelled_out(found[0]).split():
            name = max(spellings(day), key=len).removesuffix("s").title()
            dates = _readings(read_date(name, date.today())) if day[:3] in WEEK else ()
            yield *found.span(), TaskValue(name, Kind.DAY, dates)


def _times(text: str) -> _Found:
    for found in re.finditer(rf"(?<![\w:.$€£])(?:{TIME})(?![\w:])", text, re.IGNORECASE):
        if _IS_A_CLOCK_TIME.search(found[0]) and (times := _readings(read_time(found[0]))):
            yield *found.span(), TaskValue(found[0], Kind.TIME, times)


def _given_names(text: str) -> _Found:
    joints = words.phrases("preposition") | words.phrases("speech") | {"and", "then", "but", "which"}
    end = rf"(?=\s+{any_of(joints)}\b|\s*[{_MASK},;]|[.!?]*$)"
    for found in re.finditer(rf"\b(?:called|named|titled|labell?ed) ([^{_MASK},;]+?){end}", text, re.IGNORECASE):
        yield *found.span(1), TaskValue(found[1], Kind.TEXT, caption=NAMED)


def _numbers(text: str) -> _Found:
    counts = re.finditer(rf"{NUMBER}(?! ?{UNIT}\b)", text, re.IGNORECASE)  # an app writes a duration in its own way
    return ((*found.span(), TaskValue(found[0], Kind.NUMBER)) for found in counts if numbers_in(found[0]))


def _names(text: str) -> _Found:
    """Finds the capitalised words that do not begin a sentence, and the words with a digit in them."""
    plain = re.sub(r"(?:^|[.!?]\s+)\W*?[^\W\d]+", lambda first: " " * len(first[0]), text)
    return ((*found.span(), TaskValue(found[0], Kind.NAME)) for found in re.finditer(f"{_NAME}|{_MIXED}", plain))


def _readings(value: str | Either | None) -> tuple[str, ...]:
    return tuple(value) if isinstance(value, Either) else (value,) if value else ()


def _is_a_bound(before: str, after: str) -> bool:
    bound = rf"\b{any_of(words.phrases('bound'))}\W*(?:(?:the|a|an|my) |and |or |\W)*$"
    condition = rf"\b{any_of(words.phrases('proviso'))}\b[^,;.]*$"
    is_relative = re.match(rf"\s*{any_of(words.phrases('relative'))}\b", after, re.IGNORECASE)
    return bool(is_relative or re.search(f"{bound}|{condition}", before, re.IGNORECASE))


def _is_respelled(text: str, value: str) -> bool:
    """Whether they differ only in spaces and marks, as a phone number does once its field has formatted it."""
    squeezed = "".join(words.split(value))
    return len(squeezed) > 3 and not numbers_in(value) and squeezed == "".join(words.split(text))
