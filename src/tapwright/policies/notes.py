"""The notes that bear on one screen, as a prompt shows them."""

from collections.abc import Iterator
from functools import cached_property

from tapwright.knowledge.library import Library
from tapwright.knowledge.notes import Note, Notebook
from tapwright.language import words
from tapwright.screen import Element, Screen
from tapwright.screen.appagent_ids import AppAgentIds
from tapwright.screen.element import shorten
from tapwright.screen.pages import page_name

_BUDGET = 1000


class NoteReader:
    def __init__(self, library: Library, task: str, app: str | None) -> None:
        self._library, self._task, self._app = library, task, app

    def __call__(self, screen: Screen) -> list[str]:
        """Returns the prompt's lines of notes. A person's come first, then those on what the task seems to be about."""
        ranked = {element: place for place, element in enumerate(screen.find(self._task))}
        found = sorted(self.on(screen), key=lambda pair: (not pair[0].is_a_persons, ranked.get(pair[1], len(ranked))))
        lines = []
        room = _BUDGET
        for note, element in found:
            warning = " It did not help with this task." if words.fold(self._task) in note.useless_for else ""
            line = f"{note.action} [{element.number}]: {shorten(' '.join(note.text.split()), 240)}{warning}"
            room -= len(line)
            if room >= 0:
                lines.append(line)
        return lines

    def on(self, screen: Screen) -> Iterator[tuple[Note, Element]]:
        """Yields each note that describes an element of this screen, with that element."""
        notes = [note for book in self._books if self._is_about(book, screen.app) for note in book.notes]
        page = page_name(screen)
        imported = AppAgentIds(screen) if any(note.appagent_id for note in notes) else None
        for note in notes:
            elements = imported.elements(note.appagent_id) if imported and note.appagent_id else []
            elements = elements or [element for element in screen.elements if note.describes(element, page)]
            if elements:
                yield note, min(elements, key=lambda element: not element.is_control)

    @cached_property
    def _books(self) -> list[Notebook]:
        return self._library.notebooks()

    def _is_about(self, book: Notebook, package: str) -> bool:
        """Whether a notebook is about the app in front.

        An imported app may be known only by its label, and its notes may be on the launcher or a system dialog.
        """
        label = words.fold(book.app)
        is_requested = label == words.fold(self._app or "")
        if book.package:
            return book.package == package or (is_requested and bool(label) and not package)
        squashed = "".join(words.split(book.app))
        is_named = is_requested or words.has_words(self._task, book.app)
        return is_named or any(squashed in part for part in package.lower().split("."))
