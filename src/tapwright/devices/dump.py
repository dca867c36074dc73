"""Reads a uiautomator dump into a tree, whichever tool wrote it."""

import re
from itertools import takewhile

from lxml import etree

from tapwright.devices.android_classes import (
    POSITIVE_BUTTON,
    is_field_icon,
    is_snackbar_text,
    is_system_app,
    kind_of,
    window_kind_of,
)
from tapwright.devices.declared import add_declared, count_in, display_of
from tapwright.errors import BadDump
from tapwright.screen.geometry import NOWHERE, Bounds
from tapwright.screen.tree import Node, Tree

MAX_BYTES = 32 * 2**20
MAX_NODES = 50_000
MAX_DEPTH = 200

_REMEDY = "Make one with `adb shell uiautomator dump`, and fetch it with `adb pull /sdcard/window_dump.xml`."
_BOUNDS = re.compile(r"\[(-?\d{1,10}),(-?\d{1,10})\]\[(-?\d{1,10}),(-?\d{1,10})\]")
# Android writes control characters, and each half of an emoji, as references that XML forbids.
_REFERENCES = re.compile(r"(?:&#(?:\d{1,7}|x[0-9a-fA-F]{1,6});)+")
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def parse_dump(dump: bytes | str) -> Tree:
    """Takes bytes as they come from a phone, or the text of a saved file."""
    check_size(dump)
    text = dump if isinstance(dump, str) else dump.decode("utf-8", "replace")
    hierarchy = _parse(_hierarchy(text))
    windows = _nodes(hierarchy, 1)
    for window in windows:
        window.window_kind = window_kind_of(window.package)
        window.is_system_prompt = is_system_app(window.package)
        window.is_active = hierarchy.get("active") == "true"
    size = display_of(hierarchy)
    return Tree(tuple(windows), size=size if size.area else None, locale=hierarchy.get("locale", ""))


def check_size(dump: bytes | str) -> None:
    if len(dump) > MAX_BYTES:
        raise BadDump(f"The dump is larger than the limit of {MAX_BYTES // 2**20} MB. No real screen comes near that.")


def _hierarchy(text: str) -> str:
    """Returns the XML alone. Dropping all that precedes it drops any DOCTYPE too, so no entity can be defined."""
    start, end = text.find("<hierarchy"), text.rfind("</hierarchy>")
    if start < 0:
        complaint = re.search(r"ERROR: [ -~]{1,80}", text[:500])
        found = f"only the message `{complaint[0]}`" if complaint else "no <hierarchy> element"
        raise BadDump(f"This is not a screen dump: it holds {found if text.strip() else 'nothing'}. {_REMEDY}")
    if "<!ENTITY" in text[:start]:
        raise BadDump(f"The dump defines XML entities, which no phone does, and they are not expanded. {_REMEDY}")
    if end < 0:
        if empty := re.match(r"<hierarchy[^<>]*/>", text[start : start + 500]):
            return empty[0]
        raise BadDump(f"The dump is cut off before </hierarchy>. {_REMEDY}")
    if text.count(" bounds=") > MAX_NODES or text.count("<") > 2 * MAX_NODES + 10:
        raise BadDump(f"The dump has more than the limit of {MAX_NODES:,} nodes. No real screen comes near that.")
    return text[start:end] + "</hierarchy>"


def _parse(xml: str) -> etree._Element:
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    try:
        return etree.fromstring(xml.encode("utf-8", "replace"), parser)
    except etree.XMLSyntaxError:
        repaired = _FORBIDDEN.sub(" ", _REFERENCES.sub(_repair_references, xml))
        repaired = re.sub(r"</?[\w.]+\$[\w.$]+", lambda tag: tag[0].replace("$", "."), repaired)
    try:
        return etree.fromstring(repaired.encode("utf-8", "replace"), parser)
    except etree.XMLSyntaxError as error:
        if "depth" in error.msg:
            raise _too_deep() from None
        raise BadDump(f"The dump is not well-formed XML: {error.msg}. {_REMEDY}") from None


def _repair_references(run: re.Match[str]) -> str:
    codes = (int(code[1:], 16) if code[0] == "x" else int(code) for code in re.findall(r"#(\w+);", run[0]))
    halves = "".join(chr(code) for code in codes if code <= 0x10FFFF)
    whole = halves.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return "".join(f"&#{ord(character)};" for character in _FORBIDDEN.sub(" ", whole))


def _too_deep() -> BadDump:
    return BadDump(f"The dump is nested deeper than the limit of {MAX_DEPTH} levels. No real screen comes near that.")


def _texts_above(parent: etree._Element) -> list[str]:
    """Lists the texts of the first children that are flat. A web view keeps those that have scrolled away so."""

    def is_flat(child: etree._Element) -> bool:
        edges = _BOUNDS.match(child.get("bounds", ""))
        return edges is not None and int(edges[3]) > int(edges[1]) and int(edges[4]) <= int(edges[2])

    inner = (node for child in takewhile(is_flat, parent) for node in child.iter())
    return [text for node in inner if (text := node.get("text") or node.get("content-desc"))]


def _nodes(parent: etree._Element, depth: int) -> list[Node]:
    """Returns the children that have an area, as nodes. One that has none gives way to its own children."""
    if depth > MAX_DEPTH:
        raise _too_deep()
    nodes = []
    for element in parent:
        get = element.get
        children = _nodes(element, depth + 1) if len(element) else []
        edges = _BOUNDS.match(get("bounds", ""))
        bounds = Bounds(*map(int, edges.groups())) if edges else NOWHERE
        if not bounds.area or get("visible-to-user") == "false" or get("displayed") == "false":
            nodes += children
            continue
        text = get("text", "")
        description = get("content-desc", "")
        class_name = get("class") or str(element.tag)
        nodes.append(
            Node(
                bounds,
                kind=kind_of(class_name),
                class_name=class_name,
                index=get("index", ""),
                id=get("resource-id", ""),
                package=get("package", ""),
                text=text if text.strip() else "",
                description=description if description.strip() else "",
                hint=get("hint", ""),
                above=_texts_above(element) if len(children) < len(element) else (),
                clickable=get("clickable") == "true",
                long_clickable=get("long-clickable") == "true",
                checkable=get("checkable") == "true",
                checked=get("checked") == "true",
                selected=get("selected") == "true",
                scrollable=get("scrollable") == "true",
                scrolls_sideways=get("scrollable") == "true" and get("class", "").endswith("HorizontalScrollView"),
                focused=get("focused") == "true",
                suggests="AutoComplete" in class_name,
                is_field_icon=is_field_icon(get("resource-id", "")),
                is_default=get("resource-id") == POSITIVE_BUTTON,
                password=get("password") == "true",
                enabled=get("enabled") != "false",
                layer=count_in(get("drawing-order")) or 0,
                children=children,
            )
        )
        if get("key"):
            add_declared(nodes[-1], element)
        if get("live") == "true" or is_snackbar_text(nodes[-1].id):
            for inner in nodes[-1].walk():
                inner.is_alert = True
    return nodes
