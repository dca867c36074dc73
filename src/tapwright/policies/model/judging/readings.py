"""What the judge asks of the values in a text."""

from datetime import date, time

from tapwright.language.values import Value, find_values
from tapwright.language.values.readings import Meaning


def numbers_in(text: str) -> set[Meaning | None]:
    value = Value.parse(text)
    return set(value.meanings) - {None} if value.number is not None and any(map(str.isdigit, text)) else set()


def shows_moment(text: str, moment: date | time) -> bool | None:
    """True if a text has this date or time in figures. It is None if the text has none of that kind."""
    value = Value.of(moment)
    shown = [found.value for found in find_values(text) if found.value.kind is value.kind]
    return value.is_in(text) if any(character.isdigit() for own in shown for character in own.text) else None
