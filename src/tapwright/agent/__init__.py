"""The loop, the checklist, budgets and the verdict."""

from tapwright.agent.goal import Goal, Strategy, Verdict
from tapwright.agent.loop import carry_out
from tapwright.agent.result import Result, Status
from tapwright.agent.run import Run

__all__ = ["Goal", "Result", "Run", "Status", "Strategy", "Verdict", "carry_out"]
