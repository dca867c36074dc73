"""Finds the texts that a lesson copied from the screen, and has the routine read them afresh."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import count, permutations
from typing import NamedTuple

from tapwright.language import Program, Read, Role, Selector, Type, quote, words
from tapwright.language.templates import SLOT, number_in
from tapwright.learning.captions import captions_of
from tapwright.learning.demonstration import CannotLearn, Move
from tapwright.learning.slots import Slots
from tapwright.screen import Element, Screen

_MAX_NUMBERS_IN_A_SUM = 4


class _Source(NamedTuple):
    """A way to read a copied text."""

    place: int
    """Where among the moves that can be done."""
    screen: Screen
    selector: Selector
    copied: str
    is_its_number: bool
    """Whether only the number in what is read was copied."""


def with_carried_values(moves: list[Move], task: str) -> list[Move]:
    """Puts a `read … as` where each copied text was seen, and its name in the place of the text."""
    moves = list(moves)
    said = Slots(task)
    for move in [move for move in moves if isinstance(move.action, Type)]:
        assert isinstance(move.action, Type)
        text = words.tidy(move.action.text)
        if not text or SLOT.search(text) or said.places(text, may_open=True) or _was_entered(text, moves, move):
            continue
        if source := min(_sources(moves, move, said), key=partial(_rank, said), default=None):
            name = _free_name(source.selector.label, moves)
            placeholder = f"{{{name}:number}}" if source.is_its_number else f"{{{name}}}"
            is_whole_field = any(move.action.text in e.texts for e in source.screen.elements if e.role is Role.FIELD)
            text = placeholder if is_whole_field else move.action.text.replace(source.copied, placeholder)
            typed = replace(move.action, text=text)
            moves[moves.index(move)] = replace(move, action=typed)
            is_instead_of_a_read = source.place > 0 and _is_a_plain_read(moves[source.place - 1], source.copied)
            reading = Move(Read(source.selector, name), source.screen, source.screen)
            reading.copied = "" if source.is_its_number else source.copied
            moves[source.place - is_instead_of_a_read : source.place] = [reading]
        elif not said.shared_with(text):
            _check_is_constant(text, move, moves[: moves.index(move)], task)
    return moves


def _was_entered(text: str, moves: list[Move], move: Move) -> bool:
    """Whether the lesson itself put the text on the screen."""
    return any(words.fold(other.entered) == words.fold(text) for other in moves[: moves.index(move)])


def _sources(moves: list[Move], typing: Move, said: Slots) -> Iterator[_Source]:
    typed = words.tidy(typing.entered)
    for place in range(moves.index(typing) + 1):
        previous = moves[place - 1] if place else None
        is_pointed_at = previous is not None and isinstance(previous.action, Read)
        if place < moves.index(typing) and isinstance(moves[place].action, Read):
            continue  # the place after it serves
        for screen in dict.fromkeys(
            [moves[place].before, *([previous.after] if previous else []), *moves[place].passed]
        ):
            for value, copied in _values_in(screen, typed, typing.target, said):
                for selector in captions_of(screen, value, said):
                    if _is_named(selector, said) or is_pointed_at or _is_distinctive(copied):
                        yield _Source(place, screen, selector, copied, value != copied)


def _rank(said: Slots, source: _Source) -> tuple[bool, int]:
    """Prefers a source that the task names, and then the latest. Each screen's come in their own order."""
    return not _is_named(source.selector, said), -source.place


def _is_named(selector: Selector, said: Slots) -> bool:
    return any(map(said.shared_with, (selector.label, *selector.within)))


def _values_in(screen: Screen, typed: str, field: Element | None, said: Slots) -> list[tuple[str, str]]:
    """Lists the screen's texts that were copied, each with what was: all of it, or the number in it."""
    shown = [e.value for e in screen.elements if e.value and e is not field]
    shown += [words.tidy(text) for e in screen.elements if e.role is not Role.FIELD for text in e.texts]
    shown += [text.partition(":")[2].strip() for text in shown]
    whole = [(text, text) for text in shown if text == typed]
    pairs = ((text, copied) for text in shown for copied in dict.fromkeys((text, number_in(text))))
    parts = [
        (text, copied)
        for text, copied in pairs
        if _is_distinctive(copied) and words.has_words(typed, copied) and not said.places(copied)
    ]
    return list(dict.fromkeys(whole or sorted(parts, key=lambda pair: -len(pair[1]))))


def _is_a_plain_read(move: Move, value: str) -> bool:
    return (
        isinstance(move.action, Read)
        and not move.action.name
        and any(words.has_words(text, value) for element in move.after.elements for text in element.contents)
    )


def _is_distinctive(text: str) -> bool:
    """True for a text that is too particular to have been both typed and shown by chance."""
    return bool(re.search(r"\d.*\d.*\d|@", text))


def _free_name(caption: str, moves: list[Move]) -> str:
    taken = Program(tuple(move.action for move in moves)).bound_names()
    stem = "_".join(re.findall(r"[a-z]+", words.fold(caption))[:2]) or "copied"
    return next(name for number in count(1) if (name := f"{stem}{number if number > 1 else ''}") not in taken)


def _check_is_constant(text: str, move: Move, earlier: list[Move], task: str) -> None:
    """Refuses a text that was copied or worked out from the screen in a way that a routine could not repeat."""
    here = [element for element in move.before.elements if element is not move.target]
    is_copied = any(text == e.value or (len(text) > 2 and text in e.names and not e.is_control) for e in here)
    prose = (e.label for one in (*earlier, move) for e in one.before.elements if e.role is Role.TEXT)
    is_taken_from_prose = _is_distinctive(text) and any(words.has_words(label, text) for label in prose)
    is_worked_out = words.contains(task, "reckoning") or _follows_from_numbers(text, move.before)
    screens = (screen for one in (*earlier, move) for screen in (*one.passed, one.before))
    rows = (screen.family(e) for screen in screens for e in screen.elements if text in e.names and e.role is Role.ITEM)
    is_a_named_rows = any(Slots(task).places(row[0].title) for row in rows)
    if is_copied or is_taken_from_prose or is_a_named_rows or is_worked_out:
        raise CannotLearn(
            f"{quote(text)} was copied or worked out from the screen, and a routine would type it unchanged. "
            "If that is what you want, say it in the task."
        )


def _follows_from_numbers(text: str, screen: Screen) -> bool:
    """True if a text is the sum, difference, product or quotient of two of the few numbers on the screen."""
    texts = (element.label for element in screen.elements if not element.is_control)
    shown = [int(number) for label in texts for number in re.findall(r"\d{1,9}", label)]
    if not re.fullmatch(r"-?\d{1,18}", text) or len(shown) > _MAX_NUMBERS_IN_A_SUM:  # among many, any number follows
        return False
    typed = abs(int(text))
    return any(typed in (a + b, a - b, a * b) or typed * b == a for a, b in permutations(shown, 2))
