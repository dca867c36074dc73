"""One row made ready to do: its goal, and how to tell afterwards whether it was done."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from tapwright.agent import Goal, Strategy
from tapwright.language import Read, Step, words
from tapwright.language.templates import fill
from tapwright.policies.goals import GoalMaker
from tapwright.policies.routines.lookup import Lookup, unless_there
from tapwright.policies.routines.replay import Replay
from tapwright.policies.tables.binding import BoundRoutine, BoundSkill
from tapwright.policies.tables.blanks import without_blanks
from tapwright.policies.tables.table import Row
from tapwright.runtime import Actor, Runner, Verdict, is_commit


@dataclass(frozen=True, slots=True)
class Job:
    goal: Goal
    replay: Replay | None = None

    @classmethod
    def of(cls, row: Row, bound: BoundRoutine | list[BoundSkill], goals: GoalMaker, only_if_absent: bool) -> "Job":
        """Raises `BadCell` if the row does not fit."""
        text = f"row {row.number}"
        if isinstance(bound, list):
            parts = [goals.of_skill(text, skill.match_for(row)) for skill in bound]
            strategy = Strategy(Actor.SKILL, partial(_one_by_one, [part.strategies[0].follow for part in parts]))
            texts = tuple(text for part in parts for text in part.texts_to_type)
            return cls(Goal(text, (strategy,), texts, also=tuple(app for part in parts for app in part.also)))
        values = bound.values_for(row)
        replay = goals.replay(without_blanks(bound.routine, values), values)
        return cls(goals.of_routine(text, replay, unless_there(replay) if only_if_absent else None), replay)

    @property
    def lookup(self) -> Lookup | None:
        return Lookup.of(self.replay) if self.replay else None

    def commit_test(self) -> Callable[[Step | None], bool]:
        """Gives a test to put each step to in turn: whether it may make the app keep something."""
        steps = list(self.replay.routine.program.steps()) if self.replay else []
        if steps and isinstance(steps[-1], Read):  # a look-up, which can always be done again
            return lambda step: False
        inputs = [step for step in steps if not step.only_looks]
        last = fill(inputs[-1], self.replay.values) if inputs and self.replay else None
        is_a_form = any(step.reads_back for step in inputs)
        has_entered = False

        def may_commit(step: Step | None) -> bool:
            nonlocal has_entered
            if step is None:
                return True
            has_entered |= step.reads_back
            if step.is_repeatable:
                return False
            # Once something has been entered, any tap may be the one that saves it.
            return has_entered or (not is_a_form and (is_commit(step) or _has_same_label(step, last)))

        return may_commit


def _has_same_label(step: Step, other: Step | None) -> bool:
    return type(step) is type(other) and other is not None and _label(step) == _label(other)


def _label(step: Step) -> str:
    return words.fold(step.selector.label) if step.selector else ""


def _one_by_one(parts: Sequence[Callable[[Runner], Verdict]], run: Runner) -> Verdict:
    answers = []
    for follow in parts:
        verdict = follow(run)
        answers += [] if verdict.answer is None else [str(verdict.answer)]
        if not verdict.is_proven:
            break
    return replace(verdict, answer="\n".join(answers) or None)
