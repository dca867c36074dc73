"""Turns widgets into elements.

A control stands for the plain texts inside it, and a card for those around its controls.
"""

from dataclasses import dataclass, field
from itertools import takewhile

from tapwright.language import Point, Role, words
from tapwright.screen.dials import is_on_dial
from tapwright.screen.element import TOGGLES, Element, Span
from tapwright.screen.geometry import Bounds
from tapwright.screen.infer import labels
from tapwright.screen.infer.cards import is_title, title_of
from tapwright.screen.infer.states import state_of
from tapwright.screen.infer.widgets import Widget, is_code
from tapwright.screen.tree import Action, Kind


@dataclass(slots=True, eq=False)
class _Draft:
    widget: Widget
    card: "_Draft | None"
    area: Bounds | None
    parent: Widget | None
    parts: list[Widget] = field(default_factory=list)
    """The widget, and the plain ones that it stands for."""
    inner: list["_Draft"] = field(default_factory=list)
    element: Element | None = None


def read_elements(roots: list[Widget]) -> list[Element]:
    drafts: list[_Draft] = []
    for root in roots:
        _gather(root, None, None, None, None, drafts)
    for draft in drafts:
        draft.element = _element(draft)
    for draft in drafts:
        if draft.widget.is_card or draft.inner:
            _complete_card(draft)
    _mark_tabs(drafts)
    elements = [draft.element for draft in drafts if draft.element]
    labels.infer_from_captions(elements)
    labels.tell_icons_apart(elements)
    for number, element in enumerate(elements, 1):
        element.number = number
    for draft in drafts:
        if draft.element and draft.card and draft.card.element:
            draft.element.card = draft.card.element.number
    labels.note_captions_of_buttons(elements)
    return elements


def _gather(
    widget: Widget,
    parent: Widget | None,
    owner: _Draft | None,
    card: _Draft | None,
    area: Bounds | None,
    drafts: list[_Draft],
) -> None:
    # A control with a name of its own, such as "6 o'clock", keeps the number that it shows.
    is_its_own = owner is not None and owner is not card and bool(owner.widget.spans) and not owner.widget.controls
    stands_alone = bool(widget.spans) and (not owner or (not is_its_own and _is_counter(widget, card or owner)))
    if widget.role or widget.is_card or stands_alone:
        draft = _Draft(widget, card, area, parent, [widget])
        drafts.append(draft)
        if holder := card or owner:
            holder.inner.append(draft)
        if owner and owner is not holder:
            owner.inner.append(draft)
        card = draft if widget.is_card else card
        if widget.role or widget.is_card or (not widget.controls and widget.texts < 4):
            owner = draft
    elif owner:
        owner.parts.append(widget)
    area = widget.bounds if widget.node.scrolls else area
    for child in widget.children:
        _gather(child, widget if len(widget.children) > 1 else parent, owner, card, area, drafts)


def _is_counter(widget: Widget, holder: _Draft) -> bool:
    """Whether a widget is the number between a stepper's buttons.

    That number stands alone, so that a card's label does not change with it.
    """
    text = words.tidy(widget.spans[0].text)
    if not text.isdecimal() or len(text) > 3 or holder.widget.controls < 2:
        return False
    box = widget.bounds
    near = [
        other.bounds.centre.x < box.centre.x
        for other in holder.widget.walk()
        if other.role and other.bounds.level_with(box) and other.bounds.gap_to(box) < other.bounds.height
        if not other.bounds.contains(box)
    ]
    return len(set(near)) == 2


def _element(draft: _Draft) -> Element | None:
    widget = draft.widget
    node = widget.node
    spans = tuple(span for part in draft.parts for span in part.spans)
    shown = labels.readable(spans)
    role = widget.role or (Role.ITEM if widget.is_card else Role.TEXT)
    if role is Role.BUTTON and (widget.is_card or len(shown) > 2):
        role = Role.ITEM
    if role is Role.TEXT:
        if not shown or labels.is_echo(widget):
            return None
        role = Role.IMAGE if node.kind is Kind.IMAGE else role
    if role is Role.BUTTON and not shown and draft.inner:
        return None  # only a frame around other controls
    worded = [part.node for part in draft.parts if part.spans] or [node]
    element = Element(
        0,
        role,
        ", ".join(shown),
        tuple(dict.fromkeys(span.text for span in spans)),
        widget.bounds,
        checked=state_of(widget, draft.parts) if role is not Role.FIELD else None,
        title=title_of(spans) if len(shown) > 1 else "".join(shown),
        spans=spans,
        id=node.id or next((part.node.id for part in draft.parts if part.node.id), ""),
        key=node.key,
        range=node.range if Action.SET_PROGRESS in node.actions else None,
        error=words.tidy(node.error),
        is_invalid=node.is_invalid,
        is_heading=all(part.is_heading for part in worded),
        is_alert=all(part.is_alert for part in worded),
        form=node.form,
        submits=any(part.node.submits for part in draft.parts),
        is_default=node.is_default,
        link=node.link,
        unseen=tuple(map(words.tidy, node.unseen)),
        cells=tuple(zip(node.headers, node.cells, strict=True)) if len(node.headers) == len(node.cells) else (),
        point=_touch_point(draft, spans),
        whole=node.whole,
        area=draft.area,
        enabled=node.enabled or not widget.role,
        focused=node.focused,
        password=node.password,
        suggests=node.suggests,
        is_control=widget.role is not None,
        is_drawn=node.is_drawn,
    )
    labels.name(element, node)
    element.is_collapsed = node.collapsed or (role is Role.BUTTON and _offers_to_expand(element))
    return element


def _offers_to_expand(button: Element) -> bool:
    is_short = button.has_inferred_label or len(button.label) < 20
    return is_short and words.contains(button.label, "expand")


def _touch_point(draft: _Draft, spans: tuple[Span, ...]) -> Point:
    free = draft.widget.free
    holes = [inner.widget.bounds for inner in draft.inner if inner.widget.role]
    if (not draft.widget.role or draft.widget.node.is_drawn) and spans:  # a drawn row may be narrower than it seems
        title = title_of(spans)
        box = next((span.bounds for span in spans if words.tidy(span.text) == title), free).clip(free)
        free = box if box.area else free
    if not any(hole.holds(free.centre) for hole in holes):
        return free.centre
    return next(iter(free.without(holes)), free).centre


def _complete_card(draft: _Draft) -> None:
    """Gives a card the title of a link inside it, and gives the card's texts to a bare switch."""
    card = draft.element
    inner = [(other, other.element) for other in draft.inner if other.element]
    if card is None:
        return
    if draft.widget.is_named_by_field:
        field = next(element for _, element in inner if element.role is Role.FIELD)
        labels.retitle(card, field.value)
        card.texts, card.point = (field.value, *card.texts), field.point
    toggles = [(other, element) for other, element in inner if element.role in TOGGLES]
    bare = toggles[0] if len(toggles) == 1 and labels.is_bare(toggles[0][1]) and card.texts else None
    if bare and len(inner) == 1 and not (card.is_control and bare[0].widget.node.clickable):
        toggle = bare[1]
        labels.take_label(toggle, card)
        if card.is_control:  # the row takes the touch, and the toggle does not
            toggle.point = card.point
        toggle.has_inferred_label = False
        toggle.spans += card.spans
        draft.element = None
        return
    if draft.widget.is_card and not draft.widget.is_named_by_field:
        _give_title(draft, card, [element for _, element in inner])
    if bare and bare[1].role is not card.role:  # two of one kind and name could not be told apart
        labels.take_label(bare[1], card)


def _give_title(draft: _Draft, card: Element, links: list[Element]) -> None:
    if cut_off := _title_above_view(draft):
        labels.retitle(card, cut_off)
        card.texts = (cut_off, *card.texts)
        return
    spans = [span for widget in draft.widget.walk() for span in widget.spans]
    is_one_line = _is_one_line(spans, links)
    if is_one_line and is_code(spans[0].text):  # a link is for a person, so this is a file's or a site's name
        title = spans[0].text
    elif is_one_line or draft.widget.node.kind is Kind.TABLE_ROW:
        title = _first_cell(spans, links)
    else:
        title = _card_title(spans, card, links)
    if title and title != card.title:
        link = next((element for element in links if title in element.names), None)
        if link and link.role in (Role.BUTTON, Role.ITEM):
            labels.retitle(card, title)
            if not card.is_control:
                card.point = link.point


def _is_one_line(spans: list[Span], controls: list[Element]) -> bool:
    """Whether a row is laid out as a table's is, and begins with its one link."""
    links = [control for control in controls if control.link]
    is_level = all(span.bounds.level_with(spans[0].bounds) for span in spans)
    return len(links) == 1 and is_level and bool(spans) and spans[0] in links[0].spans


def _title_above_view(draft: _Draft) -> str:
    """Returns the title of a product whose top has scrolled away, if the tree still has it. Its buttons act on that."""
    widget = draft.widget
    has_price = any(words.PRICE.search(span.text) for inner in widget.walk() for span in inner.spans)
    if draft.area is None or widget.bounds.top > draft.area.top or not (has_price and widget.controls):
        return ""
    texts = (words.tidy(text) for node in widget.node.walk() for text in node.above)
    return max((text for text in texts if is_title(text) and not words.PRICE.search(text)), key=len, default="")


def _first_cell(spans: list[Span], controls: list[Element]) -> str:
    """Returns the first text of a table's row that could name it. What its check box is called cannot."""
    of_inputs = {span for control in controls if control.role not in (Role.BUTTON, Role.ITEM) for span in control.spans}
    return next((words.tidy(span.text) for span in spans if span not in of_inputs and is_title(span.text)), "")


def _card_title(spans: list[Span], card: Element, links: list[Element]) -> str:
    """Returns the text that names a card.

    Swatches and badges are links too, so of the links before the price, the longest is the title.
    """
    before_price = takewhile(lambda span: not words.PRICE.search(span.text), spans)
    titles = [span for span in before_price if is_title(span.text)]
    own = [span for span in titles if span in card.spans]
    wide = [link for link in links if link.bounds.width * 4 > card.bounds.width]  # not an icon that names the product
    linked = [link.title for link in wide if any(span in link.spans for span in titles)]
    is_priced = any(words.PRICE.search(span.text) for span in spans)
    if linked and (not own or (is_priced and _is_description(own[0], titles, linked))):
        return max(linked, key=len)
    return title_of(own) or (card.title if is_title(card.title) else title_of(spans))


def _is_description(text: Span, titles: list[Span], linked: list[str]) -> bool:
    """Whether a text under a link is a sentence about it, or the link names the product's picture too."""
    is_sentence = len(text.text.split()) > 5 and text.text.rstrip().endswith((".", "!", "…"))
    return text is not titles[0] and (is_sentence or len(set(linked)) < len(linked))


def _mark_tabs(drafts: list[_Draft]) -> None:
    """Makes tabs of a row of buttons in which one is selected."""
    rows: dict[Widget, list[Element]] = {}
    for draft in drafts:
        is_simple = not draft.inner and draft.element and draft.element.role not in (Role.FIELD, *TOGGLES)
        if draft.parent and draft.element and is_simple:
            rows.setdefault(draft.parent, []).append(draft.element)
    for row in rows.values():
        chosen = next((element for element in row if element.checked), None)
        if chosen is None or is_on_dial(row, chosen):
            continue
        peers = [element for element in row if _are_peers(element.bounds, chosen.bounds)]
        if chosen.role is Role.ITEM:  # a list with one row highlighted is still a list
            peers = [element for element in peers if element.bounds.level_with(chosen.bounds)]
        if len(peers) < 2 or all(peer.checked for peer in peers):
            continue
        for element in peers:
            element.role = Role.TAB
            element.checked = bool(element.checked)
            element.is_control = True


def _are_peers(one: Bounds, other: Bounds) -> bool:
    return abs(one.height - other.height) * 5 < other.height and (one.level_with(other) or one.left == other.left)
