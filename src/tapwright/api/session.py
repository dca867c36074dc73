"""A connected phone. Programs see it as a `Phone`, which documents its calls, and front ends see all of it."""

import contextlib
import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

from tapwright.agent import Goal, Result
from tapwright.agent.loop import carry_out
from tapwright.api import lessons, shopping, tables
from tapwright.api.base_session import BaseSession
from tapwright.api.errand import Errand
from tapwright.devices import Identified
from tapwright.errors import StorageError, UsageError
from tapwright.knowledge.files import read_bytes, write_atomically
from tapwright.knowledge.ledger import Ledger
from tapwright.knowledge.sheets import MAX_ROWS
from tapwright.language import Program, parse_arguments
from tapwright.learning.demonstration import Demonstration, read_demonstration
from tapwright.learning.learner import Learner
from tapwright.learning.review import Learned
from tapwright.policies.exploring.guided import Explorer
from tapwright.policies.exploring.mapping import map_app
from tapwright.policies.model.client import ModelClient
from tapwright.policies.model.data import check_schema
from tapwright.policies.notes import NoteReader
from tapwright.policies.planner import Planner
from tapwright.policies.request import Request, in_app, opening_of
from tapwright.policies.script import script
from tapwright.policies.tables.collecting import collect
from tapwright.policies.tables.keys import digest_of
from tapwright.policies.tables.planning import Order, Place, Preview, TableRun
from tapwright.policies.tables.selection import Where
from tapwright.policies.tables.table import Table
from tapwright.policies.teaching.lesson import Lesson, Teacher
from tapwright.runtime import Actor, Runner, Verdict
from tapwright.runtime.budget import Budget, Limits
from tapwright.runtime.run import Run
from tapwright.shopping.items import ListItem
from tapwright.shopping.lists import read_list
from tapwright.shopping.progress import Progress
from tapwright.shopping.shopper import Shopper

MAX_TASK_LENGTH = 2000
_STEPS_IN_A_LESSON = 500
_UNLIMITED = 10**6


class Session(BaseSession):
    def run(
        self,
        task: str,
        *,
        app: str | None = None,
        also: Iterable[str] = (),
        schema: dict[str, Any] | None = None,
        max_steps: int | None = None,
        each: "tables.Each | Table | None" = None,
        resume: bool = False,
        again: bool = False,
        from_screen: bool = False,
        where: Where | None = None,
    ) -> Result:
        self._check_task(task)
        if schema is not None:
            check_schema(schema)
        request = Request(app, [also] if isinstance(also, str) else list(also), schema)
        return self.run_request(
            task, request, tables.order_of(task, each, from_screen, where, resume, again), max_steps
        )

    def run_request(
        self, task: str, request: Request, order: Order | None = None, max_steps: int | None = None
    ) -> Result:
        self._check_task(task)
        if order:
            return self._run_table(task, order, request, max_steps)
        limits = self._limits(max_steps)
        if request.is_trial:  # no model helps, since it might go on
            errand = Errand(request, self.library, None, may_learn=False, tell=lambda _: None)
            return self._carry_out("trial", task, request.app, errand.plan, limits)
        errand = self._errand(task, request)
        return self._mapped(self._carry_out("run", task, request.app, errand.plan, limits, errand.learn))

    def try_out(self, task: str, app: str | None = None) -> Result:
        """Follows a routine on the phone, and stops before it keeps anything."""
        return self.run_request(task, Request(app, is_trial=True))

    def plan(self, task: str, *, app: str | None = None) -> dict[str, Any]:
        self._check_task(task)
        with self._dry_run(task) as run:
            return Planner(run, Request(app), self.library, self._client(task, app)).preview()

    def preview(self, task: str, order: Order, app: str | None, routine: Path | None = None) -> Preview:
        """Checks a table as a run of it would, and touches nothing."""
        self._check_task(task)
        request = Request(app, routine=routine)
        with self._dry_run(task) as run, contextlib.closing(TableRun(order, request, self._place())) as rows:
            return rows.preview(run)

    def collect(self, *, app: str | None = None, max_rows: int = MAX_ROWS) -> Result:
        if not 0 < max_rows <= MAX_ROWS:
            raise UsageError(f"The limit on rows is from 1 to {MAX_ROWS:,}.")
        self.secrets.begin_task("")
        plan = in_app(app, "read the list", Actor.LIST, partial(collect, max_rows=max_rows))
        return self._carry_out("collect", "collect the list", app, plan, self._untimed_limits(_UNLIMITED))

    def do(self, *steps: str) -> Result:
        return self.perform(parse_arguments(steps))

    def teach(self, task: str, steps: Iterable[str], *, app: str | None = None) -> Result:
        return self.take_lesson(task, app, parse_arguments([steps] if isinstance(steps, str) else steps))

    def explore(self, task: str = "", *, app: str, max_steps: int = 40) -> Result:
        if task:
            self._check_task(task)
        client = self._client(task, app)
        follow = (lambda run: Explorer(client, run).explore()) if client else map_app
        plan = in_app(app, f"explore {app}", Actor.EXPLORER, follow)
        limits = replace(self._limits(max_steps), calls=2 * max_steps + 2)
        result = self._carry_out("explore", task, app, plan, limits)
        explored = read_demonstration(result.trace)
        count = Learner(self.library).notes(explored)
        lessons.extend_map(self.library, explored)
        return replace(result, reason=f"{result.reason} Wrote {count} notes, which `tapwright notes` shows.")

    def shop(self, shopping_list: str | os.PathLike[str], *, app: str | None = None, resume: bool = False) -> Result:
        is_text = isinstance(shopping_list, str)
        data = str(shopping_list).encode() if is_text else read_bytes(Path(shopping_list))
        listed = read_list(data, "The list" if is_text else str(shopping_list))
        for line in listed.ignored:
            self._tell(f"Not an item: {line}")
        return self.fill_cart(listed.items, app, resume)

    def perform(self, program: Program) -> Result:
        self.secrets.begin_task("")
        self._check_program(program)
        result = self._carry_out("do", str(program), None, lambda run: [[script(program)]], self._limits(_UNLIMITED))
        return self._mapped(result)

    def fill_cart(self, items: list[ListItem], app: str | None, resume: bool) -> Result:
        run_task = partial(self._run_nested, app=app) if self._model else None
        limits = self._untimed_limits(1000 + sum(40 + 4 * item.quantity for item in items))
        account = self._place().account
        with Ledger.of(self.home.ledger, account, digest_of((account, app, items))) as ledger:
            helpers = partial(shopping.helpers, self.library, run_task=run_task)
            shopper = Shopper(items, Progress(ledger, resume), helpers)

            def plan(run: Runner) -> Iterable[list[Goal]]:
                return chain([opening_of(Request(app))], shopper.stages(run, app))

            result = self._carry_out("shop", f"shop for {len(items)} items", app, plan, limits)
        return replace(result, items=tuple(shopper.purchases))

    def take_lesson(self, task: str, app: str | None, source: Program | Teacher, by_finger: bool = False) -> Result:
        self._check_task(task)
        if isinstance(source, Program):
            self._check_program(source)
        touched = self.device if by_finger else None
        return self._run_lesson(task, app, lambda lesson: lessons.teach(lesson, source, touched, self.library))

    def record_lesson(self, task: str, app: str | None, teacher: Teacher, by_finger: bool = False) -> Result:
        """Takes a lesson and learns nothing yet, so that its trace can be reviewed first."""
        self._check_task(task)
        touched = self.device if by_finger else None
        return self._run_lesson(task, app, lambda lesson: lessons.record(lesson, teacher, touched, self.library))

    def learn(self, shown: Demonstration) -> Learned:
        self._check_task(shown.task)
        with self._dry_run(shown.task) as run:
            learned = lessons.learn(self.library, replace(shown, task=self.secrets.scrub(shown.task)))
            return lessons.widen(learned, self.library, self._client(shown.task, shown.app), run)

    def learn_from(self, task: str, traces: Sequence[Path]) -> Learned:
        """Makes a routine of runs that have just ended."""
        self._check_task(task)
        with self._turn():
            final = self._open_gate().poller.settled()
            label = next((app.label for app in self.device.apps() if app.id == final.app), "")
        return lessons.learn(self.library, lessons.joined(self.secrets.scrub(task), traces, final, label))

    def _client(self, task: str, app: str | None) -> ModelClient | None:
        if self._model is None:
            return None
        notes = NoteReader(self.library, task, app)
        return ModelClient(self._model, self.settings, self._hand_over, notes, self.library.map_for)

    def _errand(self, task: str, request: Request) -> Errand:
        return Errand(request, self.library, self._client(task, request.app), self.settings.learn, self._tell)

    def _check_task(self, task: str) -> None:
        if not any(map(str.isalnum, task)):
            raise UsageError('The task is empty. Say what to do, as in "search for rice".')
        if len(task) > MAX_TASK_LENGTH:
            raise UsageError(f"The task is longer than the limit of {MAX_TASK_LENGTH:,} characters. Split it up.")
        self.secrets.begin_task(task)
        self.secrets.check(task)

    def _check_program(self, program: Program) -> None:
        self.secrets.check(str(program))
        self.secrets.note_passwords_in(program)

    def _untimed_limits(self, max_steps: int) -> Limits:
        return replace(self._limits(max_steps), seconds=_UNLIMITED)

    def _mapped(self, result: Result) -> Result:
        if self.settings.learn and result.steps and self.library.folder.exists():
            with contextlib.suppress(UsageError):  # the trace may have been lost with the disk
                lessons.extend_map(self.library, read_demonstration(result.trace))
        return result

    def _run_lesson(self, task: str, app: str | None, take: Callable[[Lesson], Verdict]) -> Result:
        def follow(run: Runner) -> Verdict:
            return take(Lesson(run.within(run.scope.roaming()), self._client(task, app)))

        plan = in_app(app, task, Actor.USER, follow)
        return self._carry_out("teach", task, app, plan, self._untimed_limits(_STEPS_IN_A_LESSON))

    def _place(self) -> Place:
        account = self.device.account() if isinstance(self.device, Identified) else self.device.name
        return Place(self.library, self.home, self.device.name, account)

    def _run_table(self, task: str, order: Order, request: Request, max_steps: int | None) -> Result:
        if request.schema is not None:
            raise UsageError("A table's rows are done without a model, so their answers cannot be fitted to a schema.")
        each, count = self._limits(max_steps), len(order.table.rows) if order.table else MAX_ROWS
        limits = replace(each, steps=each.steps * count, seconds=each.seconds * count)
        with contextlib.closing(TableRun(order, request, self._place())) as rows:
            result = self._carry_out("run", task, request.app, rows.stages, limits)
        if items := tuple(rows.results.values()):
            with contextlib.suppress(StorageError):  # the result has the rows too
                text = self.secrets.scrub(tables.results_as_csv(items))
                write_atomically(result.trace.with_name(tables.RESULTS_FILE), text)
        return replace(result, items=items)

    def _run_nested(self, parent: Runner, task: str, app: str | None) -> Result:
        """Carries out a task inside a run, on that run's budget. It has a trace of its own, to be learned from."""
        assert isinstance(parent, Run)
        budget = Budget.starting(self._limits(), self.device.clock, parent.scope.budget)
        app = app or parent.view.front_app()
        with self._tracing("run", task, app) as trace:
            parent.trace.record("nested", run=trace.path.parent.name)
            run = parent.nested(task, trace, parent.scope.with_budget(budget))
            errand = self._errand(task, Request(app))
            result = carry_out(errand.plan, run, trace, errand.learn).result
        parent.performed.extend(result.steps)
        parent.changes.committed.extend(result.changes)
        return result
