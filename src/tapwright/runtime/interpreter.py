"""Runs a program, whoever wrote it: a person, the learner or a model."""

import contextlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Protocol, TypeVar

from tapwright.devices import Toast
from tapwright.errors import StepError, TargetNotFound
from tapwright.knowledge.trace import Recorder
from tapwright.language import (
    Call,
    Condition,
    Expect,
    FirstOf,
    Fit,
    ForEach,
    If,
    Program,
    Read,
    Role,
    Selector,
    Set,
    Statement,
    Step,
    Tap,
    Values,
)
from tapwright.language.comparisons import Comparison
from tapwright.language.program import UNMARKED, Mark, Simple, mark_of, options_of, with_mark
from tapwright.language.shorthand import exact
from tapwright.language.templates import fill, names_in
from tapwright.runtime.conditions import Observation, evidence_for
from tapwright.runtime.guard import is_safe_to_explore
from tapwright.runtime.locating import target_on
from tapwright.runtime.outcome import Executed, Outcome
from tapwright.runtime.runner import Healer
from tapwright.runtime.scope import Actor
from tapwright.runtime.secrets import PLACEHOLDER
from tapwright.screen import Screen
from tapwright.screen.identity import selector_for
from tapwright.screen.resolve import matches, targets

_T = TypeVar("_T", bound=Simple | Condition | Comparison)

_CHOICE_TIMEOUT = 1.0
_MAX_SECTIONS = 30
_MAX_EARLIER = 50
"""Of the screens that are kept for conditions to compare with."""


class Machine(Protocol):
    """What a program runs on: a device, or the recording of a lesson."""

    @property
    def trace(self) -> Recorder: ...

    @property
    def screen(self) -> Screen: ...

    @property
    def toasts(self) -> Sequence[Toast]: ...

    def settled(self) -> Screen: ...

    def wait(self, test: Callable[[Screen], Step | None], timeout: float) -> Step | None: ...

    def perform(self, step: Step, earlier: tuple[Screen, ...], mark: Mark) -> Outcome: ...

    def decide(self, condition: Condition, earlier: tuple[Screen, ...]) -> bool: ...


class Interpreter:
    def __init__(self, machine: Machine, program: Program, args: Values, by: Actor, heal: Healer | None = None) -> None:
        self._by = by
        self._machine = machine
        self._program = program
        self._heal = heal
        self._values = dict(args)
        self._names = program.bound_names() | set(args)
        self._earlier: tuple[Screen, ...] = ()
        self._mark = UNMARKED
        """That of the line being performed, whichever of its options or replacements that comes to."""

    def run(self) -> Iterator[Executed]:
        for statement in self._program.body:
            if self._is_worth_keeping(statement):
                self._machine.trace.record("statement", text=str(statement), by=self._by)
                yield from self._block([statement])
                self._machine.trace.record("statement_end")
            else:
                yield from self._block([statement])

    def _is_worth_keeping(self, statement: Statement) -> bool:
        """Whether a lesson must keep the statement as it was written, since its steps alone would say less."""
        if isinstance(statement, FirstOf):  # a step's event holds its mark
            statement = with_mark(statement, UNMARKED)
        is_plain = isinstance(statement, Step) and not isinstance(statement, Call)
        return not self._program.params and not (is_plain and self._names.isdisjoint(names_in(statement)))

    def _block(self, body: Iterable[Statement]) -> Iterator[Executed]:
        for statement in body:
            if isinstance(statement, If):
                yield from self._if(statement)
            elif isinstance(statement, ForEach):
                yield from self._for_each(statement)
            else:
                yield from self._simple(statement)

    def _if(self, statement: If) -> Iterator[Executed]:
        condition = self._filled(statement.condition)
        if isinstance(condition, Comparison):
            holds = condition.holds(self._machine.screen.locale)
        else:
            holds = self._machine.decide(condition, self._earlier)
        report = f"`if {condition}` {'holds' if holds else 'does not hold'}"
        self._machine.trace.record("branch", condition=str(condition), holds=holds)
        screen = self._machine.screen
        yield Executed(statement, Outcome(screen, screen, report))
        yield from self._block(statement.then if holds else statement.otherwise)

    def _for_each(self, loop: ForEach) -> Iterator[Executed]:
        outer = self._values.get(loop.name)
        for item in self._program.items_of(fill(loop.source, self._values), self._values):
            self._values[loop.name] = item
            yield from self._block(loop.body)
        self._values.pop(loop.name, None)
        if outer is not None:
            self._values[loop.name] = outer

    def _simple(self, written: Simple) -> Iterator[Executed]:
        statement = self._filled(written)
        options = options_of(statement)
        if isinstance(statement, FirstOf) and statement.is_anywhere:
            self._uncover(options)
        if isinstance(statement, FirstOf) and statement.is_optional:
            chosen = self._first_applying(options, self._machine.settled())
            if chosen is None:
                return
        elif len(options) > 1:
            chosen = self._machine.wait(lambda screen: self._first_applying(options, screen), _CHOICE_TIMEOUT)
        else:
            chosen = None
        step = chosen or options[0]
        self._mark = mark_of(statement)
        try:
            executed = self._perform(step)
        except TargetNotFound as error:
            others = [option for option in options if option is not step]
            executed = self._try_each(others, options) or self._healed(options_of(written)[0], options[0], error)
        yield executed._replace(written=options_of(written)[0])

    def _try_each(self, left: list[Step], options: tuple[Step, ...]) -> Executed | None:
        """Tries the options that are left. An id counts only in view, since every row of a list may have it."""
        for option in left:
            screen = self._machine.screen
            is_by_id = option.selector is not None and bool(option.selector.id)
            if self._may_stand_in(option, options, screen) and (not is_by_id or self._applies(option, screen)):
                with contextlib.suppress(TargetNotFound):
                    return self._perform(option)
        return None

    def _may_stand_in(self, option: Step, options: tuple[Step, ...], screen: Screen) -> bool:
        """Whether a routine's other selector may be used. An id and a label must not point at different things."""
        if self._heal is None or option is options[0] or option.only_looks:
            return True
        by_id = {target_on(screen, other) for other in options if other.selector and other.selector.id} - {None}
        element = target_on(screen, option)
        if element is None or not by_id:
            return True
        by_label = {target_on(screen, other) for other in options if other.selector and other.selector.is_by_label}
        by_label.discard(None)
        if by_label:
            return element in by_id & by_label
        return self._heal.admits(options[0], element)

    def _healed(self, written: Step, filled: Step, error: TargetNotFound) -> Executed:
        if self._heal is None:
            raise error
        return self._perform(self._heal.replacement(written, filled, error))

    def _perform(self, step: Step) -> Executed:
        earlier = self._earlier
        outcome = self._machine.perform(step, earlier, self._mark)
        if outcome.in_doubt and step.is_repeatable:
            outcome = self._machine.perform(step, earlier, self._mark)
        if not step.only_looks:
            self._earlier = (*earlier, outcome.before)[-_MAX_EARLIER:]
        if isinstance(step, Read) and step.name:
            self._keep(step.name, outcome.answer or "")
        return Executed(step, outcome)

    def _keep(self, name: str, text: str) -> None:
        if PLACEHOLDER.search(text):  # typing it would fill the secret in, wherever the screen asked for it
            raise StepError(f"What was read as {name} holds a secret's placeholder, so it cannot be used.")
        self._values[name] = text

    def _filled(self, written: _T) -> _T:
        for name in self._names.intersection(names_in(written)):
            if name not in self._values:
                raise StepError(
                    f"{{{name}}} has no value in `{written}`, since the line that gives it one was skipped."
                )
        return fill(written, self._values)

    def _first_applying(self, options: tuple[Step, ...], screen: Screen) -> Step | None:
        """Finds the first option that applies. One whose whole label is there beats one with a part of it."""
        applying = [o for o in options if self._applies(o, screen) and self._may_stand_in(o, options, screen)]
        in_full = (option for option in applying if self._applies(exact(option), screen))
        return next(in_full, None) or next(iter(applying), None)

    def _applies(self, step: Step, screen: Screen) -> bool:
        if isinstance(step, Expect):
            return bool(evidence_for(step.condition, Observation(screen, self._machine.toasts, self._earlier)))
        if step.selector is None:
            return True
        found = (matches if step.only_looks else targets)(screen, step.selector)
        return len(found) == 1 if step.selector.id else bool(found)

    def _uncover(self, options: tuple[Step, ...]) -> None:
        """Opens each tab, and then each closed section, until a target shows.

        Only its very text will do, since tabs may differ by a letter's case.
        """
        wanted = [option.selector for option in options if option.selector]

        def shows_a_target() -> bool:
            return not wanted or any(_shows_verbatim(self._machine.settled(), target) for target in wanted)

        screen = self._machine.screen
        for tab in [element.title for element in screen.elements if element.role is Role.TAB and not element.checked]:
            if shows_a_target():
                return
            self._machine.perform(Set(Selector(tab, role=Role.TAB, fit=Fit.EXACT), True), (), UNMARKED)
        opened: set[Selector] = set()
        while len(opened) < _MAX_SECTIONS and not shows_a_target():
            screen = self._machine.screen
            closed = (e for e in screen.elements if e.is_collapsed and is_safe_to_explore(screen, e))
            section = next((own for own in (selector_for(screen, e) for e in closed) if own not in opened), None)
            if section is None:
                return
            opened.add(section)
            self._machine.perform(Tap(section), (), UNMARKED)


def _shows_verbatim(screen: Screen, target: Selector) -> bool:
    """Whether the target is there, and not only in another letter case."""
    found = matches(screen, target)
    return any(target.label in name for element in found for name in element.names)
