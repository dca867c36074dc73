"""What leaves a run in doubt, though its record shows: the app says something new, or is still at work."""

from tapwright.language import Role, quote, words
from tapwright.runtime import Runner
from tapwright.runtime.transition import filled_fields
from tapwright.screen import Screen
from tapwright.screen.diff import diff
from tapwright.screen.element import shorten
from tapwright.verify.accepted import check_accepted, inputs_of, unfinished
from tapwright.verify.notices import Notice, notices_after, unexpected
from tapwright.verify.proof import last_write
from tapwright.verify.recorded import found_by, record_of
from tapwright.verify.refusals import first_error


def doubt_about(run: Runner, usual: tuple[str, ...] | None) -> str | None:
    """`usual` is what the app said at the lesson's ending, or None if there was no lesson."""
    notice = _unexpected_notice(run, run.view.peek(), usual)
    if notice and notice.may_pass:
        run.wait(lambda screen: _unexpected_notice(run, screen, usual) != notice)
        check_accepted(run)
        notice = _unexpected_notice(run, run.view.peek(), usual)
    if usual is None and _has_only_emptied_its_form(run):
        return "The form is empty again, and nothing shows where its values went."
    return f"The app says {quote(shorten(notice.text, 200))}, which may be a refusal." if notice else unfinished(run)


def _has_only_emptied_its_form(run: Runner) -> bool:
    inputs, screen = inputs_of(run.transitions), run.view.peek()
    if not (inputs and inputs[-1].commits and filled_fields(inputs[-1].before)) or inputs[-1].toasts:
        return False
    change = diff(inputs[-1].before, screen)
    is_only_in_fields = all(new.role is Role.FIELD or new.label == old.label for old, new in change.altered)
    return is_only_in_fields and not (change.new or change.gone or change.has_moved or record_of(inputs, screen))


def _unexpected_notice(run: Runner, screen: Screen, usual: tuple[str, ...] | None) -> Notice | None:
    inputs, values = inputs_of(run.transitions), run.scope.spec.texts
    if (place := last_write(inputs)) is None:
        return None
    record = record_of(inputs, screen) if usual is None else None
    record = found_by(run.transitions[-1].step, screen, values) or record
    notices = notices_after(inputs, values, screen, record, (toast.text for toast in run.view.toasts))
    if usual is not None:
        return unexpected(notices, usual)
    # With no lesson to compare with, a notice is doubt until the record is found.
    if record or not inputs[place].commits:
        return next((n for n in notices if n.is_in_record and first_error([" ".join(n.words)], ())), None)
    return next((notice for notice in notices if not words.contains(notice.text, "success")), None)
