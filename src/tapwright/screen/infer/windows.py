"""Which windows belong to the app, and which are the keyboard, the system's bars, or merely in the way."""

from dataclasses import dataclass

from tapwright.language import Point
from tapwright.screen.geometry import Bounds, hull
from tapwright.screen.tree import Kind, Node, Tree, WindowKind


@dataclass(frozen=True, slots=True)
class Windows:
    frame: Bounds
    app: tuple[Node, ...]
    """Bottom first. Where the order is not known, a popup is taken to be smaller than what it stands on."""
    clear: Bounds
    """The part of the frame that the system's bars leave."""
    keyboard: Bounds | None = None
    action_key: Point | None = None
    """The keyboard's Search, Done or Go."""
    covers: tuple[Node, ...] = ()
    """Others' windows that lie over the app. What they hold is no part of its screen."""
    is_dialog: bool = False
    """Whether the app's lowest window is a dialog or a menu, beneath which nothing is listed."""


def sort_windows(tree: Tree) -> Windows:
    extent = hull(window.bounds for window in tree.windows)
    frame = tree.size or Bounds(0, 0, max(extent.right, 0), max(extent.bottom, 0))
    windows = [window for window in tree.windows if not _is_system_bar(window, frame)] or list(tree.windows)
    if not tree.is_stacked:
        windows = _in_likely_order(windows)
    packages = {window.package for window in windows}
    keyboards = [window for window in windows if len(packages) > 1 and _is_keyboard(window, windows[0], frame)]
    others = [window for window in windows if window not in keyboards]
    if not others:
        return Windows(frame, tuple(windows), frame)
    app = _of_active_app(others) if tree.is_stacked else others
    thin = [window for window in tree.windows if window not in windows]
    bars = [window for window in thin if window.bounds.width >= frame.width or window.bounds.height >= frame.height]
    clear = next(iter(frame.without(bar.bounds for bar in bars)), frame)
    covers = tuple(window for window in (*others[others.index(app[0]) :], *thin) if window not in (*app, *bars))
    # A keyboard's window can span the screen, so its keys say where it really is.
    keys = [node for window in keyboards for node in window.walk() if node.clickable and not node.children]
    top = hull(node.bounds for node in keys or keyboards).top
    keyboard = Bounds(0, top, frame.right, frame.bottom) if keyboards else None
    is_beside_another = any(window.window_kind is None for window in others if window not in app)
    is_dialog = _is_dialog(app[0].bounds, frame, tree.size is not None, is_beside_another)
    return Windows(frame, tuple(app), clear, keyboard, _action_key(keys), covers, is_dialog)


def _is_dialog(box: Bounds, frame: Bounds, is_size_known: bool, is_beside_another: bool) -> bool:
    """Tells a dialog or a menu from a page. A page that shares the display still spans it one way."""
    is_small = box.width * 10 < frame.width * 9 and box.height * 4 < frame.height * 3
    return (is_size_known and is_small) or (box.top > frame.height * 0.12 and not is_beside_another)


def _of_active_app(windows: list[Node]) -> list[Node]:
    """Picks one app's windows. Where none is known to be active, it is the lowest one's."""
    readable = [window for window in windows if window.window_kind is not WindowKind.COVER] or windows
    active = next((window for window in readable if window.is_active), readable[0])
    return [window for window in readable if window.package == active.package]


def _action_key(keys: list[Node]) -> Point | None:
    """Finds the last key of the last row, unless that types a character. A button to hide the keyboard stands alone."""
    in_rows = [key for key in keys if sum(other.bounds.level_with(key.bounds) for other in keys) > 2]
    last = max(in_rows, key=lambda key: (key.bounds.bottom, key.bounds.right), default=None)
    if last is None or (len(sign := last.text or last.description) == 1 and sign.isascii()):
        return None
    return last.bounds.centre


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


def popup_in(windows: Windows) -> Bounds | None:
    """Finds a dialog's or a menu's own window. A menu may have no edge in the picture."""
    box, clear = windows.app[-1].bounds, windows.clear
    is_small = box.area * 4 < clear.area * 3 and min(box.size) * 8 > clear.width
    return box if is_small and (len(windows.app) > 1 or windows.is_dialog) else None
