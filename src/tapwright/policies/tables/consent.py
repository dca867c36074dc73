"""Asks once for a whole table. The yes covers one guarded step of the routine, for the rows that were listed."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from tapwright.language import Danger, Program, Step, Values, quote
from tapwright.language.templates import fill
from tapwright.language.values import Value
from tapwright.runtime import Question
from tapwright.screen.element import shorten

_ROWS_LISTED = 25


class TableConsent:
    def __init__(self, ask: Callable[[Question], bool] | None, source: str) -> None:
        self._ask, self._source = ask, source
        self._agreed: Question | None = None
        self._first_row: Values | None = None
        self._places: set[int] = set()
        """Those of the program's steps that are covered: the one that was asked about, and its confirmation."""

    def for_row(
        self, program: Program, values: Values, rows_left: Callable[[], Sequence[str]]
    ) -> Callable[[Question], bool]:
        """Gives what takes a row's questions. `rows_left` says what this row and each later one holds."""

        def ask(question: Question) -> bool:
            assert self._ask
            place = _place_of(question.step, program, values)
            if place is not None and self._agreed is None:
                if not self._ask(replace(question, extent=self._extent(rows_left()))):
                    return False
                self._agreed, self._first_row = question, values
            if place is None or not self._is_like_agreed(question, values):
                return self._ask(question)
            if values is self._first_row:
                self._places.add(place)
            return place in self._places or self._ask(question)

        return ask

    def _is_like_agreed(self, question: Question, values: Values) -> bool:
        """True if a question risks no more than was agreed to. A sum must be the one shown, or the row's own."""
        assert self._agreed
        risk, agreed = question.risk, self._agreed.risk
        if risk.danger is not agreed.danger or (risk.count or 1) > (agreed.count or 1):
            return False
        is_its_own_sum = bool(risk.amount) and any(Value.parse(risk.amount).equals(str(v)) for v in values.values())
        return risk.danger is not Danger.PAY or risk.amount == agreed.amount or is_its_own_sum

    def _extent(self, rows: Sequence[str]) -> str:
        if len(rows) == 1:
            return ""
        listed = "; ".join(quote(shorten(row, 80)) for row in rows[:_ROWS_LISTED])
        more = f"; and {len(rows) - _ROWS_LISTED:,} more" if len(rows) > _ROWS_LISTED else ""
        return f"A yes covers this step for each of {len(rows):,} rows of {self._source}: {listed}{more}."


def _place_of(step: Step | None, program: Program, values: Values) -> int | None:
    """Finds which of the routine's own steps this is. One that was repaired on the way is none of them."""
    written = enumerate(fill(own, values) for own in program.steps())
    return next((place for place, own in written if step and _is_same(own, step)), None)


def _is_same(written: Step, performed: Step) -> bool:
    one, other = written.selector, performed.selector
    if type(written) is not type(performed) or not (one and other):
        return written == performed
    return (one.label, one.id) == (other.label, other.id)
