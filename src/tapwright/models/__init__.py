"""A model takes a prompt and gives text. What the text means is decided above."""

from dataclasses import dataclass
from typing import Any, Protocol

from tapwright.cancellation import CheckCancel, never_cancelled
from tapwright.models.grammar import Grammar


@dataclass(frozen=True, slots=True)
class Prompt:
    system: str
    """The same bytes on every call, so that a runtime's cache hits."""
    text: str
    image: bytes | None = None
    """A JPEG."""
    grammar: Grammar | None = None
    """The lines that make sense in reply. A local runtime is held to them."""
    schema: dict[str, Any] | None = None
    """In place of a grammar, for a reply that is the user's data."""
    max_tokens: int = 400
    is_greedy: bool = False
    """Whether to ask for a temperature of 0 even of a server that may be hosted."""
    check_cancel: CheckCancel = never_cancelled
    """To be called while waiting for the reply, and before each new request."""


@dataclass(frozen=True, slots=True)
class Reply:
    text: str
    input_tokens: int = 0
    output_tokens: int = 0
    cached_tokens: int = 0
    is_cut_off: bool = False
    cost: float | None = None


class Model(Protocol):
    name: str
    can_see: bool
    """True until the model has refused a picture."""

    def complete(self, prompt: Prompt) -> Reply: ...
