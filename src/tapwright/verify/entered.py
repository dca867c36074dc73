"""Holds the steps that no lesson has rehearsed against the task: before each commit, and at the end."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from tapwright.language import Role, Step, quote, words
from tapwright.language.spec import Effect, TaskSpec, TaskValue
from tapwright.language.values import Value
from tapwright.runtime import Runner, Transition, judge_touch, may_commit, save_button
from tapwright.screen import Element, Screen
from tapwright.screen.diff import diff
from tapwright.screen.time_pickers import time_picker
from tapwright.verify.demands import uncovered_words, unmet_demands
from tapwright.verify.forms import differences
from tapwright.verify.subject import cells_of, wrong_row
from tapwright.verify.trail import pending_edits, texts_of_page, texts_of_steps, texts_that_came, trail_of


@dataclass(slots=True)
class EntryCheck:
    run: Runner
    """One whose transitions are those of the whole task."""
    spec: TaskSpec
    app: str = ""
    _reminded: set[str] = field(default_factory=set)

    def trail(self, now: Screen) -> list[Transition]:
        return trail_of(self.run.transitions, now)

    def unused(self, now: Screen) -> list[TaskValue]:
        """Lists the values that nothing entered, touched or brought about has accounted for."""
        trail = self.trail(now)
        is_in_a_form = any(one.commits or one.edits for one in trail)  # whose earlier states do not count
        pages = [now, *(one.before for one in trail if one.commits or (one is trail[-1] and not is_in_a_form))]
        return self._not_among(now, trail, pages, *texts_that_came(trail, now))

    def objection(self, screen: Screen, target: Element | None, ahead: Sequence[Step] = ()) -> str | None:
        """Says why a touch, or else Enter, must not commit. `ahead` is the rest of the model's steps."""
        is_guarded = target is not None and judge_touch(screen, target) is not None
        is_live_switch = bool(target and target.checked is not None and target.role is not Role.TAB)
        is_live_switch &= not save_button(screen)
        if target and not (is_guarded or is_live_switch or may_commit(screen, target)):
            return None
        if target and not is_live_switch and self._has_just_committed(screen, target):
            return "It was tapped already, and that may have worked without showing."
        trail, later = self.trail(screen), [str(step) for step in ahead]
        edits = [] if is_live_switch else pending_edits(trail)
        is_in_a_row = target is not None and screen.row_of(target) is not None
        if (edits or is_guarded or is_in_a_row) and (wrong := wrong_row(self.spec, trail, screen, target, later)):
            return wrong
        if not (edits or is_guarded or (target and target is save_button(screen))):
            return None
        earlier = [one for one in trail if one not in edits]
        pages = [one.before for one in earlier if one.commits and not one.before.is_modal]
        objection = next(differences(self.spec, screen, edits, self._not_among(screen, earlier, pages)), None)
        objection = objection or self._overwriting(trail, edits) or self._repeat(trail, edits)
        return objection or self._reminder(screen, target, later, bool(edits), is_guarded)

    def shortfall(
        self, now: Screen, values: Sequence[TaskValue], is_whole: bool, seen: Sequence[str] = ()
    ) -> str | None:
        """Says what of the task is not shown to be done. `seen` is where an answer was found."""
        trail = self.trail(now)
        if wrong := wrong_row(self.spec, trail, now, None, seen):
            return wrong
        if missing := [value for value in self.unused(now) if value in values and not value.is_among(seen)]:
            listed = ", ".join(dict.fromkeys(quote(value.text) for value in missing))
            return f"The task says {listed}, and nothing that was entered, touched or recorded has that."
        return next(unmet_demands(self.spec, trail, now), None) if is_whole else None

    def _not_among(
        self, now: Screen, trail: Sequence[Transition], pages: Sequence[Screen], *more: str
    ) -> list[TaskValue]:
        texts = [self.app, now.app.replace(".", " "), now.url, *texts_of_steps(trail), *more]
        texts += (text for page in dict.fromkeys(pages) for text in texts_of_page(page))
        return [value for value in self.spec.values if not value.is_among(texts)]

    def _has_just_committed(self, screen: Screen, target: Element) -> bool:
        last = next((one for one in reversed(self.run.transitions) if not one.step.only_looks), None)
        if not (last and last.commits and last.target):
            return False
        is_the_same = (last.target.label, last.target.bounds) == (target.label, target.bounds)
        return is_the_same and not diff(last.before, screen)

    def _overwriting(self, trail: Sequence[Transition], edits: Sequence[Transition]) -> str | None:
        """Notices that an old record is being changed, where the task asks for a new one."""
        if self.spec.effect is not Effect.CREATE or not edits:
            return None
        replaced = {words.fold(edit.target.value) for edit in edits if edit.entered and edit.target}
        clock = time_picker(edits[0].before)
        for row in filter(None, (one.before.row_of(one.target) for one in trail if one.target)):
            label = row.head.label
            has_its_time = clock and clock.value is not None and Value.of(clock.value).is_in(label)
            is_in_the_form = has_its_time or not replaced.isdisjoint(map(words.fold, cells_of([label])))
            if is_in_the_form and row.head.role is Role.ITEM and not any(v.is_in(label) for v in self.spec.values):
                return f"The task asks for a new one, and this would change {row.head.brief()}."
        return None

    def _repeat(self, trail: Sequence[Transition], edits: Sequence[Transition]) -> str | None:
        """Notices a form that the app has already taken, with these very texts."""
        entered = {edit.entered for edit in edits} - {""}
        if not entered or len(self.spec.values) > len(entered) or words.contains(self.spec.text, "repetition"):
            return None
        earlier: set[str] = set()
        for one in trail:
            earlier |= {one.entered} if one.edits and one.entered else set()
            if one.commits and earlier == entered and not any(e.value in earlier for e in one.after.elements):
                return f"{quote(max(entered, key=len))} was committed already. Look for its record instead."
            earlier = set() if one.commits else earlier
        return None

    def _reminder(
        self, screen: Screen, target: Element | None, later: Sequence[str], has_edits: bool, is_guarded: bool
    ) -> str | None:
        """Stops a commit once for a value that it leaves out, since that may belong to a later page."""
        has_room = has_edits and any(element.role is Role.FIELD and not element.value for element in screen.elements)
        texts = [*later, *(member.label for member in (screen.family(target) if target else ()))]
        missing = [value for value in self.unused(screen) if not value.is_among(texts) and has_room | is_guarded]
        said = [f"The task says {quote(value.text)}, which is not here." for value in missing]
        said += uncovered_words(self.spec, self.trail(screen), screen) if has_edits else ()
        fresh = [text for text in said if text not in self._reminded]
        self._reminded.update(fresh)
        return f"{' '.join(fresh)} If that belongs to a later step, give this one again." if fresh else None
