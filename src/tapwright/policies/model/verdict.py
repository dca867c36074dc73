"""The verdict on a model's claim. What it cites can support the claim, but never stands in for the task's values."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tapwright.errors import StepError
from tapwright.language import Direction, Key, Press, Step
from tapwright.policies.model.evidence import Claim, Record, is_question
from tapwright.policies.model.judging.answers import AnswerCheck, Unfounded
from tapwright.policies.model.judging.judge import Judge
from tapwright.policies.model.judging.values import Kind, TaskValue
from tapwright.runtime import Runner, Scope, Verdict
from tapwright.screen import Element, Screen
from tapwright.screen.lists import goes_on, main_list, swipes_to_spare
from tapwright.screen.time_pickers import time_picker


def guarded(run: Runner, judge: Judge, ahead: Sequence[Step] = ()) -> Scope:
    """Gives the run's scope, in which a commit that differs from the task is refused. `ahead` may shrink meanwhile."""

    def check_touch(screen: Screen, element: Element | None) -> str | None:
        own = run.scope.target_filter and run.scope.target_filter(screen, element)
        return own or (judge.objection(screen, element, ahead[1:]) if element else None)

    def check_enter(step: Step | None, is_guarded: bool) -> None:
        if step == Press(Key.ENTER) and (objection := judge.objection(run.view.peek(), None, ahead[1:])):
            raise StepError(f"Enter was not pressed. {objection}")

    return run.scope.filtered(check_touch).watched(check_enter)


@dataclass(frozen=True, slots=True)
class Part:
    """The part of a task that is to be judged, which may be all of it."""

    judge: Judge
    start: Screen
    first_move: int
    values: Sequence[TaskValue]
    is_whole: bool

    @property
    def record(self) -> Record:
        return Record(self.judge.task, self.start, self.judge.work.moves[self.first_move :])

    def verdict(self, run: Runner, claims: Sequence[Claim], answer: str | None, may_seek: bool = True) -> Verdict:
        """With `may_seek`, code looks for evidence of its own if what was cited proves nothing."""
        screen = run.settled(1.0)
        if answer is not None and is_question(self.judge.task):
            return self._on_answer(run, screen, answer)
        toasts = [toast.text for toast in run.view.toasts]
        doubt = self.record.doubt(claims, screen, toasts)
        if doubt and may_seek and not is_question(self.judge.task):
            found = ((view, self._signs(view, toasts)) for view in self._views(run, screen))
            screen, claims = next(((view, signs) for view, signs in found if signs), (screen, []))
            doubt = None if claims else doubt
        if doubt := doubt or self.judge.shortfall(screen, self.values, self.is_whole):
            return Verdict(f"The claim of success is not proven. {doubt}", False, answer)
        run.trace.record("evidence", texts=[claim.text for claim in claims], screen=run.trace.screen(screen))
        return Verdict(f"The screen shows {', '.join(map(str, claims))}.", True, answer)

    def _on_answer(self, run: Runner, screen: Screen, answer: str) -> Verdict:
        try:
            sources = AnswerCheck(self.judge.task, self.values, self.judge.work, screen).sources_of(answer)
        except Unfounded as doubt:
            return Verdict(f"The answer is not proven. {doubt}", False, answer)
        seen = [text for source in sources for text in (source.text, *source.row, *source.page)]
        if doubt_of_way := self.judge.shortfall(screen, self.values, is_whole=False, seen=seen):
            return Verdict(f"The answer is not proven. {doubt_of_way}", False, answer)
        texts = [source.text for source in sources]
        run.trace.record("evidence", texts=texts, screen=run.trace.screen(screen))
        shown = ", ".join(str(Claim(text[:80])) for text in texts) or "what was asked about"
        return Verdict(f"The answer rests on {shown}.", True, answer)

    def _signs(self, screen: Screen, toasts: Sequence[str]) -> list[Claim]:
        """Adds the task's times to the signs, since a picker enters one in parts."""
        record = self.record
        has_picked = any(time_picker(move.outcome.before) for move in record.moves if move.commits)
        times = [value for value in self.values if value.kind is Kind.TIME and has_picked]
        shown = (Claim(element.title) for element in screen.elements if any(v.is_in(element.title) for v in times))
        signs = [claim for claim in shown if not record.doubt([claim], screen, toasts)] + record.signs(screen, toasts)
        return [claim for claim in dict.fromkeys(signs) if len(claim.text) > 2 or not claim.text.isdecimal()]

    def _views(self, run: Runner, screen: Screen) -> Iterator[Screen]:
        """Yields the screen, and after a form's commit the later views of its list, where the record may be."""
        yield screen
        moves = self.record.moves
        is_after_a_form = bool(moves) and moves[-1].commits and any(move.is_an_edit and move.entered for move in moves)
        area = main_list(screen)
        if is_after_a_form and area and goes_on(screen, area) and not screen.is_modal:
            run.trace.screen(screen)
            run.trace.record("lesson_end")
            with contextlib.suppress(StepError):
                for _ in range(swipes_to_spare(screen)):
                    if (view := run.scroll(Direction.UP)) is None:
                        break
                    yield view
                run.scroll_back(lambda now: now.content == screen.content)
