"""Which texts are tabs. They stand in a line near the top or the foot, and one of them is marked as open."""

from tapwright.screen.drawing import Drawing, Rule, Text
from tapwright.screen.infer.labels import is_an_action

_TOP_ZONE, _FOOT_ZONE = 170, 48
"""How far from each edge their labels lie, in dp."""
_MOST_TABS = 6


def find_tabs(drawing: Drawing) -> dict[Text, bool]:
    """Says of each tab's label whether it is the open one."""
    area, dp = drawing.area, drawing.dp
    tabs: dict[Text, bool] = {}
    for text in () if drawing.dialog else drawing.texts:
        line = [other for other in drawing.texts if other.bounds.level_with(text.bounds)]
        are_labels = 1 < len(line) <= _MOST_TABS and all(_is_a_label_like(other, text) for other in line)
        is_open_at_the_top = text.bounds.top < area.top + _TOP_ZONE * dp and _underlined(line, drawing) == [text]
        is_open_at_the_foot = text.bounds.top > area.bottom - _FOOT_ZONE * dp and _is_the_odd_one(text, line)
        if are_labels and (is_open_at_the_top or is_open_at_the_foot) and not is_an_action(text.text):
            tabs |= {other: other is text for other in line if not is_an_action(other.text)}
    return tabs


def _is_a_label_like(text: Text, other: Text) -> bool:
    is_of_a_size = 0.7 < text.size / other.size < 1.4
    return is_of_a_size and len(text.text.split()) <= 3 and any(map(str.isalpha, text.text))


def _underlined(line: list[Text], drawing: Drawing) -> list[Text]:
    """A tab's mark is centred under it, whereas a field's text begins where its line does."""
    marks = [rule.bounds for rule in drawing.marks if isinstance(rule, Rule) and not rule.is_faint]
    return [
        text
        for text in line
        for mark in marks
        if 0 < mark.top - text.bounds.bottom < 24 * drawing.dp
        and abs(mark.centre.x - text.bounds.centre.x) < 6 * drawing.dp
        and mark.width < 0.6 * drawing.area.width
    ]


def _is_the_odd_one(text: Text, line: list[Text]) -> bool:
    others = [other for other in line if other is not text]
    return len(others) > 1 and all(other.has_colour_of(others[0]) and not other.has_colour_of(text) for other in others)
