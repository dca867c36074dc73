"""A small app that a test describes in a few lines, and that keeps what is done to it."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

from tapwright.devices import App
from tapwright.language import Key
from tapwright.screen import Bounds
from tests.support import Slides, dump, node

_ROW_HEIGHT = 180
_LIST = Bounds(0, 300, 1080, 2280)


@dataclass
class Button:
    label: str
    action: Callable = lambda: None
    id: str = ""


@dataclass
class Field:
    hint: str
    id: str = ""
    is_secret: bool = False


@dataclass
class Box:
    label: str


@dataclass
class Tab:
    label: str
    is_open: bool
    action: Callable


@dataclass
class Row:
    """Texts and controls side by side. It may answer a tap and a sideways swipe itself."""

    parts: list
    action: Callable | None = None
    on_swipe: Callable | None = None


class Toy(Slides):
    """Each page is a method that gives a heading and then its rows. A row may be a bare text or control."""

    package = "app"

    def __init__(self):
        super().__init__(lambda _: self._dump())
        self.values, self.ticked, self.saved = defaultdict(str), set(), []
        self.stack, self.focus, self.offset = [(self.home, ())], None, 0
        self._hits = []

    def home(self):
        raise NotImplementedError

    def go(self, page, *arguments):
        self.stack.append((page, arguments))
        self.focus, self.offset = None, 0

    def back(self):
        self.stack = self.stack[:-1] or self.stack
        self.focus, self.offset = None, 0
        self.values.clear()

    def enter(self):
        pass

    def touch(self, path, seconds):
        super().touch(path, seconds)
        start, end = path[0], path[-1]
        parts = [part for box, part in self._hits if box.holds(start)]
        if abs(start.y - end.y) > 20:
            page, arguments = self.stack[-1]
            most = max((len(page(*arguments)) - 1) * _ROW_HEIGHT - _LIST.height, 0)
            self.offset = min(max(self.offset + start.y - end.y, 0), most)
        elif start != end:
            for part in parts:
                if isinstance(part, Row) and part.on_swipe:
                    part.on_swipe()
        elif part := next((part for part in reversed(parts) if not isinstance(part, str)), None):
            self._tap(part)

    def write(self, text, replacing, slowly=False):
        super().write(text, replacing)
        self.values[self.focus] = text

    def press(self, key):
        super().press(key)
        (self.enter if key is Key.ENTER else self.back)()

    def keyboard_is_open(self):
        return False

    def apps(self):
        return [App("app", "Toy"), App("other.gallery", "Gallery")]

    def _tap(self, part):
        if isinstance(part, Field):
            self.focus = part.hint
        elif isinstance(part, Box):
            self.ticked ^= {part.label}
        elif part.action:
            part.action()

    def _dump(self):
        page, arguments = self.stack[-1]
        heading, *rows = page(*arguments)
        self._hits = []
        drawn = []
        for place, row in enumerate(rows):
            top = _LIST.top + place * _ROW_HEIGHT - self.offset
            if top >= _LIST.top and top + _ROW_HEIGHT <= _LIST.bottom:
                drawn.append(self._node(row, Bounds(0, top, 1080, top + _ROW_HEIGHT)))
        title = node((40, 120, 900, 220), kind="TextView", text=heading)
        return dump(title, node(_LIST, *drawn, kind="ScrollView", scrollable=True), package=self.package)

    def _node(self, part, box):
        self._hits.append((box, part))
        match part:
            case Row(parts, action):
                width = box.width // len(parts)
                boxes = (box._replace(left=n * width + 10, right=(n + 1) * width - 10) for n in range(len(parts)))
                return node(box, *map(self._node, parts, boxes), kind="LinearLayout", clickable=bool(action))
            case Button(label, _, id):
                return node(box, kind="Button", text=label, id=id, clickable=True)
            case Field(hint, id, is_secret):
                text, is_focused = self.values[hint] or hint, self.focus == hint
                flags = {"clickable": True, "focused": is_focused, "password": is_secret}
                return node(box, kind="EditText", text=text, hint=hint, id=id, **flags)
            case Tab(label, is_open):
                return node(box, kind="ActionBar$Tab", text=label, clickable=True, selected=is_open)
            case Box(label):
                is_on = label in self.ticked
                return node(box, kind="CheckBox", text=label, clickable=True, checkable=True, checked=is_on)
        return node(box, kind="TextView", text=part)
