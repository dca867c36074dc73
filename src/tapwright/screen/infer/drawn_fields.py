"""Which shapes are fields. A row or a button may look like one, so a box needs a hint, a caption or no text at all."""

from collections.abc import Iterator

from tapwright.screen.drawing import Box, Drawing, Icon, Rule, Text
from tapwright.screen.geometry import Bounds, hull
from tapwright.screen.infer.drawn_tabs import find_tabs
from tapwright.screen.infer.labels import is_an_action
from tapwright.screen.looks import is_same_id
from tapwright.screen.tree import Kind, Node

ARROWS = ("expand", "drop down")
OUTLINE = "-–— "
"""What OCR makes of the outline at the sides of a floating label."""

_LOWEST, _TALLEST = 20, 76
_TALLEST_OF_ALL = 300
"""The height of a field of several lines."""
_SHORTEST_EMPTY = 64
_MAX_CAPTION_WORDS = 5


def find_fields(drawing: Drawing) -> list[Node]:
    """Gives a node for each field and drop-down."""
    fields = [*_underlined(drawing), *_boxed(drawing, is_a_form=False), *_bare_drop_downs(drawing)]
    if drawing.dialog or sum(bool(field.hint) for field in fields) > 1:
        fields += _boxed(drawing, is_a_form=True)
    return [one for at, one in enumerate(fields) if not any(one.bounds.overlaps(o.bounds) for o in fields[:at])]


def texts_in(drawing: Drawing, place: Bounds) -> list[Text]:
    return [text for text in drawing.texts if place.holds(text.bounds.centre)]


def _underlined(drawing: Drawing) -> Iterator[Node]:
    dp, area = drawing.dp, drawing.area
    open_tabs = {text for text, is_open in find_tabs(drawing).items() if is_open}
    for rule in (mark for mark in drawing.marks if isinstance(mark, Rule) and not mark.is_faint):
        line = rule.bounds
        place = line._replace(top=round(line.top - 30 * dp))
        inside = texts_in(drawing, place)
        is_a_divider = line.right > area.right - 3 * dp or line.left < area.left + 3 * dp
        stands_on_it = all(
            place.left - 4 * dp < t.bounds.left and t.bounds.right < place.right + 4 * dp for t in inside
        )
        is_a_stray = not inside and line.width < _SHORTEST_EMPTY * dp
        marks_a_text = any(text in open_tabs or _is_a_link(text.bounds, line, dp) for text in inside)
        if stands_on_it and len(inside) <= 2 and not (is_a_divider or is_a_stray or marks_a_text):
            yield _field(drawing, place, inside)


def _is_a_link(text: Bounds, line: Bounds, dp: float) -> bool:
    """A link's line is close under its text, and ends with it. A field's leaves room."""
    return line.top - text.bottom < 6 * dp and line.right - text.right < 6 * dp


def _boxed(drawing: Drawing, is_a_form: bool) -> Iterator[Node]:
    """On a form, a box that has only text in it needs no hint or caption."""
    dp = drawing.dp
    boxes = [mark.bounds for mark in drawing.marks if isinstance(mark, Box)]
    for box in sorted(boxes, key=lambda box: box.area):
        inside = [text for text in texts_in(drawing, box) if text.is_sure]
        is_a_line = box.height < _TALLEST * dp and box.width > 2 * box.height and len(inside) <= 2
        is_inset = box.width < drawing.area.width - 6 * dp and box.height > _LOWEST * dp
        if not is_inset or any(_is_centred(text.bounds, box, dp) for text in inside) or _is_a_row(drawing, box, boxes):
            continue
        node = _field(drawing, box, inside)
        if _floating_label(drawing, box) and box.height < _TALLEST_OF_ALL * dp:
            yield node
            continue
        is_repeated = any(o != box and abs(o.left - box.left) < 3 * dp and _is_next(box, o, drawing) for o in boxes)
        has_a_hint = bool(inside) and all(text.is_pale for text in inside)
        is_marked = not inside or has_a_hint or node.kind is Kind.DROPDOWN or (node.hint and not is_repeated)
        if (is_a_line and is_marked) or (is_a_form and not is_repeated and _has_only_text(drawing, box)):
            yield node
        elif box.height < _TALLEST_OF_ALL * dp and box.width * 2 > drawing.area.width and not is_repeated:
            is_empty = not any(box.holds(mark.bounds.centre) for mark in drawing.marks if isinstance(mark, Text | Icon))
            yield from [node] if is_empty or (node.caption and has_a_hint) else ()


def _is_a_row(drawing: Drawing, box: Bounds, boxes: list[Bounds]) -> bool:
    """True if it shares a border with a box that ends in the same button. Grey text is then no hint."""

    def button_of(place: Bounds) -> str:
        icons = (mark for mark in drawing.marks if isinstance(mark, Icon))
        return next((icon.look for icon in icons if place._replace(left=place.centre.x).contains(icon.bounds)), "")

    neighbours = (o for o in boxes if abs(o.left - box.left) < 3 * drawing.dp and not o.holds(box.centre))
    touching = (other for other in neighbours if other.gap_to(box) < 3 * drawing.dp)
    return bool(own := button_of(box)) and any(is_same_id(own, button_of(other)) for other in touching)


def _floating_label(drawing: Drawing, box: Bounds) -> Text | None:
    """Finds a label in a notch of the box's outline, which only a field has."""
    on_its_top = (text for text in drawing.texts if abs(text.bounds.centre.y - box.top) < 3 * drawing.dp)
    return next((text for text in on_its_top if 0 < text.bounds.left - box.left < 24 * drawing.dp), None)


def _has_only_text(drawing: Drawing, box: Bounds) -> bool:
    inner = [mark for mark in drawing.marks if box.holds(mark.bounds.centre) and mark.bounds.area < box.area]
    shapes = [mark for mark in inner if isinstance(mark, Box) or (isinstance(mark, Icon) and mark.toggle)]
    texts = [mark for mark in inner if isinstance(mark, Text)]
    is_a_column = bool(texts) and all(text.bounds.left < box.left + 20 * drawing.dp for text in texts)
    if any(len(text.text.split()) < 3 and is_an_action(text.text) for text in texts):
        return False
    is_the_dialog = drawing.dialog is not None and box.area > 0.7 * drawing.dialog.area
    return is_a_column and not (shapes or is_the_dialog) and box.height < _TALLEST_OF_ALL * drawing.dp


def _bare_drop_downs(drawing: Drawing) -> Iterator[Node]:
    for arrow in (mark.bounds for mark in drawing.marks if isinstance(mark, Icon) and mark.name == "drop down"):
        before = [text for text in drawing.texts if text.bounds.level_with(arrow) and text.bounds.is_left_of(arrow)]
        is_a_scroll_bars = arrow.right > drawing.area.right - 6 * drawing.dp
        for text in () if is_a_scroll_bars else sorted(before, key=lambda text: text.bounds.left)[-1:]:
            yield _field(drawing, hull([text.bounds, arrow]), [text])


def _field(drawing: Drawing, place: Bounds, inside: list[Text]) -> Node:
    """Its hint is its caption where it has one, since that stays when text is typed."""
    caption = _caption(drawing, place, inside)
    inside = [text for text in inside if text is not caption]
    value = " ".join(text.text for text in inside if not text.is_pale)
    hint = " ".join(text.text for text in inside if text.is_pale)
    name = caption.text.strip(OUTLINE) if caption else hint
    icons = [mark for mark in drawing.marks if isinstance(mark, Icon) and mark.bounds.level_with(place)]
    if any(icon.name in ARROWS and place.holds(icon.bounds.centre) for icon in icons):
        node = Node(place, Kind.DROPDOWN, text=value or hint, hint=name if caption else "", clickable=True)
    else:
        node = Node(place, Kind.FIELD, text=value, hint=name, caption=(hint or name) if caption else "", clickable=True)
    # Many a field is named only by the icon before it.
    leading = (icon for icon in icons if -40 * drawing.dp < icon.bounds.right - place.left < 44 * drawing.dp)
    node.id = next((icon.look for icon in leading if min(icon.bounds.size) > 8 * drawing.dp and not icon.toggle), "")
    return node


def _caption(drawing: Drawing, place: Bounds, inside: list[Text]) -> Text | None:
    """Finds a label that floats at the field's top, or stands just over it, or before it with a colon."""
    dp = drawing.dp
    if label := _floating_label(drawing, place):
        return label
    if len(inside) == 2 and inside[0].bounds.is_above(inside[1].bounds):
        is_a_label = inside[0].is_pale or inside[0].size < 0.92 * inside[1].size
        return inside[0] if is_a_label else None
    boxes = [mark.bounds for mark in drawing.marks if isinstance(mark, Box) and not mark.bounds.contains(place)]
    lines = [mark.bounds for mark in drawing.marks if isinstance(mark, Rule)]
    outlines = (mark.bounds for mark in drawing.marks if isinstance(mark, Box) and mark.bounds.contains(place))
    place = hull([place, *(box for box in outlines if box.height < place.height + 8 * dp)])  # with a sign before it
    for text in reversed(drawing.texts):
        box = text.bounds
        is_over = -box.height < place.top - box.bottom < 26 * dp and -8 * dp < box.left - place.left < 20 * dp
        is_before = text.text.endswith(":") and box.level_with(place) and 0 <= place.left - box.right < 120 * dp
        is_anothers = any(other.holds(box.centre) and not other.holds(place.centre) for other in boxes)
        is_anothers |= any(box.bottom - 2 * dp < line.top < place.top and line.left < box.right for line in lines)
        is_short = len(text.text.split()) <= _MAX_CAPTION_WORDS and any(map(str.isalpha, text.text))
        is_short &= not (text.text.endswith(".") and " " in text.text)  # which is the end of a sentence
        if (is_over or is_before) and is_short and not is_anothers:
            return text
    return None


def _is_centred(text: Bounds, box: Bounds, dp: float) -> bool:
    before, after = text.left - box.left, box.right - text.right
    return before > after - 4 * dp or (before * 1.5 > after and before > 20 * dp)


def _is_next(box: Bounds, other: Bounds, drawing: Drawing) -> bool:
    """True if another box follows with no caption between, as the rows of a list do."""
    between = box._replace(top=box.bottom, bottom=other.top + round(3 * drawing.dp))
    return 0 <= between.height < 24 * drawing.dp and not texts_in(drawing, between)
