"""Asks for a chore in other words, and compares the plan with that of the chore's own sentence."""

import tomllib
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Any

from benchmarks.chores.chore import App, Chore
from tapwright import Phone

_REWORDINGS = tomllib.loads(Path(__file__).with_name("rewordings.toml").read_text(encoding="utf-8"))


class Grade(StrEnum):
    SURE = "sure and right"
    ASKED = "asked and right"
    MISREAD = "asked, misread"
    MISSED = "not understood"
    WRONG = "sure but wrong"


@dataclass(frozen=True)
class Reworded:
    sentence: str
    grade: Grade
    plan: dict[str, Any]


def try_rewordings(phone: Phone, app: App, chore: Chore) -> list[Reworded]:
    """Each rewording takes the values of one repeat. The same routine with the same values does the same."""
    if app.name not in _REWORDINGS:
        return []
    tried = []
    for rewording, values in zip(_REWORDINGS[app.name][chore.name], chore.repeats, strict=True):
        sentence = rewording.format(*values)
        plan = phone.plan(sentence)
        tried.append(Reworded(sentence, _grade(plan["plan"], phone.plan(chore.sentence.format(*values))["plan"]), plan))
    return tried


def _grade(plan: list[dict[str, Any]], wanted: list[dict[str, Any]]) -> Grade:
    if not any(item["by"] == "routine" for item in plan):
        return Grade.MISSED
    is_right = [item.get("values") for item in plan] == [item.get("values") for item in wanted]
    if all(item["sure"] for item in plan):
        return Grade.SURE if is_right else Grade.WRONG
    return Grade.ASKED if is_right else Grade.MISREAD
