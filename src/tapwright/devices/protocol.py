"""What the companion's link and the driver's have in common. docs/protocol.md describes the bytes."""

import struct
from collections.abc import Iterable, Sequence

from tapwright.devices import App
from tapwright.devices.dump import parse_dump
from tapwright.screen import Tree
from tapwright.screen.tree import WindowKind

LENGTH = struct.Struct(">I")
MAX_FRAME_BYTES = 64 * 2**20
REPLIES = (b"ok", b"refused", b"unsure")

_WINDOW_KINDS = {b"keyboard": WindowKind.KEYBOARD, b"system": WindowKind.SYSTEM, b"cover": WindowKind.COVER}


def body_of(fields: Iterable[object]) -> bytes:
    texts = (field if isinstance(field, bytes) else _written(field) for field in fields)
    return b"".join(LENGTH.pack(len(text)) + text for text in texts)


def frame_of(fields: Iterable[object]) -> bytes:
    body = body_of(fields)
    return LENGTH.pack(len(body)) + body


def fields_in(body: bytes) -> list[bytes]:
    fields = []
    at = 0
    while at < len(body):
        end = at + LENGTH.size + int.from_bytes(body[at : at + LENGTH.size])
        fields.append(body[at + LENGTH.size : end])
        at = end
    return fields


def texts_in(fields: Iterable[bytes]) -> list[str]:
    return [field.decode("utf-8", "replace") for field in fields]


def tree_in(fields: Sequence[bytes]) -> Tree:
    """Reads the reply to `windows`, or raises `BadDump`."""
    windows = []
    tree = Tree(())
    for kind, dump in zip(fields[::2], fields[1::2], strict=False):
        tree = parse_dump(dump)
        for root in tree.windows:
            root.window_kind = _WINDOW_KINDS.get(kind, root.window_kind)
            windows.append(root)
    return Tree(tuple(windows), is_stacked=True, size=tree.size, locale=tree.locale)


def apps_in(fields: Sequence[bytes]) -> list[App]:
    texts = texts_in(fields)
    return list(map(App, texts[::2], texts[1::2]))


def _written(field: object) -> bytes:
    return (str(field).lower() if isinstance(field, bool) else str(field)).encode("utf-8", "replace")
