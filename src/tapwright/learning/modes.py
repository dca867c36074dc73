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
    is_on_a_form = False  # where any button may be a choice that gets saved
    for line, following in pairwise(lines):
        is_on_a_form |= any(move.edits for move in line.moves)
        is_fixed = len(line.moves) == 1 and not names_in(line.statement)
        is_a_mode = is_fixed and not is_on_a_form and _may_switch_a_mode(line.moves[0], final)
        condition = _not_yet_in_it(line.moves[0], following, final) if is_a_mode else None
        tested.append(line._replace(statement=If(condition, (line.statement,), ())) if condition else line)
    return [*tested, *lines[-1:]]


def _may_switch_a_mode(move: Move, final: Screen) -> bool:
    button = move.target
    if not (isinstance(move.action, Tap) and button and button.role is Role.BUTTON and not button.card):
        return False
    others = (e for e in move.before.elements if e is not button and e.role is Role.BUTTON and e.texts and not e.card)
    if button.texts and any(e.bounds.level_with(button.bounds) or e.bounds.in_line_with(button.bounds) for e in others):
        return False  # it may be one of several modes, which look alike
    return not (move.commits or move.leaves_page) and is_same_page(move.after, final)


def _not_yet_in_it(move: Move, following: Line, final: Screen) -> Condition | None:
    """Goes by a field that the mode folded away, or else by the button that it gave each row."""
    gone = diff(move.before, move.after).gone
    folded = (e for e in gone if e.role is Role.FIELD and e.label and not count_shown(final, [e.label]))
    if move.target and count_shown(final, [move.target.title]) and (field := next(folded, None)):
        return Visible(Selector(field.label, fit=Fit.EXACT))
    if isinstance(following.statement, Step | FirstOf) and following.moves:
        button = target_of(options_of(following.statement)[0])
        if button.within and _has_given_its_row_a_button(move, following.moves[0], final):
            return Absent(button)
    return None


def _has_given_its_row_a_button(move: Move, use: Move, final: Screen) -> bool:
    """A tap that brings the row too has only opened its list."""
    card = use.before.card_of(use.target) if use.target and isinstance(use.action, Tap) else None
    if not (card and use.target and count_shown(move.before, [card.title])):
        return False
    return bool(count_shown(final, [use.target.title])) and not count_shown(move.before, [use.target.title])
