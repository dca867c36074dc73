"""What a browser shows outside the page, and so must be described to the agent by other means."""

from typing import TYPE_CHECKING

from tapwright.devices.browser.trees import ROW_HEIGHT, menu
from tapwright.errors import NotDelivered
from tapwright.screen import Bounds, Node
from tapwright.screen.tree import Kind

if TYPE_CHECKING:
    from playwright.sync_api import Dialog, ElementHandle


class Confirm:
    """A script's `confirm` or `prompt`, which blocks its page until it is answered."""

    def __init__(self, dialog: "Dialog") -> None:
        self.dialog = dialog
        self.takes_text = dialog.type == "prompt"
        self.answer = dialog.default_value

    def write(self, text: str) -> None:
        if not self.takes_text:
            raise NotDelivered("The page is asking a question.")
        self.answer = text

    def node(self, frame: Bounds, scale: float, app: str) -> Node:
        if not self.takes_text:
            return menu(self.dialog.message, ["Cancel", "OK"], frame, scale, app)
        box = menu(self.dialog.message, [self.answer, "Cancel", "OK"], frame, scale, app)
        field = box.children[-3]
        field.kind, field.hint, field.focused = Kind.FIELD, self.dialog.message, True
        return box


class SelectMenu:
    AT = """([x, y]) => {
        let hit = document.elementFromPoint(x, y);
        for (let inner; (inner = hit?.shadowRoot?.elementFromPoint(x, y)) && inner !== hit; ) hit = inner;
        const select = hit?.closest("select:enabled");
        if (!select?.multiple || hit === select) return select?.size > 1 || select?.multiple ? null : select;
        hit.selected = !hit.selected;
        for (const type of ["input", "change"]) select.dispatchEvent(new Event(type, { bubbles: true }));
        return hit;
    }"""
    """Gives the drop-down at a point, or toggles the option there if several may be chosen."""

    def __init__(self, select: "ElementHandle") -> None:
        self._select, self._first, self._rows = select, 0, 1
        listed = "select => [...select.options].filter(o => !o.disabled && !o.hidden).map(o => [o.index, o.label])"
        self._options: list[tuple[int, str]] = select.evaluate(listed)

    def node(self, frame: Bounds, scale: float, app: str) -> Node:
        self._rows = int(frame.height * 6 / 7 / (ROW_HEIGHT * scale))
        return menu(
            "", [label for _, label in self._options[self._first : self._first + self._rows]], frame, scale, app
        )

    def scroll(self, pixels: int, scale: float) -> None:
        self._first = max(0, min(self._first + round(pixels / (ROW_HEIGHT * scale)), len(self._options) - self._rows))

    def choose(self, row: int) -> None:
        self._select.select_option(index=self._options[self._first + row][0], force=True)
