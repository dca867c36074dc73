"""Tells whether a row is the one that a task is about, by comparing it with the rows beside it."""

import re
from collections.abc import Sequence

from tapwright.language import Role, words
from tapwright.policies.model.judging.values import Kind, TaskValue, telling_words
from tapwright.screen import Element, Screen
from tapwright.screen.lists import is_row
from tapwright.screen.pages import is_among_like

_TOGGLES = (Role.CHECKBOX, Role.SWITCH, Role.RADIO)


def row_of(screen: Screen, element: Element) -> Element | None:
    """Finds the entry of a list that an element is, or is in."""
    row = screen.card_of(element) or element
    is_one_of_many = is_row(screen, row) or ((row.role in _TOGGLES or bool(row.link)) and is_among_like(screen, row))
    return row if is_one_of_many else None


def rows_on(screen: Screen) -> list[Element]:
    return [element for element in screen.elements if not element.card and row_of(screen, element)]


def texts_of_row(screen: Screen, row: Element) -> list[str]:
    return [text for member in screen.family(row) for text in (member.label, member.value, *member.unseen) if text]


def cells_of(texts: Sequence[str]) -> list[str]:
    return [cell for text in texts for cell in re.split(r", | [·•|–-] ", text) if cell]


def passed_over(screen: Screen, element: Element, task: str, values: Sequence[TaskValue]) -> list[TaskValue]:
    """Lists what the task names that another row has and this element's row lacks, if that row fits the task better."""
    row = row_of(screen, element)
    if row is None:
        return []
    own = texts_of_row(screen, row)
    held = {value for value in values if any(map(value.is_in, own))}
    own_words = telling_words(task) & telling_words(" ".join(own))
    missed: list[TaskValue] = []
    for other in rows_on(screen):
        if other is not row and other.role is row.role and other.area == row.area:
            texts = texts_of_row(screen, other)
            has = {value for value in values if any(map(value.is_in, texts))}
            missed += has - held if has > held else []
            is_unnamed = own_words <= telling_words(" ".join(texts))
            missed += _said_whole(screen, other, task) if is_unnamed and not values else []
    return [value for value in missed if not any(map(value.is_in, own))]


def _said_whole(screen: Screen, row: Element, task: str) -> list[TaskValue]:
    """Finds a row's name in a task that does not capitalise it. Beside "after" or "except" it is not the subject."""
    if words.contains(task, "bound") or words.contains(task, "proviso"):
        return []
    texts = [member.label for member in screen.family(row) if member is row or not member.is_control]
    names = (cell for cell in cells_of(texts) if len(cell) > 2 and telling_words(cell))
    return [TaskValue(name, Kind.TEXT) for name in names if words.has_words(task, name) and not _is_a_verb(name)]


def _is_a_verb(text: str) -> bool:
    return words.equals(text, "command") or words.equals(text, "verb")
