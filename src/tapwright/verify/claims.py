"""Judges a model's claim of success. What it cites can point to the record, but never stands in for the values."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tapwright.errors import StepError
from tapwright.language import Call, Checked, Condition, Danger, Fewer, Role, Selector, Set, Tap, Visible, quote, words
from tapwright.language.clauses import bare, clauses
from tapwright.language.spec import Effect, TaskValue, content_stems
from tapwright.runtime import Observation, Runner, Transition, Verdict, save_button
from tapwright.runtime.conditions import shown_by_app
from tapwright.screen import Screen
from tapwright.screen.diff import diff, is_same_page
from tapwright.screen.pages import heading_of
from tapwright.screen.resolve import matches
from tapwright.verify.accepted import inputs_of
from tapwright.verify.answers import AnswerCheck, Unfounded
from tapwright.verify.baseline import views_from_here
from tapwright.verify.entered import EntryCheck
from tapwright.verify.proof import has_signed_in, judge_check
from tapwright.verify.refusals import first_error
from tapwright.verify.trail import pending_edits


@dataclass(frozen=True, slots=True)
class Claim:
    entries: EntryCheck
    values: Sequence[TaskValue]
    """Those that this part of the task answers for."""
    is_whole: bool = True
    cited: Sequence[Condition] = ()
    answer: str | None = None

    def judge(self, run: Runner) -> Verdict:
        screen = run.settled(1.0)
        if self.answer is not None and self.entries.spec.has_answer:
            return self._judge_answer(run, screen, self.answer)
        inputs = inputs_of(run.transitions)
        doubt = self._unfinished(inputs, screen)
        proofs: list[Condition] = []
        if doubt is None:
            found = ((view, self._proofs(run, inputs, view)) for view in _views(run, inputs, screen))
            screen, proofs = next(((view, own) for view, own in found if own), (screen, []))
            flaws = (self._flaw(run, inputs, condition, screen) for condition in self.cited)
            doubt = None if proofs else next(filter(None, flaws), "No evidence that bears on the task was cited.")
        if doubt := doubt or self.entries.shortfall(screen, self.values, self.is_whole):
            return Verdict(f"The claim of success is not proven. {doubt}", False, self.answer)
        run.trace.record("evidence", texts=[proof.target.label for proof in proofs], screen=run.trace.screen(screen))
        return Verdict(f"The screen shows {', '.join(map(str, proofs))}.", True, self.answer)

    def _judge_answer(self, run: Runner, screen: Screen, answer: str) -> Verdict:
        check = AnswerCheck(self.entries.spec, self.values, self.entries.run.transitions, screen)
        try:
            sources = check.sources_of(answer)
        except Unfounded as doubt:
            return Verdict(f"The answer is not proven. {doubt}", False, answer)
        seen = [text for source in sources for text in (source.text, *source.row, *source.page)]
        if shortfall := self.entries.shortfall(screen, self.values, is_whole=False, seen=seen):
            return Verdict(f"The answer is not proven. {shortfall}", False, answer)
        texts = [source.text for source in sources]
        run.trace.record("evidence", texts=texts, screen=run.trace.screen(screen))
        shown = ", ".join(quote(text[:80]) for text in texts) or "what was asked about"
        return Verdict(f"The answer rests on {shown}.", True, answer)

    def _unfinished(self, inputs: Sequence[Transition], screen: Screen) -> str | None:
        if not inputs:
            return None
        last = inputs[-1]
        if screen.is_modal and not last.before.is_modal and not self.cited:
            return "The last step opened a dialog, which is still waiting."
        if last.commits and not last.toasts and not diff(last.before, screen):
            return f"`{last.step}` changed nothing on the screen."
        if any(is_same_page(edit.before, screen) for edit in pending_edits(inputs)) and (button := save_button(screen)):
            return f"The changes are not saved: {button.brief()} has not been tapped."
        return None

    def _proofs(self, run: Runner, inputs: Sequence[Transition], screen: Screen) -> list[Condition]:
        """Gives the citations that prove something, or else the evidence that code finds by itself."""
        for conditions in self.cited, self._signs(run, inputs, screen):
            if proofs := [own for own in dict.fromkeys(conditions) if not self._flaw(run, inputs, own, screen)]:
                return proofs
        return []

    def _signs(self, run: Runner, inputs: Sequence[Transition], screen: Screen) -> Iterator[Condition]:
        """Proposes the record, the app's own word, a row that went, a switch, or the page that was to be reached."""
        spec = self.entries.spec
        if not inputs or spec.has_answer:
            return
        last, change = inputs[-1], diff(inputs[-1].before, screen)
        texts = [one.entered for one in inputs if one.edits and (len(one.entered) > 2 or not one.entered.isdecimal())]
        if last.commits or last.before.is_modal:
            news = [e.title for e in change.new if e.role in (Role.TEXT, Role.ITEM)]
            texts += (text for text in news if any(value.value.equals(text) for value in self.values))
            texts += (text for text in (*(t.text for t in run.view.toasts), *news) if words.contains(text, "success"))
        if last.commits and last.target and last.target.card:
            texts += (new.label for old, new in change.altered if old.label != new.label)
        texts += [heading_of(screen)] if spec.effect is Effect.GO else []
        yield from (Visible(Selector(text)) for text in texts if text)
        if spec.effect is Effect.DELETE or any(one.danger for one in inputs):
            rows = (row.head.title for one in inputs if one.target and (row := one.before.row_of(one.target)))
            yield from (Fewer(Selector(text)) for text in (*rows, *spec.texts) if text)
        if (switch := last.target) and last.edits and switch.checked is not None and switch.title:
            card = last.before.card_of(switch)
            within = (card.title,) if card and card.title != switch.title else ()
            yield Checked(Selector(switch.title, within), not switch.checked)

    def _flaw(self, run: Runner, inputs: Sequence[Transition], condition: Condition, screen: Screen) -> str | None:
        """Says why a condition is no evidence, or returns None if it is."""
        target, spec = condition.target, self.entries.spec
        if isinstance(condition, Checked):
            flipped = (one.target for one in inputs if one.target and _has_set(one, condition.on, spec.text))
            now = [
                member
                for named in matches(screen, target)
                for member in (screen.family(named) if named.checked is None else [named])
                if member.checked is condition.on
            ]
            has_flipped = any(old.title == new.title for old in flipped for new in now)
            return None if has_flipped else f"{condition} {'was so from the start' if now else 'is not so'}."
        if isinstance(condition, Visible) and self._is_the_draft(target.label, inputs, screen):
            return None
        if spec.effect is Effect.DELETE and any(one.danger is Danger.DELETE for one in inputs):
            is_a_message = isinstance(condition, Visible) and words.contains(target.label, "success")
            is_of_the_task = not spec.values or any(value.is_in(target.label) for value in spec.values)
            if not (is_a_message or (isinstance(condition, Fewer) and is_of_the_task)):
                return f"{target} does not show that what the task names has gone."
        entered = [] if has_signed_in(inputs) else [one.entered for one in inputs if one.edits and one.entered]
        earlier = [one.before for one in inputs] or [screen]
        seen = Observation(screen, run.view.toasts, earlier if entered or isinstance(condition, Fewer) else earlier[:1])
        verdict = judge_check(condition, seen, [*entered, *spec.texts] if entered else ())
        if not verdict.is_proven:
            return verdict.evidence
        if isinstance(condition, Fewer):
            return f"{target} may only be out of view." if _has_scrolled_away(target, earlier, screen) else None
        return self._irrelevance(target, inputs, screen)

    def _irrelevance(self, target: Selector, inputs: Sequence[Transition], screen: Screen) -> str | None:
        """Says why a text that has come does not bear on the task."""
        text, spec = target.label, self.entries.spec
        is_typed = any(words.has_words(one.entered, text) for one in inputs)
        if is_typed and (inputs[-1].edits or any(words.has_words(e.value, text) for e in screen.elements)):
            return f"{target} only repeats what was typed."
        is_of_the_task = (
            is_typed or any(v.is_in(text) for v in spec.values) or content_stems(text) & content_stems(spec.text)
        )
        is_a_message = words.contains(text, "success") and not first_error([text], ())
        has_written = any(one.commits or one.edits or isinstance(one.step, Call) for one in inputs)
        has_written &= not has_signed_in(inputs)
        last = inputs[-1]
        if has_written or (isinstance(last.step, Tap) and not last.leaves_page):
            has_just_come = not shown_by_app(last.before, target)
            is_a_count = has_just_come and any(map(str.isdigit, text))  # as a cart's is
            is_new = has_just_come or any(one.entered for one in inputs)
            is_evidence = is_a_count or (is_new and (is_of_the_task or is_a_message))
            return None if is_evidence or not has_written else f"{target} is not what the task was to change."
        if spec.effect and spec.effect.writes:
            return f"{target} only came with its page, and nothing was changed."
        if not is_of_the_task and all(element.role is Role.BUTTON for element in matches(screen, target)):
            return f"{target} is only the label of a button."
        return None

    def _is_the_draft(self, text: str, inputs: Sequence[Transition], screen: Screen) -> bool:
        """True for a text in a field, where the task is to write that text and no more."""
        task = self.entries.spec.text
        is_written = any(one.entered == text for one in inputs) and any(e.value == text for e in screen.elements)
        can_send = any(e.is_control and words.starts_with(e.label, "send") for e in screen.elements)
        is_all = words.contains(task, "negation") or (not can_send and len(clauses(task)) == 1)
        return is_written and is_all and words.starts_with(bare(task), "drafting") and words.has_words(task, text)


def _has_set(done: Transition, state: bool, task: str) -> bool:
    """True if a step turned its control to a state, or found it so in a row that the task names."""
    assert done.target
    row = done.before.card_of(done.target) or done.target
    is_asked = isinstance(done.step, Set) and done.step.on is state and words.has_words(task, row.title)
    return is_asked or done.target.checked is (not state)


def _views(run: Runner, inputs: Sequence[Transition], screen: Screen) -> Iterator[Screen]:
    """Yields the screen, and after a form's commit the later views of its list, where the record may be."""
    yield screen
    if inputs and inputs[-1].commits and any(one.edits and one.entered for one in inputs) and not screen.is_modal:
        run.trace.screen(screen)
        run.trace.record("lesson_end")
        with contextlib.suppress(StepError):
            yield from views_from_here(run)
            if run.screen.content != screen.content:
                run.scroller.scroll_back(lambda now: now.content == screen.content)


def _has_scrolled_away(target: Selector, earlier: Sequence[Screen], now: Screen) -> bool:
    """True if the list has moved, so that what stood above a text and below it is not both in view."""
    for before in reversed(earlier):
        if (found := matches(before, target)) and is_same_page(before, now):
            change, box = diff(before, now), found[0].bounds
            kept = [e.bounds for e in before.elements if e.area and e not in change.gone]
            has_both_sides = any(other.is_above(box) for other in kept) and any(map(box.is_above, kept))
            return change.has_moved and bool(change.new) and not has_both_sides
    return False
