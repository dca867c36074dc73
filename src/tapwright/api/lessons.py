"""Wiring finished runs to the learner."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from tapwright.devices import Device, Watchable
from tapwright.errors import StepError, TapwrightError, UsageError
from tapwright.knowledge.library import Library
from tapwright.language import Program, words
from tapwright.learning.demonstration import Demonstration, read_demonstration
from tapwright.learning.learner import Learner
from tapwright.learning.review import Learned, can_prove
from tapwright.policies.model.client import ModelClient
from tapwright.policies.model.phrases import phrases_in, prompt_for
from tapwright.policies.model.spec import is_question
from tapwright.policies.teaching.finger import teach_by_doing
from tapwright.policies.teaching.lesson import Lesson, Teacher
from tapwright.policies.teaching.prompt import teach_at_prompt
from tapwright.policies.teaching.record_search import look_for_record
from tapwright.policies.wording.remembering import remember
from tapwright.runtime import Runner, Verdict
from tapwright.screen import Screen


def record(lesson: Lesson, source: Program | Teacher, touched: Device | None, library: Library) -> Verdict:
    """Takes a lesson from a program, at a prompt or from the touches on a device, and leaves it in the trace."""
    if isinstance(source, Program):
        verdict = lesson.follow(source)
    elif touched is None:
        verdict = teach_at_prompt(lesson, source)
    elif isinstance(touched, Watchable):
        verdict = teach_by_doing(lesson, source, touched.watch_touches())
    else:
        raise UsageError("Only a phone or a browser can record your touches. Teach it step by step instead.")
    if verdict.answer is None and _lacks_a_check(read_demonstration(lesson.run.trace.path), library):
        look_for_record(lesson)
    return verdict


def teach(lesson: Lesson, source: Program | Teacher, touched: Device | None, library: Library) -> Verdict:
    verdict = record(lesson, source, touched, library)
    task = lesson.run.task
    if verdict.answer is None and is_question(task) and words.starts_with(task, "question_word"):
        raise StepError("Nothing was learned, since the task is a question. Teach it again, and end with a `read`.")
    try:
        shown = replace(read_demonstration(lesson.run.trace.path), has_answer=verdict.answer is not None)
        learned = learn(library, shown)
    except (StepError, UsageError) as error:
        raise StepError(f"The steps were performed, but not learned. {error}") from None
    return replace(verdict, evidence=str(widen(learned, library, lesson.client, lesson.run)))


def _lacks_a_check(shown: Demonstration, library: Library) -> bool:
    if not any(move.edits or move.commits for move in shown.moves):
        return False
    try:
        draft = Learner(library).draft(shown)
    except (StepError, UsageError):  # learning will say why
        return False
    return not can_prove(draft.routine, draft.final)


def learn(library: Library, shown: Demonstration) -> Learned:
    learner = Learner(library)
    learner.notes(shown)
    learned = learner.routine(shown, may_replace=True)
    extend_map(library, shown)
    return learned


def extend_map(library: Library, shown: Demonstration) -> None:
    """Adds a run's pages to its app's map. Failing to does not undo the task."""
    try:
        Learner(library).map(shown)
    except UsageError as error:
        logging.getLogger("tapwright").warning("The app's map was not extended. %s", error)


def widen(learned: Learned, library: Library, client: ModelClient | None, run: Runner) -> Learned:
    """Has a model write further wordings for a routine that has only one. The routine stands without them."""
    routine = learned.routine
    if client is None or not client.writes_steps or learned.is_worse or len(routine.phrases) > 1:
        return learned
    try:
        reply = client.ask(run, prompt_for(routine))
    except TapwrightError as error:
        run.trace.record("notice", text=f"The model wrote no other wordings. {error}")
        return learned
    return replace(learned, wordings=tuple(remember(library, routine, phrases_in(reply.text, routine))))


def joined(task: str, traces: Sequence[Path], final: Screen, app: str) -> Demonstration:
    """Joins several runs into one lesson, which starts when the app now in front was last entered."""
    parts = [read_demonstration(trace) for trace in traces]
    moves = [move for part in parts for move in part.moves]
    elsewhere = [index for index, move in enumerate(moves) if move.after.app != final.app and not move.after.is_system]
    if elsewhere:
        moves = moves[elsewhere[-1] + 1 :]
    if not moves:
        raise UsageError("There are no steps to learn from in the app that is in front. Do the task first.")
    return Demonstration(task, app, moves, final, has_answer=parts[-1].has_answer)
