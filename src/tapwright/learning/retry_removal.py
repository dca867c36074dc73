"""Drops a whole first try that saved the wrong thing, where the lesson then did the same again as the task says."""

from collections.abc import Callable
from typing import NamedTuple

from tapwright.language import Role, Set, quote, words
from tapwright.learning.demonstration import CannotLearn, Move
from tapwright.screen.diff import is_same_page
from tapwright.screen.lists import is_row
from tapwright.screen.pages import is_among_like

IsAskedFor = Callable[[str], bool]


class Corrected(NamedTuple):
    moves: list[Move]
    left_out: list[str]
    """The wrong texts, rows and options of the first tries."""


def without_first_tries(moves: list[Move], is_asked_for: IsAskedFor) -> Corrected:
    left_out = []
    while pair := _mistake_in(moves, is_asked_for):
        wrong, right = pair
        left_out.append(_choice_of(moves[wrong]))
        moves = _spliced(moves, wrong, right, is_asked_for)
    return Corrected(moves, left_out)


def is_same_commit(one: Move, other: Move) -> bool:
    labels = {move.target.title if move.target else str(move.action) for move in (one, other)}
    fields = {frozenset(e.label for e in move.before.elements if e.role is Role.FIELD) for move in (one, other)}
    is_one_form = is_same_page(one.before, other.before) or len(fields) == 1
    return one.commits and other.commits and len(labels) == 1 and is_one_form


def _mistake_in(moves: list[Move], is_asked_for: IsAskedFor) -> tuple[int, int] | None:
    """Finds a choice that is not the task's, and the task's own that took its place before the same commit."""
    for last in reversed(range(len(moves))):
        commits = [place for place in range(last) if is_same_commit(moves[place], moves[last])]
        if not commits:
            continue
        first_try = {_key(moves[place]): place for place in reversed(range(commits[0] + 1)) if _choice_of(moves[place])}
        last_try = {_key(moves[place]): place for place in range(last, commits[-1], -1) if _choice_of(moves[place])}
        wrongs = sorted(place for key, place in first_try.items() if key not in last_try)
        rights = [place for key, place in last_try.items() if key not in first_try]
        pairs = (
            (wrong, right)
            for wrong in wrongs
            for right in rights
            if _is_alike(moves[wrong], moves[right])
            if is_asked_for(_choice_of(moves[right])) and not is_asked_for(_choice_of(moves[wrong]))
        )
        if pair := next(pairs, None):
            return pair
    return None


def _spliced(moves: list[Move], wrong: int, right: int, is_asked_for: IsAskedFor) -> list[Move]:
    """Joins the lesson up to the mistake with its last try, at a place where none of the task's values is lost."""

    def asked_in(some: list[Move]) -> set[str]:
        edits = (_choice_of(move) for move in some if move.entered or isinstance(move.action, Set))
        return {words.fold(text) for text in edits if text and is_asked_for(text)}

    for back in range(wrong + 1):
        if back and not _is_alike(moves[wrong - back], moves[right - back]):
            break
        joined = moves[: wrong - back] + moves[right - back :]
        if asked_in(joined) == asked_in(moves):
            return joined
    raise CannotLearn(
        f"{quote(_choice_of(moves[wrong]))} was saved by mistake, and a routine would repeat that. "
        "Show the task again without it."
    )


def _key(move: Move) -> tuple[type, str]:
    return type(move.action), words.fold(_choice_of(move))


def _choice_of(move: Move) -> str:
    """Gives the text that a move entered, or the row or option that it picked, if it could have been another."""
    target = move.target
    if move.entered or target is None:
        return move.entered
    row = move.before.card_of(target) or target
    is_picked = isinstance(move.action, Set) or is_row(move.before, row) or is_among_like(move.before, target)
    return row.title if is_picked and not (row is target and (move.commits or move.goes_back)) else ""


def _is_alike(one: Move, other: Move) -> bool:
    """Whether two moves do the same to the same field, or to two of a kind."""
    if type(one.action) is not type(other.action) or not (one.target and other.target):
        return one.action == other.action
    if one.entered:
        return one.target.label == other.target.label or one.target.bounds == other.target.bounds
    are_choices = bool(_choice_of(one) and _choice_of(other))
    return one.target.role is other.target.role and (are_choices or one.target.title == other.target.title)
