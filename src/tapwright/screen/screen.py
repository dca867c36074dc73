"""A screen as a person sees it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from tapwright.language import Point, Role, words
from tapwright.screen.collection import Collection, DeclaredRow, Row
from tapwright.screen.element import Element
from tapwright.screen.geometry import NOWHERE, Bounds
from tapwright.screen.infer.blanks import find_canvas, has_void, says_to_wait
from tapwright.screen.infer.cards import mark_cards
from tapwright.screen.infer.elements import read_elements
from tapwright.screen.infer.layers import TopLayer
from tapwright.screen.infer.rows import find_collections, find_rows
from tapwright.screen.infer.widgets import Widget, widget_of
from tapwright.screen.infer.windows import sort_windows
from tapwright.screen.ranking import rank_with_guesses
from tapwright.screen.render import listing
from tapwright.screen.tree import Kind, Tree, WindowKind, Write, WriteState

_TOP_BAR_SHARE = 0.16
_UPPER_SHARE = 0.3


@dataclass(frozen=True, eq=False, repr=False)
class Screen:
    elements: tuple[Element, ...]
    """What shows on the top layer, numbered from 1."""
    frame: Bounds
    app: str = ""
    lists: tuple[Bounds, ...] = ()
    """The areas that scroll, largest first."""
    keyboard: Bounds | None = None
    is_modal: bool = False
    has_spinner: bool = False
    window: Bounds = NOWHERE
    """The app's window, which is smaller than the frame if it is a dialog."""
    canvas: Bounds | None = None
    """A large view that the tree says nothing about, such as a game's or some web views."""
    tree: Tree = Tree(())  # noqa: RUF009  (it is frozen)
    is_from_pixels: bool = False
    """Whether any of it was read from pixels."""
    ignores_tree: bool = False
    """Whether all of it was, because the user said so."""
    sideways: tuple[Bounds, ...] = ()
    """The lists that are known to scroll sideways, as a wide table does."""
    action_key: Point | None = None
    """Where the keyboard's Search, Done or Go is."""
    alerts: tuple[str, ...] = ()
    """The texts of the alerts, status lines, live regions and snackbars. A web page's may be out of view."""
    is_busy: bool = False
    """Whether the app declares that it is working. `is_loading` also goes by looks and words."""
    is_system: bool = False
    """Whether the system itself is asking something, such as a permission or which app to use."""
    declared_rows: tuple[DeclaredRow, ...] = ()

    @classmethod
    def of(cls, tree: Tree) -> "Screen":
        windows = sort_windows(tree)
        top = TopLayer(windows, tree.is_top_layer)
        roots = [widget_of(part, windows.frame) for part in top.parts]
        for root in roots:
            mark_cards(root, windows.frame)
        widgets = [widget for root in roots for widget in root.walk()]
        lists = {widget.free for widget in widgets if widget.node.scrolls and not widget.role}
        return cls(
            tuple(read_elements(roots)),
            windows.frame,
            windows.app[0].package if windows.app else "",
            tuple(sorted(lists, key=lambda bounds: (-bounds.area, bounds))),
            windows.keyboard,
            top.is_modal or tree.is_modal,
            any(w.node.kind is Kind.PROGRESS and w.bounds.width < w.bounds.height * 2 for w in widgets),
            windows.app[0].bounds if windows.app else NOWHERE,
            find_canvas(windows),
            tree,
            sideways=tuple(w.free for w in widgets if w.node.scrolls_sideways and not w.role),
            action_key=windows.action_key,
            alerts=tree.alerts or tuple(dict.fromkeys(text for root in roots for text in _alerts_in(root))),
            is_busy=tree.is_busy or any(widget.node.is_busy for widget in widgets),
            is_system=any(window.is_system_prompt for window in windows.app[:1]),
            declared_rows=tuple(_declared_row(widget) for widget in widgets if widget.node.collection),
        )

    def find(self, phrase: str) -> list[Element]:
        """Returns the elements that fit a loose description, best first."""
        return rank_with_guesses(self.elements, phrase)

    def card_of(self, element: Element) -> Element | None:
        return self.elements[element.card - 1] if element.card else None

    def inside(self, card: Element) -> list[Element]:
        return self._members.get(card.number, [])

    def family(self, element: Element) -> list[Element]:
        """Returns the card that an element is or is in, followed by all that it holds."""
        card = self.card_of(element) or element
        return [card, *self.inside(card)]

    @cached_property
    def collections(self) -> tuple[Collection, ...]:
        """The lists, tables and grids in view, with the main one first."""
        return find_collections(self.possible_rows)

    @cached_property
    def possible_rows(self) -> list[Row]:
        """The collections' rows, and also lone cards and lines of text, which other views may show to be rows."""
        return find_rows(self)

    def row_of(self, element: Element) -> Row | None:
        """Returns the row of a collection that an element is, or is in."""
        return self._rows_by_number.get(element.number)

    def fellows_of(self, row: Row | None) -> list[Row]:
        """Lists the other rows of a row's list."""
        return [other for found in self.collections if row in found.rows for other in found.rows if other is not row]

    def cells_beside(self, element: Element) -> dict[str, str]:
        """Returns the cells of an element's row by their headers, where the device knows its table."""
        return dict((self.card_of(element) or element).cells)

    def is_in_top_bar(self, element: Element) -> bool:
        """Whether an element begins where a toolbar or a page's title would."""
        return element.bounds.top < self.frame.height * _TOP_BAR_SHARE

    def is_near_top(self, element: Element) -> bool:
        """Whether an element begins high enough to be a part of the page's header."""
        return element.bounds.top < self.frame.height * _UPPER_SHARE

    def is_wide(self, element: Element) -> bool:
        """Whether an element spans most of the screen's width, as a row or a main button does."""
        return element.bounds.width * 2 > self.frame.width

    def at(self, point: Point) -> Element | None:
        """Returns the element that a touch at this point would reach."""
        hit = [element for element in self.elements if element.bounds.holds(point)]
        return min(hit, key=lambda element: (not element.is_control, element.bounds.area), default=None)

    def owner_at(self, point: Point) -> str:
        """Names the app that would get a touch at this point."""
        windows = reversed(self.tree.windows) if self.tree.is_stacked else ()
        hit = next((w for w in windows if w.bounds.holds(point) and w.window_kind is not WindowKind.KEYBOARD), None)
        return self.app if hit is None else hit.package or "a floating window"

    @cached_property
    def focused_field(self) -> Element | None:
        return next((element for element in self.elements if element.focused and element.role is Role.FIELD), None)

    @property
    def url(self) -> str:
        return self.tree.url

    @property
    def locale(self) -> str:
        """The language tag of the page or the phone, such as "de-CH". It is empty if unknown."""
        return self.tree.locale

    @property
    def http_status(self) -> int:
        """The status with which a web page's document came, or 0."""
        return self.tree.http_status

    @property
    def writes(self) -> tuple[Write, ...]:
        """A browser's latest writing requests, oldest first."""
        return self.tree.writes

    @property
    def has_pending_write(self) -> bool:
        return any(write.state is WriteState.PENDING for write in self.writes)

    @property
    def has_void(self) -> bool:
        """Whether half of the screen is undescribed. It may be empty, or drawn by the app itself."""
        return has_void(self.elements, self.window, self.frame)

    @property
    def is_blank(self) -> bool:
        """Whether the tree says next to nothing, as a game's or a canvas's does.

        One text is enough in a dialog, or beside a control, as on a page whose list is still empty.
        """
        has_a_control = any(e.is_control and not e.texts and e.bounds.area * 4 < self.frame.area for e in self.elements)
        enough = 1 if self.is_modal or has_a_control else 2
        return sum(bool(element.texts) for element in self.elements) < enough and not self.is_loading

    @property
    def is_undescribed(self) -> bool:
        """Whether the tree has no text, or an empty web view. Some toolkits fill those in only once asked."""
        has_web_view = any(node.kind is Kind.WEB_PAGE for window in self.tree.windows for node in window.walk())
        return (self.is_blank and not any(e.texts for e in self.elements)) or bool(self.canvas and has_web_view)

    @cached_property
    def is_loading(self) -> bool:
        return self.has_spinner or any(says_to_wait(element.label) for element in self.elements)

    @cached_property
    def content(self) -> tuple[tuple[object, ...], ...]:
        """A value that is equal for two screens that look the same."""
        return tuple((e.role, e.label, e.value, e.checked, e.enabled, e.focused, e.bounds) for e in self.elements)

    @cached_property
    def evidence(self) -> tuple[object, ...]:
        """A value that is equal for two screens that look the same and also declare the same."""
        errors = tuple((element.is_invalid, element.error) for element in self.elements)
        return self.app, self.content, errors, self.alerts, self.is_busy, self.http_status, self.writes

    @cached_property
    def _rows_by_number(self) -> dict[int, Row]:
        rows = (row for collection in self.collections for row in collection.rows)
        return {element.number: row for row in rows for element in row.elements}

    @cached_property
    def _members(self) -> dict[int, list[Element]]:
        members: dict[int, list[Element]] = {}
        for element in self.elements:
            if element.card:
                members.setdefault(element.card, []).append(element)
        return members

    def __str__(self) -> str:
        return listing(self.elements)

    def __repr__(self) -> str:
        return f"<Screen of {self.app or 'no app'} with {len(self.elements)} elements>"


def _declared_row(widget: Widget) -> DeclaredRow:
    return DeclaredRow(widget.node.collection, widget.bounds, widget.node.cells, widget.node.headers)


def _alerts_in(widget: Widget) -> Iterator[str]:
    if not widget.node.is_alert:
        for child in widget.children:
            yield from _alerts_in(child)
    elif texts := dict.fromkeys(words.tidy(span.text) for inner in widget.walk() for span in inner.spans):
        yield " ".join(texts)


UNREADABLE = Screen((), NOWHERE)
