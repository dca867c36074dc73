"""Finds where an app says that something did not work."""

from collections.abc import Collection, Iterable, Sequence

from tapwright.language import Role, words
from tapwright.screen.lists import is_row
from tapwright.screen.screen import Screen

_MAX_COMPLAINT_LENGTH = 240
_MAX_ON_ERROR_PAGE = 8


def new_complaint(screen: Screen, earlier: Sequence[Screen], typed: Collection[str]) -> str | None:
    """Finds an error message that no earlier screen had. The rows of a list are the user's content, and never one."""
    marked = {element.error for old in earlier for element in old.elements}
    if declared := next((e.error for e in screen.elements if e.error and e.error not in marked), None):
        return declared
    known = {text for old in earlier for element in old.elements for text in element.texts}
    speaking = (
        element
        for element in screen.elements
        if element.role is not Role.FIELD and not is_row(screen, screen.card_of(element) or element)
    )
    return first_complaint((text for element in speaking for text in element.texts if text not in known), typed)


def first_complaint(texts: Iterable[str], typed: Collection[str]) -> str | None:
    return next((words.tidy(text) for text in texts if _complains(text, typed)), None)


def error_page(screen: Screen) -> str | None:
    """Gives the words of a page that is nothing but a server's or the system's error."""
    texts = [element.label for element in screen.elements if not element.is_control]
    if len(screen.elements) > _MAX_ON_ERROR_PAGE:
        return None
    is_error = any(words.contains(text, "error_page") for text in texts[:2])
    return " ".join(texts[:2]) if is_error else None


def _complains(text: str, typed: Collection[str]) -> bool:
    said = words.fold(text)
    if len(said) > _MAX_COMPLAINT_LENGTH or said.endswith("?") or words.contains(said, "no_results"):
        return False
    for own in filter(None, map(words.fold, typed)):  # the user's own message may say "I can't come"
        said = said.replace(own, " ") if len(own) > 3 else said
    return words.contains(words.without(said, "final"), "error")
