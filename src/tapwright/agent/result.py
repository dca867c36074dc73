"""How a run ended."""

from dataclasses import asdict, dataclass
from enum import StrEnum
from pathlib import Path
from typing import Any, Literal

from tapwright.runtime.outcome import Performed


class Status(StrEnum):
    DONE = "done"
    FAILED = "failed"
    UNVERIFIED = "unverified"
    NEEDS_APPROVAL = "needs_approval"


@dataclass(frozen=True, slots=True)
class Purchase:
    """What came of one item of a shopping list."""

    name: str
    quantity: int
    product: str | None = None
    status: Literal["added", "out_of_stock", "not_found", "failed"] = "failed"
    price: str = ""
    in_cart: int | None = None
    alternatives: tuple[str, ...] = ()
    note: str = ""


@dataclass(frozen=True, slots=True)
class Result:
    status: Status
    reason: str
    steps: tuple[Performed, ...]
    model_calls: int
    tokens: int
    cost: float | None
    """In dollars. None where the model's prices are not known."""
    answer: Any
    trace: Path
    items: tuple[Purchase, ...] | None = None
    """Only for a shopping list."""

    def to_dict(self) -> dict[str, Any]:
        facts = {name: value for name, value in asdict(self).items() if name != "items" or value is not None}
        return {**facts, "status": str(self.status), "trace": str(self.trace)}
