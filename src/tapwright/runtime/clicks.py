"""Holds a tap against the platform's own word of what it hit."""

from tapwright.devices import Declaring
from tapwright.errors import StepError
from tapwright.language import quote
from tapwright.runtime.gate import Gate
from tapwright.runtime.inputs import Touch
from tapwright.screen import Node, Screen
from tapwright.screen.diff import is_mere_scroll


def may_have_missed(gate: Gate, after: Screen) -> bool:
    """Whether the last input was a tap that no click confirms, where a change of the screen proves nothing.

    Raises if only something else took a click, as when a popup opens under the finger.
    """
    touch, device = gate.history.last_sent, gate.poller.device
    if type(touch) is not Touch or touch.is_held or not isinstance(device, Declaring):
        return False
    under = [node for node in _nodes(touch.screen) if node.key and node.bounds.holds(touch.point)]
    clicks = device.clicks()
    if not any(node.takes_input for node in under) or any(_names(key, node) for key in clicks for node in under):
        return False
    if clicks and touch.element:
        own = (n for window in touch.screen.tree.windows if window.package == touch.screen.app for n in window.walk())
        other = next((_name(n) for n in own if n.key in clicks), "something that had just come")
        raise StepError(f"The tap for {touch.element.brief()} landed on {other}. Look at the screen before going on.")
    # Suggestions close as they are chosen, and so report no click. A touch on a list that still moves only stops it.
    return _has_taken_a_suggestion(touch, after) or is_mere_scroll(touch.screen, after)


def _has_taken_a_suggestion(touch: Touch, after: Screen) -> bool:
    """Whether a field that suggests has been completed, by a tap on a button that is still there."""
    was, now = touch.screen.focused_field, after.focused_field
    is_completed = was is not None and now is not None and was.suggests and len(now.value) > len(was.value)
    return is_completed and touch.element is not None and any(e.key == touch.element.key for e in after.elements)


def _nodes(screen: Screen) -> list[Node]:
    return [node for window in screen.tree.windows for node in window.walk()]


def _names(key: str, node: Node) -> bool:
    """Of a node that has gone, a click names only the window, which is how each of that window's keys begins."""
    return node.key == key or (key.endswith(":") and node.key.startswith(key))


def _name(node: Node) -> str:
    labelled = (inner for inner in node.walk() if inner.is_labelled)
    return next((quote(inner.text or inner.description) for inner in labelled), "another control")
