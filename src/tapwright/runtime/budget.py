"""What a run may spend, and what it has spent."""

from dataclasses import dataclass, field, replace

from tapwright.clock import Clock
from tapwright.errors import BudgetSpent
from tapwright.remedies import Remedy


@dataclass(frozen=True, slots=True)
class Limits:
    steps: int
    calls: int
    tokens: int
    cost: float
    seconds: float


@dataclass(slots=True)
class Spending:
    steps: int = 0
    calls: int = 0
    tokens: int = 0
    cost: float | None = 0.0
    """In dollars. None once a call has had no known price."""


@dataclass(frozen=True, slots=True)
class Budget:
    limits: Limits
    clock: Clock
    began: float
    spent: Spending = field(default_factory=Spending)
    parent: "Budget | None" = None
    """That of the run which this one is nested in. It pays for everything too, and its limits hold as well."""

    @classmethod
    def starting(cls, limits: Limits, clock: Clock, parent: "Budget | None" = None) -> "Budget":
        return cls(limits, clock, clock.now(), parent=parent)

    @property
    def seconds(self) -> float:
        return self.clock.now() - self.began

    @property
    def steps_left(self) -> int:
        return min(budget.limits.steps - budget.spent.steps for budget in self._with_parents())

    def extended(self, steps: int, seconds: float) -> "Budget":
        """Returns the same account with more room, for putting things back once it is spent."""
        limits = replace(self.limits, steps=self.spent.steps + steps, seconds=self.seconds + seconds)
        return replace(self, limits=limits)

    def check_time(self) -> None:
        for budget in self._with_parents():
            _check(budget.seconds, budget.limits.seconds, "seconds")

    def spend_step(self) -> None:
        self.check_time()
        for budget in self._with_parents():
            _check(budget.spent.steps, budget.limits.steps, "steps")
        for budget in self._with_parents():
            budget.spent.steps += 1

    def spend_call(self) -> None:
        self.check_time()
        for budget in self._with_parents():
            _check(budget.spent.calls, budget.limits.calls, "calls")
            _check(budget.spent.tokens, budget.limits.tokens, "tokens")
            if budget.spent.cost:
                _check(budget.spent.cost, budget.limits.cost, "cost")
        for budget in self._with_parents():
            budget.spent.calls += 1

    def charge(self, tokens: int, cost: float | None) -> None:
        """Adds what a call turned out to use."""
        for spent in (budget.spent for budget in self._with_parents()):
            spent.tokens += tokens
            spent.cost = None if cost is None or spent.cost is None else spent.cost + cost

    def _with_parents(self) -> list["Budget"]:
        return [self, *self.parent._with_parents()] if self.parent else [self]


def _check(spent: float, limit: float, name: str) -> None:
    if spent >= limit:
        amount = f"${limit:g}" if name == "cost" else f"{limit:g} {name}"
        raise BudgetSpent(f"The budget of {amount} is spent. {Remedy.BUDGET.about(name)}")
