"""What leaves a run in doubt, though its record shows: the app says something new, or is still at work."""

from tapwright.language import Expect, Role, quote, words
from tapwright.runtime import Runner
from tapwright.runtime.transition import entry_of, filled_fields
from tapwright.screen import Element, Screen
from tapwright.screen.diff import diff
from tapwright.screen.element import shorten
from tapwright.verify.accepted import check_accepted, ending_views, inputs_of, unconfirmed
from tapwright.verify.notices import Notice, Place, notices_after, unexpected
from tapwright.verify.proof import last_write
from tapwright.verify.recorded import found_by, record_of
from tapwright.verify.refusals import first_error


def doubt_about(run: Runner, usual: tuple[str, ...] | None) -> str | None:
    """`usual` is what the app said at the lesson's ending, or None if there was no lesson."""
    notices = (_unexpected_notice(run, view, usual) for view in ending_views(run, run.view.peek()))
    notice = next(filter(None, notices), None)
    if notice and (notice.is_unfinished or notice.place is Place.RECORD):
        run.wait(lambda screen: _unexpected_notice(run, screen, usual) != notice)
        check_accepted(run)
        is_covered = len(ending_views(run, run.view.peek())) > 1
        notice = notice if is_covered else _unexpected_notice(run, run.view.peek(), usual)
    if usual is None and _has_only_emptied_its_form(run):
        return "The form is empty again, and nothing shows where its values went."
    if notice:
        return f"The app says {quote(shorten(notice.text, 200))}, which may be a refusal."
    return unconfirmed(run, usual or ())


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
    check = run.transitions[-1].step
    expected = (check.selector.label, *check.selector.within) if isinstance(check, Expect) and check.selector else ()
    notices = notices_after(inputs, [*values, *expected], screen, record, (toast.text for toast in run.view.toasts))
    if usual is not None:
        return unexpected(notices, usual)
    # With no lesson to compare with, a notice is doubt until the record is found.
    if record or expected or not inputs[place].commits:
        cells = [notice for notice in notices if notice.place is Place.RECORD]
        if cells and record and _has_more_than_its_fellows(screen, record):
            return cells[-1]
        return next((cell for cell in cells if cell.is_unfinished or first_error([" ".join(cell.words)], ())), None)
    news = (notice for notice in notices if notice.place is not Place.STANDING)
    return next((notice for notice in news if not words.contains(notice.text, "success")), None)


def _has_more_than_its_fellows(screen: Screen, record: Element) -> bool:
    """True for a row with more texts than any other of its list. They show what a stored record looks like."""
    row = entry_of(screen, record)
    fellows = [fellow for fellow in screen.fellows_of(row) if fellow.is_entry]
    return bool(row and fellows and len(row.texts) > max(len(fellow.texts) for fellow in fellows))
