"""The only source of `done`: the values were entered, the app accepted them, and it shows the record."""

from dataclasses import replace

from tapwright.language import Role, quote, words
from tapwright.runtime import Runner, Verdict
from tapwright.runtime.transition import filled_fields
from tapwright.screen import Screen
from tapwright.screen.diff import diff
from tapwright.screen.element import shorten
from tapwright.verify.accepted import check_accepted, inputs_of, unfinished
from tapwright.verify.claims import Claim
from tapwright.verify.entered import EntryCheck
from tapwright.verify.notices import Notice, notices_after, unexpected
from tapwright.verify.proof import last_write
from tapwright.verify.recorded import Expectation, found_by, record_of
from tapwright.verify.refusals import first_error

__all__ = ["Claim", "EntryCheck", "Expectation", "check_accepted", "verify"]


def verify(run: Runner, grounds: Expectation | Claim | Verdict) -> Verdict:
    """Judges a runner's transitions against its scope's spec. Raises `StepError` if the app has refused them.

    The grounds are what a routine's lesson showed, what a model claims, or what a skill has read back.
    """
    check_accepted(run)
    doubt = _doubt(run, grounds.usual) if isinstance(grounds, Expectation) else None
    verdict = grounds if isinstance(grounds, Verdict) else grounds.judge(run)
    if verdict.is_proven and not isinstance(grounds, Expectation):  # by now the record has been sought
        doubt = _doubt(run, None)
    return replace(verdict, evidence=doubt, is_proven=False) if doubt and verdict.is_proven else verdict


def _doubt(run: Runner, usual: tuple[str, ...] | None) -> str | None:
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
