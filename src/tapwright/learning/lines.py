"""Turns a lesson's moves into a routine's lines, and makes slots of the task's values as it meets them."""

from dataclasses import replace
from functools import partial

from tapwright.language import (
    Call,
    Count,
    DragTo,
    Entering,
    Expect,
    FirstOf,
    Fit,
    If,
    Point,
    Read,
    Role,
    ScrollTo,
    Select,
    Selector,
    Set,
    SetTo,
    SlotKind,
    Statement,
    Step,
    Swipe,
    Tap,
    Type,
    WaitFor,
    words,
)
from tapwright.language.comparisons import Comparison
from tapwright.language.program import first_of, options_of
from tapwright.language.templates import SLOT, names_in, with_texts
from tapwright.language.values import same_value
from tapwright.learning.answers import read_with_slots
from tapwright.learning.blocks import Block, with_slots
from tapwright.learning.choices import choice_lines, name_in_task
from tapwright.learning.demonstration import CannotLearn, Move
from tapwright.learning.slots import Slots
from tapwright.learning.statements import Line, in_full, target_of
from tapwright.learning.target_selection import TargetSelection
from tapwright.policies.results.rows import rows
from tapwright.policies.skills.registry import match_skill
from tapwright.screen import Element
from tapwright.screen.identity import selector_for
from tapwright.screen.lists import sideways_rows
from tapwright.screen.popups import way_out
from tapwright.screen.resolve import matches
from tapwright.screen.steppers import steppers


class LineWriter:
    def __init__(self, moves: list[Move], slots: Slots) -> None:
        self._moves, self._slots = moves, slots
        self._target_selection = TargetSelection(moves, slots)
        self._texts: dict[Move, str] = {}

    def lines(self) -> list[Line]:
        entering = sorted(
            (move for move in self._moves if isinstance(move.action, Entering)),
            key=partial(_claiming_order, self._slots.task),
        )
        whole = {move: self._claim_whole(move) for move in entering}
        self._texts = {move: whole[move] or self._claim_parts(move) for move in entering}
        blocks = {m: with_slots(m.action, self._slots) for m in self._moves if isinstance(m.action, Block)}
        lines: list[Line] = []
        for move in self._moves:
            if move in blocks:
                lines.append(Line(blocks[move]))
            elif not any(move in line.moves for line in lines):
                lines += self._lines_for(move)
        return [self._with_later_slots(line) for line in lines]

    def _claim_whole(self, move: Move) -> str | None:
        """Makes a slot of an entered text that the task gives. Only a time or a date may be typed in another form."""
        text = move.entered
        if isinstance(move.action, Type | SetTo) and (moment := self._slots.claim_moment(text, _hint(move))):
            return moment
        said = (self._slots.task[start:end] for start, end in self._slots.places(text, may_open=True))
        is_as_said = text.isdecimal() or any(same_value(words_said, text) for words_said in said)
        if isinstance(move.action, Type) and not is_as_said:
            return None
        is_taken = not self._slots.is_free(text)
        if text.isdecimal() and len(text) < 3 and is_taken:  # a small number is the same as a value only by chance
            return text
        is_prose = move.target is not None and words.contains(move.target.label, "free_text") and text.isdecimal()
        placeholder = self._slots.claim(text.strip(), _hint(move), SlotKind.TEXT if is_prose else None, may_open=True)
        return placeholder and placeholder + text[len(text.rstrip()) :]

    def _claim_parts(self, move: Move) -> str:
        """Gives an entered text as a template, after making a slot of each part of it that the task gives."""
        text = move.entered
        is_a_setting = isinstance(move.action, SetTo)  # a part of a date is no value of its own
        for run in self._slots.shared_with(text) if not isinstance(move.action, Count | SetTo) else ():
            if not self._slots.examples_in([run]) and not self._slots.reserved.intersection(names_in(f"{{{run}}}")):
                self._slots.claim(run, _hint(move), may_open=True)
        return self._slots.template(text) if self._slots.shared_with(text) and not is_a_setting else text

    def _with_later_slots(self, line: Line) -> Line:
        """Puts a slot in a step that names its value, though only a later step showed that to be one."""
        if isinstance(line.statement, Call):
            return line._replace(statement=with_texts(line.statement, self._slots.template))
        step = options_of(line.statement)[0] if isinstance(line.statement, Step | FirstOf) else None
        if not (isinstance(step, Tap) and step.selector) or step.selector.label.isdecimal():
            return line
        label = self._slots.template(step.selector.label)
        is_a_value = label != step.selector.label and SLOT.fullmatch(label)
        return line._replace(statement=step.with_target(replace(step.selector, label=label))) if is_a_value else line

    def _lines_for(self, move: Move) -> list[Line]:
        step, target = move.action, move.target
        assert isinstance(step, Step)
        if isinstance(step, Select):
            step = replace(step, option=self._texts[move])
        elif isinstance(step, Type | Count | SetTo):
            step = replace(step, text=self._texts[move])
        elif isinstance(step, DragTo):
            step = replace(step, destination=self._destination(move, step))
        if isinstance(step, Read):
            screen = move.before if move.is_by_point else move.after  # a finger's tap may have opened something
            return [Line(read_with_slots(step, screen, self._slots, move.is_by_point))]
        if written := self._as_written(step):
            return [Line(written)]
        if isinstance(step, Swipe) and step.selector and step.selector.fit is Fit.NODE:
            return [Line(first_of([step, replace(step, target=None)]), (move,))]
        if target is None or step.selector is None:
            return [Line(in_full(step), (move,))]
        strips = sideways_rows(move.before) if isinstance(step, Swipe) and not name_in_task(target, self._slots) else []
        is_a_strip = any(area.contains(target.bounds) for area in strips)
        if is_a_strip or (isinstance(step, Tap) and way_out(move.before) is target):
            return [Line(first_of([in_full(step)], is_optional=True), (move,))]
        if branch := self._by_answer_in_task(move, step):
            return [Line(branch, (move,))]
        if choice := choice_lines(move, self._moves, self._slots):
            return choice
        if by_place := self._by_place_in_task(move, target):
            return [Line(by_place)]
        options = self._target_selection.steps_for(move, step)
        if not options:
            raise CannotLearn(f"Nothing tells {target.brief()} from its like, so a routine could not find it again.")
        counting = self._count_after_add(move, options[0])
        return [*_seeking(move, options[0]), Line(first_of(options), (move,)), *map(Line, counting)]

    def _destination(self, move: Move, step: DragTo) -> Selector:
        """Names where a drag ended, by a slot if the task names that."""
        place = step.destination
        if isinstance(place, Point):
            under = move.before.at(place)
            if under is None:
                raise CannotLearn(f"`{step}` ends on nothing that the app describes, and a routine keeps no points.")
            place = selector_for(move.before, under)
        assert isinstance(place, Selector)
        label = self._slots.claim(place.label, "destination") or place.label
        return replace(
            place, label=label, fit=Fit.EXACT if matches(move.before, replace(place, fit=Fit.EXACT)) else place.fit
        )

    def _as_written(self, step: Step) -> Statement | None:
        """Keeps a step that only looks, or that a skill or a read value decides, with the task's values as slots."""
        if isinstance(step, Call):
            return self._call(step)
        if isinstance(step, Expect | WaitFor):
            return with_texts(step, self._slots.template)
        if step.selector and self._slots.reserved.intersection(names_in(step.selector)):
            return in_full(step.with_target(with_texts(step.selector, self._slots.template)))
        return None

    def _call(self, step: Call) -> Call:
        """Makes slots of the values in a skill's clause. Only a place is put into it here."""
        found = match_skill(step.text)
        for name, value in found.slots.items() if found else ():
            if name in ("text", "name", "count"):
                self._slots.claim(str(value), "query" if name == "text" else name)
            elif name == "nth" and (said := next(filter(words.ordinal, step.text.split()), None)):
                step = Call(step.text.replace(said, self._slots.claim(said, "place", SlotKind.ORDINAL) or said))
        return step

    def _by_answer_in_task(self, move: Move, step: Step) -> If | None:
        """Sets a form's switch either way, if the task gives a yes or a no for it."""
        target, later = move.target, self._moves[self._moves.index(move) + 1 :]
        if not (isinstance(step, Set) and target and target.role in (Role.SWITCH, Role.CHECKBOX)):
            return None
        placeholder = self._slots.claim_switch(target.title, step.on) if any(m.commits for m in later) else None
        if placeholder is None:
            return None
        on, off = (in_full(replace(step, on=state)) for state in (True, False))
        return If(Comparison(placeholder, "=", "yes"), (on,), (off,))

    def _by_place_in_task(self, move: Move, target: Element) -> Call | None:
        """Makes a step that opens a row by its place, if the task gives that place, as in "play the second video"."""
        listed = [row.card for row in rows(move.before) if not row.is_sponsored]
        if target not in listed or not isinstance(move.action, Tap):
            return None
        place = listed.index(target) + 1
        said = next((word for word in self._slots.task.split() if words.ordinal(word) == place), None)
        if not said or name_in_task(target, self._slots):
            return None
        placeholder = self._slots.claim(said, "place", SlotKind.ORDINAL)
        return Call(f"open the {placeholder} result") if placeholder else None

    def _count_after_add(self, move: Move, add: Step) -> list[Step]:
        """Returns the count step that must follow an Add, so that one tap shown for "1 of" also serves "3 of"."""
        card = move.before.card_of(move.target) if move.target else None
        if card is None:
            return []
        own = [s for s in steppers(move.after) if (now := move.after.card_of(s.more)) and now.title == card.title]
        is_counted = any(isinstance(other.action, Count) for other in self._moves)
        if not own or own[0].count != 1 or is_counted:
            return []
        placeholder = self._slots.claim("1", "count")
        if not placeholder:
            return []
        return [Count(placeholder, Selector(own[0].more.title, target_of(add).within, fit=target_of(add).fit))]


def _seeking(move: Move, step: Step) -> list[Line]:
    """Gives the line that looks along a sideways row, for a slot whose example stood in one."""
    assert move.target
    strips = (area for area in sideways_rows(move.before) if area not in move.before.sideways)
    is_in_a_strip = any(area.contains(move.target.bounds) for area in strips)
    return [Line(ScrollTo(target_of(step)))] if is_in_a_strip and names_in(target_of(step)) else []


def _hint(move: Move) -> str:
    """Gives the words after which a value's slot is named."""
    label = move.target.label if move.target and not isinstance(move.action, Count) else "count"
    if isinstance(move.action, SetTo) or (isinstance(move.action, Select) and move.target and move.target.caption):
        label = target_of(move.action).label
    elif isinstance(move.action, Type) and move.target is None:
        label = "number" if move.action.selector else label
    return "query" if words.contains(label, "search") else label


def _claiming_order(task: str, move: Move) -> tuple[int, ...]:
    """Returns the sort key by which entered texts claim slots.

    The longest go first, so that a number in a typed sentence stays part of it. Of equal numbers, one whose field the
    task names goes first, and the rest in reading order.
    """
    box = move.target.bounds if move.target else move.before.frame
    label = move.target.label if move.target else ""
    is_named = not {*map(words.stem, words.split(label))}.isdisjoint(map(words.stem, words.split(task)))
    return -max(4, len(move.entered)), not is_named, box.top // 100, box.left
