"""Works through the rows of a table that has been checked and set against the ledger."""

from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from tapwright.agent import Goal, Status
from tapwright.errors import NeedsApproval, StepError
from tapwright.knowledge.ledger import State
from tapwright.policies.tables.attempt import Attempt
from tapwright.policies.tables.checking import CheckedTable
from tapwright.policies.tables.consent import TableConsent
from tapwright.policies.tables.history import History, day_of
from tapwright.policies.tables.job import Job
from tapwright.policies.worklist import Worklist
from tapwright.remedies import Remedy
from tapwright.runtime import Runner, Verdict
from tapwright.verify.baseline import KnownList

SKIPPED = "Skipped, since it was done on"

_WITNESSES = 3
_ROWS_TRACED_WHOLE = 20
"""The trace keeps the screens of so many rows with each status."""


class Rows:
    def __init__(self, checked: CheckedTable, history: History) -> None:
        self._checked, self._history = checked, history
        self._results = checked.results
        self._places = {number: place for place, number in enumerate(checked.results)}
        self._worklist = Worklist(len(checked.results), "rows", f"Mend the cause first. {Remedy.RESUME}")
        self._waiting = dict(checked.jobs)
        self._last_done: deque[Job] = deque(maxlen=_WITNESSES)
        self._endings: Counter[Status] = Counter()

    def stages(self, run: Runner, opening: list[Goal]) -> Iterator[list[Goal]]:
        self._skip_what_is_done()
        for number in self._results:
            if number not in self._waiting:
                self._report(run, number, is_fresh=False)
        if self._waiting and opening:
            yield opening
        consent = TableConsent(run.scope.consent.ask, self._checked.table.source)
        known_list = KnownList()
        for number, job in list(self._waiting.items()):
            attempt = Attempt(job, self._history.entries[number], self._history, self._last_done, known_list)
            strategy = replace(job.goal.strategies[0], follow=partial(self._do, number, attempt, consent))
            yield [replace(job.goal, strategies=(strategy,), on_end=partial(self._end, number, attempt))]

    def _skip_what_is_done(self) -> None:
        for number, entry in sorted(self._history.entries.items(), key=lambda pair: pair[1].time):
            if entry.state in (State.DONE, State.READ) and not self._waiting[number].only_if_absent:
                reason = f"{SKIPPED} {day_of(entry.time)}."
                self._set(number, Status.DONE, reason, entry.answer)
                self._results[number] = replace(self._results[number], skipped=True)
                self._last_done.append(self._waiting.pop(number))
            elif entry.state.may_be_done and entry.state is not State.DONE:
                self._set(number, Status.UNVERIFIED, "An earlier run may have done it, and it was not reached.")

    def _do(self, number: int, attempt: Attempt, consent: TableConsent, run: Runner) -> Verdict:
        run.trace.hold_screens()
        self._set(number, Status.UNVERIFIED, f"It was interrupted. {Remedy.RESUME}")
        if replay := attempt.job.replay:
            ask = consent.for_row(replay.routine.program, replay.values, self._rows_left)
            run = run.within(run.scope.asking(ask))
        try:
            return attempt.follow(run)
        except NeedsApproval as error:
            self._set(number, Status.NEEDS_APPROVAL, str(error))
            raise
        except BaseException:
            if not attempt.entry.state.may_be_done:
                self._set(number, Status.FAILED, f"It was interrupted. {Remedy.RESUME}")
            raise

    def _rows_left(self) -> list[str]:
        return list(map(self._checked.in_brief, self._waiting))

    def _end(self, number: int, attempt: Attempt, run: Runner, ending: Verdict | StepError) -> None:
        status, reason, is_trouble = attempt.end(run, ending)
        answer = None if isinstance(ending, StepError) or ending.answer is None else run.scrub(str(ending.answer))
        self._set(number, status, run.scrub(reason), answer)
        del self._waiting[number]
        if status is Status.DONE:
            self._last_done.append(attempt.job)
        self._endings[status] += 1
        run.trace.release_screens(keeps=self._endings[status] <= _ROWS_TRACED_WHOLE)
        self._report(run, number)
        self._worklist.count(reason if is_trouble else None)

    def _set(self, number: int, status: Status, reason: str, answer: str | None = None) -> None:
        self._results[number] = replace(self._results[number], status=status, reason=reason, answer=answer)

    def _report(self, run: Runner, number: int, is_fresh: bool = True) -> None:
        result = self._results[number]
        is_done = result.status is Status.DONE
        outcome = result.answer or ("skipped, as it is done" if result.skipped else "done")
        outcome = outcome if is_done else f"{result.status}. {result.reason}"
        text = f"row {number}, {self._checked.in_brief(number)[:60]}"
        self._worklist.report(run, self._places[number], text, outcome, is_done, is_fresh)
