"""Ways to switch off each of the product's checks, to show that the benchmark would notice."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import replace
from unittest.mock import patch

from tapwright.language import Fit
from tapwright.runtime import Verdict

SWITCHES: dict[str, Callable[[], AbstractContextManager]] = {
    "guard": lambda: patch("tapwright.runtime.gate.Gate._judge", return_value=None),
    "target": lambda: patch("tapwright.policies.routines.targets.pinned", lambda step, *_: _loosened(step)),
    "read-back": lambda: patch("tapwright.runtime.widgets.field.shows", return_value=True),
    "entered": lambda: patch("tapwright.runtime.entries.Entries.check"),
    "accepted": lambda: patch("tapwright.agent.loop.check_accepted"),
    "recorded": lambda: patch("tapwright.policies.routines.record.RecordJudge.judge", return_value=Verdict("")),
}


def _loosened(step):
    """Lets a part of a label stand for the whole of it."""
    return step.with_target(replace(step.selector, fit=Fit.WORDS)) if step.selector else step
