"""Reads a field back: which one it is on a later screen, and whether it shows what was typed."""

import re

from tapwright.language import Role, words
from tapwright.language.values import Value, ValueKind, numbers_in
from tapwright.screen import Element, Screen
from tapwright.screen.geometry import NOWHERE
from tapwright.screen.layout import boxes_after
from tapwright.screen.looks import is_same_id

_MAX_BOX_LENGTH = 4
_MAX_PASSWORD_LENGTH = 64
_MAX_COUNT_LENGTH = 6
_MAX_DIALLING_CODE = 4


def same_field(screen: Screen, field: Element) -> Element | None:
    """Finds a field on a later screen. It may have moved, or handed the focus on once it was full."""
    fields = [element for element in screen.elements if element.role is Role.FIELD and is_same_id(element.id, field.id)]
    named = [other for other in fields if field.label and other.label == field.label]
    in_place = [other for other in fields if other.bounds.holds(field.bounds.centre)]
    return next(iter(named if len(named) == 1 else in_place), screen.focused_field)


def length_of(field: Element, longest_secret: int) -> int:
    """Gives the most characters that a field can be holding."""
    if field.password:
        return max(len(field.value), _MAX_PASSWORD_LENGTH)
    verbatim = [text for text in field.texts if words.tidy(text) == field.value]
    return max(map(len, verbatim), default=0) + longest_secret * field.value.count("{secret:")


def shows(screen: Screen, field: Element, text: str, length: int) -> bool:
    """True if the field now shows the text, which has this length once its secrets are filled in."""
    typed = words.tidy(text)
    now = same_field(screen, field)
    if now is None:
        is_undescribed = field.bounds == NOWHERE
        return is_undescribed and any(words.has_words(element.label, typed) for element in screen.elements)
    if not typed:  # an emptied field may show its hint
        return now.value != field.value or not now.value or now.has_inferred_label
    shown = text_in(screen, field) or ""
    if re.fullmatch(r"[•●∙*·]+.?", shown) and shown != typed:
        return len(shown) == length
    if typed in (now.value, shown) or (now.password and not now.value):
        return True
    return not typed.startswith(shown) and is_reformatted(typed, shown, field.value, screen.locale)


def text_in(screen: Screen, field: Element) -> str | None:
    """Reads a field on a later screen. A code that has run on into the like boxes after it is read whole."""
    now = same_field(screen, field)
    if now is None:
        return None
    is_box = 0 < len(now.value) <= _MAX_BOX_LENGTH and not now.focused
    following = boxes_after(screen, now)
    return "".join(box.value for box in (now, *following)) if is_box and len(following) > 1 else now.value


def is_reformatted(typed: str, shown: str, earlier: str, locale: str) -> bool:
    """True if the field only rewrote the text: 0501234567 as "05 012 34567", 5 as "$5.00", an emoji as dots."""
    value, numbers = Value.parse(typed, locale), numbers_in(shown, locale)
    if value.equals(shown) or shown == f"{typed}/":  # an address bar completes a site's name so
        return True
    if value.kind is ValueKind.NUMBER and re.fullmatch(r"-?[\d.,]+", typed):
        if len(numbers) == 1 and value.is_same(numbers[0]):
            return True  # with a unit of the app's own
        is_a_phone_number = typed.isdecimal() and len(typed) > _MAX_COUNT_LENGTH and bool(re.search(r"\d[ -]\d", shown))
        if not typed.isdecimal() or (len(numbers) == 1 and not is_a_phone_number):
            return False  # it is another number
    loose = r"[\s().,/+:-]" if not any(map(str.isalpha, typed)) else r"[\s-]|\.\.|[\U00010000-\U0010ffff]"
    wanted, got, old = (re.sub(loose, "", words.fold(text)) for text in (typed, shown, earlier))
    if old and wanted and got in (old + wanted, wanted + old) and old.strip("0"):
        return False
    # A phone number may gain a country's code. Any other addition, such as a completed word, makes another value.
    has_a_dialling_code = bool(re.fullmatch(rf"\d{{0,{_MAX_DIALLING_CODE}}}{re.escape(wanted.lstrip('0'))}", got))
    is_long = wanted.isdecimal() and len(wanted) > _MAX_COUNT_LENGTH
    return got == wanted or (is_long and has_a_dialling_code and shown != earlier)


def missing_cents(typed: str, shown: Value) -> str:
    """Gives the zeros that an amount lacks, if it fills from the right as a till's does, where 40 has become 0.40."""
    whole, _, cents = typed.replace(",", ".").partition(".")
    if shown.number is None or not (whole + cents).isdecimal():
        return ""
    _, digits, exponent = shown.number.as_tuple()
    has_its_digits = int("".join(map(str, digits))) == int(whole + cents)
    return "0" * (-int(exponent) - len(cents)) if has_its_digits else ""
