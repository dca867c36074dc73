"""What a policy works with: the live screen, and the only way to act on it."""

from collections.abc import Callable
from typing import TypeVar

from tapwright.agent.budget import Budget
from tapwright.agent.result import Performed
from tapwright.errors import StepError, TapwrightError
from tapwright.knowledge.trace import Trace
from tapwright.language import Key, Open, Press, Step, Type, words
from tapwright.runtime.executor import Executor, record_step
from tapwright.runtime.outcome import Outcome
from tapwright.runtime.poller import TIMEOUT
from tapwright.runtime.secrets import PLACEHOLDER
from tapwright.screen import Screen
from tapwright.screen.screen import UNREADABLE

_T = TypeVar("_T")


class Run:
    def __init__(self, task: str, executor: Executor, trace: Trace, budget: Budget, app: str = "") -> None:
        self.app = app
        self.task, self.executor, self.rig, self.trace, self.budget = task, executor, executor.rig, trace, budget
        self.policy = "user"
        self.performed: list[Performed] = []
        self.failure: TapwrightError | None = None
        self.item_start = UNREADABLE
        """The screen as it was when work began on an item that a model may have to finish."""
        self._trusted_apps: set[str] = set()
        self._began = self.rig.device.clock.now()
        self._inputs_before = self.rig.hands.inputs

    @property
    def screen(self) -> Screen:
        return self.rig.poller.current()

    @property
    def seconds(self) -> float:
        return self.rig.device.clock.now() - self._began

    @property
    def has_sent_input(self) -> bool:
        return self.rig.hands.inputs > self._inputs_before

    def perform(self, step: Step) -> Outcome:
        self.budget.allow_step(self.seconds)
        if not self.performed and not isinstance(step, Open):
            self._trusted_apps.add(self.rig.glance().app)
        if isinstance(step, Type) and self.policy != "user":
            self._check_secrets(step)
        step, outcome = self.executor.perform(step, self.trace, self.policy)
        opened = step.name if isinstance(step, Open) else outcome.target and outcome.target.title
        has_changed_app = isinstance(step, Open) or outcome.after.app != outcome.before.app
        if has_changed_app and opened and words.has_words(f"{self.task} {self.app}", opened):
            self._trusted_apps.add(outcome.after.app)
        self.performed.append(Performed(self.rig.secrets.scrub(str(step)), outcome.report))
        return outcome

    def witness(self, step: Step, outcome: Outcome) -> None:
        """Records a step that a person took on the phone."""
        self.rig.hands.inputs += 1
        record_step(self.trace, step, outcome, self.policy)
        self.performed.append(Performed(self.rig.secrets.scrub(str(step)), outcome.report))

    def trust(self, app: str) -> None:
        """Lets secrets be typed in an app that the user's own routine names."""
        self._trusted_apps.add(app)

    def ensure(self, step: Step) -> Outcome:
        """For a step that would have shown, had it arrived: it is sent again if a dropped link swallowed it."""
        outcome = self.perform(step)
        return self.perform(step) if outcome.in_doubt else outcome

    def go_back(self) -> Outcome:
        """To the page before. Back alone would only close the keyboard, if that is open."""
        self.rig.hands.close_keyboard(self.rig.glance())
        return self.ensure(Press(Key.BACK))

    def until(self, test: Callable[[Screen], _T | None], timeout: float = TIMEOUT) -> _T | None:
        return self.rig.poller.until(test, timeout)

    def settled(self) -> Screen:
        return self.rig.poller.settled()

    def _check_secrets(self, step: Type) -> None:
        """Text on a screen can talk a model into anything, so a secret goes only where the user sent it."""
        for name in PLACEHOLDER.findall(step.text):
            if name not in PLACEHOLDER.findall(self.task) and self.policy != "routine":
                reason = f"The task does not name the secret {name}, so it cannot be typed."
            elif self.screen.app not in self._trusted_apps:
                reason = "A secret is typed only in the app that the run began in, or one that the task names."
            else:
                continue
            self.trace.record("error", step=str(step), by=self.policy, reason=reason)
            raise StepError(reason)
