"""Reads a field back: which one it is on a later screen, and whether it shows what was typed."""

import re

from tapwright.language import Role, words
from tapwright.screen import Element, Screen


def same_field(screen: Screen, field: Element) -> Element | None:
    """Finds a field on a later screen. It may have moved, or handed the focus on once it was full."""
    fields = [element for element in screen.elements if element.role is Role.FIELD and element.id == field.id]
    named = [other for other in fields if field.label and other.label == field.label]
    in_place = [other for other in fields if other.bounds.holds(field.bounds.centre)]
    return next(iter(named if len(named) == 1 else in_place), screen.focused_field)


def shows(screen: Screen, field: Element, text: str, length: int) -> bool:
    """Whether the field now shows the text, which has this length once its secrets are filled in."""
    typed = words.tidy(text)
    now = same_field(screen, field)
    if now is None:
        return screen.is_from_pixels and any(words.has_words(element.label, typed) for element in screen.elements)
    if not typed:  # an emptied field may show its hint
        return now.value != field.value or not now.value or now.has_inferred_label
    if re.fullmatch(r"[•●∙*·]+.?", now.value) and now.value != typed:
        return len(now.value) == length
    if now.value == typed or (now.password and not now.value):
        return True
    return not typed.startswith(now.value) and _is_reformatted(typed, now.value, field.value)


def _is_reformatted(typed: str, shown: str, earlier: str) -> bool:
    """Whether the field only rewrote the text: 0501234567 as "05 012 34567", 5 as "05" or "$5.00", an emoji as dots."""
    loose = r"[\s().,/+-]" if not any(map(str.isalpha, typed)) else r"[\s-]|\.\.|[\U00010000-\U0010ffff]"
    wanted, got, old = (re.sub(loose, "", words.fold(text)) for text in (typed, shown, earlier))
    if old and wanted and got in (old + wanted, wanted + old) and old.strip("0"):
        return False
    if re.fullmatch(r"[\d.]+", typed) and (number := re.fullmatch(r"\D*(\d[\d,]*\.?\d*)\D*", shown)):
        return _plain_number(number[1]) == _plain_number(typed)
    return got == wanted or (len(wanted) > 5 and wanted.lstrip("0") in got and shown != earlier)


def _plain_number(text: str) -> tuple[str, str]:
    whole, _, fraction = text.replace(",", "").partition(".")
    return whole.lstrip("0"), fraction.rstrip("0")
