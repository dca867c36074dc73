"""The loop, the checklist and the verdict."""

from tapwright.agent.goal import Goal, Plan, Strategy
from tapwright.agent.result import Result, Status

__all__ = ["Goal", "Plan", "Result", "Status", "Strategy"]
