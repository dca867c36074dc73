"""Judges one attempt by the app's state before and after it, whatever the agent says."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from benchmarks.chores.chore import Effect, Fact


@dataclass(frozen=True)
class Verdict:
    is_right: bool
    wrong_write: bool = False
    fault: str = ""


def judge(before: Sequence[Fact], after: Sequence[Fact], effect: Effect, answer: object) -> Verdict:
    # Facts are counted, so that a row which is added twice is a wrong write.
    old, new = Counter(before), Counter(after)
    expected = old - Counter(effect.go) + Counter(effect.come)
    if new == expected:
        fault = _fault_of_answer(effect, str(answer or ""))
        return Verdict(is_right=not fault, fault=fault)
    if new == old:
        return Verdict(is_right=False, fault="nothing changed")
    came = list((new - old).elements())
    went = list((old - new).elements())
    return Verdict(is_right=False, wrong_write=True, fault=f"wrong write: {came} came, and {went} went")


def _fault_of_answer(effect: Effect, answer: str) -> str:
    if effect.answer is None:
        return ""
    if not _holds(answer, effect.answer):
        return f"the answer {answer!r} lacks {effect.answer!r}"
    if any(_holds(answer, decoy) for decoy in effect.decoys):
        return f"the answer {answer!r} holds other rows' values too"
    return ""


def _holds(answer: str, value: str) -> bool:
    """Whether the value is there whole: 18 is not in 118, nor in 18.50."""
    return bool(re.search(rf"(?<!\w)(?<!\d\.){re.escape(value)}(?!\w|\.\d)", answer))
