"""Holds a tap against the platform's own word of what it hit."""

from tapwright.devices import Declaring
from tapwright.errors import StepError
from tapwright.language import quote
from tapwright.runtime.gate import Gate
from tapwright.runtime.inputs import Touch
from tapwright.screen import Node


def has_reached_its_target(gate: Gate) -> bool | None:
    """Says whether the last input was a tap that the platform confirms. None is for one that it never would.

    Raises if only something else took a click, as when a popup opens under the finger.
    """
    touch, device = gate.history.last_sent, gate.poller.device
    if type(touch) is not Touch or touch.is_held or not isinstance(device, Declaring):
        return None
    nodes = [node for window in touch.screen.tree.windows for node in window.walk()]
    under = [node for node in nodes if node.key and node.bounds.holds(touch.point)]
    if not any(node.takes_input for node in under):
        return None
    clicks = device.clicks()
    # Of a node that has gone, a click names only its window, which is how each of that window's keys begins.
    if any(node.key == key or (key.endswith(":") and node.key.startswith(key)) for node in under for key in clicks):
        return True
    if clicks and touch.element:
        other = next((_name(node) for node in nodes if node.key in clicks), "something that had just come")
        raise StepError(f"The tap for {touch.element.brief()} landed on {other}. Look at the screen before going on.")
    return False


def _name(node: Node) -> str:
    return next(
        (quote(inner.text or inner.description) for inner in node.walk() if inner.is_labelled), "another control"
    )
