"""Judges a routine by its last step: whether the record that it found came of this run."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from tapwright.errors import StepError
from tapwright.language import (
    Absent,
    Call,
    Count,
    Expect,
    Fewer,
    Fit,
    Read,
    Role,
    Selector,
    Step,
    Swipe,
    Tap,
    Type,
    Visible,
    quote,
    words,
)
from tapwright.runtime import Observation, Runner, Transition, Verdict, evidence_for
from tapwright.runtime.transition import save_button
from tapwright.screen import Element, Screen
from tapwright.screen.diff import diff
from tapwright.screen.lists import swipes_to_spare
from tapwright.screen.pagers import pager_under
from tapwright.screen.resolve import Match, match, matches, surroundings
from tapwright.verify.accepted import inputs_of
from tapwright.verify.baseline import Baseline, views_from_here
from tapwright.verify.proof import judge_check, texts_handed_over, was_acted_on
from tapwright.verify.refusals import first_error

_NEWS_TIMEOUT = 2.0


@dataclass(slots=True)
class Expectation:
    """What a routine's lesson showed of success."""

    first: Screen
    """The screen that the routine began on."""
    usual: tuple[str, ...] | None = None
    """What the app said at the lesson's ending. None if that is not known."""
    baseline: Baseline | None = None
    idle: Verdict = Verdict("The routine had nothing to do.", False)  # noqa: RUF009  (it is frozen)
    """The verdict if it performs no step."""

    def judge(self, run: Runner) -> Verdict:
        steps = [one for one in run.transitions if not is_a_scroll(one.step)] or run.transitions
        if not steps:
            return self.idle
        if not isinstance(check := steps[-1].step, Expect):
            verdict = _judge_step(steps[-1], run.scope.spec.texts, any(one.commits for one in steps[:-1]))
            return (verdict.is_proven and _unsaved_out_of_sight(run, steps)) or verdict
        follows_a_check = any(
            isinstance(s.step, Expect) and isinstance(s.step.condition, Visible) for s in steps[-2:-1]
        )
        if isinstance(check.condition, Absent | Fewer):
            return self._judge_removal(run, check.condition, steps[-1].earlier, follows_a_check)
        return self._judge_arrival(run, check, steps[-1])

    def judge_unseen(self, run: Runner) -> Verdict | None:
        """Judges a record that was not found, in a list that goes on over other pages. Otherwise it returns None."""
        if self.baseline is None or not run.transitions or not _has_other_pages(run):
            return None
        last, record = run.transitions[-1], self.baseline.record
        values = (record.label, *record.within)
        news = (element.label for element in diff(last.before, last.after).new if element.role is not Role.FIELD)
        for text in (*news, *(toast.text for toast in run.view.toasts)):
            is_good = words.contains(text, "success") and not first_error([text], values)
            if is_good and any(words.has_words(text, value) for value in values):
                return Verdict(f"The app says {quote(text)}. The record is on another page of its list.")
        return Verdict(f"{record} is not on this page of its list, and may be on another.", False)

    def _judge_removal(
        self, run: Runner, condition: Absent | Fewer, earlier: Sequence[Screen], follows_a_check: bool
    ) -> Verdict:
        earlier = (self.first, *earlier)
        run.wait(lambda screen: was_acted_on(screen, earlier), _NEWS_TIMEOUT)  # its list may be redrawn
        seen = Observation(run.screen, run.view.collect_toasts(), earlier)
        if (last := inputs_of(run.transitions)[-1:]) and not (last[0].is_proven or diff(last[0].before, seen.screen)):
            return Verdict(f"`{last[0].line}` changed nothing, so the app may not have kept this.", False)
        if follows_a_check and (evidence := evidence_for(condition, seen)) and evidence.is_new:
            return Verdict(f"{evidence.text}.")
        return judge_check(condition, seen, written_values(run))

    def _judge_arrival(self, run: Runner, check: Expect, done: Transition) -> Verdict:
        def judged(screen: Screen) -> Verdict:
            return judge_check(check.condition, Observation(screen, run.view.toasts, done.earlier), written_values(run))

        if done is not run.transitions[-1]:  # a last scroll has moved on from what it found
            return judged(done.after)
        run.wait(lambda screen: judged(screen).is_proven, _NEWS_TIMEOUT)
        verdict = judged(run.screen)
        is_out_of_sight = done.has_scrolled and was_acted_on(done.before, done.earlier)
        if verdict.is_proven and (not is_out_of_sight or _was_opened(check, run.transitions)):
            return verdict
        shown = f"The screen shows {replace(check.condition.target, fit=Fit.WORDS)}"
        baseline = self.baseline
        if baseline and check.selector == baseline.record and baseline.has_a_new_row(run):
            return Verdict(f"{shown}.")
        if verdict.is_proven and baseline and baseline.old_rows is not None:
            return Verdict(f"{shown}, but it did so before.", False)
        if verdict.is_proven:
            return Verdict(f"{shown}, but further down a list, where it may have been before.", False)
        return verdict


def is_a_scroll(step: object) -> bool:
    return isinstance(step, Swipe) and not step.direction.is_sideways and step.target is None


def written_values(run: Runner) -> list[str]:
    spec = run.scope.spec
    handed_over = texts_handed_over(inputs_of(run.transitions), run.view.peek())
    return [*spec.texts, *handed_over] if handed_over and spec.effect and spec.effect.writes else []


def record_of(transitions: Sequence[Transition], screen: Screen) -> Element | None:
    """Finds what shows the longest text that the last commit took."""
    commits = [place for place, one in enumerate(transitions) if one.commits and not one.before.is_modal]
    form = transitions[commits[-2] + 1 :] if len(commits) > 1 else transitions
    entered = sorted((one.entered for one in form if one.edits and one.entered), key=len, reverse=True)
    return next(filter(None, (_shown(screen, Selector(text)) for text in entered)), None)


def found_by(check: Step, screen: Screen, values: Sequence[str]) -> Element | None:
    """Finds the record that a check is about. One with none of the task's values is about no record."""
    if not (isinstance(check, Expect) and isinstance(check.condition, Visible)):
        return None
    target = check.condition.target
    has_a_value = any(words.has_words(text, value) for text in (target.label, *target.within) for value in values)
    return _shown(screen, target) if has_a_value else None


def _shown(screen: Screen, target: Selector) -> Element | None:
    return next(iter(matches(screen, target, lambda e: e.role is not Role.FIELD and not e.is_alert)), None)


def _judge_step(done: Transition, values: Sequence[str], follows_a_commit: bool) -> Verdict:
    step = done.step
    asked = (*values, step.selector.label) if step.selector and step.selector.is_by_label else values
    is_by_shape = step.selector is not None and step.selector.fit is Fit.ANY_NUMBER
    is_an_echo = words.fold(done.answer or "") in map(words.fold, values if is_by_shape else asked)
    if isinstance(step, Read) and not step.name and is_an_echo:
        raise StepError(f"`{done.line}` found only the task's own words, so there is no answer.")
    if isinstance(step, Call | Count):
        return Verdict(done.report, done.is_proven)
    is_a_tab = done.target is not None and done.target.role is Role.TAB
    is_an_edit = step.reads_back and not is_a_tab
    if is_an_edit and (button := save_button(done.after)):
        return _unsaved(button)
    if (step.reads_back or isinstance(step, Read)) and done.is_proven and not (is_a_tab and follows_a_commit):
        return Verdict(f"{done.line}: {done.report}.")
    return Verdict(f"The routine was followed, but it has no check for what `{done.line}` did.", False)


def _unsaved_out_of_sight(run: Runner, steps: Sequence[Transition]) -> Verdict | None:
    """Looks behind the keyboard and down the page for the Save of a form that was typed into and never committed."""
    uncommitted = list(takewhile(lambda one: not one.commits, reversed(steps)))
    if not (steps[-1].edits and any(isinstance(one.step, Type) and one.edits for one in uncommitted)):
        return None
    run.scroller.close_keyboard(run.screen)
    button = next(filter(None, map(save_button, views_from_here(run))), None)
    return _unsaved(button) if button else None


def _unsaved(button: Element) -> Verdict:
    return Verdict(f"The routine ends before {quote(button.label)} is tapped, so nothing may be saved.", False)


def _was_opened(check: Expect, transitions: Sequence[Transition]) -> bool:
    """True for a check within a row that the run itself touched."""
    rows = (surroundings(one.before, one.target) for one in transitions if one.target and isinstance(one.step, Tap))
    names = [name for row in rows for member in row for name in member.names]
    return any(match(names, text) < Match.NONE for text in check.condition.target.within)


def _has_other_pages(run: Runner) -> bool:
    run.scroller.rewind(swipes_to_spare(run.screen))
    return any(pager_under(screen, (), 2) for screen in views_from_here(run))
