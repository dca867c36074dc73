"""A task to the values of a routine's slots, and those values into its steps."""

import re
from collections.abc import Mapping
from dataclasses import replace

from tapwright.knowledge.routines import SLOT, Action, Kind, Line, Routine, Slot, with_parts, with_texts
from tapwright.language import Selector, Set, words
from tapwright.language.clauses import QUOTED, bare, clauses
from tapwright.language.phrases import any_of, unquoted

Values = Mapping[str, tuple[str, ...]]
"""Only a list has other than one value."""

SEPARATOR = r"\s*,\s*(?:(?:and|&)\s+)?|\s+(?:and|&)\s+"


def values_for(routine: Routine, task: str) -> Values | None:
    """None unless every word of the task is accounted for."""
    for phrase in routine.phrases:
        if found := re.fullmatch(_pattern(bare(phrase), routine), words.tidy(bare(task)), re.IGNORECASE):
            values = {name: _read(routine.slots[name], said) for name, said in found.groupdict().items()}
            if None not in values.values():
                return {name: value or () for name, value in values.items()}
    return None


def actions(line: Line, action: Action, routine: Routine, values: Values) -> list[Action]:
    """What a line comes to: one action, or one for each value of a list."""
    used = [name for name, _ in SLOT.findall(str(action))]
    listed = next((name for name in used if routine.slots[name].kind is Kind.LIST), None)
    if listed is None:
        return [_with_row(_filled(action, values), used, routine, values)]
    chosen = [_filled(action, {**values, listed: (value,)}) for value in values[listed]]
    if "only" not in line.modifiers or not isinstance(action, Set):
        return chosen
    others = [option for option in routine.slots[listed].options if option not in values[listed]]
    return chosen + [_filled(replace(action, on=not action.on), {**values, listed: (other,)}) for other in others]


def spellings(option: str) -> set[str]:
    """The ways in which a task may name an option: "Tue" and "Tuesdays" are "Tuesday"."""
    folded = words.fold(option)
    return {words.tidy(option), *(name for group in words.groups("same_name") if folded in group for name in group)}


def _filled(action: Action, values: Values) -> Action:
    def value(found: re.Match[str]) -> str:
        text = values[found[1]][0]
        form = found[2] or ":0"
        return text.upper() if form == ":upper" else text.lower() if form == ":lower" else text.zfill(int(form[1:]))

    return with_texts(action, lambda text: SLOT.sub(value, text))


def _with_row(action: Action, used: list[str], routine: Routine, values: Values) -> Action:
    target = getattr(action, "target", None)
    for slot in (
        routine.slots[name] for name in used if words.fold(values[name][0]) == words.fold(routine.slots[name].example)
    ):
        if isinstance(target, Selector) and words.fold(slot.example) in map(words.fold, (target.label, *target.within)):
            return with_parts(action, target=replace(target, within=(*target.within, *slot.row)))
    return action


def _pattern(phrase: str, routine: Routine) -> str:
    parts = []
    for index, piece in enumerate(re.split(r"""["'“‘]?\{(\w+)\}(?:["”]|['’](?!s\b))?""", words.tidy(phrase))):
        if index % 2:
            parts.append(f"(?P<{piece}>{_slot_pattern(routine.slots[piece])})")
        else:
            parts += map(_literal, re.findall(r"[\s,]+(?:and\s+(?:then\s+)?|then\s+)?|\w+|.", piece))
    # Nothing but a space between two slots may be left out, as in "6:15am".
    return "".join(parts).replace(r"[0-9]{1,9})[\s,]+(?P<", r"[0-9]{1,9})\s*(?P<")


def _literal(token: str) -> str:
    if token[0] in " ,":  # a comma, an "and" and a "then" all join clauses alike
        return r"[\s,]+" if token == " " else r"(?:\s*[,;]\s*|\s+(?=and\s|then\s))(?:and\s+)?(?:then\s+)?"
    return """["'“”‘’]""" if token in "\"'“”‘’" else re.escape(token)


def _slot_pattern(slot: Slot) -> str:
    if slot.kind is Kind.NUMBER:
        counts = any_of(words.phrases("cardinal") - {"a", "an"})
        return rf"{counts}|-?[0-9]{{1,9}}[.,][0-9]+|-?[0-9]{{1,9}}"
    if slot.kind is Kind.ORDINAL:
        return rf"[1-9][0-9]?(?:st|nd|rd|th)|{any_of(words.phrases('ordinal'))}"
    if not slot.options:
        return rf"{QUOTED}|\S.*?"
    one = f"""["'“‘]?{any_of(name for option in slot.options for name in spellings(option))}["'”’]?"""
    return f"{one}(?:(?:{SEPARATOR}){one})*" if slot.kind is Kind.LIST else one


def _read(slot: Slot, said: str) -> tuple[str, ...] | None:
    if slot.kind is Kind.NUMBER:
        return (said if said[-1].isdigit() else str(words.cardinal(said)),)
    if slot.options:
        names = {words.fold(name): option for option in slot.options for name in spellings(option)}
        named = re.findall(rf"(?<!\w){any_of(names)}(?!\w)", words.fold(said))
        return tuple(dict.fromkeys(names[name] for name in named))
    if unquoted(said) != said and len(re.findall(QUOTED, said)) == 1:
        return (unquoted(said),)
    if len(clauses(f"x {said}")) > 1 or (words.starts_with(said, "negation") and slot.kind is not Kind.LIST):
        return None  # it has run on into a command or a negation
    if slot.kind is Kind.LIST:
        return () if said.lower() in ("nothing", "none") else tuple(map(unquoted, re.split(SEPARATOR, said)))
    return (said,)
