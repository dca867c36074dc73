"""What a selector means to each kind of step: "Vibrate" is a switch to `set`, and "Hour" a field to `type`."""

from tapwright.language import Role, Selector
from tapwright.screen import Element, Screen
from tapwright.screen.resolve import Fits, matches, not_found, resolve, surroundings


def toggle(screen: Screen, selector: Selector) -> Element:
    return _input_named(screen, selector, lambda element: element.checked is not None)


def field(screen: Screen, selector: Selector) -> Element:
    """The field, or else the button that stands in for it until it is tapped, as many search boxes do."""
    return _input_named(screen, selector, lambda element: element.role is Role.FIELD)


def dropdown(screen: Screen, selector: Selector) -> Element:
    return _input_named(screen, selector, lambda element: element.role is Role.DROPDOWN)


def sighting(screen: Screen, selector: Selector) -> Element:
    """Any match will do, since nothing is touched."""
    found = matches(screen, selector)
    if len(found) < (selector.nth or 1):
        raise not_found(screen, selector)
    return found[(selector.nth or 1) - 1]


def _input_named(screen: Screen, selector: Selector, fits: Fits) -> Element:
    """The label may be the input's own, or that of a text in its row."""
    named = matches(screen, selector)
    if not any(map(fits, named)) and not selector.nth:
        beside = {other for element in named for other in surroundings(screen, element) if fits(other)}
        if len(beside) == 1 and not any(e.role is Role.BUTTON and not e.card and not screen.inside(e) for e in named):
            return beside.pop()
    return resolve(screen, selector, fits) if matches(screen, selector, fits) else resolve(screen, selector)
