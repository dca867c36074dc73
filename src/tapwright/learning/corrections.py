"""Moves a correction that was made after Save into the form that first made the record."""

from dataclasses import replace
from itertools import pairwise, takewhile

from tapwright.language import Select, Set, Tap, Type
from tapwright.learning.demonstration import Move
from tapwright.screen import Element, Screen


def with_corrections_in_place(moves: list[Move]) -> list[Move]:
    """A routine then enters the right values at once, and never opens a record again to change it."""
    commits = [place for place, move in enumerate(moves) if move.commits and not move.edits]
    for first, second in pairwise(commits):
        if edits := _corrections(moves[: first + 1], moves[first + 1 : second]):
            form = edits[-1].after
            commit = moves[first]
            button = form.elements[commit.target.number - 1] if commit.target else None
            saving = replace(commit, before=form, target=button, after=moves[second].after)
            return with_corrections_in_place([*moves[:first], *edits, saving, *moves[second + 1 :]])
    return moves


def _corrections(first_try: list[Move], visit: list[Move]) -> list[Move]:
    """Gives a visit's edits as they would be on the first form, if it only opened that record again to make them."""
    opening = list(takewhile(lambda move: not move.edits, visit))
    edits, form = visit[len(opening) :], first_try[-1].before
    if not (any(move.edits for move in first_try) and any(_opens_the_record(move, first_try) for move in opening)):
        return []
    moved = []
    for edit in edits:
        control = _same_control(form, edit)
        if control is None:
            return []
        changed = _showing(control, edit)
        after = replace(form, elements=tuple(changed if element is control else element for element in form.elements))
        moved.append(replace(edit, before=form, after=after, target=control))
        form = after
    return moved


def _opens_the_record(move: Move, first_try: list[Move]) -> bool:
    """True for a tap on the row that the first try made, changed or had opened."""
    if not (isinstance(move.action, Tap) and move.target and move.leaves_page):
        return False
    row = move.before.card_of(move.target) or move.target
    rows_opened = ((one.before.card_of(one.target) or one.target).title for one in first_try if one.target)
    is_new = all(element.label != row.label for one in first_try for element in one.before.elements)
    is_a_row = move.before.row_of(row) is not None
    return is_a_row and (is_new or row.title in rows_opened)


def _same_control(form: Screen, edit: Move) -> Element | None:
    if not (edit.target and edit.target.label and isinstance(edit.action, Type | Set | Select)):
        return None
    alike = [e for e in form.elements if (e.role, e.label) == (edit.target.role, edit.target.label)]
    return alike[0] if len(alike) == 1 else None


def _showing(control: Element, edit: Move) -> Element:
    if isinstance(edit.action, Set):
        return replace(control, checked=edit.action.on)
    return replace(control, value=edit.entered)
