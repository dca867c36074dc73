"""Recognises an app's own number pad, and the figure that it types into."""

from tapwright.language import Role, words
from tapwright.language.values import Value, numbers_in
from tapwright.screen.element import Element
from tapwright.screen.screen import Screen

DECIMAL_MARK = "."
_DIGITS = "0123456789"


def keys_of(screen: Screen) -> dict[str, Element]:
    """Gives the pad's keys by the characters that they type. It is empty if there is no pad."""
    buttons = [element for element in screen.elements if element.is_control and element.role is not Role.FIELD]
    one = next((button for button in reversed(buttons) if "1" in button.names), None)
    if one is None or any("11" in button.names for button in buttons):  # as a dial and a calendar have
        return {}
    keys = {}
    for character in (*_DIGITS, DECIMAL_MARK, ","):
        named = (button for button in buttons if character in map(words.tidy, button.texts))
        if key := min(named, key=lambda key: abs(key.bounds.area - one.bounds.area), default=None):
            keys[character.replace(",", DECIMAL_MARK)] = key
    return keys if keys.keys() >= set(_DIGITS) else {}


def figures_shown(before: Screen, after: Screen) -> list[Value]:
    """Lists the numbers that have come since some keys were tapped. One of them is what the pad has typed."""
    old_keys, keys = set(keys_of(before).values()), set(keys_of(after).values())
    old = {text for element in before.elements if element not in old_keys for text in element.contents}
    new = (text for element in after.elements if element not in keys for text in element.contents if text not in old)
    return [number for text in new for number in numbers_in(text, after.locale)]
