"""Runs programs on a device. Policies may use what this module exports, and nothing else in the package."""

from tapwright.runtime.conditions import Observation, evidence_for
from tapwright.runtime.consent import Question
from tapwright.runtime.guard import danger_of_task, is_about_search, is_safe_to_explore, judge_touch
from tapwright.runtime.list_views import views, views_below
from tapwright.runtime.locating import target_on
from tapwright.runtime.outcome import Executed, Outcome, Verdict
from tapwright.runtime.popups import wait_past_popups
from tapwright.runtime.renaming import Likeness, likeness
from tapwright.runtime.runner import Runner
from tapwright.runtime.scope import Actor, Scope, TargetFilter
from tapwright.runtime.secret_patterns import is_password_label
from tapwright.runtime.secrets import PLACEHOLDER as SECRET
from tapwright.runtime.stability import QUIET
from tapwright.runtime.transition import (
    ActionClass,
    Transition,
    contents_of,
    danger_of_label,
    is_commit_label,
    may_commit,
    save_button,
    writes_between,
)
from tapwright.runtime.widgets.field_values import same_field
from tapwright.runtime.widgets.stepper import CountRefused, FoundStepper, step_to

__all__ = [
    "QUIET",
    "SECRET",
    "ActionClass",
    "Actor",
    "CountRefused",
    "Executed",
    "FoundStepper",
    "Likeness",
    "Observation",
    "Outcome",
    "Question",
    "Runner",
    "Scope",
    "TargetFilter",
    "Transition",
    "Verdict",
    "contents_of",
    "danger_of_label",
    "danger_of_task",
    "evidence_for",
    "is_about_search",
    "is_commit_label",
    "is_password_label",
    "is_safe_to_explore",
    "judge_touch",
    "likeness",
    "may_commit",
    "same_field",
    "save_button",
    "step_to",
    "target_on",
    "views",
    "views_below",
    "wait_past_popups",
    "writes_between",
]
