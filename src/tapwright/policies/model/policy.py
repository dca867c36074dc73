"""The model's turns: it is shown the screen, gives a chunk of steps, and is shown what came of them."""

from collections.abc import Sequence

from tapwright.errors import ModelError, StepError
from tapwright.language import If, Swipe, quote
from tapwright.models import Prompt
from tapwright.models.grammar import Grammar
from tapwright.policies.model import prompt
from tapwright.policies.model.client import ModelClient
from tapwright.policies.model.cycles import Cycles, GoingInCircles
from tapwright.policies.model.decision import ChecklistItem, Citation, Decision
from tapwright.policies.model.evidence import Claim, Record, is_question
from tapwright.policies.model.replies import read_reply
from tapwright.runtime import Outcome, Runner, Verdict
from tapwright.screen import Bounds, Screen
from tapwright.screen.grid import Grid
from tapwright.screen.listing import listing
from tapwright.screen.screen import UNREADABLE

_AFTER_DOUBT = (
    "If the task is finished, cite what a step changed, or say done alone. Do nothing that it does not ask for."
)
_MAX_IDLE_TURNS = 3
_LISTING_BUDGET = 2400


class ModelPolicy:
    """Lets a model choose the steps. One serves a whole run, so that its memory outlasts each item."""

    def __init__(self, client: ModelClient, run: Runner) -> None:
        self._client, self._run = client, run
        self.task = run.task
        self.checklist: list[ChecklistItem] = []
        self.prepared: Decision | None = None
        """Steps that came with the checklist, and that hold only while nothing else has been done."""
        self._cycles = Cycles()
        self._feedback: list[str] = []
        self._view = ""
        self._last_verdict: Verdict | None = None
        self._shown: Screen | None = None
        self._first_shown: Screen | None = None
        self._item_start = UNREADABLE

    def plan(self, phrases: Sequence[str]) -> Decision:
        return self._ask(prompt.planning_request(phrases), prompt.PLAN_GRAMMAR)

    def report_problem(self, problem: str) -> None:
        """Adds to the next prompt's feedback why the last reply could not be used."""
        self._feedback.append(f"Your last reply could not be used in full. {problem}")

    def note_item_start(self, run: Runner) -> None:
        """Keeps the screen as it is when work begins on an item that the model may have to finish."""
        self._item_start = run.view.peek()

    def pursue(self, run: Runner, items: Sequence[ChecklistItem], is_review: bool = False) -> Verdict:
        """Works until these items of the checklist are done. A chunk may span several of them."""
        self._run = run
        start = self._first_shown if is_review and self._first_shown else self._item_start
        record = Record(self._run.task, start)
        idle_turns = 0
        has_been_doubted = False
        if is_review and self._last_verdict and len(items) == 1:
            return self._last_verdict  # the model itself has just finished the only item
        if is_review:
            self._feedback.append("The checklist is carried out. If that is the whole task, say done. If not, go on.")
        while idle_turns < _MAX_IDLE_TURNS:
            decision = self.prepared or self._ask(self._request(items))
            self.prepared = None
            moves_before = len(record.moves)
            is_complete = self._perform(decision, record)
            idle_turns = 0 if len(record.moves) > moves_before else idle_turns + 1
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
            else:
                verdict = self._judge(decision, items, record)
                self._last_verdict = verdict if verdict.is_proven else None
                if verdict.is_proven or decision.ending == "finish" or (has_been_doubted and not decision.steps):
                    return verdict
                has_been_doubted |= not decision.steps  # one given with its steps was only a forecast
                idle_turns = min(idle_turns, 1)
                self._feedback.append(f"{verdict.evidence} {_AFTER_DOUBT}")
        last = next((event["reason"] for event in self._run.trace.journal[-1:] if "reason" in event), "")
        problem = decision.problem or last
        raise ModelError(f"The model gave nothing that could be done, {idle_turns} times running. {problem}".strip())

    def _request(self, items: Sequence[ChecklistItem]) -> str:
        if len(items) == len(self.checklist):
            return "What next?"
        part = "; ".join(item.text for item in items)
        return f"The current part is: {part}. Say done once it is finished. What next?"

    def _ask(self, request: str, grammar: Grammar | None = None) -> Decision:
        run, client = self._run, self._client
        screen = self._shown = run.listed(1.0)
        self._first_shown = self._first_shown or screen
        view = self._view or _default_view(screen, bool(client.settings.vision))
        image = client.picture(run, screen, view == "grid") if view and client.can_see(run) else None
        if self._view and not image:
            self._feedback.append("No picture can be shown.")
        areas = 0
        if image and view == "grid":
            size = self._size(screen)
            areas = len(Grid(size.right, size.bottom).areas)
        text = prompt.sections(
            task=self.task,
            checklist=list(map(str, self.checklist)) if len(self.checklist) > 1 else [],
            notes_on_this_screen=client.notes(screen),
            steps_so_far=prompt.history(run.trace.journal),
            screen=listing(screen.elements, run.task, _LISTING_BUDGET) + prompt.scroll_hint(screen),
            picture=_caption(areas) if image else "",
            take_note=self._feedback,
        )
        capabilities = run.view.capabilities
        grammar = grammar or prompt.grammar_for(screen, client.can_see(run) and not self._view, areas, capabilities)
        self._view = ""
        self._feedback = []
        reply = client.ask(run, Prompt(prompt.instructions(capabilities), f"{text}\n\n{request}", image, grammar))
        decision = read_reply(reply.text, reply.is_cut_off, self._size(screen))
        for memo in decision.memos:
            run.trace.record("memo", step="note", change=memo)
        return decision

    def _size(self, screen: Screen) -> Bounds:
        return self._run.view.size() if screen.is_modal or not screen.frame.area else screen.frame

    def _perform(self, decision: Decision, record: Record) -> bool:
        """Runs the chunk up to its first surprise. Returns whether every step went as foreseen."""
        left = len(list(decision.program.steps()))
        screen = self._run.view.peek() if left else UNREADABLE
        try:
            for step, outcome, *_ in self._run.within(self._run.scope.cautious(decision.caution)).run(decision.program):
                if isinstance(step, If):
                    continue
                left -= 1
                record.moves.append((step, outcome))
                is_foreseen = outcome.is_proven or not outcome.after.elements or isinstance(step, Swipe)
                if self._warn_of_cycle(outcome.line, screen, outcome) or not is_foreseen:
                    self._report_skipped(outcome.line, left)
                    return False
                screen = outcome.after
        except GoingInCircles:
            raise
        except StepError as error:
            line = self._record_failure(error)
            self._warn_of_cycle(line, screen, None)
            self._report_skipped(line, left - 1)
            return False
        return not decision.problem

    def _record_failure(self, error: StepError) -> str:
        """Makes sure that the model reads of a failure among the steps so far. Returns the step's line."""
        journal = self._run.trace.journal
        if not journal or journal[-1].get("reason") != self._run.scrub(str(error)):
            self._run.trace.record("error", step="(your steps)", by=self._run.scope.by, reason=str(error))
        return str(journal[-1]["step"])

    def _warn_of_cycle(self, line: str, screen: Screen, outcome: Outcome | None) -> bool:
        if warning := self._cycles.note(line, screen, outcome):
            self._feedback.append(warning)
        return bool(warning)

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

    def _judge(self, decision: Decision, items: Sequence[ChecklistItem], record: Record) -> Verdict:
        """Checks the model's claim of success against the screen."""
        screen = self._run.settled(1.0)
        toasts = [toast.text for toast in self._run.view.toasts]
        claims = [self._claim(citation) for citation in decision.citations]
        if decision.ending == "finish":  # it cites nothing, so whatever it or the checklist mentions is tried
            hints = [claim for claim in claims if record.is_relevant(claim)] + [Claim(items[-1].sign)]
            claims = [hint for hint in hints if hint.text and not record.doubt([hint], screen, toasts, None)]
        answer = decision.message if decision.ending == "finish" and is_question(record.task) else decision.answer
        if doubt := record.doubt(claims, screen, toasts, decision.answer):
            return Verdict(f"The claim of success is not proven. {doubt}", False, answer)
        self._run.trace.record(
            "evidence", texts=[claim.text for claim in claims], screen=self._run.trace.screen(screen)
        )
        return Verdict(f"The screen shows {', '.join(map(str, claims))}.", True, answer)

    def _claim(self, citation: Citation) -> Claim:
        if isinstance(citation.subject, str):
            return Claim(citation.subject, citation.state, citation.is_gone)
        elements = self._shown.elements if self._shown else ()
        element = elements[citation.subject - 1] if 0 < citation.subject <= len(elements) else None
        if element is None:
            return Claim(f"[{citation.subject}]")
        if citation.is_gone:
            return Claim(element.title, is_gone=True)
        return Claim(element.label or element.value, element.checked if citation.state is None else citation.state)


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
