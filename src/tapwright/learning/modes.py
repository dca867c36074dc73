"""A tap that puts a page into a mode which the lesson leaves it in. The same tap on the next run would undo that."""

from collections.abc import Sequence
from itertools import pairwise

from tapwright.language import Absent, Condition, FirstOf, Fit, If, Role, Selector, Step, Tap, Visible
from tapwright.language.program import options_of
from tapwright.language.templates import names_in
from tapwright.learning.demonstration import Move
from tapwright.learning.statements import Line, target_of
from tapwright.screen import Screen
from tapwright.screen.diff import diff, is_same_page
from tapwright.screen.pages import count_shown


def with_modes_tested(lines: Sequence[Line], final: Screen) -> list[Line]:
    tested = []
    for line, following in pairwise(lines):
        is_a_mode = len(line.moves) == 1 and not names_in(line.statement) and _may_switch_a_mode(line.moves[0], final)
        condition = _not_yet_in_it(line.moves[0], following, final) if is_a_mode else None
        tested.append(line._replace(statement=If(condition, (line.statement,), ())) if condition else line)
    return [*tested, *lines[-1:]]


def _may_switch_a_mode(move: Move, final: Screen) -> bool:
    button = move.target
    if not (isinstance(move.action, Tap) and button and button.role is Role.BUTTON and not button.card):
        return False
    return not (move.commits or move.leaves_page) and is_same_page(move.after, final)


def _not_yet_in_it(move: Move, following: Line, final: Screen) -> Condition | None:
    """Goes by the button that the mode brought for the next step, or else by a field that it folded away."""
    change = diff(move.before, move.after)
    if isinstance(following.statement, Step | FirstOf) and following.moves:
        used = following.moves[0]
        title = used.target.title if used.target and used.target.role is Role.BUTTON else ""
        if isinstance(used.action, Tap) and count_shown(final, [title]) and not count_shown(move.before, [title]):
            return Absent(target_of(options_of(following.statement)[0]))
    folded = (e for e in change.gone if e.role is Role.FIELD and e.label and not count_shown(final, [e.label]))
    field = next(folded, None) if move.target and count_shown(final, [move.target.title]) else None
    return Visible(Selector(field.label, fit=Fit.EXACT)) if field else None
