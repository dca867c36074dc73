"""Says what each of Android's classes, ids and packages is, in terms that any device can give."""

from functools import lru_cache

from tapwright.screen import Kind
from tapwright.screen.tree import WindowKind

POSITIVE_BUTTON = "android:id/button1"

_BY_NAME = {"View": Kind.VIEW, "Dialog": Kind.DIALOG, "WebView": Kind.WEB_PAGE, "ProgressBar": Kind.PROGRESS}
# Apps name their own classes after the one that they extend. The first that fits counts.
_BY_ENDING = (
    (("EditText", "AutoCompleteTextView", "SearchAutoComplete"), Kind.FIELD),
    (("Switch", "SwitchCompat", "SwitchMaterial", "ToggleButton"), Kind.SWITCH),
    (("CheckBox",), Kind.CHECKBOX),
    (("RadioButton",), Kind.RADIO),
    (("Button",), Kind.BUTTON),
    (("Spinner",), Kind.DROPDOWN),
    (("SeekBar", "RatingBar", "Slider"), Kind.SLIDER),
    (("$Tab", "TabView"), Kind.TAB),
    (("RecyclerView", "ListView", "GridView"), Kind.LIST),
    (("ScrollView",), Kind.SCROLLER),
    (("WebView", "SurfaceView", "TextureView"), Kind.CANVAS),
    (("TextView",), Kind.TEXT),
)
_BY_PART = {"DrawerLayout": Kind.DRAWER_HOST, "Image": Kind.IMAGE}
_SYSTEM_PROMPTS = {"permissioncontroller", "packageinstaller", "intentresolver", "documentsui", "photopicker"}
_KEYBOARD_PACKAGES = ("inputmethod", "keyboard", ".ime", "swiftkey", "honeyboard")


@lru_cache(maxsize=1024)
def kind_of(class_name: str) -> Kind:
    name = class_name.rpartition(".")[2]
    if name in _BY_NAME:
        return _BY_NAME[name]
    for endings, kind in _BY_ENDING:
        if name.endswith(endings):
            return kind
    return next((kind for part, kind in _BY_PART.items() if part in name), Kind.GROUP)


def window_kind_of(package: str) -> WindowKind | None:
    """Says whether a window with this package is a keyboard's or the system's."""
    if any(hint in package.lower() for hint in _KEYBOARD_PACKAGES):
        return WindowKind.KEYBOARD
    return WindowKind.SYSTEM if "systemui" in package else None


def is_snackbar_text(resource_id: str) -> bool:
    """Knows Material's snackbar by its id, since a stock dump does not say that it is a live region."""
    return resource_id.endswith(":id/snackbar_text")


def is_field_icon(resource_id: str) -> bool:
    """Knows the icon at the end of Material's text field, which calls itself checkable."""
    return resource_id.endswith(("end_icon", "password_toggle"))


def is_system_app(package: str) -> bool:
    """Whether a package is the system itself asking something, such as a permission or which app to use."""
    return package == "android" or package.rpartition(".")[2] in _SYSTEM_PROMPTS
