"""Gives an element a selector that finds it again after the screen is scrolled, re-sorted or redrawn.

Identity is made of what a person would say: the label, and texts of its card. Never of ids, sizes or places.
"""

from collections.abc import Iterator
from dataclasses import replace

from tapwright.language import Role, Selector, words
from tapwright.screen.element import Element
from tapwright.screen.resolve import Fits, anything, matches, surroundings
from tapwright.screen.screen import Screen

_MAX_CONTEXT = 6


def selector_for(screen: Screen, element: Element, fits: Fits = anything) -> Selector:
    """Returns the simplest selector that finds this element alone.

    It has an `nth` only where the screen is ambiguous.
    """
    counted = []
    for selector in _candidates(screen, element):
        found = matches(screen, selector, fits)
        if len(found) == 1 and is_same_target(found[0], element):
            if found[0] is element or element.role is Role.ITEM:
                return selector
            counted.append((1, selector))
        elif element in found:
            counted.append((len(found), replace(selector, nth=found.index(element) + 1)))
    if counted:
        return min(counted, key=lambda pair: pair[0])[1]
    return Selector(element.label, role=element.role, nth=1)


def control_for(element: Element, screen: Screen) -> Element:
    """Gives the field that a caption stands for, or any other element as it is."""
    if element.role is not Role.TEXT:
        return element
    captioned = (other for other in screen.elements if other.has_inferred_label and other.is_control)
    return next((control for control in captioned if control.label == element.label), element)


def same_node(before: Screen, after: Screen, element: Element) -> Element | None:
    """Finds an element a moment later, whatever its label has become: by its key, or else by its id and place.

    A list uses its nodes again for other rows, and another page may have a twin, so all else must be as it was.
    """

    def is_it(other: Element) -> bool:
        return other.key == element.key if element.key else (other.id, other.bounds) == (element.id, element.bounds)

    now = next((other for other in after.elements if other.role is element.role and is_it(other)), None)
    rest_before = [other.label for other in before.elements if other is not element]
    return now if rest_before == [other.label for other in after.elements if other is not now] else None


def is_same_target(one: Element, other: Element) -> bool:
    """Whether touching either does the same: a card and the links that carry its title lead to one place."""
    is_one_card = (one.card or one.number) == (other.card or other.number)
    are_links = {one.role, other.role} <= {Role.ITEM, Role.BUTTON}
    if one.link and one.link == other.link:
        return True
    return one is other or (is_one_card and are_links and (one.title in other.names or other.title in one.names))


def context_of(screen: Screen, element: Element) -> list[str]:
    """Returns the texts that tell this element's card from similar ones. Prices come last, since they change."""
    group = surroundings(screen, element)
    card = screen.card_of(element)
    texts = [card.title] if card else []
    for member in group:
        if member.role in (Role.ITEM, Role.TEXT):
            texts += (words.tidy(text) for text in member.texts)
    if card:
        texts += (member.title for member in group if member is not element and member.role is Role.BUTTON)
    texts = [text for text in dict.fromkeys(texts) if text and text != element.title and not text.isdecimal()]
    return sorted(texts, key=lambda text: bool(words.PRICE.search(text)))[:_MAX_CONTEXT]


def _candidates(screen: Screen, element: Element) -> Iterator[Selector]:
    labels = list(dict.fromkeys(filter(None, (element.title, element.label))))
    if element.role is Role.FIELD and not labels:
        labels = ["", element.value] if element.value else []
    context = context_of(screen, element)
    card = screen.card_of(element)
    # A control in a list always names its card: it is alone on the screen only by chance.
    first = tuple(context[:1]) if card and element.area and card.title not in labels else ()
    with_one_more = [(*first, text) for text in context if text not in first]
    scopes = dict.fromkeys([first, *with_one_more, tuple(context)])
    for within in scopes:
        for label in labels or [""]:
            if label:
                yield Selector(label, within)
            yield Selector(label, within, role=element.role)
