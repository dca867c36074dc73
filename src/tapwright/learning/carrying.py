"""Finds the texts that a lesson copied from the screen, and has the routine read them afresh."""

import contextlib
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, permutations

from tapwright.errors import StepError
from tapwright.language import Program, Read, Role, Selector, Type, quote, words
from tapwright.language.templates import SLOT
from tapwright.learning.alterations import reworded
from tapwright.learning.demonstration import CannotLearn, Move
from tapwright.learning.slots import Slots
from tapwright.screen import Element, Screen
from tapwright.screen.captions import ValueReader

_MAX_NUMBERS_IN_A_SUM = 4
_MAX_CAPTION_WORDS = 6
_ANOTHER_VALUE = "70931"


def with_carried_values(moves: list[Move], task: str) -> list[Move]:
    """Puts a `read … as` where each copied text was seen, and its name in the place of the text."""
    moves = list(moves)
    said = Slots(task)
    for move in [move for move in moves if isinstance(move.action, Type)]:
        assert isinstance(move.action, Type)
        text = words.tidy(move.action.text)
        if not text or SLOT.search(text) or said.places(text, may_open=True) or _was_entered(text, moves, move):
            continue
        if carried := next(_readings(moves, move, said), None):
            place, screen, selector, value = carried
            name = _free_name(selector.label, moves)
            typed = replace(move.action, text=move.action.text.replace(value, f"{{{name}}}"))
            moves[moves.index(move)] = replace(move, action=typed)
            is_instead_of_a_read = place > 0 and _is_a_plain_read(moves[place - 1], value)
            moves[place - is_instead_of_a_read : place] = [Move(Read(selector, name), screen, screen)]
        elif not said.shared_with(text):
            _check_is_constant(text, move, moves[: moves.index(move)], task)
    return moves


def _was_entered(text: str, moves: list[Move], move: Move) -> bool:
    """Whether the lesson itself put the text on the screen."""
    return any(words.fold(other.entered) == words.fold(text) for other in moves[: moves.index(move)])


def _readings(moves: list[Move], typing: Move, said: Slots) -> Iterator[tuple[int, Screen, Selector, str]]:
    """Yields each way to read the typed text, latest first, with the place among the moves where that can be done."""
    typed = words.tidy(typing.entered)
    for place in range(moves.index(typing), -1, -1):
        previous = moves[place - 1] if place else None
        screens = [moves[place].before, *([previous.after] if previous else [])]
        is_pointed_at = previous is not None and isinstance(previous.action, Read)
        if place < moves.index(typing) and isinstance(moves[place].action, Read):
            continue  # the place after it was tried
        for screen in screens:
            for value in _values_in(screen, typed, typing.target, said):
                for selector in _captions(screen, value, said):
                    is_named = any(map(said.shared_with, (selector.label, *selector.within)))
                    if is_named or is_pointed_at or _is_distinctive(value):
                        yield place, screen, selector, value


def _values_in(screen: Screen, typed: str, field: Element | None, said: Slots) -> list[str]:
    """Lists the screen's texts that are the typed one, or a telling part of it that the task does not give."""
    shown = [e.value for e in screen.elements if e.value and e is not field]
    shown += [words.tidy(text) for e in screen.elements if e.role is not Role.FIELD for text in e.texts]
    shown += [text.partition(":")[2].strip() for text in shown]
    whole = [text for text in shown if text == typed]
    parts = [text for text in shown if _is_distinctive(text) and words.has_words(typed, text) and not said.places(text)]
    return list(dict.fromkeys(whole or sorted(parts, key=len, reverse=True)))


def _captions(screen: Screen, value: str, said: Slots) -> list[Selector]:
    """Lists the selectors that read this value, and would read another in its place. The task's own come first."""
    texts = [words.tidy(text).partition(":")[0] for e in screen.elements for text in (*e.texts, e.label)]
    texts = [text for text in dict.fromkeys(texts) if text != value and len(text.split()) <= _MAX_CAPTION_WORDS]
    named = [text for text in texts if said.places(text)]
    captions = [text for text in texts if any(map(str.isalpha, text)) and (text in named or not re.search(r"\d", text))]
    proposed = [Selector(caption, (row,)) for row in named for caption in captions if caption != row]
    proposed += [Selector(caption) for caption in sorted(captions, key=lambda caption: caption not in named)]
    altered = reworded(screen, lambda _, text: text.replace(value, _ANOTHER_VALUE))
    return [s for s in proposed if _read(screen, s) == value and _read(altered, s) == _ANOTHER_VALUE]


def _read(screen: Screen, selector: Selector) -> str | None:
    with contextlib.suppress(StepError):
        return ValueReader(selector).read(screen)
    return None


def _is_a_plain_read(move: Move, value: str) -> bool:
    return (
        isinstance(move.action, Read)
        and not move.action.name
        and any(words.has_words(text, value) for element in move.after.elements for text in element.contents)
    )


def _is_distinctive(text: str) -> bool:
    """Whether it is too particular to have been both typed and shown by chance."""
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
    if is_copied or is_taken_from_prose or is_worked_out:
        raise CannotLearn(
            f"{quote(text)} was copied or worked out from the screen, and a routine would type it unchanged. "
            "If that is what you want, say it in the task."
        )


def _follows_from_numbers(text: str, screen: Screen) -> bool:
    """Whether it is the sum, difference, product or quotient of two of the few numbers on the screen."""
    texts = (element.label for element in screen.elements if not element.is_control)
    shown = [int(number) for label in texts for number in re.findall(r"\d{1,9}", label)]
    if not re.fullmatch(r"-?\d{1,18}", text) or len(shown) > _MAX_NUMBERS_IN_A_SUM:  # among many, any number follows
        return False
    typed = abs(int(text))
    return any(typed in (a + b, a - b, a * b) or typed * b == a for a, b in permutations(shown, 2))
