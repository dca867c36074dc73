"""Combines two lessons for one wording, whose steps differ because the app did."""

from dataclasses import replace

from tapwright.knowledge.routines import Routine
from tapwright.language import ForEach, If, Program, Role, Set, Statement, Step, parse_program, words
from tapwright.language.program import Simple, first_of, map_simple, options_of, simple_statements, with_options
from tapwright.language.shorthand import exact
from tapwright.language.templates import SLOT, names_in
from tapwright.learning.demonstration import Demonstration
from tapwright.learning.merging import both_endings
from tapwright.learning.statements import target_of
from tapwright.policies.routines import targets
from tapwright.runtime.guard import judge_touch
from tapwright.screen.resolve import matches


def have_same_wording(one: Routine, other: Routine) -> bool:
    wordings = [words.fold(SLOT.sub("{}", phrase)) for phrase in other.phrases]
    return wordings == [words.fold(SLOT.sub("{}", one.phrases[0]))]


def reconciled(old: Routine, new: Routine, shown: Demonstration) -> Routine | None:
    """Makes one routine that serves both layouts. Returns None where the new lesson corrects the old one."""
    taught = _with_names_of(old, new)
    body = _with_other_labels(old.program, taught, shown) or _behind_any_tab(old.program, taught, shown)
    if not body:
        return None
    begins_on = tuple(label for label in old.begins_on if label in new.begins_on)
    examples = tuple(dict.fromkeys((*old.examples, *new.examples)))
    return replace(
        old,
        program=replace(taught, body=body),
        begins_on=begins_on,
        examples=examples,
        is_steady=old.is_steady and new.is_steady,
        ends_saying=both_endings(old, new),
    )


def _with_names_of(old: Routine, new: Routine) -> Program:
    """Gives the new routine's program, with its slots called as the old one calls them."""
    names = dict(zip(names_in(new.phrases[0]), names_in(old.phrases[0]), strict=True))
    text = SLOT.sub(lambda slot: f"{{{names.get(slot[1], slot[1])}{slot[2] or ''}}}", str(new.program))
    return parse_program(text, "The lesson", {own: new.slots[name] for name, own in names.items()})


def _with_other_labels(old: Program, new: Program, shown: Demonstration) -> tuple[Statement, ...]:
    """Keeps each old label as the next to try, unless the teacher saw it and chose another."""
    olds, news = list(simple_statements(old.body)), list(simple_statements(new.body))
    if list(map(_unlabelled, olds)) != list(map(_unlabelled, news)):
        return ()
    widened = []
    for was, now in zip(olds, news, strict=True):
        taught = [exact(step) for step in options_of(now)]
        labelled = (exact(step) for step in options_of(was) if not target_of(step).id)
        kept = [step for step in labelled if step not in taught]
        if kept and any(SLOT.search(target_of(step).label) for step in (*kept, taught[0])):
            return ()
        if any(_was_passed_over(step, shown) for step in kept):
            return ()
        by_label_first = sorted([*options_of(now), *kept], key=lambda step: bool(target_of(step).id))
        widened.append(with_options(now, by_label_first))
    in_order = iter(widened)
    return map_simple(new.body, lambda _: next(in_order))


def _was_passed_over(step: Step, shown: Demonstration) -> bool:
    return any(matches(move.before, target_of(step), lambda element: element.is_control) for move in shown.moves)


def _behind_any_tab(old: Program, new: Program, shown: Demonstration) -> tuple[Statement, ...]:
    """Makes the first step look behind every tab, if what the task names was under another tab each time."""
    if any(judge_touch(move.before, move.target) for move in shown.moves if move.target):
        return ()  # what is paid for, sent or deleted must be under the tab that was shown
    tabs = {element.title for move in shown.moves for element in move.before.elements if element.role is Role.TAB}

    def opens_a_tab(statement: Statement) -> bool:
        step = _first_step(statement)
        return isinstance(step, Set) and target_of(step).label in tabs

    mine = [statement for statement in new.body if not opens_a_tab(statement)]
    theirs = [statement for statement in old.body if not opens_a_tab(statement)]
    has_tabs = len(mine) < len(new.body) or len(theirs) < len(old.body)
    if not (mine and has_tabs) or list(map(_first_step, mine)) != list(map(_first_step, theirs)):
        return ()
    first = mine[0]
    if isinstance(first, If | ForEach) or not SLOT.fullmatch(target_of(options_of(first)[0]).label):
        return ()
    return first_of(options_of(first), is_anywhere=True), *mine[1:]


def _first_step(statement: Statement) -> Step | None:
    return next(map(exact, Program((statement,)).steps()), None)


def _unlabelled(statement: Simple) -> Step:
    return targets.relabelled(options_of(statement)[0], "?")
