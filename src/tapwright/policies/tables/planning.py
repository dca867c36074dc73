"""Plans a task for each row of a table, exactly once: which rows there are, and which of them are done already."""

import contextlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from tapwright.agent import Goal, Status, Strategy
from tapwright.agent.result import RowResult
from tapwright.errors import StepError, UsageError
from tapwright.knowledge.home import Home
from tapwright.knowledge.ledger import Ledger, State
from tapwright.knowledge.library import Library
from tapwright.knowledge.trace import Event
from tapwright.language import words
from tapwright.language.spec import Effect
from tapwright.policies.request import Request, opening_of
from tapwright.policies.tables import selection
from tapwright.policies.tables.checking import CheckedTable, check
from tapwright.policies.tables.history import History, Repeat, listed
from tapwright.policies.tables.keys import digest_of
from tapwright.policies.tables.rows import Rows
from tapwright.policies.tables.table import Table
from tapwright.policies.tables.trace_migration import states_in_traces
from tapwright.remedies import Remedy
from tapwright.runtime import Actor, Runner, Verdict


@dataclass(frozen=True, slots=True)
class Order:
    """Which rows are asked for."""

    table: Table | None
    """None for the list on the screen."""
    where: Mapping[str, Sequence[str]] = field(default_factory=dict)
    repeat: Repeat = Repeat.UNSAID


@dataclass(frozen=True, slots=True)
class Place:
    """Where the rows are done, and where that is recorded."""

    library: Library
    home: Home
    device: str
    account: str


class Preview(NamedTuple):
    rows: int
    bad_rows: list[RowResult]
    done_rows: list[int]
    """The numbers of those that an earlier run did."""

    def __str__(self) -> str:
        done = f" An earlier run did {len(self.done_rows):,} of them." if self.done_rows else ""
        return f"{self.rows - len(self.bad_rows):,} of {self.rows:,} rows can be done.{done}"


class TableRun:
    """Gives the stages of a run. It holds its job until it is closed."""

    def __init__(self, order: Order, request: Request, place: Place) -> None:
        self._order, self._request, self._place = order, request, place
        self._held = contextlib.ExitStack()
        self.results: dict[int, RowResult] = {}

    def close(self) -> None:
        self._held.close()

    def preview(self, run: Runner) -> Preview:
        if (table := self._order.table) is None:
            raise UsageError("A dry run touches nothing, so it cannot scroll a list. See its rows with `collect`.")
        if not (rows := selection.matching(table, self._order.where)):
            return Preview(0, [], [])
        checked = check(replace(table, rows=rows), run, self._place.library, self._request)
        history = History(self._ledger_for(checked), "", checked.entries, selection.copy_numbers(checked.table))
        if self._order.repeat is not Repeat.AGAIN:
            history.check_unchanged()
        done = [number for number, entry in history.entries.items() if entry.state is State.DONE]
        return Preview(len(rows), checked.bad_rows, done)

    def stages(self, run: Runner) -> Iterator[list[Goal]]:
        order = self._order
        opening = opening_of(self._request)
        if order.table is None:
            yield opening
            opening = []
        whole = order.table or selection.table_on_screen(run, run.task)
        if not (rows := selection.matching(whole, order.where, "" if order.table else run.screen.locale)):
            yield [_summing_up(lambda _: Verdict(selection.why_none_match(whole, order.where)))]
            return
        checked = check(replace(whole, rows=rows), run, self._place.library, self._request, order.table is None)
        self.results = checked.results
        ledger = self._ledger_for(checked)
        history = self._recall(run, checked, ledger)
        for text in whole.notes:
            run.trace.record("notice", text=f"Passed over: {text}")
        yield from Rows(checked, history).stages(run, opening)
        history.end()
        if order.table is None and all(result.status is Status.DONE for result in self.results.values()):
            ledger.remove(history.entries.values())  # the same rows may be due again next week
        yield [_summing_up(self._sum_up)]

    def _ledger_for(self, checked: CheckedTable) -> Ledger:
        order, place = self._order, self._place
        job = digest_of((place.account, checked.app, checked.task, order.table is None))
        return self._held.enter_context(Ledger.of(place.home.ledger, place.account, job))

    def _recall(self, run: Runner, checked: CheckedTable, ledger: Ledger) -> History:
        order, batch = self._order, run.trace.path.parent.name
        copies = selection.copy_numbers(checked.table) if order.table else {}
        history = History(ledger, batch, checked.entries, copies)
        if order.table and not history.has_any and self._migrate(run, checked):
            ledger.save(history.entries.values())
            history = History(ledger, batch, checked.entries, copies)
        repeat = order.repeat
        if repeat is Repeat.AGAIN and history.is_an_interrupted_repeat():
            run.trace.record("notice", text="The last repeat of these rows was interrupted, so this run finishes it.")
            repeat = Repeat.SKIP
        for number, entry in history.entries.items() if order.table is None else ():
            if entry.state is State.DONE and (lookup := checked.jobs[number].lookup) and lookup.should_go:
                entry.state = State.WAITING  # the row that it removed has gone, so this is another
        only_if_absent = next(iter(checked.jobs.values())).only_if_absent
        if repeat is not Repeat.AGAIN and order.table:
            history.check_unchanged()
        goes_on = history.is_mostly_an_earlier_table() if order.table else history.is_recent()
        if repeat is Repeat.UNSAID and not (goes_on or only_if_absent):
            repeat = history.ask(run.scope.consent.confirm)
            run.view.check_cancel()
        if order.repeat is Repeat.SKIP and not history.has_any:
            run.trace.record("notice", text="No earlier run of these rows was found, so it begins at the first.")
        history.begin(repeat, reads_again=order.repeat is not Repeat.SKIP or not history.is_unfinished)
        return history

    def _migrate(self, run: Runner, checked: CheckedTable) -> bool:
        """Gives the rows the states that an older release left in its traces. Returns whether there were any."""

        def is_its_run(start: Event) -> bool:
            has_its_values = not checked.has_fixed_values or words.fold(start["task"]) == words.fold(run.task)
            return start["device"] == self._place.device and has_its_values

        replay = next(iter(checked.jobs.values())).replay
        job = (replay.routine.package, replay.routine.phrases[0]) if replay else (self._request.app, run.task)
        states = states_in_traces(self._place.home.runs, checked.table, job, is_its_run)
        for number in states.keys() & checked.entries.keys():
            entry = checked.entries[number]
            entry.state, entry.time, entry.answer = states[number]
            entry.state = State.READ if checked.jobs[number].effect is Effect.READ else entry.state
        return bool(states)

    def _sum_up(self, run: Runner) -> Verdict:
        results, total = self.results.values(), len(self.results)
        count = sum(result.skipped for result in results)
        skipped = f" Skipped as done before: {count:,} of {total:,}." if count else ""
        for status, said in (Status.FAILED, "failed"), (Status.UNVERIFIED, "are not proven"):
            if own := [result for result in results if result.status is status]:
                numbers = listed([result.row for result in own])
                summary = (
                    f"{len(own):,} of {total:,} rows {said} ({numbers}).{skipped} Row {own[0].row}: {own[0].reason}"
                )
                if status is Status.FAILED:
                    raise StepError(summary)
                return Verdict(summary, False)
        all_done = f"All {total:,} rows are done." if total > 1 else "The row is done."
        return Verdict(f"{all_done}{skipped} {Remedy.AGAIN}" if count == total else f"{all_done}{skipped}")


def _summing_up(follow: Callable[[Runner], Verdict]) -> Goal:
    return Goal("sum up", (Strategy(Actor.LIST, follow),), may_follow_doubt=True)
