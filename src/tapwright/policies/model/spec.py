"""Fills a spec from a task's sentence, before a model takes any step. The model may add a value, and drop none."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from tapwright.language import Danger, words
from tapwright.language.clauses import QUOTED, bare, clauses
from tapwright.language.phrases import any_of
from tapwright.language.slot_types import spellings
from tapwright.language.spec import Effect, SwitchState, TaskSpec, TaskValue, has_verb
from tapwright.language.values import ValueKind, find_values
from tapwright.language.values.spoken_dates import DAYS, WEEKDAY, with_days_spelled_out
from tapwright.policies.skills.registry import switch_in
from tapwright.runtime import danger_of_task

_CODE = (
    r"\{secret:\w+\}|https?://\S*[^\s.,;]|[\w.+-]+@[\w.-]*\w|@\w+|\+?\d+(?:[ -]\d{2,}){2,}|\d{3,}-\d{3,}"
    r"|\b[A-Z]+\d[A-Z\d]* \d[A-Z][A-Z\d]+\b|(?<![\w.,])\d+[A-Z]\b"
)
"""Secrets, addresses, phone numbers and postcodes, whose digits are no numbers."""
_NAME = r"(?<![\w'’])(?!I\b)[A-ZÀ-Þ][\w-]*(?:['’][A-Z]\w+)?(?: (?!I\b)[A-ZÀ-Þ][\w-]*)*|\b(?=\w*\d)[a-z]\w*"
_CHANGING_VERBS = ("add", "create", "mark", "tag", "tick", "rename", "reply", "post", "share", "copy")
_MASK = "\0"
_Found = Iterator[tuple[int, int, TaskValue]]


def read_spec(task: str) -> TaskSpec:
    parts = [clause.text for clause in clauses(task)]
    values = tuple(values_of(task))
    danger = next(filter(None, map(danger_of_task, parts)), None)
    states = tuple(SwitchState(*asked) for part in parts if (asked := switch_in(part)))
    effect = _effect_of(task, parts, danger) or (Effect.SET if states else None)
    subject = next((value.text for value in values if value.value.kind is ValueKind.TEXT), "")
    return TaskSpec(task, effect, None if effect is Effect.READ else danger, subject, values, states, is_question(task))


def with_values(spec: TaskSpec, texts: Iterable[str]) -> TaskSpec:
    """Adds the values that a model has named, if the task has those words."""
    for text in texts:
        if words.has_words(spec.text, text) and not any(value.is_in(text) for value in spec.values):
            value = TaskValue(text, words.fold(spec.text).find(words.fold(text)))
            spec = replace(spec, values=(*spec.values, value), subject=spec.subject or text)
    return spec


def is_question(task: str) -> bool:
    """True if a task asks for an answer. A request that is only worded as a question does not: "Can you text her?"."""
    plain = bare(task)
    has_mark = any(mark in task for mark in "?？؟")
    is_marked = has_mark and words.tidy(task).startswith(plain) and not words.starts_with(plain, "command")
    return is_marked or words.starts_with(plain, "asking") or words.contains(task, "telling")


def values_of(task: str) -> list[TaskValue]:
    """Lists the values that the task asks for. One that is only a bound or an exception, as in "under $5", is none."""
    rest, found = task, []
    for find in _quoted, _codes, _moments, _days, _given_names, _numbers, _names:
        for start, end, value in list(find(rest)):
            found.append((start, end, value))
            rest = rest[:start] + _MASK * (end - start) + rest[end:]
    values = (
        replace(value, start=start, caption=value.caption or "".join(words.split(rest[:start])[-1:]))
        for start, end, value in found
        if value.text and not _is_a_bound(rest[:start], rest[end:])
    )
    return sorted(values, key=lambda value: value.start)


def _effect_of(task: str, parts: list[str], danger: Danger | None) -> Effect | None:
    def only_looks(part: str) -> bool:
        is_an_act = words.starts_with(part, "command") and not words.starts_with(part, "no_act")
        return is_question(part) or not is_an_act or has_verb(part, "show", "open", "search")

    if is_question(task):
        return Effect.READ if all(map(only_looks, parts)) else None
    if danger is Danger.DELETE or any(has_verb(part, "delete") for part in parts):
        return Effect.DELETE
    is_of_a_new_thing = not {"a", "an", "new", "another"}.isdisjoint(words.split(task)[1:4])  # unlike "set the price"
    if is_of_a_new_thing and any(has_verb(part, "create") for part in parts):
        return Effect.CREATE
    if all(has_verb(part, "show", "open", "play") for part in parts):
        return Effect.GO
    return Effect.UPDATE if len(parts) == 1 and has_verb(parts[0], *_CHANGING_VERBS) else None


def _quoted(text: str) -> _Found:
    return ((*found.span(), TaskValue(found[0][1:-1].strip())) for found in re.finditer(QUOTED, text))


def _codes(text: str) -> _Found:
    dates = {found.span for found in find_values(text) if found.value.kind is ValueKind.DATE}
    return ((*found.span(), TaskValue(found[0])) for found in re.finditer(_CODE, text) if found.span() not in dates)


def _moments(text: str) -> _Found:
    for value, (start, end) in find_values(text):
        is_only_a_day = re.fullmatch(rf"(?:\w+ )*{WEEKDAY}|today", value.text, re.IGNORECASE)
        if value.kind is ValueKind.TIME or (value.kind is ValueKind.DATE and not is_only_a_day):
            yield start, end, TaskValue(value.text)


def _days(text: str) -> _Found:
    several = rf"(?:(?<=every )|(?<=on )|(?<=from ))(?:{DAYS})(?!['’])"  # elsewhere, "weekend" may be any word
    for found in re.finditer(rf"\b(?:{several}|{WEEKDAY}(?<=day)s?)\b", text, re.IGNORECASE):
        for day in with_days_spelled_out(found[0]).split():
            yield *found.span(), TaskValue(max(spellings(day), key=len).removesuffix("s").title())


def _given_names(text: str) -> _Found:
    joints = words.phrases("preposition") | words.phrases("speech") | {"and", "then", "but", "which"}
    end = rf"(?=\s+{any_of(joints)}\b|\s*[{_MASK},;]|[.!?]*$)"
    for found in re.finditer(rf"\b(?:called|named|titled|labell?ed) ([^{_MASK},;]+?){end}", text, re.IGNORECASE):
        yield *found.span(1), TaskValue(found[1], caption="name label title")


def _numbers(text: str) -> _Found:
    """Leaves out durations, which an app writes in its own way, and words that only count, as in "the last two"."""
    kinds = (ValueKind.NUMBER, ValueKind.AMOUNT, ValueKind.QUANTITY)
    for value, (start, end) in find_values(text):
        is_a_setting = words.split(text[:start])[-1:] in (["at"], ["to"]) and words.fold(value.text) != "one"
        is_given = is_a_setting or any(map(str.isdigit, value.text))
        if value.kind in kinds and is_given and not text[end : end + 1].isalpha():
            yield start, end, TaskValue(value.text)


def _names(text: str) -> _Found:
    """Finds the capitalised words that do not begin a sentence, and the words with a digit in them."""
    if text.isupper() and len(text.split()) > 2:
        text = text.lower()
    plain = re.sub(r"(?:^|[.!?]\s+)\W*?[^\W\d]+", lambda first: " " * len(first[0]), text)
    return ((*found.span(), TaskValue(found[0], is_name=True)) for found in re.finditer(_NAME, plain))


def _is_a_bound(before: str, after: str) -> bool:
    bound = rf"\b{any_of(words.phrases('bound'))}\W*(?:(?:the|a|an|my) |and |or |\W)*$"
    condition = rf"\b{any_of(words.phrases('proviso'))}\b[^,;.]*$"
    is_relative = re.match(rf"\s*{any_of(words.phrases('relative'))}\b", after, re.IGNORECASE)
    return bool(is_relative or re.search(f"{bound}|{condition}", before, re.IGNORECASE))
