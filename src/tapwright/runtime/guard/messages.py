"""Recognises a message that is being written, and whom it is for."""

import re

from tapwright.language import Danger, Role, words
from tapwright.runtime.guard.labels import meaning_of
from tapwright.screen import Element, Screen
from tapwright.screen.chats import follows_a_conversation, is_docked


def describes(field: Element, kind: str) -> bool:
    """Whether a field's name says that it is for this. Where a dump gives no hint, its value may be the hint."""
    names = [name for name in field.names if name != field.value]
    is_typed_query = kind == "search" and field.focused
    if field.value and not is_typed_query and (field.has_inferred_label or kind == "search"):
        names.append(field.value)
    return any(words.contains(name, kind) for name in (*names, words.id_words(field.id)))


def is_message_box(screen: Screen, field: Element) -> bool:
    if field.password or describes(field, "search"):
        return False
    return _is_known_composer(screen, field) or is_docked(screen, field)


def follows_a_draft(screen: Screen, control: Element) -> bool:
    """Returns whether a control stands after a message box with text in it. Attach and emoji stand before one."""
    level = [element for element in screen.elements if element.bounds.level_with(control.bounds)]
    for box in (e for e in level if e.role is Role.FIELD and e.value and is_message_box(screen, e)):
        has_another_after = any(box.bounds.is_left_of(other.bounds) for other in level)
        if not (control.bounds.is_left_of(box.bounds) and has_another_after):
            return True
    return False


def draft_of(screen: Screen) -> Element | None:
    """Finds the field that holds a message which has yet to be sent."""
    written = (element for element in screen.elements if element.role is Role.FIELD and element.value)
    return next((box for box in written if is_message_box(screen, box) and _is_known_composer(screen, box)), None)


def recipient_of(screen: Screen) -> str | None:
    """Finds a recipient that the screen names as one: a field called To, or a line such as "To: Sam"."""
    for element in screen.elements:
        if element.role is Role.FIELD and words.equals(element.label, "recipient") and element.value:
            return element.value
        if element.role is Role.TEXT and words.equals(element.label, "recipient"):
            beside = [other for other in screen.elements[element.number :][:1] if other.role is not Role.FIELD]
            if beside and not words.PRICE.search(beside[0].label):
                return beside[0].label
        if element.role in (Role.TEXT, Role.ITEM) and (
            name := next(filter(None, map(addressee_in, element.texts)), None)
        ):
            return name
    return None


def addressee_in(text: str) -> str | None:
    """Reads "To: Sam" and "To Sam Example", but not "To do"."""
    text = words.tidy(text)
    for caption in words.phrases("recipient"):
        rest = text[len(caption) :]
        if words.fold(text[: len(caption)]) != caption:
            continue
        if named := re.fullmatch(r"\s?[:：]\s*(\S.{0,80})", rest):
            return named[1]
        is_name = re.fullmatch(r" ([A-Z@+\d].{1,60}|\S+@\S+)", rest) and not words.equals(rest, "sum_caption")
        if is_name and caption in words.group("recipient", "en") and not re.match(r"(?i) (do|pay|date)\b", rest):
            return rest.strip()
    return None


def _is_known_composer(screen: Screen, field: Element) -> bool:
    buttons = (element for element in screen.elements if element.role is Role.BUTTON)
    has_send = any(meaning_of(button.title).danger is Danger.SEND for button in buttons)
    return has_send or describes(field, "message_box") or follows_a_conversation(screen, field)
