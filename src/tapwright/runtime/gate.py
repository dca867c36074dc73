"""The one way to a device. Nothing else in Tapwright holds an object that can send an input."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeVar

from tapwright.devices import Device
from tapwright.errors import MaybeDelivered, NeedsApproval, StepError, Stopped, TapwrightError
from tapwright.knowledge.trace import Recorder
from tapwright.language import Role, Step
from tapwright.runtime.apps import AppDirectory
from tapwright.runtime.consent import Approval, Question
from tapwright.runtime.guard import Risk, describe
from tapwright.runtime.input_history import InputHistory
from tapwright.runtime.inputs import Drag, Input, Launch, Purpose, Touch, Wake, Write
from tapwright.runtime.poller import ScreenPoller
from tapwright.runtime.scope import Scope
from tapwright.runtime.secret_policy import SecretPolicy
from tapwright.runtime.secrets import PLACEHOLDER, Secrets
from tapwright.screen.screen import UNREADABLE

_Input = TypeVar("_Input", bound=Input)


@dataclass(frozen=True, slots=True)
class Gate:
    _device: Device
    poller: ScreenPoller
    apps: AppDirectory
    secrets: Secrets
    secret_policy: SecretPolicy
    history: InputHistory
    trace: Recorder
    scope: Scope
    step: Step | None = None
    """The one that its inputs are recorded under."""

    def send(self, aim: Callable[[], _Input]) -> _Input:
        """Checks an input, writes it to the trace, and sends it. Returns what was sent.

        `aim` makes the input from the live screen. It is called again after a question for consent, because the answer
        holds only for what was asked about.
        """
        if self.poller.is_testing:
            raise RuntimeError("A condition or a wait tried to send an input.")
        approval = None
        while True:
            aimed = aim()
            self.poller.check_cancel()
            self.scope.budget.check_time()
            self.poller.check_assumption()
            self._check_rules(aimed)
            risk = self._judge(aimed)
            if risk is None or (approval and approval.covers(risk, aimed.screen)):
                break
            if risk.danger in self.scope.consent.allowed:
                self._record_consent(risk, "given in advance")
                break
            self._ask(risk)
            approval = approval.renewed(risk, aimed.screen) if approval else Approval(risk, aimed.screen)
        if self.scope.before_input and aimed.purpose is Purpose.STEP:
            self.scope.before_input(self.step, risk is not None)
        self._record(aimed, risk)
        self._deliver(aimed, risk)
        return aimed

    def would_pass(self, aimed: Input) -> bool:
        """Whether an input breaks no rule and needs no consent, not even consent given in advance."""
        try:
            self._check_rules(aimed)
        except StepError:
            return False
        return aimed.risk(self.history.last_tapped) is None

    def wake(self) -> None:
        """Wakes a phone that is asleep, or raises what its owner must do."""
        if not self._device.is_awake():
            self.send(lambda: Wake(UNREADABLE, purpose=Purpose.WAKE))

    def within(self, scope: Scope) -> "Gate":
        return replace(self, scope=scope)

    def for_step(self, step: Step) -> "Gate":
        return replace(self, step=step)

    def _judge(self, aimed: Input) -> Risk | None:
        """Gives the guard's risk, or else the one that the scope's caution adds. Nothing can take a risk away."""
        if risk := aimed.risk(self.history.last_tapped):
            return risk
        is_a_field = isinstance(aimed, Touch) and aimed.element is not None and aimed.element.role is Role.FIELD
        may_commit = aimed.purpose is Purpose.STEP and aimed.acts_in_front_app and not isinstance(aimed, Write)
        if self.scope.caution and may_commit and not is_a_field:
            return describe(aimed.screen, self.scope.caution, aimed.element.brief() if aimed.element else str(aimed))
        return None

    def _ask(self, risk: Risk) -> None:
        try:
            self.scope.consent.obtain(risk, self.step)
        except NeedsApproval:
            self._record_consent(risk, "declined" if self.scope.consent.ask else "nobody was asked")
            raise
        self._record_consent(risk, "approved")
        self.poller.invalidate()

    def _record_consent(self, risk: Risk, answer: str) -> None:
        self.trace.record("consent", **Question(risk).facts(), answer=answer)

    def _check_rules(self, aimed: Input) -> None:
        if aimed.needs and aimed.needs not in self._device.capabilities:
            raise StepError(f"This device cannot do `{aimed}`, since it lacks {aimed.needs}. Try another way.")
        if isinstance(aimed, Launch):
            self.apps.check_may_open(aimed.app_or_url, self.scope)
        if aimed.acts_in_front_app and self.scope.apps:
            self.apps.check_may_use(self._app_under(aimed), self.scope)
        if isinstance(aimed, Write) and PLACEHOLDER.search(aimed.text):
            self.secret_policy.check(aimed.text, self._app_under(aimed), self.scope)
        is_aimed_touch = aimed.is_touch and not (isinstance(aimed, Drag) and aimed.element is None)
        if is_aimed_touch and self.scope.target_filter:
            reason = self.scope.target_filter(aimed.screen, aimed.element)
            if reason:
                raise StepError(f"{aimed.element.brief() if aimed.element else 'That place'} is left alone. {reason}")

    def _app_under(self, aimed: Input) -> str:
        """Finds the app that would get the input. An earlier one may have opened another since it was aimed."""
        if self.poller.shows(aimed.screen) or self.poller.front_app() == aimed.screen.app:
            return aimed.screen.owner_at(aimed.point) if isinstance(aimed, Touch) else aimed.screen.app
        return self.poller.peek().app or self.poller.front_app()

    def _record(self, aimed: Input, risk: Risk | None) -> None:
        if isinstance(aimed, Write) and (shown := self.secrets.as_shown(aimed.text)) != aimed.text:
            self.trace.scrub_again()
            aimed = replace(aimed, text=shown)
        is_worth_a_screen = aimed.purpose is Purpose.STEP or aimed.element is not None
        is_worth_a_screen |= self.scope.may_roam  # a lesson may copy a value that it has only scrolled past
        is_listed = aimed.element is not None and aimed.element in aimed.screen.elements
        self.trace.record(
            "intent",
            step=str(self.secrets.masked(self.step) if self.step else aimed),
            by=self.scope.by,
            input=str(aimed),
            purpose=aimed.purpose,
            risk=risk and str(risk),
            screen=self.trace.screen(aimed.screen) if is_worth_a_screen else None,
            target=aimed.element.number if aimed.element and is_listed else None,
        )

    def _deliver(self, aimed: Input, risk: Risk | None) -> None:
        in_doubt = True
        try:
            self.poller.check_cancel()  # a listener may have stopped the run on hearing the intent
        except Stopped as error:
            self.trace.record("unsent", reason=str(error))
            raise
        self.poller.note_input(keeps_toasts=aimed.purpose is not Purpose.STEP)
        try:
            aimed.deliver(self._device, self.secrets)
            in_doubt = False
        except MaybeDelivered:
            pass
        except Stopped:  # it was on its way
            self.history.note(aimed, risk, in_doubt)
            raise
        except TapwrightError as error:
            self.trace.record("unsent", reason=str(error))
            raise
        self.history.note(aimed, risk, in_doubt)
