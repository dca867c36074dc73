"""Shopping never pays. Consent to pay covers only a Buy button that stands for Add, once the cart has shown it to."""

from dataclasses import replace

from tapwright.errors import Impossible, NeedsApproval
from tapwright.language import Danger, Tap, quote, words
from tapwright.runtime import Question, Runner
from tapwright.screen import Screen


class MayHaveOrdered(Impossible):
    def __init__(self, sign: str) -> None:
        super().__init__(f"Buy may have placed an order: {sign}, so nothing more was tried. Look at your orders.")


class BuyConsent:
    """Lets Buy be tapped once, and again only after that tap has been seen to fill the cart."""

    def __init__(self) -> None:
        self._was_tapped = False
        self._only_adds = False

    @property
    def is_on_trial(self) -> bool:
        return self._was_tapped and not self._only_adds

    def trust(self) -> None:
        self._only_adds = True

    def restrict(self, run: Runner) -> Runner:
        """Returns a runner that can pay in no other way, whatever the user has allowed."""
        given = run.scope.consent
        if given.ask is None and Danger.PAY not in given.allowed:
            return run

        def ask(question: Question) -> bool:
            is_payment = question.risk.danger is Danger.PAY
            if is_payment:
                self._check(question)
            if question.risk.danger not in given.allowed:
                given.obtain(question)
            self._was_tapped |= is_payment
            return True

        return run.within(replace(run.scope, consent=replace(given, allowed=given.allowed - {Danger.PAY}, ask=ask)))

    def _check(self, question: Question) -> None:
        step = question.step
        if not (isinstance(step, Tap) and step.selector and words.equals(step.selector.label, "add_or_pay")):
            raise NeedsApproval(f"Stopped because {question.risk}. A shopping list never pays.")
        if self.is_on_trial:
            raise MayHaveOrdered("the cart has not shown what its first tap did")


def check_no_order(before: Screen, after: Screen) -> None:
    """Raises `MayHaveOrdered` if a screen has begun to speak of an order that was made."""
    earlier = {element.label for element in before.elements}
    said = (*after.alerts, *(element.label for element in after.elements if element.label not in earlier))
    if sign := next((text for text in said if words.contains(text, "order_made")), None):
        raise MayHaveOrdered(f"the shop says {quote(sign)}")
