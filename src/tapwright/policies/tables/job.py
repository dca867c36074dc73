"""One row made ready to do: its goal, its values, and how to tell afterwards whether it was done."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from tapwright.agent import Goal, Strategy
from tapwright.language import words
from tapwright.language.program import mark_of, options_of, simple_statements
from tapwright.language.spec import Effect
from tapwright.language.templates import fill, names_in
from tapwright.policies.goals import GoalMaker
from tapwright.policies.routines.lookup import Lookup, unless_there
from tapwright.policies.routines.replay import Replay
from tapwright.policies.routines.spec import spec_of
from tapwright.policies.tables.binding import BoundRoutine, BoundSkill
from tapwright.policies.tables.blanks import without_blanks
from tapwright.policies.tables.keys import in_order
from tapwright.policies.tables.table import Row
from tapwright.runtime import Actor, Runner, Verdict
from tapwright.verify.baseline import Baseline


@dataclass(frozen=True, slots=True)
class Job:
    goal: Goal
    texts: Sequence[str]
    """The values that it is done with."""
    effect: Effect | None
    """None for skills."""
    replay: Replay | None = None
    only_if_absent: bool = False

    @classmethod
    def of(cls, row: Row, bound: BoundRoutine | list[BoundSkill], goals: GoalMaker, only_if_absent: bool) -> "Job":
        """Raises `BadCell` if the row does not fit."""
        text = f"row {row.number}"
        if isinstance(bound, list):
            return cls._of_skills(text, row, bound, goals)
        values = bound.values_for(row)
        replay = goals.replay(without_blanks(bound.routine, values), values)
        goal = goals.of_routine(text, replay, unless_there(replay) if only_if_absent else None)
        texts = [text for _, text in in_order(bound.routine, values, values)]
        return cls(goal, texts, bound.routine.effect, replay, only_if_absent)

    @classmethod
    def _of_skills(cls, text: str, row: Row, bound: list[BoundSkill], goals: GoalMaker) -> "Job":
        matches = [skill.match_for(row) for skill in bound]
        parts = [goals.of_skill(text, found) for found in matches]
        strategy = Strategy(Actor.SKILL, partial(_one_by_one, [part.strategies[0].follow for part in parts]))
        to_type = tuple(text for part in parts for text in part.texts_to_type)
        goal = Goal(text, (strategy,), to_type, also=tuple(app for part in parts for app in part.also))
        texts = [str(value) for found in matches for _, value in sorted(found.slots.items())]
        return cls(goal, texts, None)

    def follow(self, run: Runner, on_baseline: Callable[[Baseline], None]) -> Verdict:
        if self.replay is None:
            return self.goal.strategies[0].follow(run)
        replay = replace(self.replay, on_baseline=on_baseline)
        return unless_there(replay)(run) if self.only_if_absent else replay(run)

    @property
    def lookup(self) -> Lookup | None:
        return Lookup.of(self.replay) if self.replay else None

    @property
    def record_has_every_value(self) -> bool:
        if not (self.replay and (lookup := self.lookup)):
            return False
        values = spec_of(self.replay.routine, self.replay.values).values
        return lookup.should_go or all(value.is_among(lookup.sought) for value in values)

    @property
    def finds_by_value(self) -> bool:
        """True if its values choose the row or the page that it touches. Skills do so by a name."""
        if self.replay is None:
            return not self.goal.texts_to_type
        routine = self.replay.routine
        targets = (step.selector for step in routine.program.steps() if not step.only_looks)
        return not self.replay.values.keys().isdisjoint(names_in([routine.subject, *targets]))

    @property
    def subject(self) -> list[str] | None:
        """The values that name the record whose other values it sets. None unless it is known to do just that."""
        if not (self.replay and self.effect in (Effect.UPDATE, Effect.SET) and self.record_has_every_value):
            return None
        routine, values = self.replay.routine, self.replay.values
        naming = names_in(
            [routine.subject, *(step.selector for step in routine.program.steps() if not step.only_looks)]
        )
        return [words.fold(text) for _, text in in_order(routine, values, values.keys() & set(naming))]

    @property
    def beginning(self) -> Lookup | None:
        """Looks for a record with only the first value that it enters, which the first page of a form may have made."""
        if not (self.replay and (lookup := self.lookup)) or self.effect is not Effect.CREATE:
            return self.lookup
        entered = (fill(step.entered, self.replay.values) for step in self.replay.routine.program.steps())
        return replace(lookup, sought=tuple([text for text in entered if text in lookup.sought][:1]) or lookup.sought)

    @property
    def marked_commits(self) -> int:
        """How many of its steps committed in its lesson."""
        lines = simple_statements(self.replay.routine.program.body) if self.replay else ()
        return sum(mark_of(line).commits for line in lines)

    @property
    def edits(self) -> bool:
        """True if it enters values, as a skill may. Until it has, a tap only leads to them."""
        lines = simple_statements(self.replay.routine.program.body) if self.replay else ()
        return not self.replay or any(options_of(line)[0].reads_back for line in lines)


def _one_by_one(parts: Sequence[Callable[[Runner], Verdict]], run: Runner) -> Verdict:
    answers = []
    for follow in parts:
        verdict = follow(run)
        answers += [] if verdict.answer is None else [str(verdict.answer)]
        if not verdict.is_proven:
            break
    return replace(verdict, answer="\n".join(answers) or None)
