"""Teaching by doing: the person does the task at their own speed, and the steps are worked out afterwards."""

import threading
from contextlib import AbstractContextManager

from tapwright.errors import StepError
from tapwright.language import Program, Read, Selector, Tap
from tapwright.policies.model.spec import is_question
from tapwright.policies.teaching.joining import Joiner, Witnessed, has_changed
from tapwright.policies.teaching.lesson import Lesson, Teacher
from tapwright.policies.teaching.recording import Act, Recording
from tapwright.runtime import Outcome, Verdict
from tapwright.screen.diff import diff
from tapwright.screen.gestures import Touches

RECORDING = "Recording. Do the task, and then press Enter here. If it is a question, end by tapping the answer."
_GO_SLOWLY = "Without the driver this phone's screen is slow to read, so leave three seconds between touches."


def teach_by_doing(lesson: Lesson, teacher: Teacher, watching: AbstractContextManager[Touches]) -> Verdict:
    run = lesson.run
    joined = Joiner(_record(lesson, teacher, watching), run.settled(1.0), run.view.size())
    if joined.missed:
        missed = ", and ".join(joined.missed)
        raise StepError(f"Nothing was learned, since the recording missed {missed}. Teach it again.")
    run.trace.record("watching")
    steps = joined.steps
    reading = _reading(steps[-1]) if steps and is_question(run.task) else None
    for seen in steps[:-1] if reading else steps:
        change = diff(seen.before, seen.after)
        outcome = Outcome(seen.before, seen.after, str(change), seen.target, bool(change))
        lesson.annotate(run.witness(seen.step, outcome, seen.toasts))
    return lesson.follow(Program((reading,))) if reading else lesson.end()


def _record(lesson: Lesson, teacher: Teacher, watching: AbstractContextManager[Touches]) -> list[Act]:
    view = lesson.run.view
    with watching as touches:
        recording = Recording(lesson.run)
        if view.is_slow:
            teacher.tell(_GO_SLOWLY)
        teacher.tell(RECORDING)
        waiting = threading.Thread(target=teacher.read, daemon=True)
        waiting.start()
        recording.follow(touches, lambda: not waiting.is_alive())
    view.invalidate()
    return recording.acts


def _reading(seen: Witnessed) -> Read | None:
    """Takes a last tap that did nothing for pointing at the answer."""
    target = seen.target
    if not (isinstance(seen.step, Tap) and seen.step.selector and target) or has_changed(seen.before, seen.after):
        return None
    is_one_of_its_texts = seen.pointed_at not in ("", target.title, target.value) and len(target.texts) > 1
    return Read(Selector(seen.pointed_at, (target.title,)) if is_one_of_its_texts else seen.step.selector)
