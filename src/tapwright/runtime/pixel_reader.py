"""What stands in for the tree on a game, a canvas, or an app that hides its tree."""

import io
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from tapwright.runtime.secrets import Secrets
from tapwright.screen import Bounds, Element, Node, Screen, Tree
from tapwright.screen.drawing import Drawing, Text
from tapwright.screen.geometry import NOWHERE
from tapwright.screen.infer.drawn_fields import find_fields
from tapwright.screen.infer.pixels import nodes_of
from tapwright.screen.infer.windows import popup_in, sort_windows
from tapwright.screen.tree import Kind, WindowKind
from tapwright.screen.typed_fields import TypedFields, resembles

Eyes = Callable[[bytes, Bounds | None], Drawing]
"""Finds what is drawn in an area of a screenshot."""

NO_OCR = "Working without the tree needs the `ocr` extra, and the setting `ocr` on. Run: pip install '.[ocr]'"

_STATUS_BAR = 24
"""Its height in dp, where the device does not say where it is."""


@dataclass(slots=True)
class PixelReader:
    secrets: Secrets
    eyes: Eyes | None = None
    """None without the `ocr` extra."""
    is_forced: bool = False
    """Whether the user has said to do without the tree."""
    has_vision: bool = False
    """Whether a model can go on from a picture alone."""
    fields: TypedFields = field(default_factory=TypedFields)
    seconds: float = 0
    """How long the last picture took to read. One that has not changed takes next to none."""
    _last: Drawing = Drawing(NOWHERE, 1)  # noqa: RUF009  (it is frozen)

    def in_place_of(self, tree: Tree, screenshot: bytes) -> Tree:
        """Keeps only what the system says around the app: its name, its address, and where its windows are."""
        windows = sort_windows(tree) if tree.windows else None
        area = windows.clear if windows else None
        if area and windows and windows.keyboard:
            area = area._replace(bottom=min(area.bottom, windows.keyboard.top))
        has_bars = not tree.url and (windows is None or windows.clear == windows.frame)
        popup = popup_in(windows) if windows and not tree.url else None
        area = popup.clip(area) if popup and area else area
        drawing, nodes = self._read(screenshot, area, has_bars=has_bars and not popup, is_a_popup=bool(popup))
        covers = [cover.bounds for cover in windows.covers] if windows else []
        for node in (node for holder in nodes for node in holder.walk() if not node.children):
            node.bounds = next(iter(node.bounds.without(covers)), node.bounds)
        own = windows.app if windows else ()
        root = Node(drawing.dialog or drawing.area, Kind.GROUP, is_active=True, is_drawn=True, children=nodes)
        for window in own[:1]:
            root.package, root.is_system_prompt = window.package, window.is_system_prompt
        others = [window for window in tree.windows if window.window_kind in (WindowKind.KEYBOARD, WindowKind.SYSTEM)]
        others += (cover for cover in (windows.covers if windows else ()) if cover not in others)
        return Tree(
            (root, *others),
            is_top_layer=True,
            is_modal=drawing.dialog is not None,
            is_stacked=True,
            size=windows.frame if windows else drawing.area,
            **{name: getattr(tree, name) for name in ("url", "locale", "http_status", "writes")},
        )

    def added_to(self, screen: Screen, screenshot: bytes) -> Tree | None:
        """Adds what the tree does not have. Gives None if that is nothing."""
        known = [e for e in screen.elements if (e.texts or e.is_control) and e.bounds.area * 4 < screen.frame.area]
        if screen.is_blank and not any(element.is_control for element in known):
            tree = self.in_place_of(screen.tree, screenshot)
            return tree if tree.windows[0].children else None
        area = screen.canvas or screen.window
        area = area._replace(bottom=min(area.bottom, (screen.keyboard or area._replace(top=area.bottom)).top))
        _, nodes = self._read(screenshot, area, [element.bounds for element in known])
        if not any(node.text for holder in nodes for node in holder.walk()):
            return None
        windows = sort_windows(screen.tree).app
        blank = (n for w in windows for n in w.walk() if n.bounds == screen.canvas and n.kind is not Kind.GROUP)
        if canvas := next(blank, None):
            canvas.kind, canvas.clickable = Kind.GROUP, False
        (canvas or windows[0]).children[:0] = nodes
        return screen.tree

    def note_typing(self, target: Element | None, text: str) -> None:
        if target is None:
            self.fields.note_other_input()
            return
        real = self.secrets.preview(text)
        self.fields.note_typing(target, real, self.secrets.as_shown(text) != text or real != text, self._last)

    def blacked_out(self, screenshot: bytes) -> bytes:
        """Covers each text that looks like a secret, even one that is dimmed or half read, which no element has."""
        from PIL import Image, ImageDraw

        assert self.eyes
        picture = Image.open(io.BytesIO(screenshot)).convert("RGB")
        for text in self.eyes(screenshot, None).texts:
            if self._secret_in(text) or not text.is_sure:
                ImageDraw.Draw(picture).rectangle(text.bounds, "black")
        picture.save(png := io.BytesIO(), "PNG")
        return png.getvalue()

    def _read(
        self,
        screenshot: bytes,
        area: Bounds | None,
        known: list[Bounds] | None = None,
        has_bars: bool = False,
        is_a_popup: bool = False,
    ) -> tuple[Drawing, list[Node]]:
        assert self.eyes
        began = time.monotonic()
        drawing = self.eyes(screenshot, area)
        self.seconds = time.monotonic() - began
        if has_bars:
            top = round(_STATUS_BAR * drawing.dp)
            drawing = replace(drawing.without([drawing.area._replace(bottom=top)]), area=drawing.area._replace(top=top))
        if is_a_popup and not (drawing.dialog and drawing.dialog.area * 2 > drawing.area.area):  # inside its margin
            drawing = replace(drawing, dialog=drawing.area)
        drawing = drawing.without(known or [])
        marks = (self._restored(mark) if isinstance(mark, Text) else mark for mark in drawing.marks)
        self._last = drawing = replace(drawing, marks=tuple(marks))
        nodes = nodes_of(drawing, self.fields.added_to(find_fields(drawing), drawing))
        for node in (node for holder in nodes for node in holder.walk()):
            node.is_drawn = True
        return drawing, nodes

    def _restored(self, text: Text) -> Text:
        """Puts a garbled secret right, so that it is hidden as any other is."""
        secret = self._secret_in(text)
        return replace(text, text=secret) if secret and secret not in text.text else text

    def _secret_in(self, text: Text) -> str:
        return next((secret for secret in self.secrets.values if resembles(text.text, secret)), "")
