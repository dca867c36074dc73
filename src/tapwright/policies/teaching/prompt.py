"""Teaching at a prompt, by number or by label, with undo."""

import re

from tapwright.errors import NeedsApproval, StepError, StepSyntaxError, Stopped
from tapwright.language import Number, Program, Role, Select, Selector, Set, Step, Tap, Type, parse_step
from tapwright.language.steps import STEP_KINDS
from tapwright.policies.teaching.lesson import Lesson, Teacher
from tapwright.runtime import Actor, Outcome, Verdict
from tapwright.screen.diff import diff
from tapwright.screen.identity import selector_for

HELP = 'Give a number or a label to tap it, or a step such as: type "6" into [4]. Or: undo, done, quit.'

_STEP = re.compile(
    rf"""({"|".join(STEP_KINDS)}) +(\w+ ){{0,3}}["'“‘\[]"""
    r"|(tap|long press|double tap|hover|drag|set|read) +(at )?\d|(swipe|press) ",
    re.IGNORECASE,
)


def teach_at_prompt(lesson: Lesson, teacher: Teacher) -> Verdict:
    run = lesson.run
    done: list[Outcome] = []
    teacher.tell(HELP)
    while True:
        teacher.show(run.listed(0.5))
        line = teacher.read()
        command = "done" if line is None else line.strip().lower()
        run.view.invalidate()
        if command in ("done", "stop"):
            return lesson.end("\n".join(outcome.answer for outcome in done if outcome.answer) or None)
        if command == "quit":
            raise Stopped("Nothing was learned, as you asked.")
        try:
            if command == "undo":
                teacher.tell(_undo(lesson, done.pop()) if done else "There is nothing to undo.")
            elif command in ("help", "?"):
                teacher.tell(HELP)
            elif line and command and not command.startswith("#"):
                done += lesson.perform(Program((_step(line.strip()),)))
        except (StepError, StepSyntaxError, NeedsApproval) as error:
            teacher.tell(str(error))


def _step(line: str) -> Step:
    if number := re.fullmatch(r"\[?([0-9]{1,6})\]?", line):
        return Tap(Number(int(number[1])))
    if re.match(r"""(if (no )?|for each .*)["'“‘]""", line, re.IGNORECASE):
        raise StepSyntaxError("A block cannot be given a line at a time. Put the lesson in a file, and use --steps.")
    if _STEP.match(line):
        return parse_step(line)
    return parse_step(f"tap {line}") if line[0] in "\"'“" else Tap(Selector(line))


def _undo(lesson: Lesson, outcome: Outcome) -> str:
    """Strikes a step from the lesson, and reverses it on the phone where that can be done. Returns what to say."""
    run = lesson.run
    change = diff(outcome.before, run.screen)
    steps: list[Step] = []
    for old, new in sorted(change.altered, key=lambda pair: not pair[0].checked):
        selector = selector_for(run.screen, new)
        if old.checked != new.checked and not any(isinstance(step, Set) for step in steps):
            steps.append(Set(selector, bool(old.checked)))
        elif old.value != new.value and not new.password:
            steps.append(Select(old.value, selector) if new.role is Role.DROPDOWN else Type(old.value, selector))
    run.trace.record("undo")
    restorer = run.within(run.scope.acting_as(Actor.RESTORER))
    for step in steps:
        restorer.do(step)
    if change.is_new_screen:
        restorer.go_back()
    left = diff(outcome.before, run.settled(0.5))
    is_back = not left or not (left.new or left.gone)
    return "Undone." if is_back else "That step is left out of the routine, but the phone is not as it was. Check it."
