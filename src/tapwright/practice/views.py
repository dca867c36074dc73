"""The practice phone's toolkit: views, and the few widgets that its apps are made of."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from tapwright.screen import Bounds

Box = Bounds
Action = Callable[[], object]

SCREEN = Box(0, 0, 1080, 2400)
BODY = Box(0, 270, 1080, 2340)
KEYBOARD = Box(0, 1560, 1080, 2400)
INK = "#1b2130"
MUTED = "#6b7385"
PAPER = "#f3f4f8"
WHITE = "#ffffff"
LINE = "#dde0e8"


@dataclass(slots=True, eq=False)
class View:
    box: Box
    kind: str = "FrameLayout"
    text: str = ""
    description: str = ""
    children: Sequence["View"] = ()
    on_tap: Action | None = None
    on_hold: Action | None = None
    on_enter: Action | None = None
    checked: bool | None = None
    is_selected: bool = False
    name: str = ""
    """The key of a field's text, or of a list's position, in the phone's state."""
    hint: str = ""
    is_password: bool = False
    overflow: int = 0
    """How far a list can scroll."""
    is_window: bool = False
    is_only_painted: bool = False

    fill: str = ""
    outline: str = ""
    radius: int = 0
    ink: str = INK
    size: int = 44
    is_bold: bool = False
    is_centred: bool = False
    icon: str = ""

    def walk(self) -> Iterator["View"]:
        yield self
        for child in self.children:
            yield from child.walk()

    @property
    def caption(self) -> str:
        return self.description or self.hint or next((view.text for view in self.walk() if view.text), self.kind)


def at(left: int, top: int, width: int, height: int) -> Box:
    return Box(left, top, left + width, top + height)


def label(box: Box, text: str, size: int = 44, ink: str = INK, bold: bool = False, centred: bool = False) -> View:
    return View(box, "TextView", text, size=size, ink=ink, is_bold=bold, is_centred=centred)


def button(box: Box, text: str, on_tap: Action, colour: str, solid: bool = True) -> View:
    view = View(box, "Button", text, on_tap=on_tap, radius=28, size=40, is_bold=True, is_centred=True)
    view.fill, view.ink, view.outline = (colour, WHITE, "") if solid else (WHITE, colour, colour)
    return view


def icon(box: Box, shape: str, description: str = "", on_tap: Action | None = None, ink: str = INK) -> View:
    return View(box, "ImageView", description=description, on_tap=on_tap, icon=shape, ink=ink)


def card(box: Box, *children: View, on_tap: Action | None = None) -> View:
    return View(box, "LinearLayout", children=children, on_tap=on_tap, fill=WHITE, radius=32)


def entry(box: Box, name: str, hint: str = "", on_enter: Action | None = None) -> View:
    return View(box, "EditText", name=name, hint=hint, on_enter=on_enter, fill=WHITE, outline=LINE, radius=28)


def switch(box: Box, checked: bool, on_tap: Action, colour: str) -> View:
    return View(box, "Switch", checked=checked, on_tap=on_tap, icon="switch", ink=colour)


def page(*children: View, fill: str = PAPER) -> View:
    return View(SCREEN, children=children, fill=fill)


def toolbar(title: str, colour: str, on_back: Action | None, *actions: View) -> View:
    leading = [icon(at(20, 110, 140, 140), "back", "Navigate up", on_back, WHITE)] if on_back else []
    heading = [label(at(170 if on_back else 56, 130, 560, 100), title, 58, WHITE, bold=True)] if title else []
    return View(SCREEN._replace(bottom=BODY.top), children=[*leading, *heading, *actions], fill=colour)


def dialog(title: str, message: str, colour: str, *answers: tuple[str, Action]) -> View:
    buttons = [
        button(at(150 + 400 * index, 1290, 380, 130), text, action, colour, solid=index == len(answers) - 1)
        for index, (text, action) in enumerate(answers)
    ]
    texts = [label(at(150, 980, 780, 90), title, 54, bold=True), label(at(150, 1090, 780, 120), message, 40, MUTED)]
    return View(Box(90, 920, 990, 1480), children=[*texts, *buttons], is_window=True, fill=WHITE, radius=48)


Row = tuple[int, Callable[[int], View]]
"""A row's height, and how to build it with its top at a given place."""


def recycler(box: Box, name: str, position: int, rows: Sequence[Row], gap: int = 24) -> View:
    """Builds a scrolling list. Only the rows in view exist, as in a real one."""
    overflow = max(0, sum(height + gap for height, _ in rows) + gap - box.height)
    top = box.top + gap - min(position, overflow)
    children = []
    for height, build in rows:
        if top < box.bottom and top + height > box.top:
            children.append(build(top))
        top += height + gap
    return View(box, "RecyclerView", children=children, name=name, overflow=overflow)
