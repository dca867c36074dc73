"""The words that can fill each type of slot in a phrase, and the values that they stand for."""

import re
from functools import cache, partial

from tapwright.language import words
from tapwright.language.clauses import QUOTED, clauses
from tapwright.language.phrases import SlotType, any_of, unquoted
from tapwright.language.slots import Slot, SlotKind, Value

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
        "count": SlotType(rf"x?[0-9]{{1,4}}x?|{any_of(words.phrases('cardinal'))}", _count),
        "nth": SlotType(_ordinal_pattern(), words.ordinal),
        "place": SlotType(r"#?[1-9][0-9]?", lambda said: int(said.lstrip("#"))),
        "state": SlotType("on|off", lambda said: said.lower() == "on"),
    }


def type_of(slot: Slot, is_beside_text: bool = False, is_quoted: bool = False) -> SlotType:
    """Gives the type of a program's parameter. Its values are texts, ready to be typed or tapped.

    Two texts with only a space between them could be split anywhere, so each takes as many words as its example has.
    A text that the phrase introduces as someone's words, as "saying" does, may begin with a negation.
    """
    if is_beside_text:
        more = len(slot.example.split()) - 1
        return SlotType(rf"{QUOTED}|\S+(?:\s+\S+){{{max(more, 0)}}}", _open_text)
    if is_quoted and slot.kind is SlotKind.TEXT and not slot.options:
        return SlotType(_TEXT, partial(_open_text, may_deny=True))
    if slot.kind is SlotKind.NUMBER:
        counts = any_of(words.phrases("cardinal") - {"a", "an"})
        return SlotType(rf"{counts}|-?[0-9]{{1,9}}[.,][0-9]+|-?[0-9]{{1,9}}", _in_digits, may_run_on=True)
    if slot.kind is SlotKind.ORDINAL:
        return SlotType(_ordinal_pattern(), str)
    if not slot.options:
        return SlotType(_TEXT, _open_list if slot.kind is SlotKind.LIST else _open_text)
    names = {words.fold(name): option for option in slot.options for name in spellings(option)}
    one = f"""["'“‘]?{any_of(name for option in slot.options for name in spellings(option))}["'”’]?"""
    if slot.kind is SlotKind.LIST:
        return SlotType(f"{one}(?:(?:{SEPARATOR}){one})*", partial(_options, names))
    return SlotType(one, lambda said: next(iter(_options(names, said)), None))


def spellings(option: str) -> set[str]:
    """Lists the ways in which a task may name an option: "Tue" and "Tuesdays" are "Tuesday"."""
    folded = words.fold(option)
    return {words.tidy(option), *(name for group in words.groups("same_name") if folded in group for name in group)}


def _ordinal_pattern() -> str:
    return rf"[1-9][0-9]?(?:st|nd|rd|th)|{any_of(words.phrases('ordinal'))}"


def _count(said: str) -> int | None:
    has_digit = any(map(str.isdigit, said))
    return words.cardinal(said.lower().strip("x") if has_digit else said)


def _in_digits(said: str) -> str:
    return said if said[-1].isdigit() else str(words.cardinal(said))


def _options(names: dict[str, str], said: str) -> tuple[str, ...]:
    named = re.findall(rf"(?<!\w){any_of(names)}(?!\w)", words.fold(said))
    return tuple(dict.fromkeys(names[name] for name in named))


def _open_text(said: str, may_deny: bool = False) -> str | None:
    if _is_one_quotation(said):
        return unquoted(said)
    if _holds_a_command(said) or (words.starts_with(said, "negation") and not may_deny):
        return None
    return said


def _open_list(said: str) -> Value | None:
    if _is_one_quotation(said):
        return (unquoted(said),)
    if _holds_a_command(said):
        return None
    if said.lower() in ("nothing", "none"):
        return ()
    return tuple(map(unquoted, re.split(SEPARATOR, said)))


def _is_one_quotation(said: str) -> bool:
    return unquoted(said) != said and len(re.findall(QUOTED, said)) == 1


def _holds_a_command(said: str) -> bool:
    return len(clauses(f"x {said}")) > 1
