"""Writes a workbook's cell as its format shows it.

openpyxl gives only the format's code, and the one library that applies such codes, ssf, was last released in 2020.
"""

import locale
import operator
import re
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Decimal, localcontext
from fractions import Fraction
from typing import NamedTuple

from tapwright.language import words
from tapwright.language.values import locales

_TOKEN = re.compile(r'"[^"]*"|[\\_*].|\[[^]]*]|general|am/pm|e[+-]0+|y+|m+|d+|h+|s+|.', re.IGNORECASE)
_CONDITION = re.compile(r"\[([<>=]+)(-?\d+(?:\.\d+)?)]")
_TESTS = {"<": operator.lt, "<=": operator.le, "=": operator.eq, ">=": operator.ge, ">": operator.gt}
_FIGURES = ("0", "#", "?")
_MAX_DIGITS = 400
_BY_THE_READERS_LOCALE = re.compile(r"^mm-dd-yy$|^m/d/yy h:mm$|\[\$-(F[48]00|x-sys)|^general$", re.IGNORECASE)
"""Formats that each computer shows in its own way."""
_DATE_FIELDS = {"yyy": "yyyy", "y": "yy", "ddd": "EEE", "dddd": "EEEE", "am/pm": "a"}


class Cell(NamedTuple):
    shown: str
    plain: str = ""
    """A number, date or time in a form that cannot be misread, to the precision that is shown."""


def formatted(value: object, form: str) -> Cell:
    match value:
        case bool():
            return Cell(str(value).upper())
        case int() | float():
            with localcontext(rounding=ROUND_HALF_UP, prec=_MAX_DIGITS):
                return _number(Decimal(f"{value:.15g}"), form)  # a spreadsheet keeps 15 digits
        case timedelta():
            return _duration(value, _sections(form)[0])
        case time():
            return _moment(datetime.combine(date.min, value), form, has_a_date=False)
        case datetime():
            return _moment(value, form, has_a_date=True)
        case _:
            return Cell(str(value))


def _sections(form: str) -> list[list[str]]:
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(form):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return sections


def _literal(token: str) -> str:
    """Returns the text that a token shows. Padding, colours and conditions show none."""
    return "" if token[0] in "_*[@" else token[1:] if token[0] == "\\" else token.strip('"')


def _number(number: Decimal, form: str) -> Cell:
    """Leaves out the currency and the marks between thousands, which a field would refuse."""
    tokens, sign = _section_for(number, _sections(form))
    places = [at for at, token in enumerate(tokens) if token in _FIGURES or token.lower() in ("general", "@")]
    if not places:
        return Cell("".join(map(_literal, tokens)).strip())
    start, end = places[0] - (tokens[places[0] - 1] == "." and places[0] > 0), places[-1] + 1
    thousands = len(re.findall("^,*", "".join(tokens[end:]))[0])
    number = abs(number).scaleb(2 * tokens.count("%") - 3 * thousands)
    before, after = (
        re.sub(rf"(?i)^\s*{words.CURRENCY}\s*$", "", "".join(map(_literal, part)))
        for part in (tokens[:start], tokens[end + thousands :])
    )
    if exponent := re.fullmatch(r"(?i)[0#]+\.?(0*)e[+-]0+", "".join(tokens)):
        return Cell(f"{sign}{float(number):.{len(exponent[1])}E}", f"{sign}{number:f}")
    if fraction := re.fullmatch(r"[#0]*\\? ?[?#]+/(?:([?#]+)|([1-9]\d*))", "".join(tokens)):
        return Cell(sign + _as_fraction(number, *fraction.groups()), f"{sign}{number:f}")
    figures = _in_places(number, tokens[start:end]) if tokens[start] in (*_FIGURES, ".") else f"{number:f}"
    sign = sign if re.search("[1-9]", figures) else ""
    is_a_code = before[-1:].strip() or not re.fullmatch(r"\d*\.?\d+", figures)
    return Cell(f"{sign}{before}{figures}{after}".strip(), "" if is_a_code else sign + figures)


def _section_for(number: Decimal, sections: list[list[str]]) -> tuple[list[str], str]:
    """Picks the part of a format that applies, and the sign to write. Brackets and a dash become a minus and a zero."""
    sign = "-" if number < 0 else ""
    conditions = [_CONDITION.search("".join(section)) for section in sections]
    if any(conditions):
        for section, test in zip(sections, conditions, strict=True):
            if test is None or _TESTS.get(test[1], operator.ne)(number, Decimal(test[2])):
                return section, sign
        return ["general"], sign
    place = 1 if number < 0 else 2 if number == 0 else 0
    own = "".join(map(_literal, sections[place])) if 0 < place < len(sections) else ""
    has_own_words = any(map(str.isalpha, re.sub(rf"(?i){words.CURRENCY}|general", "", own)))
    return (sections[place], "") if has_own_words else (sections[0], sign)


def _in_places(number: Decimal, tokens: list[str]) -> str:
    """Fills a pattern such as 000-0000 or #,##0.00 from its point outwards."""
    point = tokens.index(".") if "." in tokens else len(tokens)
    decimals = [token for token in tokens[point:] if token in _FIGURES]
    whole, _, part = f"{number:.{len(decimals)}f}".partition(".")
    digits, written = list(whole.lstrip("0")), ""
    for token in reversed(tokens[:point]):
        if token in _FIGURES:
            written = (digits.pop() if digits else token.strip("#?")) + written
        elif token != ",":
            written = _literal(token) + written
    part = part.rstrip("0").ljust(decimals.count("0"), "0")
    return ("".join(digits) + written or "0") + (f".{part}" if part else "")


def _as_fraction(number: Decimal, places: str | None, fixed: str | None) -> str:
    below = int(fixed or Fraction(number).limit_denominator(10 ** len(places or "?") - 1).denominator)
    whole, above = divmod(round(number * below), below)
    return f"{whole or ''} {above}/{below}".strip() if above else str(whole)


def _duration(length: timedelta, tokens: list[str]) -> Cell:
    seconds, sign = round(abs(length.total_seconds())), "-" if length < timedelta() else ""

    def part(token: str) -> str:
        name = token.strip("[]").lower()
        if not re.fullmatch("h+|m+|s+", name):
            return _literal(token)
        count = seconds // {"h": 3600, "m": 60, "s": 1}[name[0]]
        return str(count if token[0] == "[" else count % 60).zfill(len(name))

    return Cell(sign + "".join(map(part, tokens)), f"{sign}{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}")


def _moment(when: datetime, form: str, has_a_date: bool) -> Cell:
    tokens = _sections(form)[0]
    fields = _fields(tokens)
    letters = {field[0] for field in fields if field}
    when = when if "s" in letters else when.replace(second=0)
    day = when.date().isoformat() if has_a_date and letters & set("yMdE") else ""
    clock = f"{when:%H:%M:%S}" if letters & set("Hhms") else ""
    plain = f"{day} {clock}".strip() or str(when)
    is_unknown = any(token.isascii() and token.isalpha() and not own for token, own in zip(tokens, fields, strict=True))
    if is_unknown or _BY_THE_READERS_LOCALE.search(form):
        return Cell(plain if "s" in letters else plain.removesuffix(":00"), plain)
    code = re.search(r"(?i)\[\$-[0-9a-f]*?([0-9a-f]{1,4})]", form)
    language = locale.windows_locale.get(int(code[1], 16), "") if code else ""
    parts = zip(tokens, fields, strict=True)
    shown = (locales.date_field(when, field, language) if field else _literal(token) for token, field in parts)
    return Cell("".join(shown).strip(), plain)


def _fields(tokens: list[str]) -> list[str]:
    """Gives Unicode's name for each token that is a part of a date. An m is minutes after hours or before seconds."""
    codes = [token.lower() if re.fullmatch("(?i)am/pm|[ymdhs]+", token) else "" for token in tokens]
    fields = []
    for at, code in enumerate(codes):
        if code[:1] == "m" and not ("".join(codes[:at]).endswith("h") or "".join(codes[at + 1 :]).startswith("s")):
            fields.append(code[:5].upper())
        elif code[:1] == "h" and "am/pm" not in codes:
            fields.append(code[:2].upper())
        else:
            fields.append(_DATE_FIELDS.get(code[:5] if "/" in code else code[:4], code[: 4 if "y" in code else 2]))
    return fields
