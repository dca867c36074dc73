"""Holds a tap against the platform's own word of what it hit."""

from tapwright.devices import Declaring
from tapwright.errors import StepError
from tapwright.language import quote
from tapwright.runtime.gate import Gate
from tapwright.runtime.inputs import Touch
from tapwright.screen import Kind, Node, Screen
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
        other = next((_name(n) for n in _nodes(touch.screen) if n.key in clicks), "something that had just come")
        raise StepError(f"The tap for {touch.element.brief()} landed on {other}. Look at the screen before going on.")
    # The platform's own buttons, which alone have a layer, report each click unless it removes them.
    is_owed = any(n.kind is Kind.BUTTON and n.layer and n.key == _key_of(touch) for n in _nodes(after))
    # A touch on a list that still moves only stops it.
    return is_owed or is_mere_scroll(touch.screen, after)


def _nodes(screen: Screen) -> list[Node]:
    return [node for window in screen.tree.windows for node in window.walk()]


def _key_of(touch: Touch) -> str | None:
    return touch.element.key if touch.element else None


def _names(key: str, node: Node) -> bool:
    """Of a node that has gone, a click names only the window, which is how each of that window's keys begins."""
    return node.key == key or (key.endswith(":") and node.key.startswith(key))


def _name(node: Node) -> str:
    labelled = (inner for inner in node.walk() if inner.is_labelled)
    return next((quote(inner.text or inner.description) for inner in labelled), "another control")
