"""The clauses after a routine's sentence that set a control of its form. They are done before it commits."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tapwright.language import Call, ForEach, If, Program, Selector, words
from tapwright.language.program import mark_of, options_of
from tapwright.screen import Screen
from tapwright.screen.partial_labels import may_be_respelled
from tapwright.screen.resolve import matches


@dataclass(slots=True)
class FormClause:
    text: str
    control: str
    is_taken: bool = False
    """Whether the routine has done it, so that nothing is left for its own item."""


def with_form_clauses(program: Program, clauses: Sequence[FormClause], first: Screen, values: Sequence[str]) -> Program:
    """Puts each clause before the form's commit, unless it is about the new record or a control of the first page."""
    commits = [
        place
        for place, line in enumerate(program.body)
        if not isinstance(line, If | ForEach) and mark_of(line).commits and not options_of(line)[0].reads_back
    ]
    has_a_form = bool(commits) and any(step.reads_back for step in Program(program.body[: commits[-1]]).steps())
    if not has_a_form:
        return program
    begins_in_the_form = next(step for step in program.steps() if not step.only_looks).reads_back
    for clause in clauses:
        is_of_the_record = any(words.has_words(clause.control, value) for value in values)
        clause.is_taken = not is_of_the_record and (begins_in_the_form or not _has_control(first, clause.control))
    calls = [Call(clause.text) for clause in clauses if clause.is_taken]
    return replace(program, body=(*program.body[: commits[-1]], *calls, *program.body[commits[-1] :]))


def _has_control(screen: Screen, name: str) -> bool:
    controls = [element for element in screen.elements if element.is_control and not element.card]
    is_respelled = any(may_be_respelled(control, name, control.title) for control in controls)
    return is_respelled or bool(matches(screen, Selector(name), controls.__contains__))
