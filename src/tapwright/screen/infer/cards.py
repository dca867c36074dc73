"""Which containers are cards: one product, row or result, with the controls that act on it."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from tapwright.language import Role, words
from tapwright.screen.element import HOLDERS, TOGGLES, Span
from tapwright.screen.geometry import Bounds
from tapwright.screen.infer.field_rows import rows_of_fields
from tapwright.screen.infer.labels import is_echo, says_nothing
from tapwright.screen.infer.widgets import Widget, is_code
from tapwright.screen.tree import Kind

_NOT_TITLES = ("badge", "sponsored", "state_on", "state_off", "quantity", "update", "delete")
_TITLE_IDS = {"title", "name", "headline", "subject"}
_MEASURES = ("unit", "same_name")
_MAX_TEXTS = 40
_ROWS = (Kind.TABLE_ROW, Kind.LIST_ITEM)


@dataclass(slots=True)
class _Found:
    """What a subtree holds."""

    has_title: bool = False
    orphans: int = 0
    """Controls that mean nothing without a title, and have none yet."""
    anchored: int = 0
    """Cards that gave such a control its title."""
    cards: int = 0
    is_group: bool = False


def mark_cards(root: Widget, frame: Bounds) -> None:
    _mark(root, frame, is_repeated=False)


def title_of(spans: Sequence[Span]) -> str:
    titles = [span for span in spans if is_title(span.text)]
    named = [span for span in titles if _TITLE_IDS.intersection(words.id_words(span.id).split()[-2:])]
    unpriced = [span for span in titles if not words.PRICE.search(span.text)]
    return next((words.tidy(span.text) for span in named or unpriced or titles or spans), "")


@lru_cache(2048)
def is_title(text: str) -> bool:
    if re.fullmatch(r"\d?\d:\d\d\s?[AaPp][Mm]", text):
        return True
    if (name := re.match(r"\d ?([A-Z][a-z])\b", text)) and not any(words.equals(name[1], kind) for kind in _MEASURES):
        return True  # "7 Up", but not "5 Kg" or "7 Am"
    rest = "" if text.rstrip().endswith(":") else words.PRICE.sub("", text[:200])
    if not re.search(r"[^\W\d_]{3}|[\u0900-\u0e7f\u3040-\u9fff\uac00-\ud7af]", rest) or _is_a_code(text):
        return False
    if re.fullmatch(r"\W*\d[\d.,]*\s?(%\s?\w+|\w{1,5})\W*", rest):  # "20% OFF", "12 mins"
        return False
    if len(text) > 30:
        return not _is_add(text)
    text = re.sub(r"\s*\(.*\)$", "", text) or text  # "In stock (20 available)"
    return not (
        _is_add(text) or words.starts_with(text, "fewer") or any(words.equals(text, kind) for kind in _NOT_TITLES)
    )


def _is_a_code(text: str) -> bool:
    """Whether a text was written for a test or a server. One hyphen may be a word's own, as in "t-shirts"."""
    return is_code(text) and not re.fullmatch(r"[a-z]+-[a-z]+", text)


@lru_cache(2048)
def _is_add(label: str) -> bool:
    """Whether a label adds a product: "ADD", "Add item | $2", "Add to cart, Basmati Rice", "Increase by 1 unit"."""
    first = re.split(r"[,|·・•]", words.PRICE.sub("", label[:60]))[0]
    names_its_subject = re.fullmatch(r"(?i)add .+ to (your )?\w+", label)
    if names_its_subject or words.equals(first, "add"):
        return True
    return len(label) < 25 and words.starts_with(label, "more")


def _mark(widget: Widget, frame: Bounds, is_repeated: bool) -> _Found:
    """Marks the cards in a subtree, from the leaves up, and returns what it holds.

    An outer card replaces the ones inside it, unless it is a group of them.
    """
    if not widget.children:
        has_title = any(is_title(span.text) for span in widget.spans)
        return _Found(has_title, orphans=_needs_title(widget, has_title))
    found = _Found(any(is_title(span.text) for span in widget.spans))
    shapes = Counter(map(_shape, widget.children)) if len(widget.children) > 1 else Counter()
    repeated = {_shape(child): child for child in widget.children if shapes[_shape(child)] > 1}
    below = {}
    for child in widget.children:
        has_twins = shapes[_shape(child)] > 1 or any(_is_stretched(child, other) for other in repeated.values())
        repeats = widget.node.is_list or (has_twins and _is_row(child, widget, frame))
        below[child] = _mark(child, frame, repeats or (is_repeated and len(widget.children) == 1))
    for row in rows_of_fields(widget):
        _make_card(row, below[row])
        row.is_named_by_field = True
    _follow_peers(below)
    for inner in below.values():
        found.has_title |= inner.has_title
        found.orphans += inner.orphans
        found.anchored += inner.anchored
        found.cards += inner.cards
        found.is_group |= inner.is_group
    tall = Counter(_shape(c) for c, inner in below.items() if inner.cards and c.bounds.height > frame.height * 0.04)
    # Two blocks of one width may be a product's title and its price, which a button beside them joins.
    may_be_one_card = found.orphans or (is_repeated and widget.bounds.width * 1.9 < frame.width)
    most_in_one_card = 2 if may_be_one_card else 1
    alike = max(tall.values(), default=0) > most_in_one_card
    found.is_group |= found.anchored > 1 or alike or (widget.node.is_list and found.cards > 1)
    found.is_group |= sum(child.is_card and child.node.kind in _ROWS for child in widget.children) > 1
    found.is_group |= any(
        child.is_card and (child.node.headers or child.is_named_by_field) for child in widget.children
    )
    if widget.role and _needs_title(widget, found.has_title):
        found.orphans = 1
    elif not found.is_group and (_is_marked_as_a_row(widget, frame) or _is_card(widget, found, frame, is_repeated)):
        _make_card(widget, found)
    return found


def _is_marked_as_a_row(widget: Widget, frame: Bounds) -> bool:
    """Whether a widget is a declared row that does not merely lay out a page or a form."""
    is_small = widget.bounds.height * 2 < frame.height and widget.texts <= _MAX_TEXTS
    return widget.node.kind in _ROWS and is_small and not _is_form_row(widget)


def _make_card(widget: Widget, found: _Found) -> None:
    for inner in widget.walk():
        inner.is_card = inner is widget
    found.cards = 1
    found.anchored = min(1, found.anchored + found.orphans + _is_a_tile(widget))
    found.orphans = 0
    found.is_group = False


def _follow_peers(siblings: dict[Widget, _Found]) -> None:
    """Makes a card of a product that has no Add button, if a sibling of the same shape is a card."""
    model = next((widget for widget, found in siblings.items() if found.anchored == found.cards == 1), None)
    if model is None:
        return
    for widget, found in siblings.items():
        is_plain = (
            found.has_title
            and not (widget.is_card or found.anchored or found.is_group)
            and 1 < widget.texts < _MAX_TEXTS
        )
        is_like = _shape(widget)[:2] == _shape(model)[:2] and abs(widget.bounds.width - model.bounds.width) < 16
        if is_plain and is_like and not any(inner.node.scrolls for inner in widget.walk()):
            _make_card(widget, found)


def _is_card(widget: Widget, found: _Found, frame: Bounds, is_repeated: bool) -> bool:
    if not found.has_title or widget.texts > _MAX_TEXTS or widget.role in HOLDERS:
        return False
    if widget.node.is_drawn and not widget.role:  # a picture's rows are marked already
        return False
    if not found.orphans and _is_form_row(widget):
        return False
    if not widget.role and widget.bounds.bottom < frame.height * 0.14 and not (is_repeated and found.orphans):
        return False  # a toolbar
    if found.orphans and not found.anchored:
        return widget.bounds.area < frame.area * 0.85  # a product's own page is not a card
    if widget.bounds.area > frame.area * 0.7 or widget.node.scrolls or widget.texts + widget.controls < 2:
        return False
    if widget.role:
        return not _is_button_bar(widget) and (widget.controls > 0 or is_repeated)
    if found.cards == 1 and sum(1 for _ in filter(_has_content, widget.walk())) == _content_of_card(widget):
        return False  # a mere wrapper
    has_a_name = _has_loose_title(widget) or _has_leading_link(widget)
    return _is_a_tile(widget) or (is_repeated and (found.anchored > 0 or has_a_name or _has_price(widget)))


def _is_a_tile(widget: Widget) -> bool:
    """Whether a widget is a title laid over a picture that takes the touch."""
    if widget.controls != 1 or widget.texts > 3 or not _has_loose_title(widget):
        return False
    picture = next(inner for inner in widget.walk() if inner.role and inner is not widget)
    return picture.role is Role.BUTTON and picture.bounds.area * 10 > widget.bounds.area * 8


def _has_leading_link(widget: Widget) -> bool:
    """Whether one wide control has its title, and only small ones go with it, as in a suggestion with its arrow."""
    controls = sorted((c for c in widget.walk() if c.role and c is not widget), key=lambda c: -c.bounds.width)
    if len(controls) < 2 or controls[0].role is not Role.BUTTON:
        return False
    is_titled = any(is_title(span.text) for inner in controls[0].walk() for span in inner.spans)
    return is_titled and controls[0].bounds.width > controls[1].bounds.width * 2


def _is_button_bar(widget: Widget) -> bool:
    is_terse = all(len(span.text) < 20 for inner in widget.walk() for span in inner.spans)
    has_a_name = _has_loose_title(widget) or _has_leading_link(widget)
    return is_terse and widget.controls >= widget.texts > 1 and not has_a_name


def _is_form_row(widget: Widget) -> bool:
    """Whether a widget is just a caption and its field."""
    return widget.controls == 1 and widget.texts < 3 and any(inner.role is Role.FIELD for inner in widget.walk())


def _has_price(widget: Widget) -> bool:
    return widget.texts > 1 and any(words.PRICE.search(span.text) for inner in widget.walk() for span in inner.spans)


def _has_content(widget: Widget) -> bool:
    return bool(widget.role or widget.spans)


def _content_of_card(widget: Widget) -> int:
    card = next((inner for inner in widget.walk() if inner.is_card), None)
    return sum(map(_has_content, card.walk())) if card else -1


def _has_loose_title(widget: Widget) -> bool:
    """Whether a widget holds a title outside its inner controls. A row of buttons has none, so it is no card."""
    if any(is_title(span.text) for span in widget.spans) and not is_echo(widget):
        return True
    return any(_has_loose_title(child) for child in widget.children if not child.role)


def _needs_title(widget: Widget, has_title: bool) -> bool:
    if widget.role in TOGGLES:
        has_own_name = has_title or not all(map(says_nothing, (span.text for span in widget.spans)))
        return not has_own_name and not widget.node.is_field_icon
    if widget.role is not Role.BUTTON or widget.texts > 3 or (widget.controls and has_title):  # then it is the row
        return False
    labels = [span.text for inner in widget.walk() for span in inner.spans if words.tidy(span.text)]
    return any(_is_add(label) or words.equals(label, "update") for label in labels)


def _shape(widget: Widget) -> tuple[str, str, int]:
    return (
        widget.node.class_name.rpartition(".")[2] or widget.node.kind,
        words.id_words(widget.node.id),
        widget.bounds.width // 8,
    )


def _is_stretched(row: Widget, model: Widget) -> bool:
    """Whether a row is like its siblings, but for a long word that has made it wider."""
    is_in_line = row.bounds.is_stretched_copy_of(model.bounds)
    return is_in_line and _shape(row)[:2] == _shape(model)[:2] and len(row.children) == len(model.children)


def _is_row(child: Widget, parent: Widget, frame: Bounds) -> bool:
    """Whether a repeated child could be a row of a list.

    Layout boxes repeat too, but they are both tall and wide, or alone in having an id.
    """
    is_small = child.bounds.height < frame.height * 0.45 or child.bounds.width < frame.width * 0.52
    return is_small and bool(child.children) and not parent.role
