"""The numbered list that a model reads."""

from collections import Counter
from collections.abc import Sequence

from tapwright.screen.element import Element
from tapwright.screen.ranking import rank

BUDGET = 4000
_WIDTHS = (120, 80, 50)
_FOOTNOTE = 160


def listing(elements: Sequence[Element], goal: str = "", budget: int = BUDGET, widest: int = _WIDTHS[0]) -> str:
    """Lists the elements, one a line, within a budget of characters.

    Over budget, labels are shortened first. Then what matters least to the goal goes, and a last line says so.
    """
    if not elements:
        return "(the screen describes nothing that can be read or touched)"
    for width in dict.fromkeys((widest, *_WIDTHS)):
        lines = [element.line(width) for element in elements]
        if sum(map(len, lines)) + len(lines) <= budget:
            return "\n".join(lines)
    kept: set[int] = set()
    room = budget - _FOOTNOTE
    for element in _by_importance(elements, goal):
        needed = {element.number, element.card or element.number} - kept
        cost = sum(len(lines[number - 1]) + 1 for number in needed)
        if cost <= room:
            kept |= needed
            room -= cost
    left_out = Counter(element.role for element in elements if element.number not in kept)
    counts = ", ".join(f"{count} {role}" for role, count in left_out.most_common(4))
    note = f"({left_out.total()} more left out for length: {counts}. Steps can still name them by label.)"
    return "\n".join([*(lines[number - 1] for number in sorted(kept)), note])


def _by_importance(elements: Sequence[Element], goal: str) -> list[Element]:
    """Sorts the elements by how much they matter to the goal.

    Its matches and their cards' controls come first, then inputs and fixed controls, then the rest from the top.
    """
    matches = rank(elements, goal)[:12] if goal else []
    cards = {element.card or element.number for element in matches}
    rest = sorted(
        elements,
        key=lambda element: (
            element.card not in cards,
            not element.is_control,
            element.area is not None and not element.focused,
        ),
    )
    return matches + rest
