"""Recognising a popup that only asks to be closed."""

from tapwright.language import Role, words
from tapwright.screen.element import Element
from tapwright.screen.screen import Screen

_MAX_CONTROLS = 4


def popup_closer(screen: Screen) -> Element | None:
    """Finds the control that closes a popup. A page is no popup, whatever its buttons say."""
    return way_out(screen) if screen.is_modal else None


def way_out(screen: Screen) -> Element | None:
    """Finds the control that puts off an offer. There is none on a sheet with a choice, a field or something to add."""
    controls = [element for element in screen.elements if element.is_control]
    if len(controls) > _MAX_CONTROLS or any(_is_work(control) for control in controls):
        return None
    declining = [control for control in controls if words.equals(control.label, "decline")]
    closing = [control for control in controls if screen.is_modal and words.equals(control.label, "dismiss")]
    return next(iter(declining + closing), None)


def _is_work(control: Element) -> bool:
    return control.role not in (Role.BUTTON, Role.ITEM) or words.starts_with(control.label, "add")
