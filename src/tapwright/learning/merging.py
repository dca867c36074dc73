"""Fits a new demonstration to the routines that there are already."""

import re
from dataclasses import replace
from difflib import SequenceMatcher

from tapwright.knowledge.routines import Routine
from tapwright.language import Expect, If, Set, Slot, SlotKind, Step, words
from tapwright.language.program import Simple, first_of, map_steps, options_of, simple_statements
from tapwright.language.shorthand import exact
from tapwright.language.templates import fill, names_in
from tapwright.learning.checks import check_of, is_proof
from tapwright.learning.generalising import Draft
from tapwright.learning.slots import Span
from tapwright.policies.routines.unrolling import required_statements

_MAX_EXAMPLES = 5


def varying_parts(task: str, routines: list[Routine]) -> list[Span]:
    """Finds where this task differs from the most similar one that has been shown before."""
    tokens = list(re.finditer(r"\w+|\S", task))
    said = [words.fold(token[0]) for token in tokens]
    earlier = (re.findall(r"\w+|\S", words.fold(example)) for routine in routines for example in routine.examples)
    comparisons = (SequenceMatcher(None, other, said, autojunk=False) for other in earlier)
    nearest = max(comparisons, key=SequenceMatcher.ratio, default=None)
    if nearest is None or nearest.ratio() < 0.5:
        return []
    changes = (change for change in nearest.get_opcodes() if change[0] == "replace")
    return [(tokens[start].start(), tokens[end - 1].end()) for _, _, _, start, end in changes]


def merged(old: Routine, lesson: Draft) -> Routine | None:
    """Returns one routine that does what both were shown to do, or None if there is none."""
    new = lesson.routine
    examples = tuple(dict.fromkeys((*old.examples, *new.examples)))[-_MAX_EXAMPLES:]
    begins_on = tuple(label for label in old.begins_on if label in new.begins_on)
    for wider, narrower in (old, new), (new, old):
        for candidate in wider, _opened(wider):
            # Only a new lesson may settle a tie. One that leaves the count out again is a correction.
            if _reproduces(candidate, narrower) or (wider is new and _reproduces(_with_no_ties(candidate), narrower)):
                common = _with_common_check(candidate, narrower, lesson)
                common = replace(common, begins_on=begins_on, begins_at=new.begins_at, path=old.path)
                return replace(common, examples=examples, ends_saying=both_endings(old, new))
    if _shape(old) == _shape(new) and old.slots.keys() == new.slots.keys() and old.subject == new.subject:
        phrases = tuple(dict.fromkeys((*old.phrases, *new.phrases)))
        return replace(old, phrases=phrases, examples=examples, ends_saying=both_endings(old, new))
    return None


def both_endings(old: Routine, new: Routine) -> tuple[str, ...]:
    return tuple(dict.fromkeys((*(old.ends_saying or ()), *(new.ends_saying or ()))))


def _reproduces(candidate: Routine, other: Routine) -> bool:
    """Whether the candidate takes each of the other's examples, and does the same for it."""
    plans = ((_plan(candidate, task), _plan(other, task)) for task in other.examples)
    return bool(other.examples) and all(mine is not None and mine == theirs for mine, theirs in plans)


def _opened(routine: Routine) -> Routine:
    """Returns the routine with slots that take any text.

    Once a value has been seen that is not among a slot's options, those were only the options on the day of the lesson.
    """

    def opened(slot: Slot) -> Slot:
        return replace(slot, kind=SlotKind.TEXT if slot.kind is SlotKind.NUMBER else slot.kind, options=())

    slots = {name: opened(slot) for name, slot in routine.slots.items()}
    return replace(routine, program=replace(routine.program, params=slots))


def _with_no_ties(routine: Routine) -> Routine:
    """Returns the routine as it acts where each label is there once, so that `nth 1` says nothing."""

    def uncounted(step: Step) -> Step:
        selector = step.selector
        is_first = selector and selector.is_by_label and selector.nth == 1
        return step.with_target(replace(selector, nth=None)) if selector and is_first else step

    return replace(routine, program=replace(routine.program, body=map_steps(routine.program.body, uncounted)))


def _plan(routine: Routine, task: str) -> list[str] | None:
    """Lists what the routine would do for a task, without its checks. Returns None if it does not take the task."""
    values = routine.values_for(task)
    if values is None:
        return None
    plan = [fill(routine.subject, values).casefold()]
    settings: list[str] = []
    for statement in required_statements(routine.program, values):
        action = statement if isinstance(statement, If) else exact(options_of(statement)[0])
        if isinstance(action, Set):  # whose order does not matter
            settings.append(str(action).casefold())
        elif not isinstance(action, Expect):
            plan += [*sorted(settings), str(action).casefold()]
            settings = []
    return plan + sorted(settings)


def _shape(routine: Routine) -> list[Step]:
    steps = (exact(options_of(statement)[0]) for statement in simple_statements(routine.program.body))
    return [step for step in steps if not isinstance(step, Expect)]


def _with_common_check(wider: Routine, other: Routine, lesson: Draft) -> Routine:
    """Gives a routine a check that suits both lessons. One of fixed words may have been about one of them alone."""
    mine, theirs = check_of(wider), check_of(other)
    is_new = wider.program.body == lesson.routine.program.body
    if mine and not is_new and (theirs is None or _passes(mine, wider, lesson)):
        return wider
    has_one_task = wider.examples == other.examples and wider.slots.keys() == other.slots.keys()
    if not is_new and has_one_task:  # the app has changed how it answers
        return _with_check(wider, theirs)
    if mine is None or names_in(mine) or not wider.slots or has_one_task:
        return wider
    shared = [step for step in options_of(mine) if theirs and exact(step) in map(exact, options_of(theirs))]
    return _with_check(wider, first_of(shared) if shared else None)


def _passes(check: Simple, routine: Routine, lesson: Draft) -> bool:
    values = routine.values_for(lesson.routine.examples[0]) or {}
    inputs = [move for move in lesson.moves if move.is_input]
    conditions = (step.condition for step in options_of(fill(check, values)) if isinstance(step, Expect))
    return any(is_proof(condition, inputs, lesson.final) for condition in conditions)


def _with_check(routine: Routine, check: Simple | None) -> Routine:
    body = [statement for statement in routine.program.body if statement is not check_of(routine)]
    if not body:
        return routine
    return replace(routine, program=replace(routine.program, body=(*body, check) if check else tuple(body)))
