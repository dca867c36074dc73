"""Finds the input that a selector names: "Vibrate" is a switch to `set`, and "Hour" a field to `type`."""

from dataclasses import replace

from tapwright.language import Role, Selector
from tapwright.screen import Element, Screen
from tapwright.screen.element import HOLDERS
from tapwright.screen.infer.labels import caption_above
from tapwright.screen.resolve import Fits, Match, match, resolve, surroundings, targets


def input_named(screen: Screen, selector: Selector, fits: Fits) -> Element:
    """Resolves the input's own label, a text in its row, or a button's caption. Failing those, any such label."""
    named = targets(screen, selector)
    if not any(map(fits, named)) and not selector.nth:
        beside = {other for element in named for other in surroundings(screen, element) if fits(other)}
        if len(beside) == 1 and not any(_is_a_control_of_its_own(screen, element) for element in named):
            return beside.pop()
    if targets(screen, selector, fits):
        return resolve(screen, selector, fits)
    inputs = (e for e in screen.elements if e.role in HOLDERS and fits(e)) if named and not selector.nth else ()
    under = [e for e in inputs if _is_called(caption_above(screen.elements, e), selector.label)]
    if len(under) == 1 and not selector.within:  # an input with a hint is still known by the text above it
        return under[0]
    as_a_caption = replace(selector, role=selector.role or Role.BUTTON)
    is_a_caption = not any(element.is_control for element in named) and targets(screen, as_a_caption)
    return resolve(screen, as_a_caption if is_a_caption else selector)


def _is_called(caption: str, label: str) -> bool:
    return match([caption, caption.rstrip(":* ")], label) < Match.PART


def _is_a_control_of_its_own(screen: Screen, element: Element) -> bool:
    """True for a button that stands for no row, as a row's title or one of its links does."""
    card = screen.card_of(element)
    names_its_row = card is not None and (bool(element.link) or card.title in element.names)
    return element.role is Role.BUTTON and not names_its_row and not screen.inside(element)
