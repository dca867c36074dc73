"""Following a routine. It touches only what it can name in full, and refuses a row that merely resembles one."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from tapwright.agent import Run, Verdict
from tapwright.errors import Impossible, StepError, TargetNotFound
from tapwright.knowledge.library import Library
from tapwright.knowledge.routines import SLOT, Action, Count, Do, Line, Routine
from tapwright.language import Expect, Read, Role, Select, Selector, Set, Step, Type, quote
from tapwright.policies.routines import targets
from tapwright.policies.routines.start import reach_start
from tapwright.policies.routines.values import Values, actions
from tapwright.policies.shopping.quantity import Located, step_to
from tapwright.policies.skills import Topic, perform_clause
from tapwright.screen import Element, Screen
from tapwright.screen.identity import selector_for
from tapwright.screen.resolve import matches, named_card, resolve
from tapwright.screen.steppers import steppers

Healer = Callable[[Step], Element | None]
"""Asks a model which element has taken the place of a step's target."""


@dataclass
class Replay:
    routine: Routine
    values: Values
    library: Library
    mend: Healer | None = None

    def __call__(self, run: Run) -> Verdict:
        self._run, self._topic = run, Topic()
        self._answers: list[str] = []
        self._repairs: dict[Line, Line] = {}
        self._seen: list[Screen] = []
        first = next((line for line in self.routine.lines if "optional" not in line.modifiers), self.routine.lines[0])
        reach_start(
            run, self.routine, lambda screen: any(self._on(screen, first, step) for step in self._options(first)[:1])
        )
        verdict = Verdict("The routine had nothing to do.", False)
        for line in self.routine.lines:
            for options in self._options(line):
                verdict = self._follow(line, options) or verdict
        for old, new in self._repairs.items() if verdict.is_proven else ():
            self.library.repair(self.routine, old, new)
        return replace(verdict, answer="\n".join(self._answers) or None)

    def _options(self, line: Line) -> list[tuple[Action, ...]]:
        """For each time that the line is to be done, its action and the others to try."""
        ways = (actions(line, action, self.routine, self.values) for action in (line.action, *line.others))
        return list(zip(*ways, strict=False))

    def _on(self, screen: Screen, line: Line, options: tuple[Action, ...]) -> Action | None:
        return targets.in_view(screen, options, line.id, "loosely" in line.modifiers)

    def _follow(self, line: Line, options: tuple[Action, ...]) -> Verdict | None:
        """What this step shows, which is the routine's verdict if it is the last."""
        run, action = self._run, options[0]
        if isinstance(action, Do):
            return perform_clause(run, self._topic, action.text)
        if isinstance(action, Expect) and "absent" in line.modifiers:
            return self._check_absence(targets.strict(action, "loosely" in line.modifiers))
        if isinstance(action, Expect):
            return self._check(targets.strict(action, "loosely" in line.modifiers))
        is_surplus = "only" in line.modifiers and isinstance(action, Set) and not action.on
        if "optional" in line.modifiers or is_surplus:
            present = self._on(run.screen if is_surplus else run.settled(), line, options)
            if not present or (is_surplus and not any(e.checked for e in matches(run.screen, targets.of(present)))):
                return None
        if "anywhere" in line.modifiers:
            self._open_tab_with(targets.of(action))
        chosen = run.until(lambda screen: self._on(screen, line, options), 1) if options[1:] or line.id else None
        try:
            return self._perform(
                chosen or self._on(run.screen, line, options) or targets.strict(action, "loosely" in line.modifiers)
            )
        except TargetNotFound as error:
            if other := self._on(run.screen, line, options):
                return self._perform(other)
            if alike := targets.respelled(run.screen, action):
                return self._perform(alike)
            return self._mended(line, action, error)

    def _open_tab_with(self, target: Selector) -> None:
        """Another tab may have the same word in another letter case, so only the very text will do."""
        screen = self._run.screen
        for tab in [element.title for element in screen.elements if element.role is Role.TAB and not element.checked]:
            if any(target.label in element.names for element in matches(screen, target)):
                return
            self._run.ensure(Set(Selector(tab, role=Role.TAB, is_exact=True), True))
            screen = self._run.settled()

    def _perform(self, action: Action) -> Verdict:
        run = self._run
        if isinstance(action, Count):
            return self._count(action)
        assert not isinstance(action, Do)
        is_repeatable = isinstance(action, Set | Type | Select)
        outcome = run.ensure(action) if is_repeatable else run.perform(action)
        if outcome.in_doubt:
            raise StepError(f"The link dropped during `{action}`, and nothing shows whether it arrived.")
        self._seen.append(outcome.before)
        self._answers += [outcome.answer] if outcome.answer is not None else []
        if (is_repeatable or isinstance(action, Read)) and outcome.is_proven:
            return Verdict(f"{action}: {outcome.report}.")
        return Verdict(f"The routine was followed, but it has no check for what `{action}` did.", False)

    def _count(self, action: Count) -> Verdict:
        def locate(screen: Screen) -> Located | None:
            buttons = matches(screen, action.target)
            found = [stepper for stepper in steppers(screen) if stepper.more in buttons]
            return (found[0], lambda button: selector_for(screen, button)) if len(found) == 1 else None

        if not action.text.isdecimal():
            raise Impossible(f"A counter cannot read {quote(action.text)}.")
        self._run.rig.finder.find(action.target, resolve)
        step_to(self._run, " ".join(action.target.within), locate, int(action.text))
        return Verdict(f"The counter reads {action.text}.")

    def _check(self, step: Expect) -> Verdict:
        """Text in a field is only what was typed, and text that was there before shows nothing new."""

        def count(screen: Screen) -> int:
            return len(matches(screen, step.target, lambda element: element.role is not Role.FIELD))

        before = max(map(count, self._seen), default=0)
        if self._run.until(lambda screen: count(screen) > before, 2) is None:
            try:
                self._run.perform(step)
            except TargetNotFound as error:
                raise StepError(f"The routine's check failed. {error}") from None
        is_new = count(self._run.screen) > before or (not before and bool(self._run.rig.toasts))
        return Verdict(f"The screen shows {step.target}{'.' if is_new else ', but it did so before.'}", is_new)

    def _check_absence(self, step: Expect) -> Verdict:
        """A dialog or a spinner hides things too, so neither may be showing."""
        before = max((len(matches(screen, step.target)) for screen in self._seen), default=0)
        self._run.until(lambda screen: not screen.is_modal and len(matches(screen, step.target)) < max(before, 1))
        screen = self._run.settled()
        if screen.is_modal or screen.is_loading or len(matches(screen, step.target)) >= max(before, 1):
            raise StepError(f"The routine's check failed. {step.target} is not seen to have gone.")
        return Verdict(f"{step.target} {'has gone' if before else 'was never seen'}.", before > 0)

    def _mended(self, line: Line, action: Action, error: TargetNotFound) -> Verdict:
        target, screen = targets.of(action), self._run.screen
        names_a_row = target.role is Role.ITEM or bool(SLOT.search(targets.of(line.action).label))
        card = named_card(screen, target)
        if names_a_row or (target.within and card is None):
            raise Impossible(f"{error} The routine does not act on anything that only resembles it.")
        element = self.mend(action) if self.mend and not isinstance(action, Do | Count) else None
        if element is None or not element.title:
            raise error
        label = element.title  # only this may change: the row, the text and the state are the user's
        verdict = self._perform(targets.relabelled(action, label))
        self._repairs[line] = replace(line, action=targets.relabelled(line.action, label))
        return verdict
