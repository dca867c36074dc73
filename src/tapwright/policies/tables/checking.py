"""Checks each row of a table before the first touch, and makes a job of each that fits."""

from dataclasses import dataclass, replace

from tapwright.agent.result import RowResult
from tapwright.errors import CannotType, UsageError
from tapwright.knowledge.ledger import Entry
from tapwright.knowledge.library import Library
from tapwright.language import quote, words
from tapwright.policies.goals import GoalMaker
from tapwright.policies.request import Request
from tapwright.policies.routines.lookup import without_unless
from tapwright.policies.skills.registry import all_skills
from tapwright.policies.tables.binding import BoundRoutine, BoundSkill, bind
from tapwright.policies.tables.cells import BadCell
from tapwright.policies.tables.job import Job
from tapwright.policies.tables.keys import as_if_saved, digest_of, in_order, key_of, shape_of
from tapwright.policies.tables.passwords import password_columns, shown_cells, without_passwords
from tapwright.policies.tables.selection import rows_with_namesakes
from tapwright.policies.tables.table import Table
from tapwright.policies.wording.items import TaskReader
from tapwright.runtime import Runner

_MAX_NAMED = 8


@dataclass(frozen=True, slots=True)
class CheckedTable:
    """Its mappings are by the rows' numbers, and in their order."""

    table: Table
    results: dict[int, RowResult]
    """That of a row with no job says what is wrong with it."""
    jobs: dict[int, Job]
    entries: dict[int, Entry]
    app: str
    task: object
    """What is done for each row: the routine or the skills, and the values that come from no column."""
    has_fixed_values: bool

    @property
    def bad_rows(self) -> list[RowResult]:
        return [result for number, result in self.results.items() if number not in self.jobs]

    def in_brief(self, number: int) -> str:
        return ", ".join(self.results[number].values[column] for column in dict.fromkeys(self.table.columns.values()))


def check(table: Table, run: Runner, library: Library, request: Request, is_on_screen: bool = False) -> CheckedTable:
    app = request.app
    goals, task = GoalMaker(run, library, app), without_unless(run.task)
    bound = bind(task, table, TaskReader(goals.index(request.summaries_in(library)), lambda _: all_skills(), app))
    if task != run.task and not isinstance(bound, BoundRoutine):
        raise UsageError("Only a routine can tell what is already there. Leave that out, or teach the task.")
    knows_columns = isinstance(bound, BoundRoutine) and any(slot.column for slot in bound.routine.slots.values())
    namesakes = rows_with_namesakes(table, in_any_column=not knows_columns) if is_on_screen else ()
    passwords = password_columns(table, bound)
    results, jobs, entries = {}, {}, {}
    for row in table.rows:
        results[row.number] = RowResult(row.number, shown_cells(row, passwords))
        try:
            if row.fault:
                raise BadCell(row.fault)
            job = Job.of(row, bound, goals, only_if_absent=task != run.task)
            if row.number in namesakes and job.finds_by_value:
                columns = " and ".join(map(quote, dict.fromkeys(table.columns.values())))
                raise BadCell(
                    f"Another row of the list also shows this one's {columns}, so the wrong one might be touched."
                )
            for text in job.goal.texts_to_type:
                run.check_can_type(text)
        except (BadCell, CannotType) as problem:
            results[row.number] = replace(results[row.number], reason=without_passwords(str(problem), row, passwords))
            continue
        jobs[row.number] = job
        entries[row.number] = _entry_for(job, [row.cells[own] for own in table.columns.values() if own in passwords])
    if not jobs:
        listed = "".join(f"\n  row {own.row}: {own.reason}" for own in list(results.values())[:_MAX_NAMED])
        raise UsageError(f"No row of {table.source} can be done, so nothing was touched:{listed}")
    if (replay := next(iter(jobs.values())).replay) and isinstance(bound, BoundRoutine):
        routine = replay.routine
        fixed = in_order(routine, replay.values, replay.values.keys() - bound.texts.keys())
        place = routine.package or routine.app
        return CheckedTable(table, results, jobs, entries, place, (shape_of(routine), fixed), bool(fixed))
    assert isinstance(bound, list)
    skills = [(own.found.skill.example, _fixed_slots(own)) for own in bound]
    return CheckedTable(table, results, jobs, entries, _app_of_skills(run, app, bound), skills, False)


def _entry_for(job: Job, passwords: list[str]) -> Entry:
    subject = job.subject
    key = key_of(job.texts, passwords)
    likeness = key if passwords else digest_of([as_if_saved(text) for text in job.texts])
    record = digest_of([words.fold(text) for text in lookup.sought]) if (lookup := job.lookup) else key
    return Entry(key, likeness=likeness, record=record, subject=digest_of(subject) if subject is not None else "")


def _fixed_slots(bound: BoundSkill) -> list[tuple[str, str]]:
    return sorted((name, str(value)) for name, value in bound.found.slots.items() if name not in bound.texts)


def _app_of_skills(run: Runner, app: str | None, bound: list[BoundSkill]) -> str:
    name = bound[0].found.app or app
    return next(iter(run.apps_called(name)), name) if name else run.view.front_app() or run.view.peek().app
