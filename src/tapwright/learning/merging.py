"""Fitting a new demonstration to the routines that there are already."""

import re
from dataclasses import replace
from difflib import SequenceMatcher

from tapwright.knowledge.routines import Kind, Routine, Slot
from tapwright.language import Expect, Set, words
from tapwright.learning.slots import Span
from tapwright.policies.routines.values import actions, values_for

_MAX_EXAMPLES = 5


def varying_parts(task: str, routines: list[Routine]) -> list[Span]:
    """Where this task differs from the most similar one that has been shown before."""
    tokens = list(re.finditer(r"\w+|\S", task))
    said = [words.fold(token[0]) for token in tokens]
    earlier = (re.findall(r"\w+|\S", words.fold(example)) for routine in routines for example in routine.examples)
    nearest = max(
        (SequenceMatcher(None, other, said, False) for other in earlier), key=SequenceMatcher.ratio, default=None
    )
    if nearest is None or nearest.ratio() < 0.5:
        return []
    changes = (change for change in nearest.get_opcodes() if change[0] == "replace")
    return [(tokens[start].start(), tokens[end - 1].end()) for _, _, _, start, end in changes]


def merged(old: Routine, new: Routine) -> Routine | None:
    """One routine that does what both were shown to do, if there is one."""
    examples = tuple(dict.fromkeys((*old.examples, *new.examples)))[-_MAX_EXAMPLES:]
    begins_on = tuple(label for label in old.begins_on if label in new.begins_on)
    for wider, narrower in (old, new), (new, old):
        for candidate in wider, _opened(wider):
            if narrower.examples and all(
                _plan(candidate, task) == _plan(narrower, task) is not None for task in narrower.examples
            ):
                return replace(
                    _with_common_check(candidate, narrower), examples=examples, begins_on=begins_on, path=old.path
                )
    if _shape(old) == _shape(new) and old.slots.keys() == new.slots.keys():
        return replace(old, phrases=tuple(dict.fromkeys((*old.phrases, *new.phrases))), examples=examples)
    return None


def _opened(routine: Routine) -> Routine:
    """Once a value has been seen that is not among a slot's options, they were only that day's."""

    def opened(slot: Slot) -> Slot:
        return replace(slot, kind=Kind.TEXT if slot.kind is Kind.NUMBER else slot.kind, options=())

    return replace(routine, slots={name: opened(slot) for name, slot in routine.slots.items()})


def _plan(routine: Routine, task: str) -> list[str] | None:
    values = values_for(routine, task)
    if values is None:
        return None
    lines = [replace(line, modifiers=frozenset()) for line in routine.lines if "optional" not in line.modifiers]
    plan: list[str] = []
    settings: list[str] = []
    for action in (action for line in lines for action in actions(line, line.action, routine, values)):
        if isinstance(action, Set):  # whose order does not matter
            settings.append(str(action).casefold())
        elif not isinstance(action, Expect):
            plan, settings = [*plan, *sorted(settings), str(action).casefold()], []
    return plan + sorted(settings)


def _shape(routine: Routine) -> list[str]:
    return [str(line.action) for line in routine.lines if not isinstance(line.action, Expect)]


def _with_common_check(wider: Routine, other: Routine) -> Routine:
    """A check made of fixed words that the two do not share was about one demonstration alone."""
    mine, theirs = wider.lines[-1].action, other.lines[-1].action
    is_particular = isinstance(mine, Expect) and "{" not in str(mine) and mine != theirs and wider.slots
    return replace(wider, lines=wider.lines[:-1]) if is_particular else wider
