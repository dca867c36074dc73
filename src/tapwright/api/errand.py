"""A task in words: its plan, and what is learned once a model has helped to get it done."""

import logging
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from tapwright.agent import Goal
from tapwright.api.lessons import widen
from tapwright.errors import StepError, TapwrightError, UsageError
from tapwright.knowledge.library import Library
from tapwright.language import Call, words
from tapwright.learning.demonstration import Demonstration, read_demonstration, without_unused_reads
from tapwright.learning.learner import Learner
from tapwright.learning.review import Learned
from tapwright.policies.model.client import ModelClient
from tapwright.policies.planner import Planner
from tapwright.policies.request import Request
from tapwright.policies.wording.remembering import remember_mapping
from tapwright.runtime import Actor, Runner


@dataclass(slots=True)
class Errand:
    request: Request
    library: Library
    client: ModelClient | None
    may_learn: bool
    tell: Callable[[str], None]
    _planner: Planner | None = None

    def plan(self, run: Runner) -> Iterator[list[Goal]]:
        self._planner = Planner(run, self.request, self.library, self.client)
        return self._planner.stages()

    def learn(self, run: Runner, answer: object) -> None:
        """Keeps what a model worked out, so that it need not be asked again. Failing to does not undo the task."""
        if not (self.may_learn and run.scope.budget.spent.calls and self.request.schema is None):
            return
        try:
            shown = replace(read_demonstration(run.trace.path), has_answer=answer is not None)
            Learner(self.library).notes(shown)
            self._learn_wording(run, shown)
            self._learn_routine(run, shown)
        except UsageError as error:
            logging.getLogger("tapwright").warning("Nothing was learned from this run. %s", error)

    def _learn_wording(self, run: Runner, shown: Demonstration) -> None:
        offer = self._planner.mapped if self._planner else None
        was_the_whole_task = all(move.by != Actor.MODEL for move in shown.moves)
        if offer and was_the_whole_task and run.scrub(run.task) == run.task:
            for phrase in remember_mapping(self.library, offer, run.task):
                self.tell(f'From now on, "{phrase}" needs no model.')

    def _learn_routine(self, run: Runner, shown: Demonstration) -> None:
        # Skills prove their own parts, so a run that the model only planned has no citation.
        is_all_by_skills = any(isinstance(move.action, Call) for move in shown.moves) and all(
            move.by != Actor.MODEL for move in shown.moves
        )
        if (
            not (shown.cited or is_all_by_skills)
            or shown.was_helped
            or any(move.by == Actor.ROUTINE for move in shown.moves)
        ):
            return
        shown = without_unused_reads(shown)
        known = {summary.path for summary in self.library.summaries()}
        learned: Learned | None
        try:
            learned = Learner(self.library).routine(shown, may_replace=False)
        except StepError:
            learned = self._proposed(run, shown, None)
        else:
            if learned.routine.path not in known and _has_missed_a_pattern(learned):
                learned = self._proposed(run, shown, learned.routine.path) or learned
        if learned:
            self.tell(str(widen(learned, self.library, self.client, run)))

    def _proposed(self, run: Runner, shown: Demonstration, in_place_of: Path | None) -> Learned | None:
        client = self.client
        if client is None or not client.writes_steps:
            return None
        try:
            return Learner(self.library).proposed(shown, lambda prompt: client.ask(run, prompt).text, in_place_of)
        except TapwrightError as error:
            run.trace.record("notice", text=f"The model's program for this task was not kept. {error}")
            return None


def _has_missed_a_pattern(learned: Learned) -> bool:
    """Whether the rules tied none of the task's values to a step, or could not read the task's language."""
    draft = learned.draft
    is_english = any(word in words.every_word() for word in words.split(draft.routine.examples[0]) if len(word) > 2)
    return not is_english or (bool(draft.fixed) and not draft.routine.slots)
