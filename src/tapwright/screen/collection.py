"""Lists, tables and grids, as rows of cells."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from tapwright.language import Role, words
from tapwright.screen.element import Element
from tapwright.screen.geometry import Bounds


class Cell(NamedTuple):
    column: str
    """What it shares with the same cell of other rows: a header, an id or a style."""
    text: str
    left: int = 0
    top: int = 0
    """Measured from the top of its row."""
    is_button: bool = False
    caption: str = ""
    """The label of its field or drop-down."""


class DeclaredRow(NamedTuple):
    """A row that the device itself reports."""

    collection: str
    """A name for its list that stays the same as the page scrolls."""
    bounds: Bounds
    cells: Sequence[str] = ()
    """Every cell of a table's row, in view or not."""
    headers: Sequence[str] = ()


class RowKind(Enum):
    TABLE = auto()
    """The device gave its cells in order, with their headers where the table has them."""
    CARD = auto()
    """A card, or one of several wide buttons in a list."""
    SIMPLE = auto()
    """A link, a toggle or a text, in a declared list or in a column of its like. It may as well be a menu's."""
    LINE = auto()
    """Loose texts on one line. Only a whole page can show that these repeat, so no collection holds them."""


@dataclass(frozen=True, slots=True)
class Row:
    kind: RowKind
    shape: Hashable
    """A value that is equal for the rows of one list, in any view of it."""
    bounds: Bounds
    elements: tuple[Element, ...]
    cells: tuple[Cell, ...]
    collection: str = ""
    """The name of its list, where the device itself says that it is a row."""

    @property
    def is_note(self) -> bool:
        """Whether the device sets it apart from a table's data, as a footer or a line across every column is."""
        return self.collection == "note"

    @property
    def is_declared(self) -> bool:
        return bool(self.collection)

    @property
    def head(self) -> Element:
        """The element that stands for the row: its card, or else its first."""
        return next((element for element in self.elements if element.role is Role.ITEM), self.elements[0])

    @property
    def texts(self) -> list[str]:
        return [cell.text for cell in self.cells if cell.text]

    @property
    def is_entry(self) -> bool:
        """Whether the row is surely an app's content, such as a result or a record, and no menu or form."""
        return self.kind is RowKind.CARD or (self.kind is RowKind.TABLE and self.head.role is Role.ITEM)

    @property
    def is_advertisement(self) -> bool:
        texts = (text.strip(" ·") for element in self.elements for text in element.texts)
        return any(words.equals(text, "sponsored") for text in texts)


@dataclass(frozen=True, slots=True)
class Collection:
    """The rows of one list that are in view, in reading order."""

    rows: tuple[Row, ...]

    @property
    def entries(self) -> list[Row]:
        return [row for row in self.rows if row.is_entry]
