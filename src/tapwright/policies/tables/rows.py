"""Does a task once for each row of a table, and exactly once."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from tapwright.agent import Goal, Status, Strategy
from tapwright.agent.result import RowResult
from tapwright.errors import CannotType, NeedsApproval, NotAccepted, StepError, UsageError
from tapwright.knowledge.library import Library
from tapwright.language import Step
from tapwright.policies.goals import GoalMaker
from tapwright.policies.request import Request, opening_of
from tapwright.policies.routines.lookup import Finding, without_unless
from tapwright.policies.skills.registry import all_skills
from tapwright.policies.tables.binding import BoundRoutine, bind
from tapwright.policies.tables.cells import BadCell
from tapwright.policies.tables.consent import TableConsent
from tapwright.policies.tables.job import Job
from tapwright.policies.tables.passwords import password_columns, shown_cells, without_passwords
from tapwright.policies.tables.resuming import RowState, digest_of, earlier_run, keys_of
from tapwright.policies.tables.table import Table
from tapwright.policies.wording.items import TaskReader
from tapwright.policies.worklist import Worklist
from tapwright.remedies import Remedy
from tapwright.runtime import ActionClass, Actor, Runner, Verdict

_MAX_NAMED = 8
_IN_DOUBT = (
    "An earlier run may have done it, and the app does not show whether it did, so it was not repeated. "
    "Look for it, and run it alone if it is missing."
)


class TableRun:
    def __init__(self, table: Table, request: Request, library: Library, runs: Path, resume: bool) -> None:
        self._table, self._request, self._library, self._runs, self._resume = table, request, library, runs, resume
        self.results = [RowResult(row.number, dict.fromkeys(row.cells, "")) for row in table.rows]
        """Their cells are filled in once it is known which are passwords."""
        self._columns = list(dict.fromkeys(table.columns.values()))
        self._keys = keys_of([row.cells[column] for column in sorted(self._columns)] for row in table.rows)
        self._states: dict[str, RowState] = {}
        self._jobs: dict[int, Job] = {}
        self._worklist = Worklist(len(table.rows), "rows", f"Mend the cause first. {Remedy.RESUME}")

    def preview(self, run: Runner) -> list[RowResult]:
        """Checks every row, and returns those that are bad."""
        self._prepare(run)
        return [result for index, result in enumerate(self.results) if index not in self._jobs]

    def stages(self, run: Runner) -> Iterator[list[Goal]]:
        job_name = self._prepare(run)
        self._recall(run, job_name)
        for text in self._table.notes:
            run.trace.record("notice", text=f"Passed over: {text}")
        for index, result in enumerate(self.results):
            if self._is_settled(index):
                state = self._states[self._keys[index]]
                self.results[index] = replace(
                    result, status=Status(state.status), reason=state.reason, answer=state.answer
                )
                self._jobs.pop(index, None)
            if index not in self._jobs:
                self._report(run, index, is_fresh=False)
        consent = TableConsent(run.scope.consent.ask, self._table.source)
        if self._jobs:
            yield opening_of(self._request)
        for index in list(self._jobs):
            goal = self._jobs[index].goal
            strategy = replace(goal.strategies[0], follow=partial(self._do, index, consent))
            yield [replace(goal, strategies=(strategy,), on_end=partial(self._end, index))]
        run.trace.record("table_ends")
        yield [Goal("sum up", (Strategy(Actor.LIST, self._sum_up),), may_follow_doubt=True)]

    def _prepare(self, run: Runner) -> str:
        """Makes a job of each row that fits. Returns a name for what is to be done, and where."""
        goals = GoalMaker(run, self._library, self._request.app)
        task = without_unless(run.task)
        reader = TaskReader(goals.index(self._library.summaries()), lambda _: all_skills(), self._request.app)
        bound = bind(task, self._table, reader)
        if task != run.task and not isinstance(bound, BoundRoutine):
            raise UsageError("Only a routine can tell what is already there. Leave that out, or teach the task.")
        passwords = password_columns(self._table, bound)
        for index, row in enumerate(self._table.rows):
            self.results[index] = RowResult(row.number, shown_cells(row, passwords))
            try:
                if row.fault:
                    raise BadCell(row.fault)
                job = Job.of(row, bound, goals, only_if_absent=task != run.task)
                for text in job.goal.texts_to_type:
                    run.check_can_type(text)
                self._jobs[index] = job
            except (BadCell, CannotType) as problem:
                self.results[index] = replace(
                    self.results[index], reason=without_passwords(str(problem), row, passwords)
                )
        if not self._jobs:
            listed = "".join(f"\n  row {own.row}: {own.reason}" for own in self.results[:_MAX_NAMED])
            raise UsageError(f"No row of {self._table.source} can be done, so nothing was touched:{listed}")
        replay = next(iter(self._jobs.values())).replay
        return digest_of((replay.routine.package, replay.routine.phrases[0]) if replay else (self._request.app, task))

    def _recall(self, run: Runner, job_name: str) -> None:
        earlier = earlier_run(self._runs, job_name, self._keys)
        if earlier and not self._resume and earlier.has_done_any and not earlier.is_over:
            raise UsageError(
                "An earlier run of this table stopped part of the way, so starting again would repeat its rows. "
                f"{Remedy.RESUME} To start again all the same, first remove the folder {earlier.folder}."
            )
        self._states = earlier.rows if earlier and self._resume else {}
        # In one event, so that a kill cannot leave this trace with only a part of what was known.
        run.trace.record("table", job=job_name, keys=self._keys, earlier=self._states)
        if self._resume and not earlier:
            run.trace.record("notice", text="No earlier run of this table was found, so it begins at its first row.")

    def _is_settled(self, index: int) -> bool:
        return self._states.get(self._keys[index], RowState()).status == Status.DONE

    def _do(self, index: int, consent: TableConsent, run: Runner) -> Verdict:
        job, key = self._jobs[index], self._keys[index]
        self.results[index] = replace(self.results[index], reason=f"It was interrupted. {Remedy.RESUME}")
        if self._states.get(key, RowState()).may_be_done and (verdict := self._look_first(run, job, key)):
            return verdict
        is_in_doubt = not job.marks_its_commits

        def note(step: Step, action: ActionClass) -> None:
            nonlocal is_in_doubt
            is_in_doubt |= action is ActionClass.EDIT
            # An app may save by itself, so once something has been entered, any step that is not repeatable counts.
            may_commit = action is ActionClass.COMMIT or (is_in_doubt and not step.is_repeatable)
            if may_commit and not job.only_reads and not self._states[key].may_be_done:
                run.trace.record("row_commits", key=key)
                self._states[key] = RowState(may_be_done=True)

        self._states[key] = RowState()
        scope = run.scope.watched(note)
        if job.replay:
            rows_left = partial(self._rows_from, index)
            scope = scope.asking(consent.for_row(job.replay.routine.program, job.replay.values, rows_left))
        try:
            return job.goal.strategies[0].follow(run.within(scope))
        except NeedsApproval as error:
            self.results[index] = replace(self.results[index], status=Status.NEEDS_APPROVAL, reason=str(error))
            raise

    def _look_first(self, run: Runner, job: Job, key: str) -> Verdict | None:
        """Judges a row that an earlier run may have done. Returns None if it is safe to do."""
        copies = int(key.rpartition("-")[2])  # the rows before it that are just the same have their own records
        finding = job.lookup.look(run, copies) if job.lookup else Finding.UNKNOWN
        if finding is Finding.DONE:
            return Verdict(f"An earlier run did it. {job.lookup}")
        return Verdict(_IN_DOUBT, False) if finding is Finding.UNKNOWN else None

    def _rows_from(self, start: int) -> list[str]:
        return [self._in_brief(index) for index in self._jobs if index >= start]

    def _in_brief(self, index: int) -> str:
        return ", ".join(self.results[index].values[column] for column in self._columns)

    def _end(self, index: int, run: Runner, ending: Verdict | StepError) -> None:
        if isinstance(ending, StepError):
            status, reason, answer = Status.FAILED, str(ending), None
        else:
            status = Status.DONE if ending.is_proven else Status.UNVERIFIED
            reason, answer = ending.evidence, None if ending.answer is None else run.scrub(str(ending.answer))
        key = self._keys[index]
        may_be_done = self._states.get(key, RowState()).may_be_done and not isinstance(ending, NotAccepted)
        self._states[key] = RowState(status, run.scrub(reason), answer, may_be_done)
        self.results[index] = replace(self.results[index], status=status, reason=run.scrub(reason), answer=answer)
        del self._jobs[index]
        run.trace.record("row", key=key, state=self._states[key])
        self._report(run, index)
        self._worklist.count(reason if status is Status.FAILED else None)

    def _report(self, run: Runner, index: int, is_fresh: bool = True) -> None:
        result = self.results[index]
        is_done = result.status is Status.DONE
        outcome = (result.answer or "done") if is_done else f"{result.status}. {result.reason}"
        text = f"row {result.row}, {self._in_brief(index)[:60]}"
        self._worklist.report(run, index, text, outcome, is_done, is_fresh)

    def _sum_up(self, run: Runner) -> Verdict:
        total = len(self.results)
        for status, said in (Status.FAILED, "failed"), (Status.UNVERIFIED, "are not proven"):
            if own := [result for result in self.results if result.status is status]:
                named = ", ".join(str(result.row) for result in own[:_MAX_NAMED])
                named += ", …" if len(own) > _MAX_NAMED else ""
                summary = f"{len(own):,} of {total:,} rows {said} ({named}). Row {own[0].row}: {own[0].reason}"
                if status is Status.FAILED:
                    raise StepError(summary)
                return Verdict(summary, False)
        return Verdict(f"All {total:,} rows are done." if total > 1 else "The row is done.")
