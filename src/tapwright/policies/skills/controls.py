"""The skills that work one control: open, pick, set a switch, fill a field, scroll to."""

from tapwright.errors import StepError
from tapwright.language import (
    Capability,
    Key,
    Open,
    Press,
    Role,
    ScrollTo,
    Select,
    Selector,
    Set,
    SetTo,
    Tap,
    Type,
    quote,
)
from tapwright.runtime import Outcome, Runner, Verdict
from tapwright.screen import Screen
from tapwright.screen.identity import selector_for
from tapwright.screen.partial_labels import may_be_respelled
from tapwright.screen.resolve import Fits, Match, match, matches


def open_by_name(run: Runner, name: str, may_be_any_app: bool = True) -> Verdict:
    """Opens the app that is known by a name, or else something on the screen, such as the cart."""
    screen = run.view.peek()
    is_app = Open(name).is_url or bool(run.apps_called(name, loosely=False))
    is_here = any(element.is_control and len(element.title) < 40 for element in matches(screen, Selector(name)))
    # Looking through the launcher leaves the app, so it is not done for what is unlikely to be one.
    is_unlikely = not may_be_any_app or len(name.split()) > 3 or Capability.APPS not in run.view.capabilities
    return tap(run, name) if not is_app and (is_here or is_unlikely) else open_app(run, name)


def open_app(run: Runner, name: str) -> Verdict:
    return _judged(run.do(Open(name)), f"{quote(name)} is open.")


def tap(run: Runner, name: str) -> Verdict:
    return tap_element(run, _loosely(run.screen, name, lambda element: element.is_control), name)


def tap_element(run: Runner, selector: Selector, name: str) -> Verdict:
    outcome = run.do(Tap(selector))
    return _judged(outcome, f"Tapped {_label(outcome, name)}: {outcome.report}.")


def set_switch(run: Runner, name: str, on: bool) -> Verdict:
    first, _, others = name.partition(" and ")
    if others and not matches(run.screen, Selector(name)):
        verdicts = [set_switch(run, part, on) for part in (first, others)]
        evidence = " ".join(verdict.evidence for verdict in verdicts)
        return Verdict(evidence, all(verdict.is_proven for verdict in verdicts))
    outcome = run.ensure(Set(_loosely(run.screen, name, lambda element: element.checked is not None), on))
    return _judged(outcome, f"{_label(outcome, name)} is {'on' if on else 'off'}.")


def fill(run: Runner, name: str, text: str, must_be_exact: bool = False) -> Verdict:
    inputs = (Role.FIELD, Role.DROPDOWN, Role.SLIDER)
    selector = _loosely(run.screen, name, lambda element: element.role in inputs)
    found = [element for element in matches(run.screen, selector) if element.role in inputs]
    if must_be_exact and not any(match(element.names, name) < Match.PART for element in found):
        raise StepError(f"There is no field called {quote(name)} on this screen.")
    steps = {Role.DROPDOWN: Select(text, selector), Role.SLIDER: SetTo(selector, text)}
    outcome = run.ensure(steps.get(found[0].role if found else Role.FIELD, Type(text, selector)))
    return _judged(outcome, f"{_label(outcome, name)} reads {quote(outcome.value or text)}.")


def choose(run: Runner, name: str, option: str) -> Verdict:
    return _judged(run.ensure(Select(option, Selector(name))), f"{quote(name)} shows {quote(option)}.")


def scroll_to(run: Runner, name: str) -> Verdict:
    return _judged(run.do(ScrollTo(Selector(name))), f"{quote(name)} is in view.")


def press(run: Runner, key: Key) -> Verdict:
    outcome = run.do(Press(key))
    return _judged(outcome, f"Pressed {key}: {outcome.report}.")


def _label(outcome: Outcome, name: str) -> str:
    """Quotes the label that was really touched."""
    is_named = outcome.target is not None and outcome.target.title and not outcome.target.has_inferred_label
    return quote(outcome.target.title if outcome.target and is_named else name)


def _judged(outcome: Outcome, evidence: str) -> Verdict:
    if outcome.is_proven:
        return Verdict(evidence, True)
    return Verdict(f"The screen does not prove it: {outcome.report}.", False)


def _loosely(screen: Screen, name: str, fits: Fits) -> Selector:
    """Makes a selector for a name, or else for the only element whose name is like it.

    People say "wifi" for "Wi-Fi" and "vibration" for "Vibrate".
    """
    if matches(screen, Selector(name)):
        return Selector(name)
    alike = [e for e in screen.elements if fits(e) and any(may_be_respelled(e, name, own) for own in e.names)]
    return selector_for(screen, alike[0]) if len(alike) == 1 else Selector(name)
