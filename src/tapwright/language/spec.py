"""What a task asks for. A routine or a model's task fills it, and the gate and `verify` hold a run to it."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from tapwright.language import words
from tapwright.language.values import Value, ValueKind
from tapwright.language.vocabulary import Danger

_FUNCTION_WORDS = ("filler", "connective", "small_word", "determiner", "question_word")


class Effect(StrEnum):
    CREATE = "create"
    UPDATE = "update"
    DELETE = "delete"
    SET = "set"
    READ = "read"
    GO = "go"

    @property
    def writes(self) -> bool:
        return self not in (Effect.READ, Effect.GO)


@dataclass(frozen=True, slots=True)
class TaskValue:
    text: str
    start: int = 0
    """Its place in the task."""
    caption: str = ""
    """The word before it, which may name its field."""
    is_name: bool = False
    """Whether its words may be in several texts, as a first and a last name are in two fields."""

    @property
    def value(self) -> Value:
        return Value.parse(self.text)

    def is_in(self, text: str) -> bool:
        if self.value.is_in(text):
            return True
        squeezed = "".join(words.split(self.text))  # a field may format a phone number
        return self.value.kind is ValueKind.TEXT and len(squeezed) > 3 and squeezed == "".join(words.split(text))

    def is_among(self, texts: Iterable[str]) -> bool:
        texts = list(texts)
        if any(map(self.is_in, texts)):
            return True
        shown = {words.stem(word) for text in texts for word in words.split(text)}
        return self.is_name and shown.issuperset(map(words.stem, words.split(self.text)))


class SwitchState(NamedTuple):
    name: str
    on: bool

    def __str__(self) -> str:
        return f"{self.name} {'on' if self.on else 'off'}"


@dataclass(frozen=True, slots=True)
class TaskSpec:
    text: str = ""
    effect: Effect | None = None
    """None where the task's words do not say."""
    danger: Danger | None = None
    """What the task itself says that it pays, sends or deletes."""
    subject: str = ""
    """The name of the row or the page that it is about."""
    values: tuple[TaskValue, ...] = ()
    states: tuple[SwitchState, ...] = ()
    has_answer: bool = False
    """Whether it asks a question, perhaps besides asking for a change."""

    @property
    def texts(self) -> list[str]:
        return [value.text for value in self.values]


def content_stems(text: str) -> set[str]:
    """Returns the stems of a text's words, without its function words."""
    return {words.stem(word) for word in set(words.split(text)).difference(*map(words.phrases, _FUNCTION_WORDS))}


def has_verb(text: str, *meanings: str) -> bool:
    """True if a clause opens with a verb that has one of these meanings."""
    verbs = (verb for meaning in meanings for verb in words.group("verb", meaning))
    return any(f"{words.fold(text)} ".startswith(f"{verb} ") for verb in verbs)
