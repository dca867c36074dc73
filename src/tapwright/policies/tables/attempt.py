"""Does one row at most once: it is marked before each commit, and looked for if it has no sure answer."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tapwright.agent import Status
from tapwright.clock import pause, unskipped
from tapwright.errors import NotAccepted, StepError
from tapwright.knowledge.ledger import Entry, State
from tapwright.language import Step, Tap
from tapwright.language.spec import Effect
from tapwright.policies.routines.lookup import Finding
from tapwright.policies.tables.history import History
from tapwright.policies.tables.job import Job
from tapwright.runtime import ActionClass, Runner, Verdict
from tapwright.verify.accepted import Answer, answer_to_commit
from tapwright.verify.baseline import Baseline, KnownList

SLOWEST_SAVE = 60
"""For this many seconds after a commit, a record that is not there may still be on its way."""

_FIRST_PAUSE = 2
_LOOKS_FIRST = "It may have been saved all the same, so it will be looked for before it is tried again."
_UNSURE = (
    "An earlier run may have done it, and the app does not show whether it did, so it was not repeated. "
    "Look for it, and if it is missing, run it as a task of its own."
)
_IN_PART = "An earlier run stopped before it was finished, and the app has kept a part or all of it. Check it there."


class Ending(NamedTuple):
    status: Status
    reason: str
    is_trouble: bool = False
    """True if the rows after it are likely to end so too."""


@dataclass(slots=True)
class Attempt:
    job: Job
    entry: Entry
    history: History
    witnesses: Sequence[Job]
    """Some rows that are done. A list that lacks them all proves nothing by lacking this one."""
    known_list: KnownList
    _run: Runner | None = None
    """The runner of its own steps, once it has begun them."""
    _baseline: Baseline | None = None
    _has_edited: bool = False
    _commits: int = 0

    def follow(self, run: Runner) -> Verdict:
        if verdict := self._settle_doubt(run):
            return verdict
        self.entry.state = State.WAITING
        self._run = run.within(run.scope.watched(self._mark)).anew()
        return self.job.follow(self._run, self._note_baseline)

    def end(self, run: Runner, ending: Verdict | StepError) -> Ending:
        """Writes down what came of the row."""
        self.known_list.add(self.job.texts)
        if baseline := self._baseline:
            self.known_list.add((*baseline.record.within, baseline.record.label))
            self.known_list.is_long |= baseline.is_long and not self.job.finds_by_value
        if isinstance(ending, Verdict) and ending.is_proven:
            self.entry.answer = None if ending.answer is None else run.scrub(str(ending.answer))
            self.history.mark(self.entry, State.READ if self._has_only_read() else State.DONE)
            return Ending(Status.DONE, ending.evidence)
        is_failure = isinstance(ending, StepError)
        reason = str(ending) if isinstance(ending, StepError) else ending.evidence
        as_it_ended = Ending(Status.FAILED if is_failure else Status.UNVERIFIED, reason, is_failure)
        if self._run is None or not self.entry.state.may_be_done:
            return as_it_ended
        answer = answer_to_commit(self._run)
        if answer is Answer.REFUSED and isinstance(ending, NotAccepted) and self._commits <= 1:
            self.history.mark(self.entry, State.WAITING)
            return as_it_ended
        if answer is Answer.UNKNOWN and self.entry.state is State.SENT and not _may_have_refused(ending, run):
            self.history.mark(self.entry, State.ACCEPTED)
            return as_it_ended
        self.history.mark(self.entry, self.entry.state if is_failure else State.SENT)
        if answer is not Answer.LOST:
            return as_it_ended._replace(reason=f"{reason} {_LOOKS_FIRST}") if is_failure else as_it_ended
        if self.entry.state is State.SENT and self._look(run) is Finding.DONE:
            self.history.mark(self.entry, State.DONE)
            return Ending(Status.DONE, f"The app's answer was lost, but it kept the row. {self.job.lookup}")
        return Ending(Status.UNVERIFIED, f"{reason} {_LOOKS_FIRST}", is_trouble=True)

    def _settle_doubt(self, run: Runner) -> Verdict | None:
        """Judges a row that an earlier run had begun. Returns None if it is safe to do."""
        state, lookup = self.entry.state, self.job.lookup
        if state is State.DONE:  # its task says "unless it is already there", and its record may have gone since
            is_missing = lookup is not None and lookup.look(run) is Finding.NOT_DONE
            return None if is_missing else Verdict("Nothing was done, since an earlier run did it.")
        if state is State.BEGUN:
            return Verdict(_IN_PART, False) if self._look(run) is Finding.DONE else None
        finding = self._look_patiently(run) if state.may_be_done else Finding.NOT_DONE
        if finding is Finding.DONE:
            is_whole = state is not State.PARTLY_SENT
            return Verdict(f"An earlier run did it. {lookup}") if is_whole else Verdict(_IN_PART, False)
        may_look_otherwise = state is State.ACCEPTED
        return Verdict(_UNSURE, False) if finding is Finding.UNKNOWN or may_look_otherwise else None

    def _look(self, run: Runner) -> Finding:
        is_in_part = self.entry.state is State.PARTLY_SENT
        if not (lookup := self.job.beginning if is_in_part else self.job.lookup):
            return Finding.UNKNOWN
        witnesses = [witness.lookup for witness in self.witnesses if witness.lookup]
        try:
            return lookup.recall(run, self.history.twins_of(self.entry), witnesses)
        except StepError as error:
            run.trace.record("notice", text=f"Its record could not be looked for. {error}")
            return Finding.UNKNOWN

    def _look_patiently(self, run: Runner) -> Finding:
        clock = unskipped(run.scope.budget.clock)
        deadline = clock.now() + SLOWEST_SAVE - max(time.time() - self.entry.time, 0)
        seconds = _FIRST_PAUSE
        while True:
            left = deadline - clock.now()
            if (finding := self._look(run)) is not Finding.NOT_DONE or left <= 0:
                return finding
            if seconds == _FIRST_PAUSE:
                run.trace.record("notice", text=f"Waiting up to {left:.0f} s, since a slow save may still arrive.")
            for _ in range(min(seconds, round(left) + 1)):
                run.view.check_cancel()
                pause(clock, 1)
            seconds *= 2

    def _note_baseline(self, baseline: Baseline) -> None:
        baseline.known = self.known_list
        self._baseline = baseline

    def _mark(self, step: Step, action: ActionClass, is_marked: bool) -> None:
        """Writes down what an input may do, before it goes."""
        self._has_edited |= action is ActionClass.EDIT
        self._commits += is_marked
        state, was = self._state_after(step, action, is_marked), self.entry.state
        if state is None or (state is State.BEGUN and was is not State.WAITING):
            return
        if was is State.WAITING:
            self._note_twins()
        self.history.mark(self.entry, State.SENT if was is State.SENT else state)

    def _state_after(self, step: Step, action: ActionClass, is_marked: bool) -> State | None:
        job = self.job
        if job.effect is Effect.READ:
            return None
        if is_marked:
            return State.SENT if self._commits >= job.marked_commits else State.PARTLY_SENT
        if action is ActionClass.COMMIT and (self._has_edited or not job.marked_commits):
            return State.PARTLY_SENT if job.marked_commits else State.SENT
        if action is ActionClass.EDIT and job.effect is Effect.CREATE:
            return State.BEGUN if job.marked_commits else State.PARTLY_SENT  # with no commit, it saves as it goes
        if self._has_edited and job.effect is Effect.CREATE and job.marked_commits and isinstance(step, Tap):
            return State.PARTLY_SENT  # a form's "Next" may store its page
        if job.marked_commits or step.is_repeatable:
            return None
        is_in_a_row = step.selector is not None and bool(step.selector.within)
        return State.SENT if self._has_edited or is_in_a_row or not job.edits else None

    def _note_twins(self) -> None:
        old_rows = self._baseline.old_rows if self._baseline else None
        if self._baseline and self._baseline.has_other_pages and not old_rows:
            old_rows = None
        if old_rows is None and not self.job.record_has_every_value:  # so any old record may look like it
            self.entry.twins = None
        self.history.note_sending(self.entry, None if old_rows is None else bool(old_rows))

    def _has_only_read(self) -> bool:
        """A routine knows that from its lesson. For skills, their steps must show it."""
        if self.job.effect or self._run is None:
            return self.job.effect is Effect.READ
        ends_on_a_tap = any(isinstance(one.step, Tap) for one in self._run.transitions[-1:])
        return self.entry.state is State.WAITING and not (self._has_edited or ends_on_a_tap)


def _may_have_refused(ending: Verdict | StepError, run: Runner) -> bool:
    """True if the app complained, or asked its user to sign in."""
    return isinstance(ending, NotAccepted) or any(element.password for element in run.view.peek().elements)
