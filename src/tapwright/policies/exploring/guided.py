"""Explores with a model, one action at a time, towards a task or freely."""

from tapwright.errors import BudgetSpent, ModelError, NeedsApproval, StepError
from tapwright.language import Call, Count, Key, Press, Role, Swipe, Type
from tapwright.language.program import simple_statements
from tapwright.policies.exploring.guard import ExplorationGuard
from tapwright.policies.exploring.reflection import reflect
from tapwright.policies.model.client import ModelClient
from tapwright.policies.model.decision import ChecklistItem, Decision
from tapwright.policies.model.policy import ModelPolicy
from tapwright.policies.skills.search import search_entry
from tapwright.runtime import Runner, Verdict
from tapwright.screen import Element, Screen
from tapwright.screen.pages import page_name

_FREELY = (
    "Explore this app. Try the controls that have no note yet, and visit each of its pages. Say done when you have."
)


class Explorer(ModelPolicy):
    def __init__(self, client: ModelClient, run: Runner) -> None:
        super().__init__(client, run)
        self._useless: set[tuple[str, str]] = set()
        self._actions = 0
        self._guard = ExplorationGuard(run)
        self.note_item_start(run)

    def explore(self) -> Verdict:
        task = self._run.task
        self.task = task or _FREELY
        self.checklist = [ChecklistItem(self.task)]
        try:
            verdict = self.pursue(self._guard.runner(self._objection), self.checklist)
        except (BudgetSpent, StepError, ModelError) as error:
            if not self._actions:
                raise
            verdict = Verdict(str(error), False)
        summary = f"Tried {self._actions} actions."
        if task:
            return self._guard.verdict(f"{summary} {verdict.evidence}", verdict.is_proven)
        return self._guard.verdict(summary)

    def _request(self, items: object) -> str:
        return "You are learning this app, so give one step only. Any switch or quantity that you change is put back."

    def _objection(self, screen: Screen, element: Element | None) -> str | None:
        if element and (page_name(screen), element.title) in self._useless:
            return "It was tried on this page, and did not help."
        return self._guard.objection(screen, element)

    def _perform(self, decision: Decision) -> bool:
        """Performs the first step alone if it is safe, has the model reflect on it, and puts back what it changed."""
        step = next(decision.program.steps(), None)
        turn = self._run.anew()
        if step is None:
            return not decision.problem
        is_sideways = isinstance(step, Swipe) and step.direction.is_sideways
        submits = step == Press(Key.ENTER) or isinstance(step, Type)
        submits_without_task = submits and not self._run.task
        if (
            is_sideways
            or isinstance(step, Call | Count)
            or (submits_without_task and not _is_searching(self._run.screen))
        ):
            self._feedback.append(f"`{step}` was refused: while exploring, it might change something for good.")
            return False
        try:
            super()._perform(Decision(steps=[next(simple_statements(decision.steps))]))
        except NeedsApproval:
            self._feedback.append(f"`{step}` was refused: an explorer never pays, sends or deletes.")
        for outcome in turn.transitions:
            self._actions += 1
            try:
                ruling = reflect(self._client, self._run, outcome)
            finally:
                self._guard.put_back(outcome)
            if ruling in ("BACK", "INEFFECTIVE") and outcome.target:
                self._useless.add((page_name(outcome.before), outcome.target.title))
            if ruling == "BACK" and page_name(self._run.screen) != page_name(outcome.before):
                self._run.go_back()
        self._guard.come_back()
        return False  # so an ending counts only in a reply of its own


def _is_searching(screen: Screen) -> bool:
    entry = search_entry(screen)
    field_count = sum(element.role is Role.FIELD for element in screen.elements)
    return entry is not None and screen.focused_field in (entry, None) and field_count < 2
