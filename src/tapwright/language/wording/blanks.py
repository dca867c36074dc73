"""A slot as the matcher sees it, and one way to fill it."""

from dataclasses import dataclass, field
from typing import Any

from tapwright.language.phrases import SlotType
from tapwright.language.wording.doubts import Doubt
from tapwright.language.wording.texts import Use


@dataclass(frozen=True, slots=True)
class Blank:
    name: str
    type: SlotType
    use: Use | None = None
    """None unless it takes any text."""
    example: str = ""


@dataclass(frozen=True, slots=True)
class Filling:
    name: str
    places: range
    value: Any
    doubts: tuple[Doubt, ...]
    marker: range = field(default=range(0))
    """The places of the words that introduce it, such as "saying"."""

    @property
    def weight(self) -> float:
        return sum(doubt.weight for doubt in self.doubts)
