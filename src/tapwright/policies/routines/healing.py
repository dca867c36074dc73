"""Finds a step's target under another name. It never guesses, and it refuses a row that only resembles another."""

from collections.abc import Callable
from dataclasses import dataclass, field

from tapwright.errors import Impossible, StepError, TargetNotFound
from tapwright.knowledge.routines import Routine
from tapwright.language import (
    Absent,
    Count,
    Expect,
    Fewer,
    Key,
    Press,
    Role,
    Select,
    Selector,
    Set,
    SetTo,
    Step,
    Type,
    quote,
    words,
)
from tapwright.language.templates import SLOT
from tapwright.policies.listing import seek_on_later_pages
from tapwright.policies.routines import targets
from tapwright.policies.routines.signing_in import check_signed_in
from tapwright.runtime import Likeness, Runner, is_about_search, likeness, target_on, views
from tapwright.screen import Element, Screen
from tapwright.screen.identity import selector_for
from tapwright.screen.lists import is_row
from tapwright.screen.resolve import matches

NewTarget = Callable[[Runner, Step], Element | None]
"""Asks a model which element has taken the place of a step's target."""

_MAX_OFFERED = 3
_MAX_SWIPES = 5
_ROLES: dict[type[Step], tuple[Role, ...]] = {
    Type: (Role.FIELD,),
    Set: (Role.SWITCH, Role.CHECKBOX, Role.RADIO, Role.TAB),
    Select: (Role.DROPDOWN,),
    SetTo: (Role.SLIDER, Role.FIELD, Role.BUTTON, Role.ITEM),
}


class CheckFailed(StepError):
    def __init__(self, check: Step, error: TargetNotFound) -> None:
        self.check = check
        super().__init__(f"The routine's check failed. {error}")


@dataclass(slots=True)
class RoutineHealer:
    run: Runner
    routine: Routine
    new_target: NewTarget | None = None
    has_typed: bool = False
    _chosen: dict[tuple[type[Step], str], str] = field(default_factory=dict)
    """For each old label, the new one that has been settled on. Several steps may name one control."""

    def admits(self, step: Step, element: Element) -> bool:
        old = step.selector.label if step.selector else ""
        if not old or (element.has_inferred_label and not element.texts):
            return True
        # In the first version, an id was trusted with any label.
        least = Likeness.UNKNOWN if self.routine.version == 1 else Likeness.SAME
        return likeness(old, element.title) >= least

    def replacement(self, written: Step, filled: Step, error: TargetNotFound) -> Step:
        if isinstance(filled, Expect):
            raise CheckFailed(written, error)
        if not self.has_typed:
            check_signed_in(self.run.screen, self.routine)
        wanted = filled.selector
        if wanted is None or written.selector is None or not wanted.is_by_label:
            raise error
        if respelled := targets.respelled(self.run.screen, filled):
            return respelled
        names_a_row = wanted.role is Role.ITEM or SLOT.search(written.selector.label)
        if names_a_row or (wanted.within and not self._finds_its_row(filled)):
            if self._clears_a_filter() or self._finds_it_on_a_later_page(filled):
                return filled
            raise Impossible(f"{error} The routine does not act on anything that only resembles it.")
        if isinstance(filled, Count) or filled.only_looks or not wanted.label:
            raise error
        control = type(filled), wanted.label
        if control not in self._chosen:
            self._chosen[control] = self._settle(filled, wanted.label, error)
        # Only the label may change: the row, the text and the state are the user's.
        return targets.relabelled(filled, self._chosen[control])

    def _finds_its_row(self, step: Step) -> bool:
        assert step.selector
        first, *others = step.selector.within
        return bool(matches(self.run.screen, Selector(first, tuple(others), fit=step.selector.fit), _is_no_field))

    def _finds_it_on_a_later_page(self, step: Step) -> bool:
        """A routine that checks for a row's absence stays on its first page, where any other row would look gone."""
        *_, check = self.routine.program.steps()
        proves_by_absence = isinstance(check, Expect) and isinstance(check.condition, Absent | Fewer)
        if self.has_typed or proves_by_absence or not self.run.screen.url:
            return False
        return seek_on_later_pages(self.run, lambda screen: target_on(screen, step))

    def _clears_a_filter(self) -> bool:
        """Empties a search box that was left with a query in it, which may be what hides the row."""
        screen = self.run.screen
        boxes = (e for e in screen.elements if e.role is Role.FIELD and e.value and e.value != e.label)
        box = next(filter(is_about_search, boxes), None)
        if box is None or self.has_typed:
            return False
        self.has_typed = True
        self.run.do(Type("", selector_for(screen, box)))
        self.run.do(Press(Key.ENTER))
        return True

    def _settle(self, step: Step, old: str, error: TargetNotFound) -> str:
        """Has a model, or else the user, say what the control is called now."""
        element = self.new_target(self.run, step) if self.new_target else None
        if element and element.title and likeness(old, element.title) is not Likeness.CONTRARY:
            return element.title
        likely = self._likely_labels(step, old)
        ask = self.run.scope.consent.confirm
        for label in likely if ask else ():
            question = f"The app has changed, and {quote(old)} is not there. Is {quote(label)} the same control?"
            is_chosen = ask is not None and ask(question)
            self.run.trace.record("notice", text=f"{question} {'Yes' if is_chosen else 'No'}.")
            self.run.view.invalidate()
            if is_chosen:
                return label
        if not likely or ask:
            raise TargetNotFound(f"{error} If the app has changed, teach the task again.")
        offered = " or ".join(map(quote, likely))
        raise TargetNotFound(f"{quote(old)} is not there. It may now be {offered}. Run this on a terminal to choose.")

    def _likely_labels(self, step: Step, old: str) -> list[str]:
        """Ranks the page's controls that the step could act on, and that the routine has no other use for."""
        used = {own.selector.label for own in self.routine.program.steps() if own.selector}
        ranks: dict[str, tuple[object, ...]] = {}
        for screen in views(self.run, 0 if step.selector and step.selector.within else _MAX_SWIPES):
            suggested = screen.find(old)
            for element in screen.elements:
                fit = likeness(old, element.title) if _could_be(screen, element, step) else Likeness.CONTRARY
                is_free = element.title not in used or fit >= Likeness.RELATED
                if fit is not Likeness.CONTRARY and is_free and (fit > Likeness.UNKNOWN or not is_row(screen, element)):
                    place = suggested.index(element) if element in suggested else len(screen.elements)
                    ranks.setdefault(element.title, (-fit, element.title in self.routine.begins_on, place))
            if any(rank[0] == -Likeness.SAME for rank in ranks.values()):
                break
        return sorted(ranks, key=ranks.__getitem__)[:_MAX_OFFERED]


def _is_no_field(element: Element) -> bool:
    return element.role is not Role.FIELD


def _could_be(screen: Screen, element: Element, step: Step) -> bool:
    roles = _ROLES.get(type(step), (Role.BUTTON, Role.ITEM, Role.TAB))
    is_a_search_box = isinstance(step, Type) and element.is_control and words.contains(element.title, "search")
    if not (element.title and (element.role in roles or is_a_search_box)):
        return False
    return target_on(screen, targets.relabelled(step, element.title)) is element
