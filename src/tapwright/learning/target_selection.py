"""Works out what made a touched element the right one: the task's values in its row, its title, or its place."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from tapwright.language import Danger, LongPress, Role, Select, SetTo, Step, Swipe, Tap, Type, words
from tapwright.language.values import ValueKind, find_values
from tapwright.language.values.datetimes import has_clock
from tapwright.learning.alterations import Subject
from tapwright.learning.demonstration import Move
from tapwright.learning.naming import Naming, data_in
from tapwright.learning.selectors import Aim, is_a_moment, tested_steps
from tapwright.learning.slots import Slots
from tapwright.learning.statements import target_of
from tapwright.runtime.guard import is_about_search
from tapwright.runtime.widgets import date_picker
from tapwright.screen import Element
from tapwright.screen.dials import is_on_dial
from tapwright.screen.diff import is_same_page
from tapwright.screen.identity import context_of
from tapwright.screen.lists import is_row, listed_rows
from tapwright.screen.looks import is_a_look, is_same_id
from tapwright.screen.resolve import own_names, surroundings
from tapwright.screen.time_pickers import time_picker

_MAX_PINNED = 3
_MAX_CELL_LENGTH = 60


@dataclass(frozen=True, slots=True)
class TargetSelection:
    moves: Sequence[Move]
    slots: Slots

    def steps_for(self, move: Move, step: Step) -> list[Step]:
        """Gives a move's step with each selector that passes the tests. It makes slots of the values that it meets."""
        screen, target = move.before, move.target
        assert target
        row = self._row_of(move)
        if not row and self._shows_a_value(move, target):
            subject = Subject(screen, target, row, self.slots.examples, [], is_in_order=False)
            if steps := tested_steps(Aim(step, subject, self.slots, has_values=False, shows_a_value=True)):
                return steps
        values = Naming(self.slots).values_in(move, row, self._came_of_typing(move))
        if values and not row:
            row = [target]
        is_in_order = bool(row) and self._is_a_result(move, bool(values))
        if is_in_order and not self.slots.examples_in([row[0].title, target.title, target.value]):
            values = []  # a result's other cells mention the query only by chance
        for value in values:
            self.slots.note_column(value, screen.cells_beside(target))
        written = [] if move.is_by_point else [_whole_cell(row, text) for text in target_of(step).within]
        names = values or written or _title_of(row, target)
        subject = Subject(screen, target, row, self.slots.examples, names, is_in_order)
        aim = Aim(step, subject, self.slots, bool(values), self._pinned(move, subject, values))
        return self._with_twins_told_apart(aim) if values and not is_in_order else tested_steps(aim)

    def _shows_a_value(self, move: Move, target: Element) -> bool:
        """True for a button that opened a picker, and had another label once the lesson was back on its page."""
        if target.role is not Role.BUTTON or not isinstance(move.action, Tap | Select | SetTo) or not target.texts:
            return False
        is_a_picker = not isinstance(move.action, Tap) or not is_same_page(move.before, move.after)
        if is_a_picker and is_a_moment(target.label) and _opens_a_picker(move):
            return True
        views = (
            later.after for later in self.moves[self.moves.index(move) :] if is_same_page(move.before, later.after)
        )
        identity = target.role, target.caption, target.id
        now = [
            element
            for view in views
            for element in view.elements
            if (element.role, element.caption, element.id) == identity
        ]
        return is_a_picker and bool(target.caption or target.id) and bool(now) and now[-1].label != target.label

    def _row_of(self, move: Move) -> list[Element]:
        """Gives the row that the target is or is in, if it matters which of several that is."""
        screen, target, step = move.before, move.target, move.action
        assert target
        assert isinstance(step, Step)
        if (target_of(step).within and not move.is_by_point) or self._was_behind_its_row(move):
            return surroundings(screen, target)
        likes = (e for e in screen.elements if e is not target and (e.role, e.title) == (target.role, target.title))
        is_repeated = any(not is_a_look(target.id) or is_same_id(other.id, target.id) for other in likes)
        card = screen.card_of(target)
        if isinstance(step, Type | Select | SetTo):
            # Two drop-downs may both show "None" as their titles, and still have labels of their own.
            is_repeated &= sum((e.role, e.label) == (target.role, target.label) for e in screen.elements) > 1
            return surroundings(screen, target) if is_repeated and (card or target_of(step).within) else []
        if card is None:
            if is_row(screen, target):
                return screen.family(target)
            return surroundings(screen, target) if is_repeated and target_of(step).within else []
        if is_on_dial(screen.elements, target) or (has_clock(card.title) and not is_row(screen, card)):
            return []  # a picker, whose title is the value that is being set
        family = screen.family(card)
        if not is_repeated and any(member.role is Role.FIELD for member in family):
            return []  # a form, whose other buttons and headings say nothing of this one
        texts = (text for member in family for text in data_in(screen, member, family) if member.checked is None)
        is_named = any(map(self.slots.places, texts if is_repeated or is_row(screen, card) else [card.title]))
        holds_a_value = bool(self.slots.examples_in([card.title]))
        only_leads_on = bool(target.link) and not move.risk and _opens_a_form(move)
        commits = move.commits and not only_leads_on
        acts_on_its_row = is_repeated or commits or target.title in card.names or target.has_inferred_label
        is_a_bar = not (card.texts or is_repeated or target.title in card.names)  # of buttons, and no row
        is_listed = is_row(screen, card) and not is_a_bar
        return family if is_named or holds_a_value or (acts_on_its_row and is_listed) else []

    def _was_behind_its_row(self, move: Move) -> bool:
        """True for a button that the step before brought out, by swiping its row aside."""
        for swipe in self.moves[: self.moves.index(move)][-1:]:
            if isinstance(swipe.action, Swipe) and swipe.target and move.target and not swipe.leaves_page:
                return swipe.action.direction.is_sideways and swipe.target.bounds.level_with(move.target.bounds)
        return False

    def _typing_before(self, move: Move) -> Move | None:
        """Finds the last move before this one that entered a value of the task."""
        earlier = self.moves[: self.moves.index(move)]
        return next((m for m in reversed(earlier) if m.entered and self.slots.examples_in([m.entered], True)), None)

    def _came_of_typing(self, move: Move) -> bool:
        assert move.target
        typing = self._typing_before(move)
        return typing is not None and not any(e.label == move.target.label for e in typing.before.elements)

    def _is_a_result(self, move: Move, has_values: bool) -> bool:
        """True if the touched row was among the results of a query, so that another query will bring other rows."""
        typing = self._typing_before(move)
        if typing is None or not isinstance(typing.action, Type) or not isinstance(move.action, Tap | LongPress):
            return False
        place = self.moves.index(move)
        between = self.moves[self.moves.index(typing) + 1 : place]
        is_a_query = typing.target is not None and (is_about_search(typing.target) or typing.target.label.endswith("?"))
        only_submit = all(m.target is None or self._is_about_the_query(m.target) for m in between)
        if (between and not (is_a_query and only_submit)) or self._is_irreversible(self.moves):
            return False
        # After a scroll, the first row in view is not the first result.
        first_rows = ([row.title for row in listed_rows(s)[:1]] for s in (self.moves[place - 1].after, move.before))
        was, now = first_rows
        # A form's last button is new too, once the keyboard has gone, but those above it are not.
        was_there = not is_a_query and any(e.title in now for e in typing.before.elements)
        return has_values or (self._came_of_typing(move) and (was == now or not was) and not was_there)

    def _is_about_the_query(self, element: Element) -> bool:
        is_a_suggestion = bool(self.slots.examples_in(element.names))
        return is_a_suggestion or is_about_search(element) or words.equals(element.label, "submit_search")

    @staticmethod
    def _is_irreversible(moves: Sequence[Move]) -> bool:
        return any((risk := move.risk) and risk.danger is not Danger.SEND for move in moves)

    def _pinned(self, move: Move, subject: Subject, values: list[str]) -> tuple[str, ...]:
        """Gives the texts that tell this row from a later one with the same title.

        That is its date, or all that it says if it is what gets paid for or deleted. For a row that a slot names, they
        are kept with the slot, and count only when its example is asked for again.
        """
        if not subject.row or not subject.target.area or subject.is_in_order:
            return ()
        following = self.moves[self.moves.index(move) :]
        next_row = next((n for n, m in enumerate(following) if n and m.target and not m.risk and self._row_of(m)), None)
        is_at_stake = self._is_irreversible(following[:next_row])
        cells = _other_cells(subject, self.slots)
        if not values:
            return tuple(text for text in cells if is_at_stake or _is_a_date(text))[:_MAX_PINNED]
        if is_at_stake and self._is_its_only_use(values[0], move):
            self.slots.pin(values[0], cells[:_MAX_PINNED])
        return ()

    def _is_its_only_use(self, value: str, move: Move) -> bool:
        """True if no other step names a row by this value, since what is pinned to a slot holds for all that do."""
        others = (m for m in self.moves if m is not move and m.target and isinstance(m.action, Step) and not m.entered)
        return not any(
            m.target and words.has_words((m.before.card_of(m.target) or m.target).label, value) for m in others
        )

    def _with_twins_told_apart(self, aim: Aim) -> list[Step]:
        """Where two rows have the value, it keeps what tells them apart with the slot, and out of the selector."""
        steps = tested_steps(aim)
        selector = target_of(steps[0]) if steps else None
        cells = [text for text in selector.within if text in _other_cells(aim.subject, self.slots)] if selector else []
        if not (selector and cells):
            return steps
        self.slots.pin(aim.subject.names[0], cells)
        return [steps[0].with_target(replace(selector, within=tuple(t for t in selector.within if t not in cells)))]


def _opens_a_picker(move: Move) -> bool:
    return isinstance(move.action, SetTo) or date_picker.is_open(move.after) or time_picker(move.after) is not None


def _opens_a_form(move: Move) -> bool:
    return move.leaves_page and any(e.role is Role.FIELD and not is_about_search(e) for e in move.after.elements)


def _title_of(row: Sequence[Element], target: Element) -> list[str]:
    """Gives the text by which a row is known: its card's title, or else the first text beside the target."""
    titles = (member.title for member in row if member.role is Role.ITEM or member is not target or len(row) == 1)
    return [title for title in titles if title][:1]


def _whole_cell(row: Sequence[Element], part: str) -> str:
    holding = (name for member in row for name in (*own_names(member), *member.unseen) if words.has_words(name, part))
    return min(holding, key=len, default=part)


def _other_cells(subject: Subject, slots: Slots) -> list[str]:
    buttons = [member.title for member in subject.row if member.role is Role.BUTTON]
    said = (text for text in context_of(subject.screen, subject.target) if len(text) < _MAX_CELL_LENGTH)
    own = (text for text in said if text not in (*subject.names, *buttons) and not words.PRICE.search(text))
    return [text for text in own if slots.template(text) == text]


def _is_a_date(text: str) -> bool:
    has_a_short_date = re.search(r"\d/\d", text)  # alone, "3/14" could be a score, so it is no typed value
    return bool(has_a_short_date) or any(found.value.kind is ValueKind.DATE for found in find_values(text))
