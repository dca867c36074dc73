"""Which visible nodes are controls, and of what kind."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from tapwright.language import Role, words
from tapwright.screen.element import Span
from tapwright.screen.geometry import Bounds
from tapwright.screen.infer.layers import Part
from tapwright.screen.tree import Action, Kind, Node

_ROLES = {
    Kind.SWITCH: Role.SWITCH,
    Kind.CHECKBOX: Role.CHECKBOX,
    Kind.RADIO: Role.RADIO,
    Kind.DROPDOWN: Role.DROPDOWN,
    Kind.SLIDER: Role.SLIDER,
    Kind.TAB: Role.TAB,
}
_FEWEST_PARTS = 4
_CODE = re.compile(r"[a-z]+(?:[_.-][a-zA-Z0-9]+)+|[a-z]+(?:[A-Z][a-z0-9]+)+|[\w=+/%&?.-]{32,}")


@dataclass(slots=True, eq=False)
class Widget:
    """A visible node, with what is known of it and of everything below it."""

    node: Node
    bounds: Bounds
    free: Bounds
    role: Role | None
    """None unless it is a control."""
    spans: list[Span]
    children: list["Widget"] = field(default_factory=list)
    controls: int = 0
    """How many controls lie below it."""
    texts: int = 0
    """How many labelled nodes lie below it."""
    is_card: bool = False
    is_named_by_field: bool = False

    def walk(self) -> Iterator["Widget"]:
        pending = [self]
        while pending:
            widget = pending.pop()
            yield widget
            pending.extend(reversed(widget.children))


def widget_of(part: Part, frame: Bounds) -> Widget:
    node = part.node
    children = [widget_of(child, frame) for child in part.children]
    widget = Widget(node, part.bounds, part.free or part.bounds, None, [], children)
    has_virtual_parts = _are_virtual_parts(node, children)
    for child in children:
        if has_virtual_parts or _is_open_tab(child, children):
            child.role = Role.BUTTON
        widget.controls += child.controls + (child.role is not None)
        widget.texts += child.texts + bool(child.spans)
    if part.free:
        is_page_title = node.kind is Kind.WEB_PAGE and bool(children)  # which is drawn nowhere
        own = {} if is_page_title else dict.fromkeys((node.text, node.description))
        widget.spans = [Span(text, part.bounds, node.id, "" if node.id else node.class_name) for text in own if text]
        widget.role = None if has_virtual_parts else _role(widget, frame)
    while widget.role and (inner := _wrapped_control(widget)):
        _merge(widget, inner)
    return widget


def is_code(text: str) -> bool:
    """Whether a text was written for a test or a server, not for a person."""
    return " " not in text and bool(_CODE.fullmatch(text))


def _role(widget: Widget, frame: Bounds) -> Role | None:
    node = widget.node
    if node.is_field:
        return Role.FIELD
    if node.range and Action.SET_PROGRESS in node.actions:
        return Role.SLIDER
    if not node.takes_input:
        # Many apps handle these touches on a parent, so the text itself is not marked clickable.
        label = node.text or node.description
        is_short_text = 0 < len(label) < 25 and not widget.children
        is_action = is_short_text and any(words.equals(label, kind) for kind in ("add", "more", "fewer"))
        return Role.BUTTON if is_action else None
    if node.kind in _ROLES:
        return _ROLES[node.kind]
    if node.checkable and widget.controls < 2:
        return Role.CHECKBOX
    is_large = widget.bounds.area > frame.area * 0.45
    if node.scrolls or node.kind is Kind.WEB_PAGE:
        return None
    if widget.controls > 8 or (is_large and (widget.controls > 3 or widget.texts > 8)):
        return None
    if widget.controls > 5 and widget.bounds.area > frame.area * 0.3:  # a sheet that only swallows stray touches
        return None
    if is_large and widget.bounds.area > frame.area * 0.75 and widget.children:
        return None
    return Role.BUTTON


def _are_virtual_parts(holder: Node, children: list[Widget]) -> bool:
    """Whether a view that draws itself describes its parts, as a month does its days. Each is touched by itself."""
    if not holder.clickable or any(child.children or child.role or child.node.text for child in children):
        return False
    names = {child.node.description for child in children} - {""}
    return len(names) == len(children) >= _FEWEST_PARTS and len({child.bounds.width // 8 for child in children}) <= 2


def _is_open_tab(widget: Widget, siblings: list[Widget]) -> bool:
    """Whether a widget is the selected one in a row of tabs. The open tab is often not clickable.

    A bar of actions may be made of such tabs, which are then all selected.
    """
    if not widget.node.selected or widget.role or widget.controls or widget.texts > 3 or len(siblings) > 12:
        return False
    box = widget.bounds
    fellows = (other for other in siblings if other is not widget and (other.role or other.node.selected))
    return any(other.bounds.level_with(box) and other.bounds.height == box.height for other in fellows)


def _wrapped_control(outer: Widget) -> Widget | None:
    """Returns the only control inside this one, if a person would take the two for one."""
    if outer.controls != 1 or outer.role is Role.FIELD:
        return None
    inner = next(widget for child in outer.children for widget in child.walk() if widget.role)
    if inner.bounds.area > outer.bounds.area * 0.7:
        return inner
    inner_texts = {span.text for widget in inner.walk() for span in widget.spans}
    outer_texts = {span.text for widget in outer.walk() for span in widget.spans}
    if inner.role is Role.BUTTON and not inner.node.clickable:
        return inner if outer_texts == inner_texts or outer.bounds.area < inner.bounds.area * 12 else None
    return inner if outer_texts == inner_texts and inner_texts else None


def _merge(outer: Widget, inner: Widget) -> None:
    if inner.role is not Role.BUTTON:
        outer.role, outer.node = inner.role, inner.node
    if inner.role is Role.FIELD:
        outer.spans = inner.spans + outer.spans
        inner.spans = []
    if inner.node.clickable:
        outer.bounds, outer.free = inner.bounds, inner.free
    inner.role = None
    for widget in outer.walk():
        widget.controls = 0
