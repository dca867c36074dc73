"""Makes slots of the task's values that name what a step touched: a row, a link in a list, or a number on a dial."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from tapwright.language import (
    DragTo,
    Role,
    Select,
    Set,
    SetTo,
    Step,
    Swipe,
    Touching,
    Type,
    words,
)
from tapwright.language.templates import fill
from tapwright.language.values.datetimes import has_clock
from tapwright.learning.demonstration import Move
from tapwright.learning.slots import Slots, value_runs
from tapwright.learning.statements import target_of
from tapwright.runtime import is_commit_label, save_button
from tapwright.runtime.guard.labels import meaning_of
from tapwright.screen import Element, Screen
from tapwright.screen.dials import is_on_dial
from tapwright.screen.layout import chips_with, wraps_round
from tapwright.screen.lists import sideways_rows
from tapwright.screen.pages import is_among_like
from tapwright.screen.resolve import is_alike_but_for_numbers, own_names

_TOGGLES = (Role.CHECKBOX, Role.RADIO)


@dataclass(frozen=True, slots=True)
class Naming:
    slots: Slots

    def values_in(self, move: Move, row: Sequence[Element], came_of_typing: bool) -> list[str]:
        """Gives the examples of the slots that say which element is meant."""
        target, step = move.target, move.action
        assert target
        assert isinstance(step, Step)
        # A field that came as a result holds the app's text, and not what was typed.
        names = list(target.names) if came_of_typing else own_names(target)
        own = [] if isinstance(step, Type | Select | SetTo) else names
        cells = [text for member in row if member is not target for text in data_in(move.before, member, row)]
        own, cells = ([text for text in texts if not self._is_a_kind_of_row(move, text)] for texts in (own, cells))
        is_listed = bool(row) and bool(data_in(move.before, target, row) or (not target.card and len(row) == 1))
        may_vary = is_listed or _is_a_choice(move)
        for text in sorted(own, key=len, reverse=True):
            if self.slots.has_marked([text]) or may_vary:
                is_data = is_listed or target.role in _TOGGLES or isinstance(step, Set)
                self._claim(text, is_data, may_open=is_data)
        for text in sorted(cells, key=len, reverse=True):
            if len(text) > 2:
                self._claim(text, is_data=True, may_open=True)
        for text in self._parts_of_its_name(move, row, may_vary):
            self._claim(text, is_data=True, may_open=True)
        is_on_a_scale = (mark := _mark_on_a_scale(move.before, target)) and self.slots.claim(mark, "number")
        is_meant = may_vary or came_of_typing or is_on_a_scale or self.slots.has_marked(own)
        is_a_number = bool(is_on_a_scale) or (may_vary and any(map(str.isdecimal, own)))
        texts = [*(own if is_meant else ()), *cells]
        held = self.slots.examples_in(texts, may_be_short=is_a_number)
        # The parts of a time are one name.
        times = (run for text in texts if has_clock(text) for run in value_runs(self.slots.template(text)))
        whole = [time for run in times if has_clock(time := fill(run, self.slots.examples))][:1]
        return [*whole, *(value for value in held if not any(words.fold(value) in words.fold(time) for time in whole))]

    def _is_a_kind_of_row(self, move: Move, text: str) -> bool:
        """True for a word that every row has, and that the task says as a plain noun, as in "the folder Work"."""
        screen, task = move.before, self.slots.task
        others = screen.fellows_of(screen.row_of(move.target)) if move.target else []
        is_on_every_row = len(others) > 1 and all(any(text in e.names for e in row.elements) for row in others)
        return is_on_every_row and all(task[start:end].islower() for start, end in self.slots.places(text))

    def _parts_of_its_name(self, move: Move, row: Sequence[Element], may_vary: bool) -> list[str]:
        """Lists what the teacher called it, and the parts of its name that the task has, such as a first name."""
        assert move.target
        assert isinstance(move.action, Step)
        titles = [element.title for element in (*row[:1], *([move.target] if may_vary else []))]
        if self.slots.examples_in(titles):  # the rest of it is then the app's wording
            return []
        selector = target_of(move.action)
        written = [] if move.is_by_point else [*selector.within, *([selector.label] if may_vary else [])]
        is_an_item = bool(row) and row[0].role is Role.ITEM
        names = (name for t in titles for name in self.slots.names_shared_with(t) if is_an_item or t.startswith(name))
        most_of_it = (run for t in titles for run in self.slots.shared_with(t) if len(run) * 2 > len(t) and " " in run)
        return [*written, *most_of_it, *names]

    def _claim(self, text: str, is_data: bool, may_open: bool) -> None:
        """Makes a slot of a text, unless it holds a value that has one. A number may be said twice."""
        is_new = text.isdecimal() or not self.slots.examples_in([text])
        if is_new and self._is_said_as_a_value(text, is_data):
            is_a_plain_word = text.split()[0].isalpha() and text[0].islower()  # which at the start would be the verb
            self.slots.claim(text, "number" if text.isdecimal() else "name", may_open=may_open and not is_a_plain_word)

    def _is_said_as_a_value(self, text: str, is_data: bool) -> bool:
        """True if the task names a text as one of many. In "add a note", "note" is only a kind."""
        task = self.slots.task
        for start, end in self.slots.places(text, may_open=is_data):
            is_a_kind = re.search(r"\b(an?|new)\s+$", task[:start], re.IGNORECASE) and not text.isdecimal()
            is_a_name = is_data or not task[start:end].islower() or task[start:end] == text
            if self.slots.is_marked((start, end)) or (is_a_name and not is_a_kind):
                return True
        return False


def _mark_on_a_scale(screen: Screen, control: Element) -> str:
    """Gives the number of one of several buttons that differ only in that, as "Rate 4" does from "Rate 5"."""
    numbers = re.findall(r"\d+", control.title)
    alike = [e for e in chips_with(screen, control) if is_alike_but_for_numbers(e.title, control.title)]
    return numbers[0] if len(numbers) == 1 and numbers[0] != control.title and len(alike) > 2 else ""


def data_in(screen: Screen, member: Element, row: Sequence[Element]) -> list[str]:
    """Lists what a part of a row says about that row. A control that every row has says nothing."""
    if member.is_control and member.role in (Role.BUTTON, Role.CHECKBOX):
        is_its_title = member.title in row[0].names and member is not row[0]
        is_repeated = sum(e.role is member.role and e.title == member.title for e in screen.elements) > 2
        is_a_button = member.role is Role.BUTTON and _is_an_action(member)
        return own_names(member) if is_its_title or not (is_repeated or is_a_button or not member.texts) else []
    is_typed = any(other.role is Role.FIELD and other.value and other.value in member.label for other in row)
    is_data = member.role is Role.TEXT or (member.role is Role.ITEM and (member.has_inferred_label or not is_typed))
    return [*own_names(member), *member.unseen] if is_data else []


def _is_an_action(element: Element) -> bool:
    is_a_command = is_commit_label(element.title) or words.starts_with(element.title, "command")
    length = len(element.title.split())
    return (length < 3 and is_a_command) or (length == 1 and meaning_of(element.title).is_harmless)


def _is_a_choice(move: Move) -> bool:
    """True if another control could as well have been the move's target."""
    screen, target, step = move.before, move.target, move.action
    assert target
    if not isinstance(step, Touching | DragTo | Set | Swipe) or target.role is Role.FIELD:
        return False
    if is_on_dial(screen.elements, target) or isinstance(step, Swipe):
        return True
    is_repeated = sum(element.title == target.title for element in screen.elements if element.role is target.role) > 1
    if target.role in _TOGGLES and target.texts:  # though it may be the only one today, unless it is a form's
        if is_repeated and sum(member.role in _TOGGLES for member in screen.family(target)) == 1:
            return False  # every row has that one box
        is_in_a_row = bool(target.card) and all(member.role is not Role.FIELD for member in screen.family(target))
        return is_among_like(screen, target) or is_in_a_row or not save_button(screen)
    is_in_a_strip = any(area.contains(target.bounds) for area in sideways_rows(screen) if area not in screen.sideways)
    chips = chips_with(screen, target)
    is_in_a_strip |= target.role is Role.BUTTON and len(chips) > 1 and wraps_round(screen, chips)
    is_a_button = _is_an_action(target) and not isinstance(step, Set)
    is_a_rows_button = target.card is not None and is_repeated
    return not (is_a_button or is_a_rows_button) and (
        is_among_like(screen, target) or is_in_a_strip or bool(target.link)
    )
