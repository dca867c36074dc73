"""What a model's reply asks for."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from tapwright.language import Program, Statement, quote


class Citation(NamedTuple):
    """Something that the screen is said to show: a text or an element's number, and perhaps its state."""

    subject: str | int
    state: bool | None = None
    is_gone: bool = False


class ChecklistItem(NamedTuple):
    text: str
    sign: str = ""
    """What the screen is expected to show once it is done."""

    def __str__(self) -> str:
        return f"{self.text} (expect {quote(self.sign)})" if self.sign else self.text


@dataclass(slots=True)
class Decision:
    checklist: list[ChecklistItem] = field(default_factory=list)
    steps: list[Statement] = field(default_factory=list)
    ending: Literal["done", "finish", "fail", "ask", "look", "grid"] | None = None
    """AppAgent's "finish" is a "done" that cites nothing, and that is also how its models give up."""
    message: str = ""
    values: list[str] = field(default_factory=list)
    """The task's values that code may have missed."""
    memos: list[str] = field(default_factory=list)
    answer: str | None = None
    citations: list[Citation] = field(default_factory=list)
    problem: str = ""
    """Why the reply, or the rest of it, could not be used."""

    @property
    def program(self) -> Program:
        return Program(tuple(self.steps))
