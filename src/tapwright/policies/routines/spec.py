"""Fills a task's spec from a routine and its values, and finds the line that carries out what the task risks."""

import re
from collections.abc import Iterable, Iterator

from tapwright.knowledge.routines import Routine
from tapwright.language import Danger, ForEach, If, Program, Read, SlotKind, Statement, Step, Touching, Values, words
from tapwright.language.clauses import clauses
from tapwright.language.phrases import any_of
from tapwright.language.program import (
    Mark,
    Simple,
    mark_of,
    options_of,
    simple_statements,
    with_marks,
)
from tapwright.language.spec import Effect, TaskSpec, TaskValue
from tapwright.language.templates import fill, names_in
from tapwright.runtime import danger_of_label, danger_of_task


def spec_of(routine: Routine, values: Values) -> TaskSpec:
    texts = {name: value if isinstance(value, str) else ", ".join(value) for name, value in values.items()}
    shown = {name: text for name, text in texts.items() if routine.slots[name].kind is not SlotKind.SWITCH}
    inputs = [step for step in routine.program.steps() if not step.only_looks]
    naming = [name for step in inputs for name in names_in(step.selector or "")]
    if routine.effect is Effect.DELETE:  # the earlier ones are the lists on the way to it
        naming.reverse()
    subject = next((texts[name] for name in (*naming, *names_in(routine.phrases[0])) if shown.get(name)), "")
    return TaskSpec(
        fill(routine.phrases[0], texts),
        routine.effect,
        danger_of(routine),
        fill(routine.subject, texts) if names_in(routine.subject) else subject,
        tuple(TaskValue(text) for text in shown.values() if text),
    )


def danger_of(routine: Routine) -> Danger | None:
    said = (danger_of_task(clause.text) for clause in clauses(routine.phrases[0]))
    return next(filter(None, said), Danger.DELETE if routine.effect is Effect.DELETE else None)


def untested_condition(routine: Routine) -> str:
    """Finds a condition in a routine's sentence that no `if` of its steps is about."""
    found = _condition_in(routine)
    if found is None or routine.effect is Effect.READ or fallback_in(routine):  # as in "tell me if it rains"
        return ""
    tests = [line.condition for line in _branches(routine.program.body)]
    readings = [step for step in routine.program.steps() if isinstance(step, Read)]
    used = set(names_in([*map(str, tests), *map(str, readings), routine.subject]))
    is_about_it = used.issuperset(name for name in names_in(found[0]) if name not in routine.program.lists())
    return "" if tests and is_about_it else found[0].strip()


def fallback_in(routine: Routine) -> str:
    """Finds a later clause that says what to do if the task cannot be done. A routine with no `if` then fails."""
    found = _condition_in(routine)
    if not (found and found.start() and re.match(r"[,;]\s*\w", found.string[found.end() :])):
        return ""
    is_of_trouble = words.contains(found[0], "denial") or words.contains(found[0], "error")
    return found[0] if is_of_trouble and not any(_branches(routine.program.body)) else ""


def with_danger_marked(program: Program, danger: Danger | None) -> Program:
    """Marks a line for the task's danger, if no mark or label stands for it.

    Nothing shows which line that is, so it is the first that may be: the first touch after an edit, or else the first
    that names a value.
    """
    lines = [line for line in simple_statements(program.body) if not options_of(line)[0].only_looks]
    steps = [options_of(line)[0] for line in lines]
    touches = [place for place, step in enumerate(steps) if not step.is_repeatable]
    if danger is None or not touches or any(_stands_for(line, danger) for line in lines):
        return program
    edits = [place for place, step in enumerate(steps) if step.reads_back and not _is_a_search(step)]
    candidates = (
        *(place for place in touches if mark_of(lines[place]).danger),  # which the guard took for another danger
        *(place for place in touches if edits and place >= edits[0]),
        *(place for place in touches if names_in(steps[place])),
        *touches,
    )
    return with_marks(program, [(lines[candidates[0]], Mark(commits=True, danger=danger))])


def _is_a_search(step: Step) -> bool:
    return step.selector is not None and words.contains(step.selector.label, "search")


def _condition_in(routine: Routine) -> re.Match[str] | None:
    phrase = re.sub(rf"(?i)\b{any_of(words.phrases('idle_proviso'))}\b", "", routine.phrases[0])
    return re.search(rf"(?i)\b{any_of(words.phrases('proviso'))}\b[^,;.]*", phrase)


def _branches(body: Iterable[Statement]) -> Iterator[If]:
    for line in body:
        if isinstance(line, If):
            yield line
            yield from _branches((*line.then, *line.otherwise))
        elif isinstance(line, ForEach):
            yield from _branches(line.body)


def _stands_for(line: Simple, danger: Danger) -> bool:
    step = options_of(line)[0]
    label = step.selector.label if isinstance(step, Touching) and step.selector else ""
    return mark_of(line).danger is danger or danger_of_label(label) is danger
