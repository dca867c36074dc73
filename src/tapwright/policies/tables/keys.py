"""Names for a job and its rows. They outlast sorting a table, renaming its columns and teaching the task again."""

import hashlib
from collections.abc import Iterable, Sequence
from datetime import date
from decimal import Context, Decimal

from tapwright.knowledge.routines import Routine
from tapwright.language import Values, words
from tapwright.language.templates import SLOT, names_in
from tapwright.language.values import Value

_DIGITS_KEPT = Context(prec=14)
"""A spreadsheet keeps 15 digits, and may cut the rest off or round them."""
_PASSWORD_ROUNDS = 10_000


def digest_of(value: object) -> str:
    return hashlib.sha256(repr(value).encode("utf-8", "replace")).hexdigest()[:16]


def shape_of(routine: Routine) -> str:
    """Gives a routine's own words, without its slots' names."""
    return words.fold(SLOT.sub("{}", routine.phrases[0]))


def in_order(routine: Routine, values: Values, names: Iterable[str]) -> list[tuple[int, str]]:
    """Lists some of the values, each with its place in the routine's sentence."""
    order = list(dict.fromkeys((*names_in(routine.phrases[0]), *routine.slots)))
    return sorted((order.index(name), _joined(values[name])) for name in names)


def key_of(texts: Sequence[str], passwords: Iterable[str]) -> str:
    """A row with a password gets a key that is slow to make, so that the password cannot be guessed from it."""
    if secret := "\n".join(passwords).encode("utf-8", "replace"):
        salt = repr(texts).encode("utf-8", "replace")
        return hashlib.pbkdf2_hmac("sha256", secret, salt, _PASSWORD_ROUNDS).hex()[:16]
    return digest_of(texts)


def as_if_saved(text: str) -> str:
    """Gives what is left of a text after a spreadsheet has taken it for a number, a date or a time."""
    value = Value.parse(text)
    meaning = value.meaning
    if isinstance(meaning, Decimal):
        return f"{meaning.normalize(_DIGITS_KEPT)} {value.unit}"
    if isinstance(meaning, date):  # its day and month may have changed places
        return repr((meaning.year, *sorted((meaning.month, meaning.day))))
    if text.lstrip("+").isdecimal():
        return f"{Decimal(text).normalize(_DIGITS_KEPT)} "
    return text if meaning is None else str(meaning)


def _joined(value: str | tuple[str, ...]) -> str:
    return value if isinstance(value, str) else ", ".join(value)
