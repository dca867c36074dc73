"""The only source of `done`: the values were entered, the app accepted them, and it shows the record."""

from dataclasses import replace

from tapwright.runtime import Runner, Verdict
from tapwright.verify.accepted import check_accepted, inputs_of, unconfirmed
from tapwright.verify.claims import Claim
from tapwright.verify.doubts import doubt_about
from tapwright.verify.entered import EntryCheck
from tapwright.verify.recorded import Expectation

__all__ = ["Claim", "EntryCheck", "Expectation", "check_accepted", "verify"]


def verify(run: Runner, grounds: Expectation | Claim | Verdict) -> Verdict:
    """Judges a runner's transitions against its scope's spec. Raises `StepError` if the app has refused them.

    The grounds are what a routine's lesson showed, what a model claims, or what a skill has read back.
    """
    check_accepted(run)
    doubt = doubt_about(run, grounds.usual) if isinstance(grounds, Expectation) else None
    verdict = grounds if isinstance(grounds, Verdict) else grounds.judge(run)
    if verdict.is_proven and not isinstance(grounds, Expectation):  # by now the record has been sought
        doubt = unconfirmed(run) if isinstance(grounds, Verdict) and _has_gone_to_look(run) else doubt_about(run, None)
    return replace(verdict, evidence=doubt, is_proven=False) if doubt and verdict.is_proven else verdict


def _has_gone_to_look(run: Runner) -> bool:
    """True if a skill went on after its write, as it does to read a cart. What those pages say is no notice."""
    return any(not (one.commits or one.edits) for one in inputs_of(run.transitions)[-1:])
