"""Which windows belong to the app, and which are the keyboard and the system's bars."""

from dataclasses import dataclass

from tapwright.screen.geometry import Bounds, hull
from tapwright.screen.tree import Kind, Node, Tree, WindowKind


@dataclass(frozen=True, slots=True)
class Windows:
    frame: Bounds
    app: tuple[Node, ...]
    """Bottom first. Where the order is not known, a popup is taken to be smaller than what it stands on."""
    keyboard: Bounds | None


def sort_windows(tree: Tree) -> Windows:
    extent = hull(window.bounds for window in tree.windows)
    frame = Bounds(0, 0, max(extent.right, 0), max(extent.bottom, 0))
    windows = [window for window in tree.windows if not _is_system_bar(window, frame)] or list(tree.windows)
    if not tree.is_stacked:
        windows = _in_likely_order(windows)
    packages = {window.package for window in windows}
    keyboards = [window for window in windows if len(packages) > 1 and _is_keyboard(window, windows[0], frame)]
    app = tuple(window for window in windows if window not in keyboards)
    if not app or not keyboards:
        return Windows(frame, tuple(windows), None)
    # A keyboard's window can span the screen, so its keys say where it really is.
    keys = [node.bounds for window in keyboards for node in window.walk() if node.clickable and not node.children]
    top = hull(keys or (window.bounds for window in keyboards)).top
    return Windows(frame, app, Bounds(0, top, frame.right, frame.bottom))


def _in_likely_order(windows: list[Node]) -> list[Node]:
    """Puts smaller windows on top, but a drop-down's menu just above its own window. A dialog may have come since."""
    ordered = sorted(windows, key=lambda window: -window.bounds.area)
    if len(ordered) < 3 or not any(node.is_list for node in ordered[-1].walk()):
        return ordered
    menu = ordered[-1]
    owners = (
        place
        for place, window in reversed(list(enumerate(ordered[:-1])))
        if any(node.kind is Kind.DROPDOWN and node.bounds.overlaps(menu.bounds) for node in window.walk())
    )
    ordered.insert(next(owners, len(ordered)) + 1, ordered.pop())
    return ordered


def _is_system_bar(window: Node, frame: Bounds) -> bool:
    is_thin = window.bounds.height * 8 < frame.height or window.bounds.width * 8 < frame.width
    return is_thin and window.window_kind is WindowKind.SYSTEM


def _is_keyboard(window: Node, largest: Node, frame: Bounds) -> bool:
    if window.window_kind is WindowKind.KEYBOARD:
        return True
    is_docked = window.bounds.width == frame.width and window.bounds.top > frame.height * 0.4
    return is_docked and window.package != largest.package and sum(node.clickable for node in window.walk()) > 25
