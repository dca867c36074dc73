"""The words that can fill each type of slot in a phrase, and the values that they stand for."""

import re
from datetime import date
from functools import cache, partial

from tapwright.language import words
from tapwright.language.clauses import QUOTED, is_one_quotation
from tapwright.language.phrases import SlotType, any_of, unquoted
from tapwright.language.slots import Either, Slot, SlotKind, SlotValue
from tapwright.language.values import Value
from tapwright.language.values.durations import DURATION, read_duration
from tapwright.language.values.formats import format_of
from tapwright.language.values.numerals import IN_WORDS, NUMBER, in_digits, whole_number
from tapwright.language.values.spoken_dates import DATE, DAYS, WEEK, read_date, with_days_spelled_out
from tapwright.language.values.spoken_times import TIME, read_time

SEPARATOR = r"\s*,\s*(?:(?:and|&)\s+)?|\s+(?:and|&)\s+"
"""What stands between the values of a list."""

_TEXT = rf"{QUOTED}|\S.*?"


@cache
def skill_types() -> dict[str, SlotType]:
    """Gives the types that a skill's phrase can name."""
    # A name cannot hide a condition, as "rice if it is cheap" would, nor begin in the middle of "2 more" or "1 kg".
    hedge = any_of(words.phrases("negation") | words.phrases("condition"))
    describing = any_of(words.phrases("description"))
    fragment = any_of(words.phrases("unit") | {"of", "x", "to", "extra", "all", "every"})
    return {
        "text": SlotType(_TEXT, unquoted),
        "greedy": SlotType(rf"{QUOTED}|\S.*", unquoted),
        "times": SlotType(r"twice|[x×] ?[0-9]{1,4}", lambda said: int(re.sub(r"\D", "", said) or 2)),
        "name": SlotType(rf"{QUOTED}|(?:do not disturb|do not track|(?!\b{hedge}\b).)+?", unquoted),
        "product": SlotType(rf"{QUOTED}|(?!{fragment}(?:\s|$))(?:(?!\b(?:{hedge}|{describing})\b).)+?", unquoted),
        "count": SlotType(rf"x?[0-9]{{1,4}}x?|{IN_WORDS}|an?", _count),
        "nth": SlotType(_ordinal_pattern(), words.ordinal),
        "place": SlotType(r"#?[1-9][0-9]?", lambda said: int(said.lstrip("#"))),
        "state": SlotType("on|off", lambda said: said.lower() == "on"),
    }


def type_of(slot: Slot, is_beside_text: bool = False, is_24_hour: bool = False) -> SlotType:
    """Gives the type of a program's parameter. Its values are texts.

    Two texts with only a space between them could be split anywhere, so each takes as many words as its example has.
    """
    if slot.means:
        return _translated(slot)
    if is_beside_text:
        more = len(slot.example.split()) - 1
        return SlotType(rf"{QUOTED}|\S+(?:\s+\S+){{{max(more, 0)}}}", _open_text)
    match slot.kind:
        case SlotKind.NUMBER:
            return SlotType(NUMBER, in_digits, may_run_on=True)
        case SlotKind.ORDINAL:
            return SlotType(_ordinal_pattern(), str)
        case SlotKind.TIME:
            return SlotType(TIME, partial(read_time, is_24_hour=is_24_hour))
        case SlotKind.DATE:
            return SlotType(DATE, partial(_date, slot))
        case SlotKind.DURATION:
            return SlotType(DURATION, read_duration)
        case SlotKind.SWITCH:
            return SlotType(yes_or_no_pattern(), lambda said: str(Value.parse(said).meaning).lower())
        case _ if slot.options:
            return _of_options(slot)
        case _:
            return SlotType(_TEXT, _open_list if slot.kind is SlotKind.LIST else _open_text)


def yes_or_no_pattern() -> str:
    return any_of({*words.phrases("yes_or_no"), "sí", "não"})  # the vocabulary has no accents


def takes_any_text(slot: Slot) -> bool:
    return slot.kind in (SlotKind.TEXT, SlotKind.CHOICE, SlotKind.LIST) and not (slot.options or slot.means)


def spellings(option: str) -> set[str]:
    """Lists the ways in which a task may name an option: "Tue" and "Tuesdays" are "Tuesday"."""
    folded = words.fold(option)
    return {words.tidy(option), *(name for group in words.groups("same_name") if folded in group for name in group)}


def _ordinal_pattern() -> str:
    return rf"[1-9][0-9]?(?:st|nd|rd|th)|{any_of(words.phrases('ordinal'))}"


def _count(said: str) -> int | None:
    return words.cardinal(said) if said.lower() in ("a", "an") else whole_number(re.sub(r"(?i)^x|(?<=\d)x$", "", said))


def _date(slot: Slot, said: str) -> str | Either | None:
    """Takes 03/04/2027 in the order of the lesson's task, or else of the app's own dates, if those are in figures."""
    in_app = re.match(r"%-?([dm])\W%", format_of(slot))
    first = slot.order[:1] or (in_app[1] if in_app else "")
    return read_date(said, date.today(), first == "d" if first else None)


def _translated(slot: Slot) -> SlotType:
    """Takes no other words, which would reach the app untranslated. Figures are the same in any language."""
    values = {words.fold(text): value for said, value in slot.means for text in (value, said)}
    pattern = any_of(text for pair in slot.means for text in pair)
    in_figures = r"|\d+" if slot.kind is SlotKind.NUMBER else ""
    return SlotType(pattern + in_figures, lambda said: values.get(words.fold(said), said))


def _of_options(slot: Slot) -> SlotType:
    names = {words.fold(name): option for option in slot.options for name in spellings(option)}
    one = f"""["'“‘]?{any_of(name for option in slot.options for name in spellings(option))}["'”’]?"""
    if slot.kind is not SlotKind.LIST:
        return SlotType(one, lambda said: next(iter(_options(names, said)), None))
    if not names.keys() & set(WEEK):
        return SlotType(f"{one}(?:(?:{SEPARATOR}){one})*", partial(_options, names))
    days = f"(?:{DAYS}|{one})"
    return SlotType(f"{days}(?:(?:{SEPARATOR}){days})*", partial(_days, names))


def _options(names: dict[str, str], said: str) -> tuple[str, ...]:
    named = re.findall(rf"(?<!\w){any_of(names)}(?!\w)", words.fold(said))
    return tuple(dict.fromkeys(names[name] for name in named))


def _days(names: dict[str, str], said: str) -> tuple[str, ...] | None:
    spelled_out = with_days_spelled_out(said)
    is_offered = all(day in names for day in spelled_out.split() if day in WEEK)
    return _options(names, spelled_out) if is_offered else None


def _open_text(said: str) -> str:
    return unquoted(said) if is_one_quotation(said) else said


def _open_list(said: str) -> SlotValue:
    if is_one_quotation(said):
        return (unquoted(said),)
    if said.lower() in ("nothing", "none"):
        return ()
    return tuple(map(unquoted, re.split(SEPARATOR, said)))
