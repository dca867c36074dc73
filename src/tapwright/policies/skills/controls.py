"""The skills that work one control: open, pick, set a switch, fill a field, scroll to."""

from tapwright.agent import Run, Verdict
from tapwright.errors import StepError
from tapwright.language import Key, Open, Press, Role, ScrollTo, Select, Selector, Set, Tap, Type, quote, words
from tapwright.runtime.outcome import Outcome
from tapwright.screen import Screen
from tapwright.screen.identity import selector_for
from tapwright.screen.resolve import Fits, Match, match, matches


def open_by_name(run: Run, name: str, may_be_any_app: bool = True) -> Verdict:
    """An app if one is known by that name, or else something on the screen, such as the cart."""
    step, screen = Open(name), run.rig.glance()
    packages = [] if step.is_url else run.rig.opener.candidates(name)
    here = [element for element in matches(screen, Selector(name)) if element.is_control and len(element.title) < 40]
    # Looking through the launcher leaves the app, so it is not done for what is unlikely to be one.
    if not (packages or step.is_url) and (here or not may_be_any_app or len(name.split()) > 3):
        return tap(run, name)
    return (
        open_app(run, name)
        if run.rig.fence and words.has_words(run.task, name)
        else _judged(run.perform(step), f"{quote(name)} is open.")
    )


def open_app(run: Run, name: str) -> Verdict:
    """For an app that the user named, which the run may then use."""
    fence, run.rig.fence = run.rig.fence, set()
    try:
        outcome = run.perform(Open(name))
    finally:
        run.rig.fence = fence
    fence.update(filter(None, (outcome.after.app, *run.rig.opener.candidates(name))))
    return _judged(outcome, f"{quote(name)} is open.")


def tap(run: Run, name: str) -> Verdict:
    return tap_element(run, _loosely(run.screen, name, lambda element: element.is_control), name)


def tap_element(run: Run, selector: Selector, name: str) -> Verdict:
    outcome = run.perform(Tap(selector))
    return _judged(outcome, f"Tapped {quote(name)}: {outcome.report}.")


def set_switch(run: Run, name: str, on: bool) -> Verdict:
    first, _, others = name.partition(" and ")
    if others and not matches(run.screen, Selector(name)):
        verdicts = [set_switch(run, part, on) for part in (first, others)]
        return Verdict(
            " ".join(verdict.evidence for verdict in verdicts), all(verdict.is_proven for verdict in verdicts)
        )
    outcome = run.ensure(Set(_loosely(run.screen, name, lambda element: element.checked is not None), on))
    return _judged(outcome, f"{quote(name)} is {'on' if on else 'off'}.")


def fill(run: Run, name: str, text: str, must_be_exact: bool = False) -> Verdict:
    inputs = (Role.FIELD, Role.DROPDOWN)
    selector = _loosely(run.screen, name, lambda element: element.role in inputs)
    found = [element for element in matches(run.screen, selector) if element.role in inputs]
    if must_be_exact and not any(match(element.names, name) < Match.PART for element in found):
        raise StepError(f"There is no field called {quote(name)} on this screen.")
    is_choice = bool(found) and found[0].role is Role.DROPDOWN
    outcome = run.ensure(Select(text, selector) if is_choice else Type(text, selector))
    return _judged(outcome, f"{quote(name)} reads {quote(text)}.")


def choose(run: Run, name: str, option: str) -> Verdict:
    return _judged(run.ensure(Select(option, Selector(name))), f"{quote(name)} shows {quote(option)}.")


def scroll_to(run: Run, name: str) -> Verdict:
    return _judged(run.perform(ScrollTo(Selector(name))), f"{quote(name)} is in view.")


def press(run: Run, key: Key) -> Verdict:
    outcome = run.perform(Press(key))
    return _judged(outcome, f"Pressed {key}: {outcome.report}.")


def _judged(outcome: Outcome, evidence: str) -> Verdict:
    return Verdict(
        evidence if outcome.is_proven else f"The screen does not prove it: {outcome.report}.", outcome.is_proven
    )


def _loosely(screen: Screen, name: str, fits: Fits) -> Selector:
    """People say "wifi" for "Wi-Fi" and "vibration" for "Vibrate". A likeness counts if it is the only one."""
    if matches(screen, Selector(name)):
        return Selector(name)
    alike = [e for e in screen.elements if fits(e) and any(words.are_forms_of_one(name, own) for own in e.names)]
    return selector_for(screen, alike[0]) if len(alike) == 1 else Selector(name)
