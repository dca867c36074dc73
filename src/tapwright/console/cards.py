"""Routines as the page shows them, and the task that a card's form asks for."""

import re
from collections.abc import Mapping, Sequence

from tapwright.console.wording import plain
from tapwright.errors import UsageError
from tapwright.knowledge.library import Library
from tapwright.knowledge.routines import Routine
from tapwright.knowledge.trace import Event
from tapwright.knowledge.versions import versions_of
from tapwright.language import Slot, SlotKind, words
from tapwright.language.slot_types import takes_any_text
from tapwright.language.templates import SLOT
from tapwright.language.values.spoken_dates import WEEK
from tapwright.language.wording import understand_exactly
from tapwright.learning.review import success_of
from tapwright.policies.routines.powers import secrets_of, ungranted
from tapwright.report import Summary
from tapwright.runtime.secrets import Secrets


def find(routines: Sequence[Routine], name: str) -> Routine:
    if routine := next((own for own in routines if own.name == name), None):
        return routine
    raise UsageError("That routine is no longer there.")


def described(routine: Routine) -> Event:
    """Gives its sentence in pieces, with each value marked, and what each value may be."""
    phrase, said = _as_shown(routine)
    pieces = re.split(r"\{(\w+)\}", phrase)  # the odd ones are slots
    sentence = [{"slot": own, "text": said[own]} if at % 2 else {"text": own} for at, own in enumerate(pieces)]
    slots = [
        {"name": name, "label": _label_of(name, slot), "example": said[name], "options": slot.options}
        | {"is_list": slot.kind is SlotKind.LIST}
        for name, slot in sorted(routine.slots.items(), key=lambda pair: phrase.find(f"{{{pair[0]}}}"))
    ]
    return {"name": routine.name, "app": routine.app, "sentence": sentence, "slots": slots}


def card_of(routine: Routine, runs: Sequence[Summary], library: Library) -> Event:
    assert routine.path
    outcomes = [is_proven for run in runs for name, is_proven in run.routines if name == routine.name]
    versions = [{"number": own.number, "time": own.saved_at.isoformat()} for own in reversed(versions_of(routine.path))]
    return described(routine) | {
        "wordings": list(map(plain, routine.phrases[1:])),
        "success": plain(success_of(routine)),
        "steps": plain(str(routine.program)),
        "asks_to": ungranted(library.grants, routine),
        "secrets": [name for name in secrets_of(routine) if not Secrets().has(name)],
        "runs": len(outcomes),
        "proven": sum(outcomes),
        "versions": versions,
        "file": f"{routine.path.parent.parent.name}/routines/{routine.path.name}",
    }


def task_for(routine: Routine, values: Mapping[str, str], columns: Mapping[str, str]) -> str:
    """Words a task with these values, or with these columns in braces. A text goes in quotes only if it needs them."""
    phrase = _as_shown(routine)[0]
    if missing := [name for name in routine.slots if not (values.get(name, "").strip() or columns.get(name))]:
        raise UsageError(f"Fill in {_label_of(missing[0], routine.slots[missing[0]])} first.")
    texts = {name for name, slot in routine.slots.items() if takes_any_text(slot) and slot.kind is not SlotKind.LIST}

    def worded(in_quotes: set[str]) -> str:
        given = {name: f"“{text.strip()}”" if name in in_quotes else text.strip() for name, text in values.items()}
        task = SLOT.sub(lambda slot: f"{{{columns[slot[1]]}}}" if columns.get(slot[1]) else given[slot[1]], phrase)
        return re.sub(r"(\{[^{}]+\})(?:[ :./-]\1)+", r"\1", task)  # one column of times may give hour and minute

    read = routine.values_for(worded(set())) or {}
    understood = understand_exactly(worded(set()), routine.phrasings)
    has_doubts = understood is not None and bool(understood.reading.doubts)
    is_read_rightly = not has_doubts and all(
        read.get(name) == values[name].strip() for name in texts if not columns.get(name)
    )
    return worded(set() if is_read_rightly else {name for name in texts if not re.search(rf"[\"“']\{{{name}", phrase)})


def _label_of(name: str, slot: Slot) -> str:
    if slot.options and all(words.fold(option)[:3] in WEEK for option in slot.options):
        return "days" if slot.kind is SlotKind.LIST else "day"
    return "am or pm" if name == "am_pm" else name.replace("_", " ")


def _as_shown(routine: Routine) -> tuple[str, dict[str, str]]:
    """Gives the phrase that the lesson's task fits, and what that task said for each slot."""
    for phrase in routine.phrases:
        pieces = re.split(r"\{(\w+)\}", phrase)
        pattern = "".join("(.+?)" if at % 2 else re.escape(own) for at, own in enumerate(pieces))
        for example in routine.examples:
            if found := re.fullmatch(pattern, example):
                return phrase, dict(zip(pieces[1::2], found.groups(), strict=True))
    return routine.phrases[0], {name: slot.example or name for name, slot in routine.slots.items()}
