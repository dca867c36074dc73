"""The step that opens an app, by its label or its package, or an address."""

import contextlib
import re
from dataclasses import replace

from tapwright.devices import Restricted
from tapwright.errors import NoTree, StepError, TargetNotFound
from tapwright.language import Capability, Open, quote
from tapwright.runtime.context import StepContext
from tapwright.runtime.effects import await_effect
from tapwright.runtime.gate import Gate
from tapwright.runtime.inputs import Launch, Purpose, Touch
from tapwright.runtime.launcher import bring_icon_into_view, icon_of
from tapwright.runtime.outcome import Outcome
from tapwright.runtime.scope import Actor
from tapwright.screen import Screen
from tapwright.screen.diff import diff
from tapwright.screen.screen import UNREADABLE

_START_SECONDS = 12
_PACKAGE = re.compile(r"[a-z]\w*(\.\w+){2,}")


def open_app(context: StepContext, step: Open) -> Outcome:
    gate = context.gate
    before = gate.poller.peek() if step.is_url else _screen_or_its_app(gate)
    # A site's own name means the app, wherever it was left. With its slash, in a routine, it means its first page.
    name = step.name if gate.scope.by is Actor.ROUTINE else step.name.rstrip("/")
    if name == before.app or (not step.is_url and gate.apps.candidates(step.name) == [before.app]):
        gate.apps.note_opened(step.name, before.app)
        screen = gate.poller.peek()
        return Outcome(screen, screen, "already open")
    gate.apps.check_may_open(step.name, gate.scope)  # before the home screen is searched for its icon
    try:
        after = _open_address(gate, step.name, before) if step.is_url else _open_by_name(gate, step.name, before)
    except NoTree:
        return await_effect(gate, before)
    gate.apps.note_opened(step.name, after.app)
    change = diff(before, after)
    return Outcome(before, after, str(change), is_proven=bool(change) or not step.is_url)


def _screen_or_its_app(gate: Gate) -> Screen:
    """Gives the screen, or an empty one of the app in front if that spares a read."""
    app = gate.poller.front_app()
    return gate.poller.current() if gate.poller.is_fresh else replace(UNREADABLE, app=app)


def _open_address(gate: Gate, address: str, before: Screen) -> Screen:
    gate.send(lambda: Launch(before, address))
    if address != before.app + before.url:  # a page that is loaded again may look just the same
        gate.poller.until(lambda screen: screen.content != before.content)
    return gate.poller.current()


def _open_by_name(gate: Gate, name: str, before: Screen) -> Screen:
    candidates = gate.apps.candidates(name)
    if len(candidates) == 1:
        with contextlib.suppress(TargetNotFound):  # it has no launcher entry, or is no longer installed
            return _launch(gate, name, candidates[0], before)
    if _PACKAGE.fullmatch(name):
        raise TargetNotFound(f"No app with the package {name} can be opened on this phone.")
    if Capability.APPS not in gate.poller.capabilities:
        raise _unknown(gate, name, "This device has no home screen. To press a button, use `tap`.")
    return _tap_icon(gate, name, before)


def _launch(gate: Gate, name: str, package: str, before: Screen) -> Screen:
    def has_started(screen: Screen) -> bool:
        return screen.app == package or (screen.is_system and screen.app != before.app)

    while True:
        gate.send(lambda: Launch(before, package))
        is_open = gate.poller.until(has_started, _START_SECONDS)
        if is_open or not gate.history.in_doubt:  # opening twice does no harm
            break
    screen = gate.poller.current() if is_open else _whatever_came(gate, name, before)
    if screen.app == package != name and gate.apps.candidates(name, loosely=False):  # a better fit may be installed
        gate.apps.remember(name, package)
    return screen


def _tap_icon(gate: Gate, name: str, before: Screen) -> Screen:
    at_home = bring_icon_into_view(gate, name, before)
    if at_home is None:
        raise _unknown(gate, name, "Give its label as the launcher shows it, or its package.")

    def aim() -> Touch:
        screen = gate.poller.current()
        if (icon := icon_of(screen, name)) is None:
            raise TargetNotFound(f"The icon of {quote(name)} is no longer on the screen. Try again.")
        return Touch.on(screen, icon, purpose=Purpose.FIND_APP)

    home = at_home.send(aim).screen
    is_open = gate.poller.until(lambda screen: screen.app not in ("", home.app), _START_SECONDS)
    screen = gate.poller.current() if is_open else _whatever_came(gate, name, home)
    if is_open and not screen.is_system:
        gate.apps.remember(name, screen.app)
    return screen


def _whatever_came(gate: Gate, name: str, before: Screen) -> Screen:
    """Gives the screen after a start that was not seen to work, unless nothing came at all."""
    screen = gate.poller.current()
    has_stayed = screen.app == before.app and not (before.elements and diff(before, screen).is_new_screen)
    if has_stayed or screen.content == before.content:
        device = gate.poller.device
        remedy = f" {device.launch_remedy}" if isinstance(device, Restricted) else ""
        raise StepError(f"{quote(name)} did not open. Try opening it by hand.{remedy}")
    return screen


def _unknown(gate: Gate, name: str, remedy: str) -> TargetNotFound:
    labels = ", ".join(app.label for app in gate.apps.installed if app.label)
    known = f" The apps here are: {labels}." if labels else ""
    return TargetNotFound(f"No app called {quote(name)} was found. {remedy}{known}")
