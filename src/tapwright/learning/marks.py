"""Marks the lines that committed in a lesson, and those that need consent whatever their controls are called."""

from collections.abc import Sequence

from tapwright.language import Absent, Danger, Expect, Fewer, ForEach, If, Step, Touching
from tapwright.language.clauses import clauses
from tapwright.language.program import Mark, options_of, with_mark
from tapwright.language.templates import fill
from tapwright.learning.demonstration import Move
from tapwright.learning.slots import Slots
from tapwright.learning.statements import Line
from tapwright.runtime import danger_of_task
from tapwright.runtime.conditions import shown_by_app
from tapwright.runtime.transition import entry_of
from tapwright.screen.diff import diff


def with_lesson_marks(lines: Sequence[Line], slots: Slots, writes: bool) -> list[Line]:
    moves = [move for line in lines for move in line.moves if move.is_input]
    dangers = {move: move.danger for move in moves if move.danger}
    removals = [move for move in moves if _takes_its_row(move)] or _removal(lines, moves, slots)
    is_to_delete = any(danger_of_task(clause.text) is Danger.DELETE for clause in clauses(slots.phrase))
    for removal in removals:
        is_guarded = Danger.DELETE in dangers.values() and not _takes_its_row(removal)
        if not is_guarded and (is_to_delete or _is_unnamed(removal)):
            dangers[removal] = Danger.DELETE

    def marked(line: Line) -> Line:
        if isinstance(line.statement, If | ForEach):
            return line
        danger = next((dangers[move] for move in line.moves if move in dangers), None)
        commits = any(move in removals or move.is_marked or (writes and move.commits) for move in line.moves)
        if not (danger or commits):
            return line
        return line._replace(statement=with_mark(line.statement, Mark(commits=True, danger=danger)))

    return list(map(marked, lines))


def _takes_its_row(move: Move) -> bool:
    """True for a touch on a nameless control in a row, after which the same page has one such row less."""
    row = entry_of(move.before, move.target) if move.target and _is_unnamed(move) else None
    if row is None or move.leaves_page:
        return False
    before, after = (sum(e.label == row.head.label for e in s.elements) for s in (move.before, move.after))
    change = diff(move.before, move.after)
    has_only_changed = any(e.title == row.head.title for e in (*change.new, *(new for _, new in change.altered)))
    return after < before and not has_only_changed


def _removal(lines: Sequence[Line], moves: Sequence[Move], slots: Slots) -> list[Move]:
    """Finds the move that took a record away, if the routine's check is that one has gone."""
    last = lines[-1].statement
    check = None if isinstance(last, If | ForEach) else options_of(last)[0]
    if not (isinstance(check, Expect) and isinstance(check.condition, Absent | Fewer)):
        return []
    record = fill(check.condition.target, slots.examples)
    touches = [move for move in moves if _is_a_touch(move)]
    in_place = (
        move
        for move in touches
        if not move.leaves_page and len(shown_by_app(move.after, record)) < len(shown_by_app(move.before, record))
    )
    return [*in_place, *filter(_is_unnamed, touches[-2:]), *touches[-1:]][:1]


def _is_unnamed(move: Move) -> bool:
    control = move.target
    if control is None or not isinstance(move.action, Touching) or control.checked is not None:
        return False
    return not any(map(str.isalnum, "".join(control.texts)))


def _is_a_touch(move: Move) -> bool:
    return not (move.goes_back or (isinstance(move.action, Step) and move.action.is_repeatable))
