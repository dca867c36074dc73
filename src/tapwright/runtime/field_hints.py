"""What is known of the fields that have been typed into. The stock dump shows a hint only while a field is empty."""

from collections import deque
from typing import NamedTuple

from tapwright.language import Role
from tapwright.screen import Bounds, Element, Screen

_MAX_HINTS = 20


class _Hint(NamedTuple):
    app: str
    field_id: str
    typed: str
    names: tuple[str, ...]


class FieldHints:
    def __init__(self) -> None:
        self._hints: deque[_Hint] = deque(maxlen=_MAX_HINTS)
        self._fixed: deque[tuple[str, Bounds]] = deque(maxlen=_MAX_HINTS)

    def note_focus_in_place(self, screen: Screen, field: Element) -> None:
        self._fixed.append((screen.app, field.bounds))

    def takes_focus_in_place(self, screen: Screen, field: Element) -> bool:
        """Whether a tap has been seen to focus this very box. One that opens a page of its own takes far longer."""
        return (screen.app, field.bounds) in self._fixed

    def keep(self, screen: Screen, field: Element, typed: str) -> None:
        """Notes what a field is called, just before a text takes the place of its hint."""
        if field.has_inferred_label and any(map(str.isalpha, field.value)):
            typed_earlier = {hint.typed for hint in self._hints}
            names = tuple(name for name in field.names if name not in typed_earlier)
            self._hints.append(_Hint(screen.app, field.id, typed, names))

    def restore(self, screen: Screen) -> None:
        """Gives each field that still holds such a text its names again."""
        fields = [element for element in screen.elements if element.role is Role.FIELD]
        for hint in self._hints:
            for field in fields:
                if (screen.app, field.id, field.value) == (hint.app, hint.field_id, hint.typed):
                    field.names = tuple(dict.fromkeys((*field.names, *hint.names)))
