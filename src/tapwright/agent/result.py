"""How a run ended."""

from dataclasses import asdict, dataclass
from enum import StrEnum
from pathlib import Path
from typing import Any, Literal

from tapwright.runtime.changes import Change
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
class RowResult:
    """What came of one row of a table."""

    row: int
    """Its number as a spreadsheet shows it, where the header is usually 1."""
    values: dict[str, str]
    status: Status = Status.FAILED
    reason: str = "It was not reached."
    answer: str | None = None
    skipped: bool = False
    """True for a row that an earlier run had done."""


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
    items: tuple[Purchase, ...] | tuple[RowResult, ...] | None = None
    """Only for a shopping list or a table."""
    changes: tuple[Change, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        facts = {name: value for name, value in asdict(self).items() if name != "items" or value is not None}
        return {**facts, "status": str(self.status), "trace": str(self.trace)}


def purchases_in(result: Result) -> list[Purchase]:
    return [item for item in result.items or () if isinstance(item, Purchase)]


def rows_in(result: Result) -> list[RowResult]:
    return [item for item in result.items or () if isinstance(item, RowResult)]
