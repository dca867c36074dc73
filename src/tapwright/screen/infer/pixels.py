"""Builds nodes from what was found in a screenshot. From there it is read like any other screen."""

from collections.abc import Sequence
from dataclasses import replace

from tapwright.language import words
from tapwright.screen.drawing import Box, Drawing, Icon, Mark, Rule, Text
from tapwright.screen.geometry import hull
from tapwright.screen.infer.drawn_fields import ARROWS
from tapwright.screen.infer.drawn_layout import Layout
from tapwright.screen.infer.drawn_tabs import find_tabs
from tapwright.screen.tree import Kind, Node

_MAX_BUTTON_WORDS = 5


def nodes_of(drawing: Drawing, fields: Sequence[Node] = ()) -> list[Node]:
    """Lays out the top layer. `fields` take the place of what is drawn in them."""
    area = drawing.dialog or drawing.area
    marks = [m for m in drawing.marks if area.holds(m.bounds.centre) and not _is_part_of(m, fields)]
    marks = _with_paragraphs(marks, drawing.dp)
    tabs = find_tabs(drawing)
    leaves = [
        *_with_labelled_icons([leaf for mark in marks if (leaf := _leaf(mark, drawing, tabs))], drawing.dp),
        *(field for field in fields if area.holds(field.bounds.centre)),
    ]
    boxes = [mark.bounds for mark in marks if isinstance(mark, Box) and mark.bounds.area < 0.9 * area.area]
    layout = Layout(drawing.dp, area, [mark.bounds for mark in marks if isinstance(mark, Rule)])
    return layout.page(leaves, boxes, is_dialog=drawing.dialog is not None)


def _is_part_of(mark: Mark, fields: Sequence[Node]) -> bool:
    """An icon in a field is a button of its own, unless it is a drop-down's arrow."""
    holder = next((field for field in fields if field.bounds.holds(mark.bounds.centre)), None)
    if holder is None or (isinstance(mark, Box) and mark.bounds.area > 1.5 * holder.bounds.area):
        return False
    return not isinstance(mark, Icon) or mark.name in ARROWS or mark.bounds.height > 3 * mark.bounds.width


def _with_paragraphs(marks: list[Mark], dp: float) -> list[Mark]:
    """Joins the lines of a text that wraps. They have one style, and a sentence goes on in small letters."""
    joined: dict[Text, Text] = {}
    """Each paragraph, by its last line."""
    for line in sorted((mark for mark in marks if isinstance(mark, Text)), key=lambda text: text.bounds.top):
        above = next((last for last in joined if _wraps(last, line, dp)), None)
        if above and _goes_on(joined[above].text, line.text):
            whole = joined.pop(above)
            box = hull([whole.bounds, line.bounds])
            joined[line] = replace(whole, bounds=box, text=f"{whole.text} {line.text}", wraps=True)
        else:
            joined[line] = line
    return [*joined.values(), *(mark for mark in marks if not isinstance(mark, Text))]


def _goes_on(start: str, line: str) -> bool:
    """A list of short entries may be all in small letters, or have a capital on each line."""
    is_unfinished = start.split()[-1] in words.phrases("determiner") | words.phrases("preposition")
    return not start[0].islower() and (line[0].islower() or is_unfinished)


def _wraps(above: Text, below: Text, dp: float) -> bool:
    is_next = 0 <= below.bounds.top - above.bounds.bottom < 1.25 * above.size
    is_alike = above.has_colour_of(below) and 0.85 < above.size / below.size < 1.18 and above.is_sure and below.is_sure
    return is_next and is_alike and abs(above.bounds.left - below.bounds.left) < 3 * dp and "@" not in below.text


def _with_labelled_icons(leaves: list[Node], dp: float) -> list[Node]:
    """Makes one button of an icon and the label that is centred under it, as in a bar or a grid."""
    for icon in [leaf for leaf in leaves if leaf.id]:
        under = (
            leaf
            for leaf in leaves
            if leaf.kind in (Kind.TEXT, Kind.TAB)
            and leaf.clickable
            and 0 <= leaf.bounds.top - icon.bounds.bottom < 14 * dp
            and abs(leaf.bounds.centre.x - icon.bounds.centre.x) < 3 * dp
        )
        if label := next(under, None):
            leaves.remove(icon)
            label.bounds, label.id = hull([icon.bounds, label.bounds]), icon.id
            label.kind = Kind.TAB if label.kind is Kind.TAB else Kind.BUTTON
    return leaves


def _leaf(mark: Mark, drawing: Drawing, tabs: dict[Text, bool]) -> Node | None:
    match mark:
        case Text() if mark in tabs:
            return Node(mark.bounds, Kind.TAB, text=mark.text, clickable=True, selected=tabs[mark])
        case Text() if mark.is_sure:
            is_a_label = len(mark.text.split()) <= _MAX_BUTTON_WORDS and not mark.text.endswith(tuple("?.:？。："))
            toggles = (icon for icon in drawing.marks if isinstance(icon, Icon) and icon.toggle)
            is_a_label &= not any(_are_a_pair(toggle, mark, drawing.dp) for toggle in toggles)
            form = "paragraph" if mark.wraps else "line"
            return Node(mark.bounds, Kind.TEXT, text=mark.text, clickable=is_a_label, class_name=form)
        case Icon(toggle=Kind() as kind) if any(_are_a_pair(mark, text, drawing.dp) for text in drawing.texts):
            return Node(mark.bounds, kind, checkable=True, checked=mark.is_on, clickable=True)
        case Icon(name="+" | "-"):
            return Node(mark.bounds, Kind.BUTTON, id=mark.look, text=mark.name, clickable=True)
        case Icon(name="check"):
            return Node(mark.bounds, Kind.BUTTON, id=mark.look, description="Done", clickable=True)
        case Icon():
            return Node(mark.bounds, Kind.BUTTON, id=mark.look, icons=[mark.name] if mark.name else (), clickable=True)
    return None


def _are_a_pair(toggle: Icon, text: Text, dp: float) -> bool:
    """A switch or a box has a text beside it. A tab's icon may look like one, but its text is under it."""
    is_beside = toggle.bounds.is_left_of(text.bounds) or text.bounds.is_left_of(toggle.bounds)
    return is_beside and abs(toggle.bounds.centre.y - text.bounds.centre.y) < 16 * dp
