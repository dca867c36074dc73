"""Finds where an app says that something did not work. Its words can fail a run, and their absence proves nothing."""

from collections.abc import Collection, Iterable, Sequence

from tapwright.language import Role, words
from tapwright.runtime.transition import entry_of
from tapwright.screen import Screen

_MAX_MESSAGE_LENGTH = 240
_MAX_ON_ERROR_PAGE = 8
_FIRST_ERROR_STATUS = 400


def new_error(screen: Screen, earlier: Sequence[Screen], typed: Collection[str]) -> str | None:
    """Finds an error that no earlier screen had. The rows of a list are the user's content, and never one."""
    marked = {(e.label, e.error) for old in earlier for e in old.elements if e.error or e.is_invalid}
    for field in screen.elements:
        is_emptied = not (field.value or field.error) and any(_held_text(old, field.label) for old in earlier[-1:])
        if (field.error or field.is_invalid) and (field.label, field.error) not in marked and not is_emptied:
            return field.error or f"{field.label} is not valid"
    known = {text for old in earlier for element in old.elements for text in element.texts}
    speaking = (e for e in screen.elements if e.role is not Role.FIELD and not entry_of(screen, e))
    return first_error((text for element in speaking for text in element.texts if text not in known), typed)


def first_error(texts: Iterable[str], typed: Collection[str]) -> str | None:
    return next((words.tidy(text) for text in texts if _is_an_error(text, typed)), None)


def error_page(screen: Screen, before: Screen) -> str | None:
    """Gives the words of a page that is nothing but a server's or the system's error."""
    texts = [element.label for element in screen.elements if not element.is_control][:2]
    is_worded_so = len(screen.elements) <= _MAX_ON_ERROR_PAGE and any(words.contains(t, "error_page") for t in texts)
    if is_worded_so or screen.http_status >= _FIRST_ERROR_STATUS > before.http_status:
        return " ".join(texts) or f"HTTP {screen.http_status}"
    return None


def _held_text(screen: Screen, label: str) -> bool:
    """True if a field had text. One that the app has emptied for the next record may be marked as missing it."""
    return any(element.label == label and element.value for element in screen.elements)


def _is_an_error(text: str, typed: Collection[str]) -> bool:
    said = words.fold(text)
    is_a_question = "?" in said.partition(". ")[0] or said.endswith("?")
    if len(said) > _MAX_MESSAGE_LENGTH or is_a_question or words.contains(said, "no_results"):
        return False
    for own in filter(None, map(words.fold, typed)):  # the user's own message may say "I can't come"
        said = said.replace(own, " ") if len(own) > 3 else said
    return words.contains(words.without(said, "final"), "error")
