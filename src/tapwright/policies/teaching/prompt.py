"""Teaching at a prompt, by number or by label, with undo."""

import re

from tapwright.errors import NeedsApproval, StepError, StepSyntaxError, Stopped
from tapwright.language import (
    Key,
    Number,
    Open,
    Press,
    Program,
    Role,
    Select,
    Selector,
    Set,
    Step,
    Tap,
    Type,
    parse_step,
)
from tapwright.language.steps import STEP_KINDS, TOUCH_KINDS
from tapwright.policies.teaching.lesson import Lesson, Teacher
from tapwright.runtime import Actor, Outcome, Transition, Verdict
from tapwright.screen.diff import diff
from tapwright.screen.identity import selector_for

HELP = 'Give a number or a label to tap it, or a step such as: type "6" into [4]. Or: undo, done, quit.'

_STEP = re.compile(
    rf"""({"|".join(STEP_KINDS)}) +(\w+ ){{0,3}}["'“‘\[]"""
    rf"|({'|'.join(kind.verb() for kind in TOUCH_KINDS)}|drag|set|read) +(at )?\d|(swipe|press) ",
    re.IGNORECASE,
)


def teach_at_prompt(lesson: Lesson, teacher: Teacher) -> Verdict:
    run = lesson.run
    done: list[tuple[Step, Outcome]] = []
    teacher.tell(HELP)
    while True:
        teacher.show(run.listed(0.5))
        line = teacher.read()
        command = "done" if line is None else line.strip().lower()
        run.view.invalidate()
        if command in ("done", "stop"):
            return lesson.end("\n".join(outcome.answer for _, outcome in done if outcome.answer) or None)
        if command == "quit":
            raise Stopped("Nothing was learned, as you asked.")
        try:
            if command == "undo":
                teacher.tell(_undo_last(lesson, done))
            elif command in ("help", "?"):
                teacher.tell(HELP)
            elif line and command and not command.startswith("#"):
                step = _step(line.strip())
                done += ((step, outcome) for outcome in lesson.perform(Program((step,))))
                if step == Press(Key.BACK) and _has_left_the_app(done):
                    teacher.tell(_come_back(lesson, done.pop()[1]))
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


def _has_left_the_app(done: list[tuple[Step, Outcome]]) -> bool:
    """Whether the last step led out of the lesson's app, to one that the lesson has not been in."""
    outcome = done[-1][1]
    return outcome.after.app != outcome.before.app and all(own.before.app != outcome.after.app for _, own in done)


def _come_back(lesson: Lesson, outcome: Outcome) -> str:
    run, before = lesson.run, outcome.before
    run.trace.record("undo")
    run.within(run.scope.acting_as(Actor.RESTORER)).do(Open(before.app + before.url))
    return "Back left the app, so it is open again. The lesson goes on."


def _undo_last(lesson: Lesson, done: list[tuple[Step, Outcome]]) -> str:
    """Undoes the last step, unless the app has kept it. Striking that out would leave a lesson with no ending."""
    if not done:
        return "There is nothing to undo."
    step, outcome = done[-1]
    has_edited = any(own.reads_back or (earlier.target and earlier.target.checked is not None) for own, earlier in done)
    is_saving = isinstance(outcome, Transition) and outcome.commits
    if is_saving and has_edited and diff(outcome.before, outcome.after).is_new_screen and not outcome.after.is_modal:
        return (
            "The app has saved that, so it cannot be undone. Finish the lesson, or put it right in the app and go on."
        )
    if step == Press(Key.BACK) and diff(outcome.before, outcome.after).is_new_screen:
        return "Back cannot be undone. Go to that page again: a detour is left out of the routine."
    return _undo(lesson, done.pop()[1])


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
