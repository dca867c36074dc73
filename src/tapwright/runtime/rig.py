"""The parts that every kind of step works with, and the checks that come before and after any input."""

import threading
from collections.abc import Callable
from dataclasses import replace

from tapwright.devices import Device, Remark
from tapwright.errors import NoPicture, NoTree, StepError
from tapwright.knowledge.phones import PhoneMemory
from tapwright.language import Danger, Point, Role, Selector, quote
from tapwright.runtime import guard
from tapwright.runtime.consent import Consent
from tapwright.runtime.finder import Finder, Locate
from tapwright.runtime.guard import Risk
from tapwright.runtime.hands import Hands
from tapwright.runtime.opener import Opener
from tapwright.runtime.outcome import Outcome
from tapwright.runtime.poller import TIMEOUT, ScreenPoller
from tapwright.runtime.secrets import Secrets
from tapwright.screen import Element, Screen
from tapwright.screen.diff import diff
from tapwright.screen.resolve import resolve
from tapwright.screen.screen import UNREADABLE

Judge = Callable[[Screen, Element], Risk | None]


class Rig:
    def __init__(
        self, device: Device, memory: PhoneMemory, secrets: Secrets, consent: Consent, cancel: threading.Event
    ) -> None:
        self.device, self.secrets, self.consent = device, secrets, consent
        self.poller = ScreenPoller(device, secrets, cancel)
        self.hands = Hands(device, self.poller)
        self.finder = Finder(self.poller, self.hands, device.clock)
        self.opener = Opener(device, self.poller, self.hands, memory)
        self.toasts: list[Remark] = []
        """Those shown since the last input."""
        self.is_in_search = False
        """Whether the last text went into a search box. Pixels do not say what kind of field has the focus."""
        self.veto: Callable[[Screen, Element | None], str | None] | None = None
        """Gives a reason not to touch something, beyond those of the guard."""
        self.fence: set[str] = set()
        """If any are named, the only apps that may be touched."""
        self.announce: Callable[[Screen, Element | None], None] = lambda screen, target: None
        """Called just before an input, so that a trace holds the intent even if the process dies."""

    def glance(self) -> Screen:
        """For steps that need no target, and so can go on where there is no tree."""
        try:
            return self.poller.current()
        except NoTree:
            return UNREADABLE

    def outline(self) -> Screen:
        """For when only the app in front matters. It has no elements if that spares a read."""
        app = "" if self.poller.is_fresh else self.device.front_app()
        return replace(UNREADABLE, app=app) if app else self.glance()

    def aim(
        self, selector: Selector, locate: Locate = resolve, judge: Judge = guard.judge_touch
    ) -> tuple[Screen, Element]:
        """The element, once it is still and touching it is allowed."""
        self.check_fence(self.poller.current())
        approved = None
        while True:
            screen, element = self.finder.reach(selector, locate)
            self.check_veto(screen, element)
            if self._is_cleared(screen, risk := judge(screen, element), approved):
                self.announce(screen, element)
                return screen, element
            approved = risk

    def clear(self, judge: Callable[[Screen], Risk | None]) -> Screen:
        """The same for an input that has no element."""
        approved = None
        while not self._is_cleared(screen := self.glance(), risk := judge(screen), approved):
            approved = risk
        self.announce(screen, None)
        return screen

    def judge_enter(self, screen: Screen, field: Element | None = None) -> Risk | None:
        if (screen.is_from_pixels or not screen.elements) and not (screen.focused_field or self.is_in_search):
            return guard.judge_enter(screen) or Risk(Danger.SEND, "Enter in a field that the screen does not describe")
        return guard.judge_enter(screen, field)

    def tap(self, screen: Screen, element: Element, hold: bool = False) -> None:
        if not element.enabled and element.is_control:
            raise StepError(f"{element.brief()} is disabled, so it was not touched.")
        self.is_in_search = False
        self.hands.tap(element.point, hold, is_on_product=screen.is_product(element) and element.role is not Role.FIELD)

    def conclude(
        self,
        before: Screen,
        target: Element | None = None,
        is_done: Callable[[Screen], object] | None = None,
        timeout: float = TIMEOUT,
    ) -> Outcome:
        """Waits for the effect of the input just sent: any change, unless a particular one is expected."""
        toasts = self.toasts = []

        def has_answered(screen: Screen) -> bool:
            self.collect_toasts()
            if is_done:
                return bool(is_done(screen))
            return bool(diff(before, screen) or toasts) and screen.is_loading <= before.is_loading

        try:
            is_proven = bool(self.poller.until(has_answered, timeout))
            after = self.poller.current()
        except NoTree as error:
            return Outcome(before, UNREADABLE, f"its effect cannot be seen. {error}", target, is_proven=False)
        change = diff(before, after)
        is_proven |= bool(change) and not is_done
        if not is_proven and timeout and not change and not self.hands.in_doubt:
            self.device.wake()  # a phone that has locked itself swallows input without a word
        in_doubt = self.hands.in_doubt and not change
        said = [str(change)] if change or not toasts else []
        said += [f"{toast.kind} {quote(toast)}" for toast in toasts] + ["the link dropped as it was sent"] * in_doubt
        return Outcome(before, after, ", ".join(said), target, is_proven, in_doubt)

    def screenshot(self) -> bytes:
        screen = self.glance()
        if self.secrets.has_been_typed and (screen.is_blank or screen.canvas) and not screen.is_from_pixels:
            raise NoPicture("A secret has been typed, and with no tree there is no telling where to black it out.")
        return self.device.screenshot()

    def collect_toasts(self) -> None:
        for toast in self.device.toasts():
            self.toasts.append(
                Remark.of(toast.kind if isinstance(toast, Remark) else "toast", self.secrets.scrub(toast))
            )

    def check_fence(self, screen: Screen, app: str = "") -> None:
        app = app or screen.app
        if self.fence and app and app not in self.fence and not (screen.is_system and app == screen.app):
            raise StepError(
                f"This run is kept inside {', '.join(sorted(self.fence))}, and {app} is another app. "
                "Press back to return. To let a run use it, name it with --also."
            )

    def check_veto(self, screen: Screen, element: Element | None) -> None:
        if self.veto and (reason := self.veto(screen, element)):
            raise StepError(f"{element.brief() if element else 'That place'} is left alone. {reason}")

    def check_point(self, screen: Screen, point: Point) -> None:
        size = self.device.size() if not screen.frame.holds(point) else screen.frame
        if not size.holds(point):
            raise StepError(f"The point {point.x},{point.y} is off the screen, which is {size.width}x{size.height}.")

    def _is_cleared(self, screen: Screen, risk: Risk | None, approved: Risk | None) -> bool:
        """After a question the screen is read again, because the answer holds only for what was asked about."""
        self.check_fence(screen)
        if risk is None or risk == approved or risk.danger in self.consent.allowed:
            return True
        self.consent.obtain(risk)
        self.poller.invalidate()
        return False
