"""One thing that a person can see."""

from dataclasses import dataclass, field
from typing import NamedTuple

from tapwright.language import Point, Role, quote
from tapwright.screen.geometry import NOWHERE, Bounds
from tapwright.screen.tree import Range

TOGGLES = (Role.SWITCH, Role.CHECKBOX, Role.RADIO)
HOLDERS = (Role.FIELD, Role.DROPDOWN)
"""The controls that show a value apart from their label."""


class Span(NamedTuple):
    """A text, verbatim, and where it is drawn."""

    text: str
    bounds: Bounds
    id: str = ""
    style: str = ""
    """What the device calls its type, such as "p.note". It stands in for an id where there is none."""


@dataclass(slots=True, eq=False)
class Element:
    number: int
    role: Role
    label: str
    texts: tuple[str, ...]
    """Every text and description that it stands for, verbatim."""
    bounds: Bounds
    checked: bool | None = None
    card: int | None = None

    value: str = field(default="", repr=False)
    """What a field holds or a drop-down shows."""
    title: str = field(default="", repr=False)
    """The one text that names it best."""
    names: tuple[str, ...] = field(default=(), repr=False)
    """What a step may call it."""
    caption: str = field(default="", repr=False)
    """The text just before a button. It names the button if that only shows a value, as a picker's does."""
    spans: tuple[Span, ...] = field(default=(), repr=False)
    id: str = field(default="", repr=False)
    key: str = field(default="", repr=False)
    """What the device knows its node by, where it says."""
    range: Range | None = field(default=None, repr=False)
    """The range of a slider that can be told where to go."""
    error: str = field(default="", repr=False)
    """What the app says is wrong with its value."""
    is_invalid: bool = field(default=False, repr=False)
    is_heading: bool = field(default=False, repr=False)
    is_alert: bool = field(default=False, repr=False)
    """True inside an alert, a status line, a live region or a snackbar."""
    form: int | None = field(default=None, repr=False)
    """The number of the form that it is in, where the device knows forms."""
    submits: bool = field(default=False, repr=False)
    """True for a submit control of a form."""
    is_default: bool = field(default=False, repr=False)
    """True for the button that accepts its dialog."""
    link: str = field(default="", repr=False)
    """The address that it leads to, where the device says."""
    unseen: tuple[str, ...] = field(default=(), repr=False)
    """The texts of a wide row that are out of view. They still say which row it is."""
    cells: tuple[tuple[str, str], ...] = field(default=(), repr=False)
    """Each header of a table's row with its text, where the device knows its table."""
    point: Point = field(default=NOWHERE.centre, repr=False)
    """Where to touch it: clear of whatever covers it, and of the controls inside it."""
    whole: Bounds | None = field(default=None, repr=False)
    """The full extent, where the bounds are only the part that nothing covers."""
    area: Bounds | None = field(default=None, repr=False)
    """The innermost scrolling area that holds it."""
    enabled: bool = field(default=True, repr=False)
    focused: bool = field(default=False, repr=False)
    password: bool = field(default=False, repr=False)
    suggests: bool = field(default=False, repr=False)
    """True for a field that drops suggestions down."""
    is_collapsed: bool = field(default=False, repr=False)
    """True where a tap shows more in place, as on a closed folder."""
    is_control: bool = field(default=True, repr=False)
    is_drawn: bool = field(default=False, repr=False)
    """True if it was read from pixels, so that its role is only a guess."""
    has_inferred_label: bool = field(default=False, repr=False)
    """True where the label comes from a row, a caption or an id."""

    @property
    def contents(self) -> list[str]:
        """What a person would read off it: its label, its value and its state."""
        state = {True: "on", False: "off", None: ""}[self.checked]
        return [text for text in (self.label, self.value, state) if text]

    @property
    def may_be_text(self) -> bool:
        """In a picture, a short text is only taken for a button."""
        return self.role is Role.TEXT or (self.is_drawn and self.role is Role.BUTTON and not self.id)

    def brief(self, width: int = 60) -> str:
        return f"{self.role} {quote(shorten(self.label, width))}"

    def line(self, width: int = 120) -> str:
        words = [f"[{self.number}]", self.brief(width)]
        if self.value:
            words.append(f"= {quote(shorten(self.value, width))}")
        if self.checked is not None:
            words.append("on" if self.checked else "off")
        if self.focused and self.role is Role.FIELD:
            words.append("focused")
        if not self.enabled:
            words.append("disabled")
        if self.error:
            words.append(f"error {quote(shorten(self.error, width))}")
        if self.card:
            words.append(f"in [{self.card}]")
        return " ".join(words)

    def __str__(self) -> str:
        return self.line()


def shorten(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 1].rstrip(" ,") + "…"
