"""The raw description of a screen that every device gives."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from tapwright.screen.geometry import Bounds


class Kind(StrEnum):
    """What a node is, as far as its device says."""

    VIEW = "view"
    """A view with no class of its own, such as toolkits that draw everything themselves give."""
    GROUP = "group"
    TEXT = "text"
    IMAGE = "image"
    BUTTON = "button"
    FIELD = "field"
    SWITCH = "switch"
    CHECKBOX = "checkbox"
    RADIO = "radio"
    DROPDOWN = "dropdown"
    SLIDER = "slider"
    TAB = "tab"
    PROGRESS = "progress"
    LIST = "list"
    TABLE_ROW = "table row"
    LIST_ITEM = "list item"
    SCROLLER = "scroller"
    DIALOG = "dialog"
    DRAWER_HOST = "drawer host"
    """The holder of a page, followed by the drawers that slide over it."""
    WEB_PAGE = "web page"
    CANVAS = "canvas"


class WindowKind(StrEnum):
    """The owner of a window that is not an app's."""

    KEYBOARD = "keyboard"
    SYSTEM = "system"
    COVER = "cover"
    """Nothing is known of it but where it is, as of another service's floating menu."""


class Action(StrEnum):
    """What a node can be asked to do, without a touch."""

    EXPAND = "expand"
    SET_PROGRESS = "set-progress"
    SCROLL_FORWARD = "scroll-forward"
    SCROLL_BACKWARD = "scroll-backward"


class Range(NamedTuple):
    """A slider's ends and its place between them, in the app's own units. It may show other numbers."""

    low: float
    high: float
    now: float
    track: tuple[float, float] | None = None
    """About where a touch sets it to each end, for one that counts in whole numbers and is best set by touch."""

    @property
    def share(self) -> float:
        return (self.now - self.low) / (self.high - self.low)

    def at(self, share: float) -> float:
        return self.low + share * (self.high - self.low)


class Scroll(NamedTuple):
    """A box that is shorter than its content, and how many pixels of that lie beyond each of its edges."""

    bounds: Bounds
    above: int
    below: int


class WriteState(StrEnum):
    PENDING = "pending"
    OK = "ok"
    FAILED = "failed"
    """The server refused it, or no answer came. After no answer, it may still have been stored."""


@dataclass(frozen=True, slots=True)
class Write:
    """A request that may change what a server stores. Its address and body may hold secrets, and are not kept."""

    number: int
    """A serial number that rises through the device's life."""
    method: str
    is_same_site: bool
    status: int = 0
    """The HTTP status, or 0 while there is none."""
    state: WriteState = WriteState.PENDING


_INPUTS = frozenset({Kind.BUTTON, Kind.FIELD, Kind.SWITCH, Kind.CHECKBOX, Kind.RADIO, Kind.DROPDOWN, Kind.SLIDER})
_SCROLLING = frozenset({Kind.LIST, Kind.SCROLLER})


@dataclass(slots=True, eq=False)
class Node:
    bounds: Bounds
    kind: Kind = Kind.VIEW
    window_kind: WindowKind | None = None
    """Only for the root of a window."""
    is_active: bool = False
    """True for the root of the window that the user is working in, where the device says."""
    is_system_prompt: bool = False
    """True for the root of a window in which the system asks something on an app's behalf."""
    key: str = ""
    """What the device knows it by, for as long as it lasts. A list may use it again for another row."""
    whole: Bounds | None = None
    """The full extent, where the bounds are only the part that nothing covers."""
    class_name: str = ""
    """The device's own name for its type. It is only ever compared with others."""
    index: str = ""
    id: str = ""
    package: str = ""
    text: str = ""
    description: str = ""
    hint: str = ""
    caption: str = ""
    """The text that the app has declared to be its label."""
    icons: Sequence[str] = ()
    """What its icon may be called, the best name first, where it has no name of its own."""
    error: str = ""
    is_invalid: bool = False
    is_heading: bool = False
    is_alert: bool = False
    """True inside a region that the app announces, such as an alert, a status line or a snackbar."""
    is_busy: bool = False
    """True for a declared indicator of work of unknown length."""
    form: int | None = None
    submits: bool = False
    is_default: bool = False
    """True for the button that accepts its dialog."""
    range: Range | None = None
    row: int | None = None
    """A row's index, where its list numbers its rows."""
    collection: str = ""
    """The name of the list or table of which it is a row, where the device declares rows."""
    actions: frozenset[Action] = frozenset()
    link: str = ""
    """The address that it leads to."""
    unseen: Sequence[str] = ()
    """The texts of a row that lie beyond the screen's sides."""
    cells: Sequence[str] = ()
    """Every cell of a table's row, in view or not, where the device knows its table."""
    headers: Sequence[str] = ()
    """The names of that table's columns."""
    above: Sequence[str] = ()
    """The texts at its start that have scrolled out of view."""
    clickable: bool = False
    long_clickable: bool = False
    checkable: bool = False
    checked: bool = False
    selected: bool = False
    collapsed: bool = False
    """True where the device says that a tap will show more."""
    scrollable: bool = False
    scrolls_sideways: bool = False
    """True where that is declared. Many nodes that scroll sideways do not say so."""
    focused: bool = False
    is_field_icon: bool = False
    """True for the icon at a field's end, such as the one that shows a password."""
    password: bool = False
    suggests: bool = False
    """True for a field that drops suggestions down as it is typed into."""
    enabled: bool = True
    is_drawn: bool = False
    """True if it was read from pixels, so that its kind is only a guess."""
    layer: int = 0
    """Siblings with a higher layer are drawn later. Zero where the device does not say."""
    children: list["Node"] = field(default_factory=list)

    @property
    def is_field(self) -> bool:
        return self.kind is Kind.FIELD

    @property
    def is_list(self) -> bool:
        return self.kind is Kind.LIST

    @property
    def is_labelled(self) -> bool:
        return bool(self.text or self.description)

    @property
    def scrolls(self) -> bool:
        return self.scrollable or self.kind in _SCROLLING

    @property
    def takes_input(self) -> bool:
        return self.clickable or self.long_clickable or self.checkable or self.kind in _INPUTS

    @property
    def has_content(self) -> bool:
        return bool(self.text or self.description) or self.takes_input or self.kind is Kind.PROGRESS

    def walk(self) -> Iterator["Node"]:
        """Yields this node and all below it, in document order."""
        pending = [self]
        while pending:
            node = pending.pop()
            yield node
            pending.extend(reversed(node.children))


@dataclass(frozen=True, slots=True)
class Tree:
    windows: tuple[Node, ...]
    """In no particular order unless they are stacked: a dump does not record it."""
    is_top_layer: bool = False
    """Whether the device has already left out whatever is covered."""
    is_modal: bool = False
    is_stacked: bool = False
    """Whether the windows are in order, from the bottom up."""
    url: str = ""
    """A web page's address, without its origin."""
    size: Bounds | None = None
    """The whole display, where the device says. The windows may span less."""
    omits_bars: bool = False
    """Whether the system's bars may lie over it unseen."""
    alerts: tuple[str, ...] = ()
    """The text of each alert, in view or not, where the device sees beyond the screen."""
    is_busy: bool = False
    locale: str = ""
    http_status: int = 0
    writes: tuple[Write, ...] = ()
    scrolls: tuple[Scroll, ...] = ()
    covered: tuple[Bounds, ...] = ()
    """Where a text was left out because something lies over it."""
