"""Recognises a card that shows an amount of money."""

from tapwright.language import Role, words
from tapwright.screen.element import Element
from tapwright.screen.screen import Screen


def is_priced(screen: Screen, element: Element) -> bool:
    """Whether an element is, or is in, a card with a price."""
    family = screen.family(element)
    return family[0].role is Role.ITEM and any(words.PRICE.search(member.label) for member in family)
