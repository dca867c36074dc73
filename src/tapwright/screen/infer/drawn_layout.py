"""Groups what is drawn into bars, rows and lists, by where it stands."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise, zip_longest

from tapwright.screen.geometry import Bounds, hull
from tapwright.screen.infer.cards import is_title
from tapwright.screen.infer.drawn_fields import OUTLINE
from tapwright.screen.infer.labels import is_an_action
from tapwright.screen.looks import is_same_id
from tapwright.screen.tree import Kind, Node

_BAR = 64
"""The height of a bar at the top or the foot of a page, in dp."""
_TALLEST_ROW = 110
_FLOATING_BUTTON = 44
_FEWEST_BARE_ROWS = 3


@dataclass(frozen=True, slots=True)
class Layout:
    dp: float
    area: Bounds
    rules: list[Bounds]

    def page(self, leaves: list[Node], boxes: list[Bounds], is_dialog: bool) -> list[Node]:
        """Puts what lies between the bars in an area that scrolls, since a picture cannot say that it does not."""
        floating = [leaf for leaf in leaves if self._floats(leaf)]
        nodes = [leaf for leaf in leaves if leaf not in floating]
        for box in sorted(boxes, key=lambda box: box.area):
            inside = [node for node in nodes if box.holds(node.bounds.centre) and node.bounds.area < box.area]
            nodes = [node for node in nodes if node not in inside]
            if not self._is_a_menu(box, inside, boxes):
                nodes += self._boxed(box, inside)
            elif any(node.text and node.bounds.level_with(box) for node in nodes):  # it lies over them
                floating += _in_reading_order(inside)
            else:
                nodes += inside
        _name_captions(nodes)
        bands = self._with_lower_lines(self._bands(nodes))
        top = bands[:1] if bands and self._is_the_top_bar(bands[0]) else []
        foot = bands[-1:] if len(bands) > len(top) and self._is_the_foot(bands[-1], is_dialog) else []
        for band in top:
            _mark_heading(band)
        body = self._arranged(bands[len(top) : len(bands) - len(foot)])
        if body and (not is_dialog or self.area.height > 400 * self.dp):
            start = hull(node.bounds for node in top[0]).bottom if top else self.area.top
            end = hull(node.bounds for node in foot[0]).top if foot else self.area.bottom
            body = [Node(self.area._replace(top=start, bottom=end), Kind.SCROLLER, children=body)]
        return [
            *(node for band in top for node in band),
            *body,
            *(node for band in foot for node in _in_reading_order(band)),
            *floating,
        ]

    def _floats(self, leaf: Node) -> bool:
        box = leaf.bounds
        is_low = box.top > self.area.top + self.area.height * 0.6
        return leaf.kind is Kind.BUTTON and min(box.size) > _FLOATING_BUTTON * self.dp and is_low

    def _is_a_menu(self, box: Bounds, inside: list[Node], boxes: list[Bounds]) -> bool:
        """Each of its lines takes its own touch. A card has others like it, or lines that are set close."""
        lines = [[node for node in band if node.text] for band in self._bands(inside)]
        are_entries = len(lines) > 1 and all(len(line) == 1 and line[0].class_name == "line" for line in lines)
        apart = (other for other in boxes if not other.overlaps(box))
        return are_entries and not any(abs(other.width - box.width) < 3 * self.dp for other in apart)

    def _boxed(self, box: Bounds, inside: list[Node]) -> list[Node]:
        """A box is a button, a card, or a mere panel, whose contents are laid out with the rest."""
        texts = [node for holder in inside for node in holder.walk() if node.kind is Kind.TEXT]
        is_panel = box.height * 3 > self.area.height or any(node.kind in (Kind.FIELD, Kind.DROPDOWN) for node in inside)
        is_a_bar = box.width > self.area.width - 24 * self.dp and self._is_a_bar(box, inside)
        is_panel |= box.width > self.area.width - 24 * self.dp and box.height > _TALLEST_ROW * self.dp
        if not texts or is_panel or is_a_bar or self._holds_a_list(inside):
            return inside
        content = hull(node.bounds for node in inside)
        is_snug = (
            abs(content.centre.x - box.centre.x) < 8 * self.dp and content.width < texts[0].bounds.width + 44 * self.dp
        )
        if len(texts) == 1 and is_snug and not any(node.checkable for node in inside):
            return [Node(box, Kind.BUTTON, text=texts[0].text, clickable=True)]
        return [self._row(inside, box)]

    def _is_a_bar(self, box: Bounds, inside: list[Node]) -> bool:
        is_at_the_foot = (
            self.area.bottom - box.bottom < 4 * self.dp and bool(inside) and self._is_the_foot(inside, may_be_two=True)
        )
        return box.top - self.area.top < 8 * self.dp or is_at_the_foot

    def _holds_a_list(self, nodes: list[Node]) -> bool:
        return sum(node.class_name == "row" for node in nodes) > 1 or any(
            len(run) >= _FEWEST_BARE_ROWS for run in self._runs(self._bands(nodes))
        )

    def _bands(self, nodes: list[Node]) -> list[list[Node]]:
        """Groups what stands on one line, and lines that are set as close as a title and its subtitle."""
        bands: list[list[Node]] = []
        for node in sorted(nodes, key=lambda node: node.bounds.top):
            if bands and self._belongs(node, bands[-1]):
                bands[-1].append(node)
            else:
                bands.append([node])
        return bands

    def _with_lower_lines(self, bands: list[list[Node]]) -> list[list[Node]]:
        """Gives a row the lines under it that are nearer to it than to what follows, as a heading is not."""
        joined: list[list[Node]] = []
        for band, following in zip_longest(bands, bands[1:]):
            row = joined[-1] if joined else []
            if self._is_under(band, row) and any(other is not row and self._are_twins(row, other) for other in bands):
                box = hull(node.bounds for node in band)
                above = box.top - max(node.bounds.bottom for node in row)
                below = min(node.bounds.top for node in following) - box.bottom if following else above
                if above < min(below + 3 * self.dp, 20 * self.dp):
                    row += band
                    continue
            joined.append(band)
        return joined

    def _is_under(self, band: list[Node], row: list[Node]) -> bool:
        title = _title_of(row)
        is_flush = title is not None and abs(min(node.bounds.left for node in band) - title.bounds.left) < 4 * self.dp
        return is_flush and all(node.kind is Kind.TEXT for node in band)

    def _belongs(self, node: Node, band: list[Node]) -> bool:
        if node.class_name == "row" and _is_boxed(band):  # cards side by side, in a grid
            return False
        box, bottom = node.bounds, max(other.bounds.bottom for other in band)
        if box.top + min(box.height / 3, 6 * self.dp) < bottom:
            return True
        is_in_column = node.kind is not Kind.TEXT or any(_are_aligned(other.bounds, box, self.dp) for other in band)
        if is_in_column and self._share_a_compartment([node, *band]):
            return True
        above = [o.bounds for o in band if o.kind is Kind.TEXT and o.bounds.bottom > bottom - 14 * self.dp]
        above = [line for line in above if _are_aligned(line, box, self.dp)]
        is_ruled_off = any(bottom - self.dp <= rule.centre.y <= box.top + self.dp for rule in self.rules)
        is_close = any(box.top - line.bottom < min(max(line.height, box.height), 15 * self.dp) for line in above)
        return node.kind is Kind.TEXT and is_close and not is_ruled_off

    def _share_a_compartment(self, nodes: list[Node]) -> bool:
        """True if they lie between the same two of a list's dividers."""
        box = hull(node.bounds for node in nodes)
        dividers = sorted(rule.centre.y for rule in self.rules if rule.width * 2 > self.area.width)
        is_plain = len(dividers) > 2 and all(node.kind not in (Kind.FIELD, Kind.GROUP) for node in nodes)
        pairs = (pair for pair in pairwise(dividers) if pair[1] - pair[0] < _TALLEST_ROW * self.dp)
        return is_plain and any(above <= box.top and box.bottom <= below for above, below in pairs)

    def _arranged(self, bands: list[list[Node]]) -> list[Node]:
        """Makes a list of each run of bands that are laid out alike."""
        arranged: list[Node] = []
        runs = list(self._runs(bands))
        for run in runs:
            fewest = 2 if all(len(band) > 1 or _is_boxed(band) for band in run) else _FEWEST_BARE_ROWS
            has_twins = any(self._are_twins(run[0], band) for other in runs if other is not run for band in other)
            if len(run) < fewest and not has_twins:
                arranged += (node for band in run for node in _in_reading_order(band))
                continue
            rows = [band[0] if _is_boxed(band) else self._row(band, self._across(band)) for band in run]
            rows = [replace(row, kind=Kind.LIST_ITEM, collection=f"list {len(arranged)}") for row in rows]
            arranged.append(Node(hull(row.bounds for row in rows), Kind.GROUP, children=rows, class_name="list"))
        return arranged

    def _are_twins(self, one: list[Node], other: list[Node]) -> bool:
        """True for two rows with the same button at their ends, though a section's heading may part them."""
        first, second = _title_of(one), _title_of(other)
        if not (first and second and self._are_in_line(first, second)):
            return False
        ends = [max(band, key=lambda node: node.bounds.right).id for band in (one, other)]
        return bool(ends[0]) and is_same_id(*ends)

    def _runs(self, bands: list[list[Node]]) -> Iterator[list[list[Node]]]:
        run: list[list[Node]] = []
        for band in bands:
            one, other = (_title_of(own) for own in (band, run[-1] if run else []))
            is_boxed = {self._is_a_card(own[0]) for own in (band, *run[-1:])}
            if run and not (one and other and self._are_in_line(one, other) and len(is_boxed) == 1):
                yield run
                run = []
            run.append(band)
        yield from [run] if run else ()

    def _is_a_card(self, node: Node) -> bool:
        """A box from side to side may be a plain row that is shaded, as one under a pointer is."""
        return node.class_name == "row" and node.bounds.width < self.area.width - 20 * self.dp

    def _are_in_line(self, one: Node, other: Node) -> bool:
        shorter, taller = sorted((one.bounds.height, other.bounds.height))
        are_loose_lines = one.class_name == other.class_name == "line"  # and not a card's, or a paragraph
        differ_in_size = are_loose_lines and taller > 1.6 * shorter
        return abs(one.bounds.left - other.bounds.left) < 4 * self.dp and not differ_in_size

    def _across(self, band: list[Node]) -> Bounds:
        box, margin = hull(node.bounds for node in band), round(4 * self.dp)
        return Bounds(self.area.left, box.top - margin, self.area.right, box.bottom + margin)

    def _row(self, nodes: list[Node], box: Bounds) -> Node:
        """The row takes the touch for its texts, but for a word that stands apart at its end, which may be a button."""
        title = _title_of(nodes)
        parts = []
        for node in _in_reading_order(nodes):
            is_apart = (
                title is not None
                and node.bounds.left > title.bounds.right + 32 * self.dp
                and node.text.replace(" ", "").isalpha()
            )
            parts.append(replace(node, clickable=False) if node.kind is Kind.TEXT and not is_apart else node)
        for number, line in enumerate(_lines([part for part in parts if part.text[1:] or part.kind is Kind.TEXT]), 1):
            for place, text in enumerate(line, 1):  # which is how a routine finds the same text in another row
                text.class_name = f"line{number}.{place}.{'figures' if any(map(str.isdigit, text.text)) else 'words'}"
        return Node(box, Kind.GROUP, class_name="row", clickable=True, children=parts)

    def _is_the_top_bar(self, band: list[Node]) -> bool:
        is_plain = all(node.class_name != "row" for node in band)
        return is_plain and hull(node.bounds for node in band).bottom < self.area.top + _BAR * self.dp

    def _is_the_foot(self, band: list[Node], may_be_two: bool) -> bool:
        """True for tabs, a dialog's buttons or a composer. The last row of a list begins with its title."""
        is_low = hull(node.bounds for node in band).top > self.area.bottom - 1.3 * _BAR * self.dp
        labels = [node for node in band if node.text and node.clickable]
        is_spread = len(labels) > 1 and all(label.bounds.level_with(labels[0].bounds) for label in labels)
        is_wordy = (
            is_spread and all(any(map(str.isalpha, label.text)) for label in labels) and (may_be_two or len(labels) > 2)
        )
        return is_low and (is_wordy or _title_of(band) is None)


def _is_boxed(band: list[Node]) -> bool:
    return len(band) == 1 and band[0].class_name == "row"


def _are_aligned(line: Bounds, below: Bounds, dp: float) -> bool:
    """The line below may be indented by an icon of its own."""
    is_flush = -8 * dp < below.left - line.left < 32 * dp or abs(below.right - line.right) < 8 * dp
    return is_flush or abs(below.centre.x - line.centre.x) < 4 * dp


def _title_of(band: list[Node]) -> Node | None:
    """Finds the first text of what may be a row. A form's line is none."""
    if any(node.kind in (Kind.FIELD, Kind.DROPDOWN) or node.caption for node in band):
        return None
    texts = [node for holder in _in_reading_order(band) for node in holder.walk() if node.kind is Kind.TEXT]
    longer_than_a_key = (text for text in texts if len(text.text) > 2 or not text.text.isascii())
    return next((text for text in texts if is_title(text.text)), next(longer_than_a_key, None))


def _in_reading_order(nodes: list[Node]) -> list[Node]:
    return [node for line in _lines(nodes) for node in line]


def _lines(nodes: list[Node]) -> list[list[Node]]:
    lines: list[list[Node]] = []
    for node in sorted(nodes, key=lambda node: node.bounds.centre.y):
        if lines and node.bounds.top < lines[-1][0].bounds.centre.y:
            lines[-1].append(node)
        else:
            lines.append([node])
    return [sorted(line, key=lambda node: node.bounds.left) for line in lines]


def _name_captions(nodes: list[Node]) -> None:
    captions = {field.hint for field in nodes if field.kind in (Kind.FIELD, Kind.DROPDOWN)}
    for node in nodes:
        if node.kind is Kind.TEXT and node.text.strip(OUTLINE) in captions:
            node.clickable, node.caption = False, node.text


def _mark_heading(bar: list[Node]) -> None:
    texts = [node for node in bar if node.kind is Kind.TEXT]
    titles = [text for text in texts if not is_an_action(text.text)] or (texts if len(texts) == 1 else [])
    for title in sorted(titles, key=lambda text: -text.bounds.width)[:1]:
        title.clickable, title.is_heading = False, True
    bar[:] = _in_reading_order(bar)
