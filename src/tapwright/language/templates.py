"""Fills `{name}` in the texts of a step or a condition."""

import re
from collections.abc import Callable
from dataclasses import fields, is_dataclass, replace
from enum import Enum
from typing import Any, TypeVar

from tapwright.language import words
from tapwright.language.slots import Values

SLOT = re.compile(r"\{(\w+)(:0\d|:upper|:lower|:number)?\}")

_T = TypeVar("_T")


def with_texts(value: _T, change: Callable[[str], str]) -> _T:
    """Returns a copy of a statement, a condition or a selector with each of its texts changed."""
    changed: Any = value
    if isinstance(value, str) and not isinstance(value, Enum):
        changed = change(value)
    elif isinstance(value, tuple):
        changed = tuple(with_texts(part, change) for part in value)
    elif is_dataclass(value) and not isinstance(value, type):
        names = [field.name for field in fields(value) if not field.metadata.get("verbatim")]
        changed = replace(value, **{name: with_texts(getattr(value, name), change) for name in names})
    return changed  # type: ignore[no-any-return]


def names_in(value: object) -> list[str]:
    """Lists the names that stand in braces in a value's texts, in order."""
    return [name for name, _ in SLOT.findall(str(value))]


def fill(value: _T, values: Values) -> _T:
    """Puts each value in the place of its name. Braces round any other name stay text, and so do those in a value."""

    def text_for(slot: re.Match[str]) -> str:
        text = values.get(slot[1])
        return _formatted(text, slot[2]) if isinstance(text, str) else slot[0]

    return with_texts(value, lambda text: SLOT.sub(text_for, text))


def number_in(text: str) -> str:
    """Copies the first run of figures in a text, with the marks within it, as "22.70" of "€22.70 each"."""
    found = re.search(rf"(?:(?<!\w)[-+])?(?:{words.IN_GROUPS}|\d+(?:[.,:/-]\d+)*)", text)
    return found[0] if found else ""


def _formatted(text: str, form: str | None) -> str:
    if form is None:
        return text
    if form == ":upper":
        return text.upper()
    if form == ":lower":
        return text.lower()
    if form == ":number":
        return number_in(text) or text
    return text.zfill(int(form.removeprefix(":")))
