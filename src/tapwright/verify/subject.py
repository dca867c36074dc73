"""Tells whether a run has worked on the row that its task is about, by comparing that row with its fellows."""

import re
from collections.abc import Iterator, Sequence

from tapwright.language import quote, words
from tapwright.language.spec import TaskSpec, TaskValue, content_stems
from tapwright.runtime import Transition
from tapwright.runtime.transition import contents_of
from tapwright.screen import Element, Screen
from tapwright.screen.collection import Row
from tapwright.verify.trail import texts_of_page, texts_of_steps


def wrong_row(
    spec: TaskSpec, trail: Sequence[Transition], screen: Screen, target: Element | None, excused: Sequence[str]
) -> str | None:
    """Finds a row that was chosen over one that the task names, where nothing since has made up for that."""
    touches = [*((one.before, one.target) for one in trail if not one.step.only_looks), (screen, target)]
    commits = [*((one.before, one.target) for one in trail if one.commits), (screen, target)]
    pages = (page for page, control in commits if not (control and page.row_of(control)))
    texts = [*excused, *texts_of_steps(trail, with_searches=False)]
    texts += (text for page in pages for text in texts_of_page(page, with_searches=False))
    for page, control in touches:
        if row := control and page.row_of(control):
            for value in _passed_over(spec, page, row):
                if not value.is_among([*texts, *contents_of(row)]):
                    return f"The task is about {quote(value.text)}, and this is about {row.head.brief()}."
    return None


def cells_of(texts: Sequence[str]) -> list[str]:
    return [cell for text in texts for cell in re.split(r", | [·•|–-] ", text) if cell]


def _passed_over(spec: TaskSpec, screen: Screen, row: Row) -> Iterator[TaskValue]:
    """Yields what the task names that a fellow row has, if that row fits the task better."""

    def held_by(own: Row) -> set[TaskValue]:
        return {value for value in spec.values if any(map(value.is_in, contents_of(own)))}

    shared = content_stems(spec.text) & content_stems(" ".join(contents_of(row)))
    for other in screen.fellows_of(row):
        if held_by(other) > held_by(row):
            yield from held_by(other) - held_by(row)
        if not spec.values and shared <= content_stems(" ".join(contents_of(other))):
            yield from _names_said(other, spec.text)


def _names_said(row: Row, task: str) -> list[TaskValue]:
    """Finds a row's name in a task that does not capitalise it. Beside "after" or "except" it is not the subject."""
    if words.contains(task, "bound") or words.contains(task, "proviso"):
        return []
    texts = [member.label for member in row.elements if member is row.head or not member.is_control]
    names = (cell for cell in cells_of(texts) if len(cell) > 2 and content_stems(cell) and words.has_words(task, cell))
    return [TaskValue(name) for name in names if not (words.equals(name, "command") or words.equals(name, "verb"))]
