"""Sets a table's rows against the ledger, and settles which of them are to be done."""

import time
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from enum import Enum, auto

from tapwright.errors import UsageError
from tapwright.knowledge.ledger import Entry, Ledger, State
from tapwright.remedies import Remedy

_MAX_NAMED = 8
_STALE_SECONDS = 3600
_REPEATING = " again"
"""Ends the name of a batch that repeats its rows, until it has reached the last of them."""
_MOST_DONE_FIRST = {state: -place for place, state in enumerate(State)}


class Repeat(Enum):
    """What the user has said about rows that are done."""

    UNSAID = auto()
    SKIP = auto()
    AGAIN = auto()


class History:
    def __init__(self, ledger: Ledger, batch: str, rows: Mapping[int, Entry], copies: Mapping[int, int]) -> None:
        """Takes a new entry for each row, by its number. A row that the ledger knows gets its entry from there.

        Any of a file's identical rows may stand for another, unless `copies` says which of them it is.
        """
        self._ledger, self._batch = ledger, batch
        self._stored = ledger.entries()
        unclaimed: dict[str, list[Entry]] = defaultdict(list)
        last_copy: dict[str, int] = defaultdict(int)
        for entry in sorted(self._stored, key=lambda entry: (_MOST_DONE_FIRST[entry.state], entry.copy)):
            unclaimed[entry.key].append(entry)
            last_copy[entry.key] = max(last_copy[entry.key], entry.copy)
        self.entries: dict[int, Entry] = {}
        self._known: list[int] = []
        for number, new in rows.items():
            fitting = (entry for entry in unclaimed[new.key] if copies.get(number, entry.copy) == entry.copy)
            if stored := next(fitting, None):
                unclaimed[new.key].remove(stored)
                stored.record, stored.subject = new.record, new.subject
                self._known.append(number)
            else:
                new.copy = last_copy[new.key] = copies.get(number, last_copy[new.key] + 1)
            self.entries[number] = stored or new
        self._absent = [entry for entries in unclaimed.values() for entry in entries]
        """The job's rows that this table lacks."""
        self._forget_what_was_undone()
        self._last_sent: dict[str, Entry] = {}
        """For each record, the twin that was sent last."""

    @property
    def is_unfinished(self) -> bool:
        return any(self.entries[number].state not in (State.DONE, State.READ) for number in self._known)

    @property
    def has_any(self) -> bool:
        return bool(self._known)

    def check_unchanged(self) -> None:
        """Refuses rows that may be done ones, as a spreadsheet has rewritten them."""
        keys = {entry.key for entry in self.entries.values()}
        done = {entry.likeness for entry in self._absent if entry.state.may_be_done and entry.key not in keys}
        new = (number for number, entry in self.entries.items() if not entry.state.may_be_done)
        if changed := [number for number in new if self.entries[number].likeness in done]:
            raise UsageError(
                f"Nothing was touched, because {_rows(changed)} may have been done before, and changed in saving. "
                "A spreadsheet drops leading zeros, and rewrites dates and numbers. "
                f"Put those cells back as they were, or take the rows out. {Remedy.AGAIN}"
            )

    def is_mostly_an_earlier_table(self) -> bool:
        """At just half, it must hold the whole of the earlier one, as it does once bad cells have been corrected."""
        known, total = len(self._known), len(self.entries)
        batches = {self.entries[number].batch for number in self._known}
        holds_it_all = not any(entry.batch in batches for entry in self._absent)
        return known * 2 > total or (known * 2 == total and holds_it_all)

    def is_recent(self) -> bool:
        """Whether its rows were worked on so lately that this run must be meant to finish that one."""
        return any(time.time() - self.entries[number].time < _STALE_SECONDS for number in self._known)

    def is_an_interrupted_repeat(self) -> bool:
        return self.is_recent() and all(entry.batch.endswith(_REPEATING) for entry in self.entries.values())

    def ask(self, confirm: Callable[[str], bool] | None) -> Repeat:
        """Asks about the rows that are done. Neither a yes to everything nor a no to everything repeats them."""
        done = [number for number, entry in self.entries.items() if entry.state.may_be_done]
        if not done:
            return Repeat.SKIP
        latest = day_of(max(self.entries[number].time for number in done))
        said = f"Of these {len(self.entries):,} rows, {_rows(done)} had been done by {latest}, and may be meant again."
        if confirm and confirm(f"{said} Skip what is done, and do the rest?"):
            return Repeat.SKIP
        if confirm and confirm("Do every row, and so repeat what is done?"):
            return Repeat.AGAIN
        raise UsageError(f"Nothing was touched. {said} {Remedy.SKIP_DONE} {Remedy.AGAIN}")

    def begin(self, repeat: Repeat, reads_again: bool) -> None:
        """Enters the whole table, so that it is known again however soon the run ends."""
        if repeat is Repeat.AGAIN or self.is_an_interrupted_repeat():
            self._batch += _REPEATING
        for entry in self.entries.values():
            entry.batch = self._batch
            if (repeat is Repeat.AGAIN and entry.state.may_be_done) or (reads_again and entry.state is State.READ):
                entry.state, entry.twins, entry.answer = State.WAITING, None, None
        self._ledger.save(self.entries.values())
        sent = (entry for entry in self._stored if entry.state.may_be_done)
        self._last_sent = {entry.record: entry for entry in sorted(sent, key=lambda entry: entry.time)}

    def end(self) -> None:
        if self._batch.endswith(_REPEATING):
            for entry in self.entries.values():
                entry.batch = self._batch.removesuffix(_REPEATING)
            self._ledger.save(self.entries.values())

    def mark(self, entry: Entry, state: State) -> None:
        entry.state, entry.time = state, time.time()
        self._ledger.save([entry])

    def note_sending(self, entry: Entry, has_seen_twins: bool | None) -> None:
        """Works out how many twins the app holds, from its list if that was seen, and from the ledger."""
        previous = self._last_sent.get(entry.record)
        if has_seen_twins is False:
            entry.twins = 0
        elif previous and previous is not entry:
            is_counted = previous.state is State.DONE and previous.batch == self._batch
            entry.twins = previous.twins + 1 if is_counted and previous.twins is not None else None
        elif has_seen_twins and previous is None:
            entry.twins = None
        self._last_sent[entry.record] = entry

    def twins_of(self, entry: Entry) -> int | None:
        """Gives how many records like this row's are not its own. A twin that was sent since makes that unknown."""
        return entry.twins if self._last_sent.get(entry.record, entry) is entry else None

    def _forget_what_was_undone(self) -> None:
        """A row that set a value is no longer done once another table has set that value since."""
        others = (entry for entry in self._absent if entry.subject and entry.state.may_be_done)
        set_at = {entry.subject: entry.time for entry in sorted(others, key=lambda entry: entry.time)}
        for entry in self.entries.values():
            if entry.state.may_be_done and entry.time < set_at.get(entry.subject, 0):
                entry.state = State.WAITING


def day_of(seconds: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(seconds))


def listed(numbers: Sequence[int]) -> str:
    return ", ".join(map(str, numbers[:_MAX_NAMED])) + (", …" if len(numbers) > _MAX_NAMED else "")


def _rows(numbers: Sequence[int]) -> str:
    return f"row {numbers[0]}" if len(numbers) == 1 else f"{len(numbers):,} rows ({listed(numbers)})"
