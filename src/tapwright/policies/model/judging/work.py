"""What a run has done so far, and which texts that accounts for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tapwright.language import Call, Danger, Open, Press, Role, Select, Selector, SetTo, Step, Tap, Type, words
from tapwright.policies.model.judging.rows import row_of, texts_of_row
from tapwright.policies.routines.replay import save_button
from tapwright.policies.shopping.results import is_add
from tapwright.runtime import Outcome, is_about_search, is_commit, judge_touch
from tapwright.screen import Element, Screen
from tapwright.screen.diff import diff, is_same_page
from tapwright.screen.pages import headings
from tapwright.screen.resolve import surroundings
from tapwright.screen.time_pickers import time_picker


class Move(NamedTuple):
    step: Step
    outcome: Outcome

    @property
    def entered(self) -> str:
        if isinstance(self.step, Select):
            return self.step.option
        return self.step.text.strip() if isinstance(self.step, Type | SetTo) else ""

    @property
    def is_a_search(self) -> bool:
        field = self.outcome.before.focused_field if isinstance(self.step, Press) else self.outcome.target
        return field is not None and is_about_search(field)

    @property
    def is_an_edit(self) -> bool:
        target = self.outcome.target
        is_a_toggle = isinstance(self.step, Tap) and target is not None and target.checked is not None
        is_a_tab = target is not None and target.role is Role.TAB
        return (self.step.reads_back or is_a_toggle) and not (self.is_a_search or is_a_tab)

    @property
    def commits(self) -> bool:
        if isinstance(self.step, Tap) and self.outcome.target:
            return may_commit(self.outcome.before, self.outcome.target) and not self._opens_a_form()
        return self.step.presses_enter and not self.is_a_search

    @property
    def acts_in_place(self) -> bool:
        """Whether it tapped a control in a row, and stayed on its page."""
        target, before = self.outcome.target, self.outcome.before
        is_in_a_row = isinstance(self.step, Tap) and target is not None and target.card is not None
        return is_in_a_row and not diff(before, self.outcome.after).is_new_screen

    @property
    def danger(self) -> Danger | None:
        target = self.outcome.target
        risk = judge_touch(self.outcome.before, target) if target and not self.step.only_looks else None
        return risk.danger if risk else None

    def _opens_a_form(self) -> bool:
        """Whether it only led to a page with fields, as "Add alarm" does."""
        before, after = self.outcome.before, self.outcome.after
        had, has = ([e for e in s.elements if e.role is Role.FIELD and not is_about_search(e)] for s in (before, after))
        return (
            bool(has)
            and not any(field.value for field in had)
            and not self.danger
            and diff(before, after).is_new_screen
        )


def may_commit(screen: Screen, element: Element) -> bool:
    is_named_so = element.role is Role.BUTTON and (is_commit(Tap(Selector(element.label))) or is_add(element))
    return is_named_so or judge_touch(screen, element) is not None


@dataclass(slots=True)
class Work:
    moves: list[Move] = field(default_factory=list)

    def add(self, step: Step, outcome: Outcome) -> None:
        self.moves.append(Move(step, outcome))

    @property
    def screens(self) -> list[Screen]:
        return list(dict.fromkeys(screen for _, outcome in self.moves for screen in (outcome.before, outcome.after)))

    def trail(self, now: Screen) -> list[Move]:
        """Lists the moves that still count. A visit to another page that left nothing behind is dropped."""
        kept: list[Move] = []
        for move in self.moves:
            kept = [*_without_detour(kept, move.outcome.before), move]
        return _without_detour(kept, now)

    def pending(self, now: Screen) -> list[Move]:
        """Lists the edits that no commit has followed. A dialog's OK does not commit the form behind it."""
        edits: list[Move] = []
        for move in self.trail(now):
            if move.commits:
                edits = edits if move.outcome.before.is_modal and not move.outcome.after.is_modal else []
                edits = [edit for edit in edits if is_same_page(edit.outcome.before, move.outcome.after)]
            elif move.is_an_edit:
                edits.append(move)
        return edits


def texts_of_moves(moves: Sequence[Move], with_searches: bool = True) -> list[str]:
    """Lists what the moves entered, and what the things that they touched say."""
    texts = []
    for place, move in enumerate(moves):
        step, outcome = move
        if isinstance(step, Open | Call):
            texts += [step.name if isinstance(step, Open) else step.text]
        elif move.entered:
            if (with_searches or not move.is_a_search) and not _is_overwritten(move, moves[place + 1 :]):
                texts += [move.entered, outcome.value or ""]
                texts += _texts_round(outcome.before, outcome.target) if outcome.target and outcome.target.card else []
        elif outcome.target:
            texts += _texts_round(outcome.before, outcome.target)
    return texts


def texts_of_page(screen: Screen, with_searches: bool = True) -> list[str]:
    """Lists what a page says of its subject and holds in its controls. Its rows and its offers are left out."""
    titles = headings(screen)
    unchosen = {name for element in screen.elements if element.checked is False for name in element.names}
    texts = [f"{picker.value:%I:%M %p}"] if (picker := time_picker(screen)) and picker.value is not None else []
    for element in screen.elements:
        if element.role in (Role.FIELD, Role.DROPDOWN, Role.SLIDER):
            texts += element.contents if with_searches or not is_about_search(element) else []
        elif element.checked is not None:
            texts += [element.label] if element.checked and not element.card else []
        elif element in titles or (_is_a_caption(screen, element) and element.label not in unchosen):
            texts.append(element.label)
    return texts


def texts_that_came(moves: Sequence[Move], now: Screen) -> Iterator[str]:
    """Yields the rows that an edit or a commit has brought or changed."""
    if any(move.commits or move.is_an_edit or move.acts_in_place for move in moves):
        old = {text for move in moves for element in move.outcome.before.elements for text in element.contents}
        yield from (element.label for element in now.elements if element.label not in old and not element.checked)


def _texts_round(screen: Screen, element: Element) -> list[str]:
    if row := row_of(screen, element):
        return texts_of_row(screen, row)
    captions = (other for other in surroundings(screen, element) if other is element or not other.is_control)
    return [text for other in captions for text in other.contents]


def _is_overwritten(move: Move, later: Sequence[Move]) -> bool:
    for other in later:
        if move.commits or other.commits or diff(other.outcome.before, other.outcome.after).is_new_screen:
            return False
        if other.entered and _place_of(other) == _place_of(move):
            return True
    return False


def _place_of(move: Move) -> object:
    target = move.outcome.target
    return (target.label, target.id, target.bounds) if target else move.step.selector


def _without_detour(moves: list[Move], now: Screen) -> list[Move]:
    for place in reversed(range(len(moves))):
        move = moves[place]
        before, after = move.outcome.before, move.outcome.after
        if move.commits or (move.is_an_edit and not save_button(before)):
            break
        if is_same_page(before, now) and not is_same_page(before, after):
            has_gone_back = isinstance(moves[-1].step, Press) or _is_a_way_back(moves[-1])
            return moves[:place] if has_gone_back and not after.is_modal else moves
    return moves


def _is_a_caption(screen: Screen, element: Element) -> bool:
    return element.role in (Role.TEXT, Role.ITEM) and not row_of(screen, element)


def _is_a_way_back(move: Move) -> bool:
    label = move.outcome.target.label if move.outcome.target else ""
    return isinstance(move.step, Open) or words.equals(label, "way_back") or words.equals(label, "cancel")
