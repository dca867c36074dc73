"""The catalogues that the guard's words are drawn from. Those of the buttons in set b are kept out of them."""

import json
import re
import struct
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterator

from benchmarks.translations.catalogues import CACHE, Translation, fetch, files_in, plain, translations

Table = dict[object, str]
"""One locale's texts, by the key that all locales share."""

BY_ENGLISH_TEXT = """
apt:caja-common apt:chatty apt:dino-im-common apt:dolphin apt:evolution-common apt:geary apt:gnome-software-common
apt:gnucash-common apt:kmymoney-common apt:libgtk-3-common apt:wordpress-l10n npm:@joplin/lib@3.6.3
pypi:cartridge==1.3.4 pypi:django-oscar==4.2.1 pypi:django-shop==1.2.4 pypi:pretix==2026.8.0 pypi:shuup==3.1.0
"""


def _read_pak(content: bytes) -> Table:
    """Reads version 5 of Chromium's resource packs."""
    count, aliases = struct.unpack_from("<2H", content, 8)
    entries = [struct.unpack_from("<HI", content, 12 + 6 * index) for index in range(count + 1)]
    texts = [content[entries[n][1] : entries[n + 1][1]].decode("utf-8", "replace") for n in range(count)]
    same = [struct.unpack_from("<2H", content, 18 + 6 * count + 4 * index) for index in range(aliases)]
    return {entries[n][0]: texts[n] for n in range(count)} | {key: texts[n] for key, n in same}


def _read_php(content: bytes) -> Table:
    return dict(re.findall(r"\['(\w+)'\] = '(.*)';", content.decode().replace("\\'", "'")))


def _read_nested_json(content: bytes) -> Table:
    def flat(value: object, path: tuple[str, ...]) -> Iterator[tuple[object, str]]:
        if isinstance(value, str):
            yield path, value
        for key, inner in value.items() if isinstance(value, dict) else ():
            yield from flat(inner, (*path, key))

    return dict(flat(json.loads(content), ()))


BY_KEY: list[tuple[str, str, str, Callable[[bytes], Table]]] = [
    ("apt:chromium-l10n", r"locales/([a-zA-Z0-9-]+)\.pak$", "en-GB", _read_pak),
    ("apt:roundcube-core", r"program/localization/(\w+)/(?:labels|messages)\.inc$", "en_US", _read_php),
    ("npm:@vendure/admin-ui@3.7.3", r"static/i18n-messages/(\w+)\.json$", "en", _read_nested_json),
]


def _chunks(content: bytes, start: int, end: int) -> Iterator[tuple[int, int, int]]:
    """Yields the type, the start and the header's size of each chunk in a part of Android's resource table."""
    while start < end:
        kind, header, size = struct.unpack_from("<2HI", content, start)
        yield kind, start, header
        start += size


def _string_pool(content: bytes, start: int) -> list[str]:
    count, _, _, first = struct.unpack_from("<4I", content, start + 8)
    texts = []
    for offset in struct.unpack_from(f"<{count}I", content, start + 28):
        at = start + first + offset
        for _ in ("characters", "bytes"):  # its two lengths, each of one byte or two
            at += 2 if content[at] & 0x80 else 1
        texts.append(content[at : content.index(b"\0", at)].decode("utf-8", "replace"))
    return texts


def _android() -> dict[str, Table]:
    """Reads the framework's own strings from the test phone's copy of Android."""
    with zipfile.ZipFile(next((CACHE.parent / "phone" / "jars" / "android").glob("android-all-*.jar"))) as jar:
        content = jar.read("resources.arsc")
    (_, pool, _), (_, package, header), *_ = _chunks(content, 12, len(content))
    texts, tables = _string_pool(content, pool), defaultdict(dict)
    end = package + struct.unpack_from("<I", content, package + 4)[0]
    for kind, start, size in _chunks(content, package + header, end):
        if kind != 0x201:
            continue
        group, layout, _, count, first = struct.unpack_from("<2BH2I", content, start + 8)
        locale = "-".join(content[start + at : start + at + 2].decode("latin-1").strip("\0") for at in (28, 30))
        is_sparse = layout == 1
        numbers = struct.unpack_from(f"<{count * 2 if is_sparse else count}H", content, start + size)
        for index, offset in zip(numbers[::2], numbers[1::2], strict=True) if is_sparse else enumerate(numbers):
            if offset != 0xFFFF:
                _, flags, value_type, value = struct.unpack_from("<H2BI", content, start + first + offset * 4)
                if flags & 8 and value_type == 3:  # a compact entry that holds a string
                    tables[locale][group, index] = texts[value]
    return tables


def _paired(tables: dict[str, Table], english: str) -> Iterator[Translation]:
    for locale, table in tables.items():
        shared = table.keys() & tables[english].keys()
        yield from (Translation(locale, plain(tables[english][key]), plain(table[key])) for key in shared)


def drawn_on() -> Iterator[Translation]:
    yield from _paired(_android(), "-")
    for package, pattern, english, read in BY_KEY:
        tables: dict[str, Table] = defaultdict(dict)
        for found, content in files_in(fetch(package), pattern):
            tables[found[1]] |= read(content)
        yield from _paired(tables, english)
    for package in BY_ENGLISH_TEXT.split():
        yield from translations(package)
