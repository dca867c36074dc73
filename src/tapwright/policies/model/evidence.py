"""Checks a claim of success against the screen. The model may cite evidence; code decides what it proves."""

from collections.abc import Sequence
from dataclasses import dataclass

from tapwright.language import Call, Danger, Key, Press, Role, Step, Touching, Type, quote, words
from tapwright.language.clauses import bare, clauses
from tapwright.policies.model.judging.demands import has_verb
from tapwright.policies.model.judging.rows import row_of
from tapwright.policies.model.judging.values import values_of
from tapwright.policies.model.judging.work import Move
from tapwright.runtime import Outcome
from tapwright.screen import Element, Screen
from tapwright.screen.complaints import first_complaint
from tapwright.screen.diff import diff, is_same_page
from tapwright.screen.pages import heading_of, page_name
from tapwright.screen.resolve import Match, match

_LONGEST_NOTICE = 160


@dataclass(frozen=True, slots=True)
class Claim:
    """A text that the screen is said to show, to show in some state, or to show no longer."""

    text: str
    state: bool | None = None
    is_gone: bool = False

    def __str__(self) -> str:
        state = {True: " on", False: " off", None: ""}[self.state]
        gone = " gone" if self.is_gone else ""
        return f"{quote(self.text)}{state}{gone}"

    def on(self, screen: Screen) -> list[Element]:
        return [
            element
            for element in screen.elements
            if self.state in (None, element.checked)
            if match((*element.names, element.label.replace(", ", " "), element.value), self.text) < Match.NONE
        ]

    def shown_by(self, screen: Screen) -> list[Element]:
        """Returns the elements in which the app itself shows the text, which leaves out fields."""
        return [element for element in self.on(screen) if element.role is not Role.FIELD]


@dataclass(slots=True)
class Record:
    """What a model's run has seen and done."""

    task: str
    start: Screen
    moves: Sequence[Move]

    @property
    def screens(self) -> list[Screen]:
        return [self.start, *(screen for _, outcome in self.moves for screen in (outcome.before, outcome.after))]

    def doubt(self, claims: Sequence[Claim], screen: Screen, toasts: Sequence[str]) -> str | None:
        """Returns why the claims prove nothing, or None if they all hold and at least one came of what was done."""
        if not claims and screen.is_modal and self.moves and not self.moves[-1].outcome.before.is_modal:
            return "The last step opened a dialog, which is still waiting."
        if not claims:
            return "No evidence that bears on the task was cited."
        announced = [claim for claim in claims if match(toasts, claim.text) < Match.NONE]
        if missing := [claim for claim in claims if claim not in announced and bool(claim.on(screen)) == claim.is_gone]:
            return f"{missing[0]} is not {'so' if missing[0].is_gone else 'on the screen'}."
        if self.moves and self.moves[-1].commits and not toasts and not diff(self.moves[-1].outcome.before, screen):
            return f"`{self.moves[-1].step}` changed nothing on the screen."
        if button := self._unsaved(screen):
            return f"The changes are not saved: {button.brief()} has not been tapped."
        flaws = [None if claim in announced else self._flaw(claim, screen) for claim in claims]
        return flaws[0] if all(flaws) else None

    def signs(self, screen: Screen, toasts: Sequence[str]) -> list[Claim]:
        """Finds evidence that nobody cited: the record, the app's own word, a row that went, or a switch."""
        acts = [move for move in self.moves if _is_an_act(move.step)]
        if not acts:
            return []
        last = acts[-1]
        claims = [Claim(move.entered) for move in acts if move.entered and not move.is_a_search]
        if last.commits or last.outcome.before.is_modal:
            news = (e.label for e in diff(last.outcome.before, screen).new if e.role in (Role.TEXT, Role.ITEM))
            said = (
                text for text in (*toasts, *news) if words.contains(text, "success") and len(text) < _LONGEST_NOTICE
            )
            claims += (Claim(text) for text in said if not first_complaint([text], ()))
        if last.commits and last.outcome.target and last.outcome.target.card:
            claims += (
                Claim(new.label) for old, new in diff(last.outcome.before, screen).altered if old.label != new.label
            )
        if any(move.danger is Danger.DELETE for move in acts):
            rows = (row_of(outcome.before, outcome.target) for _, outcome in acts if outcome.target)
            claims += (Claim(row.title, is_gone=True) for row in rows if row and row.title)
            claims += (Claim(value.text, is_gone=True) for value in values_of(self.task))
        if has_verb(self.task, "show", "open", "play") and not any(move.is_an_edit or move.commits for move in acts):
            claims.append(Claim(heading_of(screen)))
        if (switch := last.outcome.target) and switch.checked is not None and switch.role is not Role.TAB:
            claims.append(Claim(switch.title, not switch.checked))
        return [claim for claim in dict.fromkeys(claims) if claim.text and not self.doubt([claim], screen, toasts)]

    def _flaw(self, claim: Claim, screen: Screen) -> str | None:
        """Returns why a claim that holds is still no evidence, or None if it is evidence."""
        found = claim.on(screen)
        if claim.is_gone:
            return self._flaw_of_absence(claim, screen)
        if claim.state is not None:
            others = (e for earlier in self.screens for e in Claim(claim.text, not claim.state).on(earlier))
            was_other = any(other.title == element.title for other in others for element in found)
            return None if was_other else f"{claim} was so from the start."
        if self._is_draft(claim, screen):
            return None
        if self._is_echo(claim, found, screen):
            return f"{claim} only repeats what was typed."
        is_telling = self.is_relevant(claim) or any(map(str.isdigit, claim.text))  # as a cart's count is
        if all(e.role is Role.BUTTON and e.checked is None for e in found) and not is_telling:
            return f"{claim} is only the label of a button."
        count = len(claim.shown_by(screen))
        if len(claim.shown_by(self.start)) >= count:
            return f"{claim} was there from the start."
        return f"{claim} was there before the last steps." if self._came_with_page(claim, count) else None

    def _flaw_of_absence(self, claim: Claim, screen: Screen) -> str | None:
        """Returns why a text's absence is no evidence, or None if it is.

        The text must have been on this very page, and be gone through a step, not through scrolling.
        """
        pages = (s for s in self.screens if page_name(s) == page_name(screen) or is_same_page(s, screen))
        here = [page for page in pages if not page.is_modal and Claim(claim.text).on(page)]
        has_acted = bool(self.moves) and _is_an_act(self.moves[-1][0])
        is_gone = here and has_acted and not screen.is_modal and not _may_be_out_of_view(claim, here[-1], screen)
        return None if is_gone else f"{claim} was not seen to go."

    def _is_draft(self, claim: Claim, screen: Screen) -> bool:
        """Whether the claim is text in a field, and the task is to write that text and no more."""
        is_written = any(e.value == claim.text for e in screen.elements) and not claim.on(self.start)
        can_send = any(e.is_control and words.starts_with(e.label, "send") for e in screen.elements)
        is_all = words.contains(self.task, "negation") or (not can_send and len(clauses(self.task)) == 1)
        asks_for_draft = words.starts_with(bare(self.task), "drafting") and words.has_words(self.task, claim.text)
        return is_written and is_all and asks_for_draft

    def is_relevant(self, claim: Claim) -> bool:
        asked = [word for word in words.split(self.task) if word not in words.phrases("filler")]
        claimed = (claim.text, *words.split(claim.text))
        return any(words.are_forms_of_one(own, word) for own in claimed for word in asked)

    def _is_echo(self, claim: Claim, found: list[Element], screen: Screen) -> bool:
        """Whether the claim only repeats what was typed.

        Typed text counts once the app has taken it out of its field and shows it as its own, as with a sent message.
        """
        if all(element.role is Role.FIELD for element in found):
            return True
        typed = [
            step.text for step, _ in self.moves if isinstance(step, Type) and words.has_words(step.text, claim.text)
        ]
        is_still_typed = any(words.has_words(element.value, claim.text) for element in screen.elements)
        acts = [step for step, _ in self.moves if _is_an_act(step)]
        return bool(typed) and (is_still_typed or isinstance(acts[-1], Type))

    def _came_with_page(self, claim: Claim, count: int) -> bool:
        """Whether it only came with its page, and later steps were meant to bring about something else."""
        for index, (_, outcome) in enumerate(self.moves):
            later_moves = self.moves[index + 1 :]
            following = later_moves[0][1].before if later_moves else outcome.after
            if max(len(claim.shown_by(outcome.after)), len(claim.shown_by(following))) >= count:
                later = [step for step, _ in later_moves if _is_an_act(step)]
                was_just_saved = _is_saving(outcome) or any(isinstance(s, Type) for s, _ in self.moves[:index])
                return bool(later) and diff(outcome.before, following).is_new_screen and not was_just_saved
        return False

    def _unsaved(self, screen: Screen) -> Element | None:
        """Finds the Save button that still has to be tapped after the last edit, if there is one."""
        acts = [(step, outcome) for step, outcome in self.moves if _is_an_act(step)]
        if not acts or diff(acts[-1][1].before, screen).is_new_screen:
            return None
        step, outcome = acts[-1]
        is_edit = step.reads_back or bool(outcome.target and outcome.target.checked is not None)
        saves = (e for e in screen.elements if e.role is Role.BUTTON and words.equals(e.label, "save"))
        return next(saves, None) if is_edit or not (outcome.is_proven or _is_saving(outcome)) else None


def is_question(task: str) -> bool:
    """Whether a task asks for an answer. A request that is only worded as a question does not: "Can you text her?"."""
    plain = bare(task)
    has_mark = any(mark in task for mark in "?？؟")
    is_marked = has_mark and words.tidy(task).startswith(plain) and not words.starts_with(plain, "command")
    return is_marked or words.starts_with(plain, "asking") or words.contains(task, "telling")


def _may_be_out_of_view(claim: Claim, before: Screen, now: Screen) -> bool:
    """Whether the list has moved, so that what stood above the text and below it is not both in view."""
    change = diff(before, now)
    box = Claim(claim.text).on(before)[0].bounds
    kept = [e for e in before.elements if e.area and e not in change.gone]
    has_both_sides = any(e.bounds.bottom <= box.top for e in kept) and any(e.bounds.top >= box.bottom for e in kept)
    return change.has_moved and bool(change.new) and not has_both_sides


def _is_an_act(step: Step) -> bool:
    return step.reads_back or isinstance(step, Touching | Call) or step == Press(Key.ENTER)


def _is_saving(outcome: Outcome) -> bool:
    return outcome.target is not None and words.equals(outcome.target.label, "save")
