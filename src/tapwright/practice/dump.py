"""The practice phone's screen as uiautomator would dump it."""

from lxml import etree

from tapwright.practice.phone import PracticePhone
from tapwright.practice.views import SCREEN, Box, View

DOZING = (
    b'<hierarchy><node class="android.widget.FrameLayout" package="com.android.systemui" bounds="[0,0][1080,2400]">'
    b'<node class="android.widget.TextView" text="9:41" bounds="[340,600][740,800]"/></node></hierarchy>'
)
"""What an always-on display shows."""
_PACKAGES = {"RecyclerView": "androidx.recyclerview.widget", "View": "android.view", "SurfaceView": "android.view"}


def dump(phone: PracticePhone, is_rich: bool = False) -> bytes:
    """Returns the screen as XML, as the stock command would give it, or as richly as the driver does.

    The stock dump has the top window alone, and no hints or drawing order. Neither kind has any ids.
    """
    root = etree.Element("hierarchy", rotation="0")
    windows = phone.windows()
    if not is_rich:
        windows = windows[-1:]
    for window in windows:
        _add(root, window, 0, SCREEN, phone, is_rich)
    return etree.tostring(root, xml_declaration=True, encoding="UTF-8", standalone=True)


def windows_of(phone: PracticePhone, is_dozing: bool = False) -> list[bytes]:
    """Returns the fields of the protocol's reply to `windows`."""
    if is_dozing:
        return [b"system", DOZING]
    roots = etree.fromstring(dump(phone, is_rich=True))
    return [field for root in roots for field in (b"app", b"<hierarchy>%s</hierarchy>" % etree.tostring(root))]


def _add(parent: etree._Element, view: View, index: int, clip: Box, phone: PracticePhone, is_rich: bool) -> None:
    box = view.box.clip(clip)
    is_field = view.kind == "EditText"
    if not box.area:
        return
    flags = {
        "checkable": view.checked is not None,
        "checked": bool(view.checked),
        "clickable": bool(view.on_tap) or is_field,
        "enabled": True,
        "focusable": bool(view.on_tap) or is_field,
        "focused": is_field and view.name == phone.state.focus,
        "scrollable": view.overflow > 0,
        "long-clickable": bool(view.on_hold),
        "password": view.is_password,
        "selected": view.is_selected,
    }
    attributes = {
        "index": str(index),
        "text": "".join(
            character if character >= " " or character == "\n" else "." for character in view.text or view.hint
        ),
        "resource-id": "",
        "class": f"{_PACKAGES.get(view.kind, 'android.widget')}.{view.kind}",
        "package": phone.app.package,
        "content-desc": view.description,
        **{name: str(flag).lower() for name, flag in flags.items()},
        "bounds": f"[{box.left},{box.top}][{box.right},{box.bottom}]",
    }
    if is_rich:
        attributes |= {"hint": view.hint, "drawing-order": str(index + 1), "visible-to-user": "true"}
    node = etree.SubElement(parent, "node", attributes)
    if view.is_only_painted:
        return
    for place, child in enumerate(view.children):
        _add(node, child, place, box, phone, is_rich)
