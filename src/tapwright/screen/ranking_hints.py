"""What a phrase asks for beyond its words: to type, to confirm, or the Nth row."""

from collections.abc import Sequence

from tapwright.language import Role, words
from tapwright.screen.element import Element
from tapwright.screen.geometry import hull


def is_typing(said: Sequence[str]) -> bool:
    return not words.phrases("typing").isdisjoint(said[:2])


def phrase_bonuses(elements: Sequence[Element], said: Sequence[str]) -> dict[Element, float]:
    """Returns a bonus for each element that such a phrase usually means."""
    bonus = dict.fromkeys(elements, 0.0)
    controls = [element for element in elements if element.is_control and element.enabled]
    if is_typing(said):
        for field in (element for element in controls if element.role is Role.FIELD):
            bonus[field] += 2.5 + field.focused * 0.3
        return bonus
    if said and said[0] in words.phrases("finishing"):
        for element in controls:
            bonus[element] += _finishing_bonus(element)
    for row in _nth_rows(controls, said):
        bonus[row] += 1.6
    return bonus


def prominence(elements: Sequence[Element]) -> dict[Element, float]:
    """Says, from 0 to 1, how likely each element is to be what a step means, whatever its words."""
    frame = hull(element.bounds for element in elements)

    def standing(element: Element) -> float:
        if not (element.is_control and element.enabled):
            return 0.0
        is_wide = element.bounds.width * 2 > frame.width
        signs = (
            element.role is Role.BUTTON and is_wide,
            element.area is None and element.role is not Role.TAB,
            not element.texts,  # so no words could have found it
            bool(_finishing_bonus(element)),
        )
        return 0.2 + 0.2 * sum(signs)

    return {element: standing(element) for element in elements}


def _finishing_bonus(control: Element) -> float:
    if control.role is not Role.BUTTON:
        return 0.0
    if control.is_default or words.equals(control.label, "confirm"):
        return 2.2
    named = set(words.split(control.label[:30]) + words.id_words(control.id).split())
    finishing = words.group("alike", "confirm") | words.group("alike", "create") | {"send"}
    return 1.2 if named & finishing else 0.0


def _nth_rows(controls: Sequence[Element], said: Sequence[str]) -> list[Element]:
    """Returns the Nth row of the longest list, and the controls in it."""
    nth = next((n for word in said if (n := words.ordinal(word))), None)
    rows = [e for e in controls if not e.card and (e.role is Role.ITEM or (e.role is Role.BUTTON and e.area))]
    if nth is None or not rows:
        return []
    widths = [row.bounds.width // 16 for row in rows]
    usual = max(widths, key=lambda width: widths.count(width) * width)
    alike = [row for row, width in zip(rows, widths, strict=True) if abs(width - usual) < 2]
    return [e for row in alike[nth - 1 : nth] for e in controls if row.number in (e.number, e.card)]
