"""Altered copies of a recorded screen: as it may look on another day, or for another value.

A selector is kept only if it finds the same thing on these.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from tapwright.language import Role, words
from tapwright.screen import Bounds, Element, Screen

Rewording = Callable[[Element, str], str]

_OTHER_DIGITS = str.maketrans("0123456789", "3456789123")
_OTHER_LETTERS = str.maketrans("aeiouAEIOU", "uaeioUAEIO")


class Copy(NamedTuple):
    screen: Screen
    target: Element | None
    """What a selector must find on it. None if it must find nothing."""
    values: Mapping[str, str]


class Subject(NamedTuple):
    """What a step touched, and what the task says about it."""

    screen: Screen
    target: Element
    row: Sequence[Element]
    """The row that makes it the right one among its like. Empty if it is alone of its kind."""
    values: Mapping[str, str]
    """Each slot's example."""
    names: Sequence[str]
    """The texts by which that row is known: the task's values in it, or else its title."""
    is_in_order: bool
    """Whether its list is ranked, as results are, so that its place means something."""


def copies(subject: Subject) -> Iterator[Copy]:
    screen, target, values = subject.screen, subject.target, subject.values

    def copy(altered: Screen, own: Mapping[str, str] = values) -> Copy:
        return Copy(altered, altered.elements[target.number - 1], own)

    yield copy(reworded(screen, lambda _, text: _outside(text, subject.names, with_other_numbers)))
    if not subject.row:
        return
    with_other_cells = reworded(screen, _blurring(subject))
    yield copy(with_other_cells)
    swapped = {name: _unlike(value) if value in subject.names else value for name, value in values.items()}
    if swapped != values:
        yield copy(reworded(with_other_cells, lambda _, text: _swapped(text, values, swapped)), swapped)
    # The row has gone, or has not come yet, though a search box still holds its name.
    yield Copy(
        reworded(screen, lambda e, text: text if e.role is Role.FIELD else _renamed(text, subject)), None, values
    )
    if not subject.is_in_order:
        yield copy(_with_neighbour(subject))


def reworded(screen: Screen, change: Rewording) -> Screen:
    return replace(screen, elements=tuple(_reworded(element, change) for element in screen.elements))


def _reworded(element: Element, change: Rewording) -> Element:
    return replace(
        element,
        label=change(element, element.label),
        title=change(element, element.title),
        value=change(element, element.value),
        texts=tuple(change(element, text) for text in element.texts),
        names=tuple(change(element, name) for name in element.names),
        unseen=tuple(change(element, text) for text in element.unseen),
        cells=tuple((header, change(element, text)) for header, text in element.cells),
        spans=tuple(span._replace(text=change(element, span.text)) for span in element.spans),
    )


def _blurring(subject: Subject) -> Rewording:
    """Changes the words that are this row's own. Those that other rows have too, and its controls', are the app's."""
    outside = (element for element in subject.screen.elements if element not in subject.row)
    counts = Counter(word for element in outside for word in set(words.split(element.label)))
    stable = {word for word, count in counts.items() if count > 1}

    def blurred(text: str) -> str:
        return re.sub(r"\w+", lambda word: word[0] if words.fold(word[0]) in stable else _unlike(word[0]), text)

    def change(element: Element, text: str) -> str:
        is_named = any(words.has_words(element.label, name) for name in subject.names)
        is_data = element.role in (Role.ITEM, Role.TEXT) or is_named
        return _outside(text, subject.names, blurred) if element in subject.row and is_data else text

    return change


def _with_neighbour(subject: Subject) -> Screen:
    """Adds a row just like the subject's, with another name, above all the others."""
    screen = subject.screen
    numbers = {member.number: len(screen.elements) + place for place, member in enumerate(subject.row, 1)}
    rise = max(member.bounds.bottom for member in subject.row) + 1

    def raised(box: Bounds) -> Bounds:
        return box._replace(top=box.top - rise, bottom=box.bottom - rise)

    twins = (_reworded(member, lambda _, text: _renamed(text, subject)) for member in subject.row)
    moved = (
        replace(t, number=numbers[t.number], card=numbers.get(t.card or 0), bounds=raised(t.bounds)) for t in twins
    )
    return replace(screen, elements=(*screen.elements, *moved))


def _renamed(text: str, subject: Subject) -> str:
    return _swapped(text, {name: name for name in subject.names}, {name: _unlike(name) for name in subject.names})


def _swapped(text: str, old: Mapping[str, str], new: Mapping[str, str]) -> str:
    for name, value in old.items():
        if value != new[name] and words.has_words(text, value):
            text = new[name].join(re.split(re.escape(value), text, flags=re.IGNORECASE))
    return text


def _outside(text: str, kept: Sequence[str], change: Callable[[str], str]) -> str:
    """Changes a text, except for some parts of it."""
    if not kept:
        return change(text)
    pattern = "|".join(map(re.escape, sorted(kept, key=len, reverse=True)))
    parts = re.split(f"({pattern})", text, flags=re.IGNORECASE)
    return "".join(part if place % 2 else change(part) for place, part in enumerate(parts))


def with_other_numbers(text: str) -> str:
    return text.translate(_OTHER_DIGITS)


def _unlike(text: str) -> str:
    changed = with_other_numbers(text).translate(_OTHER_LETTERS)
    return (
        changed if changed != text else "".join(chr(ord(letter) + 1) if letter.isalpha() else letter for letter in text)
    )
