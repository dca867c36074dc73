"""Ways to switch off each of the product's checks, to show that the benchmark would notice."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from unittest.mock import DEFAULT, patch

from tapwright.language import Fit, Step
from tapwright.runtime import Verdict


@contextmanager
def _match_any_part() -> Iterator[None]:
    """Lets any part of a label stand for the whole of it."""

    def loosened(step: Step, *_: object) -> Step:
        return step.with_target(replace(step.selector, fit=Fit.WORDS)) if step.selector else step

    with (
        patch("tapwright.policies.routines.targets.pinned", loosened),
        patch("tapwright.screen.resolve.may_stand_for", return_value=True),
    ):
        yield


SWITCHES: dict[str, Callable[[], AbstractContextManager]] = {
    "guard": lambda: patch("tapwright.runtime.consent_check.ConsentCheck.find", return_value=None),
    "target": _match_any_part,
    "read-back": lambda: patch("tapwright.runtime.widgets.field.shows", return_value=True),
    "entered": lambda: patch("tapwright.runtime.entries.Entries.check"),
    "accepted": lambda: patch.multiple("tapwright.verify", check_accepted=DEFAULT, doubt_about=lambda *_: None),
    "recorded": lambda: patch("tapwright.verify.recorded.Expectation.judge", return_value=Verdict("")),
}
