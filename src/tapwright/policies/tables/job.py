"""One row made ready to do: its goal, and how to tell afterwards whether it was done."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from tapwright.agent import Goal, Strategy
from tapwright.language.program import mark_of, options_of, simple_statements
from tapwright.language.spec import Effect
from tapwright.policies.goals import GoalMaker
from tapwright.policies.routines.lookup import Lookup, unless_there
from tapwright.policies.routines.replay import Replay
from tapwright.policies.tables.binding import BoundRoutine, BoundSkill
from tapwright.policies.tables.blanks import without_blanks
from tapwright.policies.tables.table import Row
from tapwright.runtime import Actor, Runner, Verdict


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

    @property
    def marks_its_commits(self) -> bool:
        """True if its steps say where it commits. A form does so by its edits."""
        lines = simple_statements(self.replay.routine.program.body) if self.replay else ()
        return not self.replay or any(mark_of(line).commits or options_of(line)[0].reads_back for line in lines)

    @property
    def only_reads(self) -> bool:
        """True for a look-up, which can always be done again."""
        return self.replay is not None and self.replay.routine.effect is Effect.READ


def _one_by_one(parts: Sequence[Callable[[Runner], Verdict]], run: Runner) -> Verdict:
    answers = []
    for follow in parts:
        verdict = follow(run)
        answers += [] if verdict.answer is None else [str(verdict.answer)]
        if not verdict.is_proven:
            break
    return replace(verdict, answer="\n".join(answers) or None)
