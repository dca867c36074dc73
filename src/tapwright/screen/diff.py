"""What changed between two screens, in a line that a person or a model can read."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from urllib.parse import urlsplit

from tapwright.language import Role, quote, words
from tapwright.screen.element import Element, shorten
from tapwright.screen.screen import Screen

_MAX_NAMED = 4
_Pair = tuple[Element, Element]


@dataclass(frozen=True, slots=True)
class Change:
    new: tuple[Element, ...] = ()
    gone: tuple[Element, ...] = ()
    altered: tuple[_Pair, ...] = ()
    has_moved: bool = False
    is_new_screen: bool = False

    def __bool__(self) -> bool:
        return bool(self.new or self.gone or self.altered or self.has_moved or self.is_new_screen)

    @property
    def is_more_than_focus(self) -> bool:
        return bool(self.new or self.gone or any(_facts(old) != _facts(new) for old, new in self.altered))

    @property
    def replaced(self) -> list[_Pair]:
        """Pairs each element that has gone with each that has come in its place."""
        return [(old, new) for new in self.new for old in self.gone if old.bounds.overlaps(new.bounds)]

    def __str__(self) -> str:
        if self.is_new_screen:
            named = [_name(e) for e in _outermost(self.new) if e.title and not words.equals(e.label, "way_back")]
            return f"new screen: {_some(named) or 'nothing with a label'}"
        parts = []
        if self.has_moved and not self.altered and bool(self.new) == bool(self.gone):
            parts.append("scrolled")
        if new := _outermost(self.new):
            parts.append("new " + _some([f"{element.role} {_name(element)}" for element in new]))
        told = [(old, new) for old, new in self.altered if _facts(old) != _facts(new)]
        if not told and not parts:  # the focus matters only if nothing else does
            told = list(self.altered)
        if told:
            parts.append(_some([_alteration(*pair) for pair in told]))
        if not parts and (gone := _outermost(self.gone)):
            parts.append(_some([_name(element) for element in gone]) + " gone")
        return ", ".join(parts) or "nothing changed"


def diff(before: Screen, after: Screen) -> Change:
    old, new = list(before.elements), list(after.elements)
    cards = {e: card.title for screen in (before, after) for e in screen.elements if (card := screen.card_of(e))}
    same = _pair_off(old, new, lambda e: (e.role, e.label, cards.get(e), e.bounds))
    same += _pair_off(old, new, lambda e: (e.role, e.label, cards.get(e)))
    if (old or new or before.app != after.app) and _is_another_page(before, after, len(same)):
        return Change(tuple(new), tuple(old), is_new_screen=True)
    has_moved = any(
        abs(a - b) > 8 for one, other in same for a, b in zip(one.bounds[:2], other.bounds[:2], strict=True)
    )
    has_scrolled = any(one.area and one.bounds[:2] != other.bounds[:2] for one, other in same)
    relabelled = _pair_off(old, new, lambda e: _counted(e, cards.get(e)) if not (has_scrolled and e.area) else e)
    relabelled += _pair_off(
        old, new, lambda e: e if e.area and e.role is Role.ITEM else (e.role, e.bounds, cards.get(e))
    )
    altered = [pair for pair in same if _state(pair[0]) != _state(pair[1])] + relabelled
    return Change(tuple(new), tuple(old), tuple(altered), has_moved)


def is_mere_scroll(before: Screen, after: Screen) -> bool:
    """Whether a list has moved as a whole, and nothing else has happened."""
    change = diff(before, after)
    if not change.has_moved or change.altered or not all(e.area for e in (*change.new, *change.gone)):
        return False
    places = {(element.label, element.bounds) for element in before.elements if element.area}
    return not any((element.label, element.bounds) in places for element in after.elements)


def is_same_page(one: Screen, other: Screen) -> bool:
    """Whether two screens are of one page. Two views of a long web page may have nothing in common but its address."""
    are_views = bool(one.url and one.url == other.url and one.lists and other.lists) and one.is_modal == other.is_modal
    is_scrolled = any(e.area and e.bounds.top <= e.area.top for screen in (one, other) for e in screen.elements)
    return (are_views and is_scrolled) or not diff(one, other).is_new_screen


def _is_another_page(before: Screen, after: Screen, shared: int) -> bool:
    """Whether little is left of the last page, or most of the controls around its lists have gone."""
    if (before.app, before.is_modal) != (after.app, after.is_modal):
        return True
    if before.url and after.url and urlsplit(before.url).path != urlsplit(after.url).path:  # whatever header they share
        return True
    fewest = min(len(before.elements), len(after.elements))
    if fewest < 3:
        return not shared and len(before.elements) != len(after.elements)
    one, other = ({_counted(e, None)[:2] for e in s.elements if not e.area and not e.card} for s in (before, after))
    has_lost_its_list = bool(before.lists) and not after.lists and len(other - one) > 2
    fewest_fixed = min(len(one), len(other))
    has_lost_its_controls = fewest_fixed > 1 and len(one & other) * 2 <= fewest_fixed
    return shared * 4 < fewest or has_lost_its_list or has_lost_its_controls


def _pair_off(old: list[Element], new: list[Element], key: Callable[[Element], Hashable]) -> list[_Pair]:
    """Takes the elements that share a key out of both lists."""
    waiting: dict[Hashable, list[Element]] = defaultdict(list)
    for element in reversed(old):
        waiting[key(element)].append(element)
    pairs = [(twins.pop(), element) for element in new if (twins := waiting.get(key(element)))]
    taken = {element for pair in pairs for element in pair}
    old[:] = [element for element in old if element not in taken]
    new[:] = [element for element in new if element not in taken]
    return pairs


def _counted(element: Element, card: str | None) -> tuple[object, ...]:
    """Returns a key that ignores the numbers in a label, so that it is the same for "Cart 27" and "Cart 28"."""
    return element.role, re.sub(r"[\d.,\s]+", "", element.label), card, element.bounds.top // 40


def _facts(element: Element) -> tuple[object, ...]:
    return element.label, element.checked, element.value, element.enabled


def _state(element: Element) -> tuple[object, ...]:
    return element.checked, element.value, element.enabled, element.focused and element.role is Role.FIELD


def _alteration(old: Element, new: Element) -> str:
    if old.label != new.label:
        return f"{quote(shorten(old.label, 40))} -> {quote(shorten(new.label, 40))}"
    if old.value != new.value:
        name = new.label if new.title == new.value else new.title
        return f"{quote(shorten(name, 40)) if name else new.role} = {quote(shorten(new.value, 40))}"
    if old.checked != new.checked:
        return f"{_name(new)} {'on' if new.checked else 'off'}"
    if old.enabled != new.enabled:
        return f"{_name(new)} {'enabled' if new.enabled else 'disabled'}"
    return f"{_name(new) if new.title else new.role} {'focused' if new.focused else 'unfocused'}"


def _outermost(elements: tuple[Element, ...]) -> list[Element]:
    """Returns the elements without those whose card is among them, since a card stands for its controls."""
    numbers = {element.number for element in elements}
    return [element for element in elements if element.card not in numbers]


def _name(element: Element) -> str:
    return quote(shorten(element.title or element.value, 40))


def _some(phrases: list[str]) -> str:
    more = f" and {len(phrases) - _MAX_NAMED} more" if len(phrases) > _MAX_NAMED else ""
    return ", ".join(phrases[:_MAX_NAMED]) + more
