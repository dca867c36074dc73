"""What a run may spend, and what it has."""

from dataclasses import dataclass

from tapwright.errors import BudgetSpent
from tapwright.knowledge.settings import Settings


@dataclass(slots=True)
class Budget:
    limits: Settings
    steps: int = 0
    calls: int = 0
    tokens: int = 0
    cost: float | None = 0.0

    def allow_step(self, seconds: float) -> None:
        self._check(seconds, self.limits.max_seconds, "seconds")
        self._check(self.steps, self.limits.max_steps, "steps")
        self.steps += 1

    def allow_call(self, seconds: float) -> None:
        self._check(seconds, self.limits.max_seconds, "seconds")
        self._check(self.calls, self.limits.max_calls, "calls")
        self._check(self.tokens, self.limits.max_tokens, "tokens")
        if self.cost:
            self._check(self.cost, self.limits.max_cost, "cost")
        self.calls += 1

    def charge(self, tokens: int, cost: float | None) -> None:
        self.tokens += tokens
        self.cost = None if cost is None or self.cost is None else self.cost + cost

    @staticmethod
    def _check(spent: float, limit: float, name: str) -> None:
        if spent >= limit:
            amount = f"${limit:g}" if name == "cost" else f"{limit:g} {name}"
            raise BudgetSpent(f"The budget of {amount} is spent. Raise it with --max-{name}.")
