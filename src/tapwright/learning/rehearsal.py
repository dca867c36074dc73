"""Replays a routine's file on the screens of its lesson, before it is said to be learned."""

import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from tapwright.devices import Toast
from tapwright.errors import UsageError
from tapwright.knowledge.files import write_atomically
from tapwright.knowledge.routines import Routine, load_routine
from tapwright.language import (
    Absent,
    Condition,
    Entering,
    Expect,
    Fewer,
    FirstOf,
    Fit,
    If,
    Program,
    Select,
    Set,
    Step,
    Values,
)
from tapwright.language.program import Simple, options_of
from tapwright.language.values import same_value
from tapwright.learning.demonstration import CannotLearn, Move
from tapwright.learning.statements import Line
from tapwright.policies.routines.record import judge_absence
from tapwright.policies.routines.replay import is_a_scroll
from tapwright.policies.routines.unrolling import required_statements
from tapwright.runtime import Observation, evidence_for, target_on
from tapwright.runtime.widgets.toggle import can_be_set
from tapwright.screen import Screen
from tapwright.screen.identity import is_same_target


def rehearse(routine: Routine, lines: Sequence[Line]) -> None:
    """Raises `CannotLearn` unless the file, read back, takes the lesson's task and does what was shown."""
    saved = read_back(routine)
    values = saved.values_for(routine.examples[0])
    if values is None:
        raise CannotLearn("The task's wording could not be made into a phrase. Put its values in quotes.")
    for statement, line in zip(saved.program.body, lines, strict=True):
        for step in _first_steps(Program((statement,), saved.slots), values) if line.moves else ():
            if not any(repeats(step, move) for move in line.moves):
                raise CannotLearn(f"In rehearsal, `{step}` did not do what was shown. Show that step another way.")


def is_proof(condition: Condition, inputs: Sequence[Move], final: Screen) -> bool:
    """Whether a check passes on a lesson's last screen, and fails on the one before its last input."""

    def passes(screen: Screen, toasts: Sequence[str]) -> bool:
        seen = Observation(screen, list(map(Toast, toasts)), [move.before for move in inputs])
        if isinstance(condition, Absent | Fewer):  # a page that only asks to confirm lacks the row, and proves nothing
            return judge_absence(
                condition, replace(seen, earlier=[s for s in seen.earlier if s is not screen])
            ).is_proven
        evidence = evidence_for(condition, seen)
        return evidence is not None and evidence.is_new

    return bool(inputs) and passes(final, inputs[-1].toasts) and not passes(inputs[-1].before, ())


def check_of(routine: Routine) -> Simple | None:
    """Gives the check that a routine ends with, if it has one."""
    for statement in reversed(routine.program.body):
        steps = list(Program((statement,)).steps())
        if not is_a_scroll(statement):
            return statement if isinstance(statement, Step | FirstOf) and isinstance(steps[0], Expect) else None
    return None


def read_back(routine: Routine) -> Routine:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "routine.toml")
        write_atomically(path, str(routine), durable=False)
        try:
            return load_routine(path)
        except UsageError as error:
            problem = str(error).removeprefix(f"{path}, ")
            raise CannotLearn(f"The routine could not be read back ({problem}). Word the task another way.") from None


def _first_steps(program: Program, values: Values) -> list[Step]:
    return [options_of(line)[0] for line in required_statements(program, values) if not isinstance(line, If)]


def repeats(step: Step, move: Move) -> bool:
    shown = move.action
    if type(step) is not type(shown) or (isinstance(step, Set) and isinstance(shown, Set) and step.on != shown.on):
        return False
    if isinstance(step, Entering):
        entered = step.option if isinstance(step, Select) else step.text
        if not same_value(entered, move.entered):
            return False
    if move.target is None or step.selector is None or step.selector.fit is Fit.NODE:
        return True
    found = target_on(move.before, step)
    if found is None or not is_same_target(found, move.target):
        return False
    return not isinstance(step, Set) or can_be_set(move.before, found)
