"""The model's turns: it is shown the screen, gives a chunk of steps, and is shown what came of them."""

from collections.abc import Sequence
from dataclasses import replace

from tapwright.errors import CannotType, ModelError, NotAccepted, StepError
from tapwright.language import (
    Call,
    Checked,
    Condition,
    Fewer,
    If,
    Number,
    Role,
    Selector,
    Step,
    Swipe,
    Touching,
    Visible,
    quote,
)
from tapwright.language.spec import content_stems
from tapwright.models import Prompt
from tapwright.models.grammar import Grammar
from tapwright.policies.model import prompt, view
from tapwright.policies.model.client import ModelClient
from tapwright.policies.model.cycles import Cycles, GoingInCircles
from tapwright.policies.model.decision import ChecklistItem, Citation, Decision
from tapwright.policies.model.limits import limited
from tapwright.policies.model.phone.turn import take_turn
from tapwright.policies.model.replies import read_reply
from tapwright.policies.model.spec import read_spec, with_values
from tapwright.runtime import Outcome, Runner, Verdict, may_commit
from tapwright.screen import Bounds, Element, Screen
from tapwright.screen.diff import diff
from tapwright.screen.grid import Grid
from tapwright.screen.screen import UNREADABLE
from tapwright.verify import Claim, EntryCheck, verify

_AFTER_DOUBT = (
    "Go on if something is left to do. Otherwise cite what a step changed, or say done alone to end it unproven."
)
_MAX_IDLE_TURNS = 3


class ModelPolicy:
    """Lets a model choose the steps. One serves a whole run, so that its memory outlasts each item."""

    def __init__(self, client: ModelClient, run: Runner, app: str = "") -> None:
        self._client, self._run = client, run
        self.task = run.task
        self.entries = EntryCheck(run, read_spec(run.scrub(run.task)), app)
        self.checklist: list[ChecklistItem] = []
        self.prepared: Decision | None = None
        """Steps that came with the checklist, and that hold only while nothing else has been done."""
        self.has_claimed_done = False
        """Whether it has said so of the latest item. If code could not prove that, it does the next item too."""
        self._cycles = Cycles()
        self._feedback: list[str] = []
        self._view = ""
        self._last_verdict: Verdict | None = None
        self._shown: Screen | None = None
        self._first_shown: Screen | None = None
        self.item_run = run
        """One whose transitions are those of the item in hand, whoever began it."""

    def plan(self, phrases: Sequence[str]) -> Decision:
        """Makes the first call, which alone may add to the task's values."""
        request = prompt.planning_request(phrases, self.entries.spec.texts)
        decision = self._ask(request, prompt.PLAN_GRAMMAR)
        self.entries.spec = with_values(self.entries.spec, decision.values)
        return decision

    def report_problem(self, problem: str) -> None:
        """Adds to the next prompt's feedback why the last reply could not be used."""
        self._feedback.append(f"Your last reply could not be used in full. {problem}")

    def note_item_start(self, run: Runner) -> None:
        """Notes that work begins on an item that the model may have to finish."""
        self.has_claimed_done = False
        self.item_run = run.anew()

    def claim_for(self, items: Sequence[ChecklistItem], is_review: bool = False) -> Claim:
        """Gives what these items answer for. The last answers for every value that no other item has."""
        others = [item for item in self.checklist if is_review or item not in items]
        is_last = is_review or not self.checklist or items[-1] == self.checklist[-1]
        values = [
            value
            for value in self.entries.spec.values
            if (not is_review and any(value.is_in(item.text) for item in items))
            or (is_last and not any(value.is_in(item.text) for item in others))
        ]
        return Claim(self.entries, values, is_whole=is_review or not others)

    def pursue(self, run: Runner, items: Sequence[ChecklistItem], is_review: bool = False) -> Verdict:
        """Works until these items of the checklist are done. A chunk may span several of them."""
        self._run = run
        part = self.claim_for(items, is_review)
        self.item_run = self.entries.run if is_review else self.item_run
        idle_turns = 0
        doubts = 0
        looks: set[tuple[str, object]] = set()  # asking for a picture is work, but not for the same one again
        if is_review and self._last_verdict and len(items) == 1 and not part.values:
            return self._last_verdict  # the model itself has just finished the only item
        if is_review:
            self._feedback.append("The checklist is carried out. If that is the whole task, say done. If not, go on.")
        while idle_turns < _MAX_IDLE_TURNS:
            decision = self.prepared or self._ask(self._request(items))
            self.prepared = None
            turn = run.anew()
            is_complete = self._perform(decision)
            idle_turns = 0 if turn.transitions else idle_turns + 1
            if decision.problem:
                self.report_problem(decision.problem)
            if not is_complete or decision.ending is None:
                continue
            if decision.ending == "fail":
                raise StepError(f"The model gave up: {decision.message or 'it did not say why.'}")
            if decision.ending == "ask":
                self._hand_over(decision.message)
                idle_turns = 0
            elif decision.ending in ("look", "grid"):
                self._view = decision.ending
                request = decision.ending, run.view.peek().content
                idle_turns = idle_turns if request in looks else max(idle_turns - 1, 0)
                looks.add(request)
            else:
                verdict = self._judge(decision, items, part)
                self._last_verdict = verdict if verdict.is_proven else None
                has_no_more = not decision.steps and (doubts > 1 or (doubts and not decision.citations))
                is_final = decision.ending == "finish" or has_no_more
                if verdict.is_proven or is_final or self._has_nothing_more_to_show(part):
                    self.has_claimed_done = True
                    return verdict
                doubts += 1 if decision.steps else 2  # a claim that came with its steps was only a forecast
                idle_turns = min(idle_turns, 1)
                self._feedback.append(f"{verdict.evidence} {'' if decision.answer else _AFTER_DOUBT}".strip())
        last = next((event["reason"] for event in self._run.trace.journal[-1:] if "reason" in event), "")
        problem = decision.problem or last
        raise ModelError(f"The model gave nothing that could be done, {idle_turns} times running. {problem}".strip())

    def _has_nothing_more_to_show(self, part: Claim) -> bool:
        """Whether the task's last commit has left the page as it was, or led to one with nothing to cite or to do."""
        done, screen = self.item_run.transitions, self._run.view.peek()
        if not (done and done[-1].commits) or self.entries.shortfall(screen, part.values, part.is_whole):
            return False
        change = diff(done[-1].before, screen)
        if not (change.is_new_screen or change.new or change.altered):
            return any(one.edits for one in done) and not any(map(_is_an_empty_field, screen.elements))
        is_a_dead_end = not any(element.is_control or element.role is Role.ITEM for element in change.new)
        return change.is_new_screen and is_a_dead_end

    def _request(self, items: Sequence[ChecklistItem]) -> str:
        if len(items) == len(self.checklist):
            return "What next?"
        part = "; ".join(item.text for item in items)
        return f"Do only this part, and say done once it is finished: {part}. What next?"

    def _ask(self, request: str, grammar: Grammar | None = None) -> Decision:
        run = self._run
        screen = self._shown = run.listed(1.0)
        if form := self._client.phone_form:
            decision = take_turn(form, self._client, run, screen, self.task, [*self._feedback, request])
            decision.answer = decision.answer if self.entries.spec.has_answer else None  # it always has a last word
        else:
            decision = self._ask_for_steps(screen, request, grammar)
        self._view = ""
        self._feedback = []
        for memo in decision.memos:
            run.trace.record("memo", step="note", change=memo)
        return decision

    def _ask_for_steps(self, screen: Screen, request: str, grammar: Grammar | None) -> Decision:
        run, client = self._run, self._client
        self._first_shown = self._first_shown or screen
        wanted = self._view or _default_view(screen, bool(client.settings.vision))
        image = client.picture(run, screen, wanted == "grid") if wanted and client.can_see(run) else None
        if self._view and not image:
            self._feedback.append("No picture can be shown.")
        areas = 0
        if image and wanted == "grid":
            size = self._size(screen)
            areas = len(Grid(size.right, size.bottom).areas)
        text = prompt.sections(
            task=self.task,
            checklist=list(map(str, self.checklist)) if len(self.checklist) > 1 else [],
            notes_on_this_screen=client.notes(screen),
            steps_so_far=prompt.history(run.trace.journal, self._size(screen)),
            screen=view.described(screen, run.task),
            other_pages=view.other_pages(client.map_of(screen.app), screen) if screen is self._first_shown else [],
            picture=_caption(areas) if image else "",
            take_note=self._feedback,
        )
        capabilities = run.view.capabilities
        grammar = grammar or prompt.grammar_for(screen, client.can_see(run) and not self._view, areas, capabilities)
        reply = client.ask(run, Prompt(prompt.instructions(capabilities), f"{text}\n\n{request}", image, grammar))
        return read_reply(reply.text, reply.is_cut_off, self._size(screen))

    def _size(self, screen: Screen) -> Bounds:
        return self._run.view.size() if screen.is_modal or not screen.frame.area else screen.frame

    def _perform(self, decision: Decision) -> bool:
        """Runs the chunk up to its first surprise. Returns whether every step went as foreseen."""
        left = list(decision.program.steps())
        screen = self._run.view.peek() if left else UNREADABLE
        run = self._run.within(limited(self._run, self.entries, left))
        try:
            for step, outcome, *_ in run.run(decision.program):
                if isinstance(step, If):
                    continue
                del left[:1]
                if isinstance(step, Call):
                    self._note_call(step, outcome)
                if warning := self._cycles.note(screen, outcome, step.reads_back or step.only_looks):
                    self._feedback.append(warning)
                if warning or not self._is_foreseen(step, outcome, left, decision):
                    self._report_skipped(outcome.line, len(left))
                    return False
                screen = outcome.after
        except GoingInCircles:
            raise
        except (StepError, CannotType) as error:
            self._report_skipped(self._record_failure(error, left), len(left) - 1)
            return False
        return not decision.problem

    def _is_foreseen(self, step: Step, outcome: Outcome, left: Sequence[Step], decision: Decision) -> bool:
        """A touch that shows no effect is a surprise, unless only its like or the ending comes after it."""
        if outcome.is_proven or not outcome.after.elements or isinstance(step, Swipe):
            return True
        if not left:
            return decision.ending == "done"
        following = self._element(left[0].aimed_at.value) if isinstance(left[0].aimed_at, Number) else None
        is_its_like = following is not None and outcome.target is not None and following.role is outcome.target.role
        return bool(
            isinstance(step, Touching) and following and is_its_like and not may_commit(outcome.after, following)
        )

    def _note_call(self, step: Call, outcome: Outcome) -> None:
        """Keeps what a skill found. Only the steps that it is made of have recorded themselves."""
        if outcome.answer is not None:
            said = "\n".join([outcome.report, outcome.answer]) if "\n" in outcome.answer else outcome.report
            self._run.trace.record("memo", step=step.text, change=said)

    def _record_failure(self, error: Exception, left: Sequence[Step]) -> str:
        """Makes sure that the model reads of a failure among the steps so far. Returns the step's line."""
        journal = self._run.trace.journal
        if not journal or journal[-1].get("reason") != self._run.scrub(str(error)):
            step = left[0].keyword() if left else "your steps"
            self._run.trace.record("error", step=f"({step})", by=self._run.scope.by, reason=str(error))
        return str(journal[-1]["step"])

    def _report_skipped(self, line: str, count: int) -> None:
        if count > 0:
            self._feedback.append(f"The {count} steps that you gave after `{line}` were not performed.")

    def _hand_over(self, request: str) -> None:
        if self._client.hand_over is None:
            raise StepError(f"The model needs you, and nobody is at a terminal: {request}")
        said = self._client.hand_over(request)
        self._run.view.invalidate()
        self._run.trace.record(
            "hand_over", step=f"ask {quote(request)}", change=f"the owner says {quote(said or 'done')}"
        )

    def _judge(self, decision: Decision, items: Sequence[ChecklistItem], part: Claim) -> Verdict:
        cited, answer = [self._condition(citation) for citation in decision.citations], decision.answer
        if decision.ending == "finish":  # AppAgent's ending cites nothing, so whatever is mentioned is tried
            asked = content_stems(self.task)
            cited = [own for own in cited if asked & content_stems(own.target.label)]
            cited += [Visible(Selector(items[-1].sign))] if items[-1].sign else []
            answer = decision.message if self.entries.spec.has_answer else None
        try:
            return verify(self.item_run, replace(part, cited=cited, answer=answer))
        except NotAccepted as refusal:  # the model may yet put that right
            return Verdict(str(refusal), False)

    def _element(self, number: int) -> Element | None:
        elements = self._shown.elements if self._shown else ()
        return elements[number - 1] if 0 < number <= len(elements) else None

    def _condition(self, citation: Citation) -> Condition:
        subject, state = citation.subject, citation.state
        element = self._element(subject) if isinstance(subject, int) else None
        if element:
            subject, state = element.title or element.value, element.checked if state is None else state
        target = Selector(subject if isinstance(subject, str) else f"[{subject}]")
        if citation.is_gone:
            return Fewer(target)
        return Visible(target) if state is None else Checked(target, state)


def _is_an_empty_field(element: Element) -> bool:
    return element.role is Role.FIELD and not element.value


def _default_view(screen: Screen, always_looks: bool) -> str:
    """Says which picture goes with a screen when the model has asked for none."""
    if screen.is_blank:
        return "grid"
    return "look" if always_looks or _is_poor(screen) else ""


def _caption(areas: int) -> str:
    return "Its numbers are those of areas, not of elements." if areas else "It has the same numbers."


def _is_poor(screen: Screen) -> bool:
    """Whether the listing says too little to go by without a picture."""
    controls = [element for element in screen.elements if element.is_control]
    unnamed = sum(not control.label and not control.value for control in controls)
    return bool(screen.canvas) or screen.is_from_pixels or unnamed * 2 > len(controls)
