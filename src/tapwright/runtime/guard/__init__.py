"""Decides which inputs may pay, send or delete, whoever proposed them.

`screen_risk` reads what the screen is about to do, `labels` what a control's label does, and `controls` puts the two
together. On a screen that is about to commit, whatever is not known to lead away or only to edit is a risk.
"""

from tapwright.runtime.guard.judge import (
    is_about_search,
    is_safe_to_explore,
    judge_app_icon,
    judge_drop,
    judge_enter,
    judge_enter_after,
    judge_point,
    judge_swipe,
    judge_touch,
)
from tapwright.runtime.guard.risk import Risk, describe
from tapwright.runtime.guard.tasks import danger_of_task

__all__ = [
    "Risk",
    "danger_of_task",
    "describe",
    "is_about_search",
    "is_safe_to_explore",
    "judge_app_icon",
    "judge_drop",
    "judge_enter",
    "judge_enter_after",
    "judge_point",
    "judge_swipe",
    "judge_touch",
]
