"""Brings the steps of a routine of version 1 or 2 up to date, as its file is read."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tapwright.errors import StepSyntaxError
from tapwright.language import Changed, Expect, Fit, Program, Reached, Set, Step, Tap, parse_step, words
from tapwright.language.effects import effect_of
from tapwright.language.parser import Line, numbered
from tapwright.language.program import Mark, mark_of, options_of, simple_statements, with_marks
from tapwright.language.shorthand import exact, others_reversed
from tapwright.language.spec import Effect
from tapwright.language.templates import SLOT, names_in

_OLD_LINE = re.compile(r"\s*((?:(?:or|optional|anywhere|loosely|only|absent)\s+)*)(if\s+)?(.*)", re.IGNORECASE)
_KEPT_MODIFIERS = ("or", "optional", "anywhere")


def upgraded_lines(lines: Sequence[Line], version: int, lists: set[str]) -> Iterator[Line]:
    """Writes out `loosely`, `absent` and `only`, and in version 1 the `exactly` that every label implied."""
    pending: list[Line] = []
    is_absent = False
    for line in lines:
        found = _OLD_LINE.match(line.text)
        assert found
        modifiers, is_if, text = found[1].lower().split(), bool(found[2]), found[3]
        if "or" not in modifiers:  # the loop that `only` adds comes after the step's alternatives
            yield from pending
            pending, is_absent = [], "absent" in modifiers
        if is_absent:
            text = re.sub(r"(?i)^expect\b", "expect fewer", text)
        try:
            step = parse_step(f"expect {text}" if is_if else text)
        except StepSyntaxError:
            yield line  # it has no label, or the parser will name its fault
            continue
        if (is_absent and not isinstance(step, Expect)) or ("only" in modifiers and not isinstance(step, Set)):
            yield line  # which the parser refuses
            continue
        is_plain = step.selector is not None and step.selector.fit is Fit.WORDS
        step = _loosened(step) if "loosely" in modifiers else exact(step) if version == 1 and is_plain else step
        written = f"if {step.condition}" if is_if and isinstance(step, Expect) else str(step)
        yield Line(line.number, " ".join([*(word for word in modifiers if word in _KEPT_MODIFIERS), written]))
        for name in lists.intersection(names_in(step)) if "only" in modifiers else ():
            pending = [Line(line.number, own.text) for own in numbered(str(others_reversed(step, name)))]
    yield from pending


def with_commit_and_effect(program: Program) -> tuple[Program, Effect]:
    """Works out what a lesson would have recorded. A form is taken to be committed by the touch that follows it."""
    lines = list(simple_statements(program.body))
    steps = [options_of(line)[0] for line in lines]
    only_arrives = isinstance(steps[-1], Expect) and isinstance(steps[-1].condition, Reached | Changed)
    effect = effect_of(program, writes=any(map(_may_write, steps)) and not only_arrives)
    last_edit = max((place for place, step in enumerate(steps) if step.reads_back), default=None)
    touches = [place for place, step in enumerate(steps) if isinstance(step, Tap) or step.presses_enter]
    touches = touches[-1:] if last_edit is None else [place for place in touches if place >= last_edit]
    if effect.writes and touches and not any(mark_of(line).commits for line in lines):
        place = next((place for place in touches if _may_write(steps[place])), touches[0])
        program = with_marks(program, [(lines[place], Mark(commits=True))])
    return program, effect


def _may_write(step: Step) -> bool:
    label = step.selector.label if step.selector else ""
    if step.reads_back:
        return not words.contains(label, "search")
    is_in_a_row = step.selector is not None and bool(step.selector.within)
    return isinstance(step, Tap) and (is_in_a_row or any(words.starts_with(label, kind) for kind in ("save", "add")))


def _loosened(step: Step) -> Step:
    """A control may have another count in its label by now, as "Cart 2" may. What is checked or read may not."""
    selector = step.selector
    if selector is None or not selector.is_by_label:
        return step
    is_counted = bool(re.search(r"\d", selector.label)) and not SLOT.search(selector.label)
    may_differ = is_counted and not selector.within and not step.only_looks
    return step.with_target(replace(selector, fit=Fit.ANY_NUMBER if may_differ else Fit.WORDS))
