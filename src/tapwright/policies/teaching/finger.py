"""Teaching by doing: the person does the task at their own speed, and the steps are worked out afterwards."""

import threading
from contextlib import AbstractContextManager

from tapwright.errors import StepError
from tapwright.language import Read, Role, Selector, Tap, quote, words
from tapwright.policies.model.spec import is_question
from tapwright.policies.teaching.developing import developed
from tapwright.policies.teaching.joining import Joiner, Witnessed
from tapwright.policies.teaching.lesson import Lesson, Teacher
from tapwright.policies.teaching.recording import Act, Frame, Recording
from tapwright.runtime import Outcome, Verdict
from tapwright.screen.diff import diff
from tapwright.screen.gestures import Touches
from tapwright.screen.identity import selector_for

RECORDING = "Recording. Do the task, and then press Enter here. If it is a question, end by tapping the answer."
_NO_ANSWER = "Nothing was learned, since the task is a question. Teach it again, and end by tapping the answer."
_GO_SLOWLY = "Without the driver this phone's screen is slow to read, so leave three seconds between touches."


def teach_by_doing(lesson: Lesson, teacher: Teacher, watching: AbstractContextManager[Touches]) -> Verdict:
    run = lesson.run
    acts, final = _record(lesson, teacher, watching), run.settled(1.0)
    if any(act.before and act.before.develop for act in acts):
        acts, final = developed(run, acts, Frame(final, develop=run.view.glimpse()))
        run.view.invalidate()
    joined = Joiner(acts, final, run.view.size())
    if joined.missed:
        missed = ", and ".join(dict.fromkeys(joined.missed))
        raise StepError(f"Nothing was learned, since the recording missed {missed}. Teach it again.")
    run.trace.record("watching")
    steps = joined.steps
    reading = _reading(steps.pop() if steps else None, run.task) if is_question(run.task) else None
    for seen in steps:
        change = diff(seen.before, seen.after)
        outcome = Outcome(seen.before, seen.after, str(change), seen.target, bool(change))
        lesson.annotate(run.witness(seen.step, outcome, seen.toasts))
    return lesson.end(run.witness(*reading, ()).answer if reading else None)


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


def _reading(seen: Witnessed | None, task: str) -> tuple[Read, Outcome]:
    """Takes a question's last tap for pointing at its answer. One that led on from what the task names is not that."""
    element, text = seen.pointed_at if seen and seen.pointed_at else (None, "")
    if not (seen and element and isinstance(seen.step, Tap)):
        raise StepError(_NO_ANSWER)
    screen = seen.before
    is_listed = screen.row_of(element) is not None
    is_data = (is_listed or (element.role is Role.FIELD and text == element.value)) and not words.has_words(task, text)
    if diff(screen, seen.after).is_more_than_focus and not is_data:
        raise StepError(_NO_ANSWER)
    is_one_of_its_texts = text not in (element.title, element.value) and len(element.texts) > 1
    selector = Selector(text, (element.title,)) if is_one_of_its_texts else selector_for(screen, element)
    return Read(selector), Outcome(screen, screen, quote(text), answer=text)
