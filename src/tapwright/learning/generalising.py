"""Turns one demonstration into a routine that takes other values, by rules that know no app."""

from dataclasses import dataclass, replace
from itertools import pairwise

from tapwright.devices.android_classes import is_system_app
from tapwright.knowledge.routines import Routine
from tapwright.language import Danger, ForEach, If, Program, Read, Role, Slot, SlotKind, Step, Type, quote, words
from tapwright.language.effects import effect_of
from tapwright.language.program import options_of, simple_statements
from tapwright.language.shorthand import looped
from tapwright.language.spec import Effect
from tapwright.language.templates import SLOT, fill, names_in
from tapwright.learning import first_page
from tapwright.learning.answers import reading_of
from tapwright.learning.checks import address_of_record, check_for, check_of, checks_itself, page_of_record, record_for
from tapwright.learning.choices import with_preselected_values
from tapwright.learning.corrections import with_corrections_in_place
from tapwright.learning.data_flow import with_carried_values
from tapwright.learning.demonstration import CannotLearn, Demonstration, Move, is_a_query, is_a_tally, task_of, writes
from tapwright.learning.ending import Ending
from tapwright.learning.fixed_values import with_fixed_values_expected
from tapwright.learning.lines import LineWriter
from tapwright.learning.marks import with_lesson_marks
from tapwright.learning.mistakes import without_mistakes, without_wrong_reads
from tapwright.learning.modes import with_modes_tested
from tapwright.learning.normalizing import in_app, tidied
from tapwright.learning.pickers import with_values_set
from tapwright.learning.retry_removal import is_same_commit, without_first_tries
from tapwright.learning.slots import Slots, Span
from tapwright.learning.stable_forms import is_steady
from tapwright.learning.statements import Line, target_of
from tapwright.learning.typed_values import with_values_typed
from tapwright.policies.routines.powers import steps_by_position
from tapwright.policies.routines.spec import danger_of, untested_condition, with_danger_marked
from tapwright.runtime import judge_touch
from tapwright.screen import Element, Screen
from tapwright.screen.diff import is_same_page
from tapwright.screen.looks import is_same_id
from tapwright.screen.resolve import matches, surroundings
from tapwright.verify.accepted import failed_writes, writes_since_commit
from tapwright.verify.notices import furniture_of, notices_after
from tapwright.verify.recorded import found_by, is_a_scroll
from tapwright.verify.refusals import error_page, new_error


@dataclass(frozen=True, slots=True)
class Draft:
    """A routine that has not been rehearsed, with what it was made from."""

    routine: Routine
    lines: list[Line]
    moves: list[Move]
    final: Screen
    """The screen on which its check must pass."""
    fixed: list[str]
    """The values of the task that could not be tied to a step."""
    left_behind: list[str]


def generalise(shown: Demonstration, package: str, varying: list[Span]) -> Draft:
    """Makes a routine of a demonstration. `varying` is where its task differs from a similar, earlier one."""
    task = task_of(shown)
    said = Slots(task)
    moves = with_carried_values(with_values_typed(in_app(shown.moves, package), said), task)
    moves = without_wrong_reads(tidied(with_values_set(moves, task)), said.names_or_gives)
    moves = without_mistakes(with_corrections_in_place(without_mistakes(moves)))
    moves, left_behind = without_first_tries(moves, said.names_or_gives)
    if not moves and not shown.has_answer:
        raise CannotLearn("No step had an effect in the app, so there is nothing to learn.")
    _check_was_accepted(moves, shown.final)
    slots = Slots(task, varying, Program(tuple(move.action for move in moves)).bound_names())
    moves = with_preselected_values(moves, slots)
    start = moves[0].before if moves else shown.final
    lines = first_page.opening_lines(start, moves) + LineWriter(moves, slots).lines()
    subject = first_page.subject_of(start, moves, slots, shown.app)
    lines = with_fixed_values_expected(lines, slots)
    lines, final = _with_closing_line(_with_checks_between(lines, moves, slots), moves, shown, slots)
    lines = with_lesson_marks(lines, slots, writes(moves))
    if not words.contains(task, "proviso"):  # a mode's `if` must not pass for the task's own
        lines = with_modes_tested(lines, final)
    lists = Program((), slots.found).lists()
    lines = [
        line if isinstance(line.statement, If | ForEach) else Line(looped(line.statement, lists), line.moves)
        for line in lines
    ]
    program = Program(tuple(line.statement for line in lines), slots.found)
    record_page = page_of_record(program, moves, final)
    ends_at = address_of_record(program, final, slots)
    is_known_by_labels = record_page is not None and ends_at == start.url.partition("?")[0]
    routine = Routine(
        shown.app or package,
        package,
        (slots.phrase,),
        program,
        begins_on=first_page.labels_of(start, moves, slots),
        examples=(task,),
        begins_at="" if SLOT.search(subject) else first_page.address_of(start),
        subject=subject,
        ends_on=first_page.labels_of(record_page, moves, slots) if record_page else (),
        ends_at="" if is_known_by_labels else ends_at,
        also=_other_apps(moves, package),
        is_steady=is_steady(moves),
        sends_a_write=bool(writes_since_commit([move for move in moves if move.is_input], shown.final)),
        ignores_tree=start.ignores_tree,
        effect=effect_of(program, writes(moves)),
        ends_saying=_own_words_at_ending(program, moves, [final, *shown.further], _with_copied(slots, moves)),
        ends_checked=_state_of_record(program, [final, *shown.further], slots),
    )
    danger = danger_of(routine)
    if danger is Danger.DELETE and routine.effect is Effect.GO and _ends_on_a_new_page(moves):
        raise CannotLearn("The task is to delete, and the lesson only opened a page. Show it to the end.")
    check_condition_is_tested(routine)
    _check_slots_are_used(routine)
    _check_rows_are_named(routine, lines)
    routine = replace(routine, program=with_danger_marked(program, danger))
    return Draft(routine, lines, moves, final, slots.unused_values(), left_behind)


def _ends_on_a_new_page(moves: list[Move]) -> bool:
    """True if the last move led to a page that the lesson had not been on, and that still offers to delete."""
    if not moves or any(is_same_page(move.before, moves[-1].after) for move in moves):
        return False
    final = moves[-1].after
    risks = (judge_touch(final, element) for element in final.elements if element.is_control and not element.card)
    return any(risk and risk.danger is Danger.DELETE for risk in risks)


def _with_checks_between(lines: list[Line], moves: list[Move], slots: Slots) -> list[Line]:
    """Checks each record as it is made, where the lesson makes several. The last check would prove only the last."""
    checked: list[Line] = []
    for line in lines:
        checked.append(line)
        move = line.moves[-1] if line.moves else None
        if move and move is not moves[-1] and is_same_commit(move, moves[-1]):
            inputs = [earlier for earlier in moves[: moves.index(move) + 1] if earlier.is_input]
            record = record_for(Ending(inputs, _first_steps(checked), move.after, slots, []))
            checked += [Line(record)] if record else []
    return checked


def _first_steps(lines: list[Line]) -> list[Step]:
    return [options_of(statement)[0] for statement in simple_statements(line.statement for line in lines)]


def _with_closing_line(
    lines: list[Line], moves: list[Move], shown: Demonstration, slots: Slots
) -> tuple[list[Line], Screen]:
    """Adds the line that gives the answer or checks the result, and gives the screen that it was made from."""
    shown_steps = Program(tuple(move.action for move in shown.moves)).steps()
    if shown.has_answer and not any(isinstance(step, Read) for step in shown_steps) and not any(map(is_a_tally, moves)):
        return [*lines, Line(reading_of(shown, slots))], shown.final
    trailing = int(len(moves) > 1 and is_a_scroll(moves[-1].action))  # a last scroll only shows more of the result
    for left_out in dict.fromkeys((trailing, 0)):
        own_moves, own_lines = moves[: len(moves) - left_out], lines[: len(lines) - left_out]
        final = moves[-1].before if left_out else shown.final
        inputs = [move for move in own_moves if move.is_input]
        if not inputs or checks_itself(own_moves):
            continue
        steps = _first_steps(own_lines)
        if check := check_for(
            Ending(inputs, steps, final, _with_copied(slots, moves), shown.cited), () if left_out else shown.further
        ):
            return [*own_lines, Line(check), *lines[len(own_lines) :]], final
    return lines, shown.final


def _with_copied(slots: Slots, moves: list[Move]) -> Slots:
    """Adds the values that are read afresh, since the record holds them too."""
    read = {m.action.name: Slot(SlotKind.TEXT, m.copied) for m in moves if isinstance(m.action, Read) and m.copied}
    return replace(slots, found=slots.found | read)


def _own_words_at_ending(program: Program, moves: list[Move], views: list[Screen], slots: Slots) -> tuple[str, ...]:
    inputs = [move for move in moves if move.is_input]
    values = [slot.example for slot in slots.found.values()]
    checks = fill(options_of([*simple_statements(program.body)][-1]), slots.examples)
    usual: list[str] = []
    for view in *(move.after for move in inputs[-1:]), *views:
        for record in (found_by(check, view, values) for check in checks):
            usual += (notice.stored for notice in notices_after(inputs, values, view, record))
            usual += furniture_of(view, record, inputs, values)
    return tuple(dict.fromkeys([*usual, *failed_writes(inputs, views[0])]))


def _state_of_record(program: Program, views: list[Screen], slots: Slots) -> bool | None:
    if any(slot.kind is SlotKind.SWITCH for slot in slots.found.values()):
        return None
    check = fill(options_of([*simple_statements(program.body)][-1])[0], slots.examples)
    records = ((view, found_by(check, view, list(slots.examples.values()))) for view in views)
    members = (member for view, record in records if record for member in surroundings(view, record))
    return next((member.checked for member in members if member.checked is not None), None)


def _check_was_accepted(moves: list[Move], final: Screen) -> None:
    """Refuses a lesson that ends on an error, which would otherwise become its sign of success."""
    if not (moves and moves[-1].commits):
        return
    typed = [move.action.text for move in moves if isinstance(move.action, Type)]
    if complaint := error_page(final, moves[-1].before) or new_error(final, [move.before for move in moves], typed):
        raise CannotLearn(f"The app said {quote(complaint)}, so the task did not succeed. Show it again once it does.")


def _check_slots_are_used(routine: Routine) -> None:
    """Refuses a routine that would take a value, and then do the same whatever it is."""
    check = check_of(routine)
    deciding = [line for line in routine.program.body if line is not check]
    used = set(names_in([*map(str, deciding), routine.subject]))
    if unused := [slot.example for name, slot in routine.slots.items() if name not in used]:
        raise CannotLearn(
            f"No step is tied to {quote(unused[0])}, so a routine would do the same for any other. "
            "Show the task again, and touch or type that."
        )


def _check_rows_are_named(routine: Routine, lines: list[Line]) -> None:
    """Refuses a routine that would change whichever row stands in a place that the task does not give."""
    has_searched = any(map(is_a_query, pairwise(move for line in lines for move in line.moves)))
    guesses = [] if has_searched else steps_by_position(routine)  # results come in an order, with the best first
    for line in lines:
        for move in line.moves[-1:] if line.statement in guesses else ():
            is_in_a_row = move.target and _is_in_one_of_several_rows(move.before, move.target)
            if is_in_a_row and not _counts_within_its_row(line, move, routine):
                raise CannotLearn(
                    f"Nothing but its place tells the row of `{move.action}` from the others, so a routine could "
                    "change the wrong one. Name that row in the task, by words that it shows."
                )


def _counts_within_its_row(line: Line, move: Move, routine: Routine) -> bool:
    """True if a line names the row, and its `nth` only picks one of that row's like controls."""
    step = fill(_first_steps([line])[0], {name: slot.example for name, slot in routine.slots.items()})
    selector = target_of(step)
    cards = {element.card for element in matches(move.before, selector)}
    return bool(selector.within) and len(cards) == 1 and None not in cards


def _is_in_one_of_several_rows(screen: Screen, target: Element) -> bool:
    """A picture's rows may have gone unnoticed, so there the same button above or below it is enough."""
    same = (e for e in screen.elements if e.label == target.label and is_same_id(e.id, target.id))
    is_repeated = target.role is Role.BUTTON and any(not e.bounds.level_with(target.bounds) for e in same)
    return bool(screen.fellows_of(screen.row_of(target))) or (target.is_drawn and is_repeated)


def _other_apps(moves: list[Move], package: str) -> tuple[str, ...]:
    apps = dict.fromkeys(screen.app for move in moves for screen in (move.before, move.after))
    return tuple(app for app in apps if app and app != package and not is_system_app(app))


def check_condition_is_tested(routine: Routine) -> None:
    if condition := untested_condition(routine):
        said = fill(condition, {name: slot.example for name, slot in routine.slots.items()})
        raise CannotLearn(
            f"The task says {quote(said)}, and the lesson does not show how to tell, so a routine would always "
            "go ahead. Put the steps in a file inside an `if`, or leave the condition out."
        )
